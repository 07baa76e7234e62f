import { EDGE_COLUMNS, NODE_COLUMNS, type Column } from './columns.js';
import type { EdgeRecord, NodeRecord, Records } from './records.js';

/** XML cannot hold these, even as references. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escaped = (text: string): string =>
  text
    .replace(FORBIDDEN, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/[<>&"\t\n\r]/g, (found) => `&#${found.charCodeAt(0)};`);

const NODE_KEYS: Column<NodeRecord>[] = [{ name: 'label', type: 'string', of: ({ label }) => label }, ...NODE_COLUMNS];
const EDGE_KEYS: Column<EdgeRecord>[] = [{ name: 'type', type: 'string', of: ({ type }) => type }, ...EDGE_COLUMNS];

const keyOf = (owner: string, { name, type }: Omit<Column<never>, 'of'>): string =>
  `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`;

function dataOf<Row>(columns: readonly Column<Row>[], row: Row): string {
  let data = '';
  for (const { name, of } of columns) {
    const cell = of(row);
    if (cell !== undefined && cell !== '') data += `<data key="${name}">${escaped(String(cell))}</data>`;
  }
  return data;
}

export function* graphMl(records: Records): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>';
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  for (const key of NODE_KEYS) yield keyOf('node', key);
  for (const key of EDGE_KEYS) yield keyOf('edge', key);
  yield '<graph id="code" edgedefault="directed">';
  for (const node of records.nodes()) yield `<node id="${escaped(node.id)}">${dataOf(NODE_KEYS, node)}</node>`;
  for (const edge of records.edges())
    yield `<edge source="${escaped(edge.from)}" target="${escaped(edge.to)}">${dataOf(EDGE_KEYS, edge)}</edge>`;
  yield '</graph>';
  yield '</graphml>';
}
