/** The two CSV files of `neo4j-admin database import`. */
import { EDGE_COLUMNS, NODE_COLUMNS, type Cell, type Column } from './columns.js';
import type { Records } from './records.js';

const field = (cell: Cell): string =>
  typeof cell === 'string' && cell !== '' ? `"${cell.replaceAll('"', '""')}"` : String(cell ?? '');

const headings = (columns: readonly Column<never>[]): string[] => columns.map(({ name, type }) => `${name}:${type}`);

export function* neo4jNodes(records: Records): Generator<string> {
  yield ['id:ID', ':LABEL', ...headings(NODE_COLUMNS)].join();
  for (const node of records.nodes())
    yield [node.id, node.label, ...NODE_COLUMNS.map(({ of }) => of(node))].map(field).join();
}

export function* neo4jRelationships(records: Records): Generator<string> {
  yield [':START_ID', ':END_ID', ':TYPE', ...headings(EDGE_COLUMNS)].join();
  for (const edge of records.edges())
    yield [edge.from, edge.to, edge.type, ...EDGE_COLUMNS.map(({ of }) => of(edge))].map(field).join();
}
