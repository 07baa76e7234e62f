/** Turns a graph into CSV files and the statements that load them. */
import { NODE_LABELS, type Graph, type GraphEdge, type GraphNode, type NodeLabel } from '@gitnexus/snapshot';
import { KEY_COLUMN, RELATION_COLUMNS, RELATION_TABLE, columnsOf, type ColumnType, type Columns } from './schema.js';

/** Text to append to a file in the loader's working folder, or a statement to run after all that came before. */
export type LoadStep = { file: string; text: string } | { statement: string };

/** A quoted line break needs the serial reader. */
const CSV_OPTIONS = `header=false, auto_detect=false, parallel=false, escape='"'`;
/** LadybugDB's own list syntax has no escapes, so a list is stored as joined text and split while loading. */
const LIST_SEPARATOR = '\u001f';
/** Text is handed over in pieces of about this length, so that it never piles up in memory. */
const CHUNK_LENGTH = 1 << 16;

const quoted = (text: string): string => `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
const definitions = (columns: Columns): string[] =>
  Object.entries(columns).map(([name, type]) => `\`${name}\` ${type}`);

const FIELDS: Record<ColumnType, (value: unknown) => string> = {
  STRING: (value) => (typeof value === 'string' ? quoted(value) : ''),
  INT32: (value) => (typeof value === 'number' ? String(value) : ''),
  DOUBLE: (value) => (typeof value === 'number' ? String(value) : ''),
  BOOLEAN: (value) => (value ? 'true' : 'false'),
  'STRING[]': (value) => (Array.isArray(value) && value.length > 0 ? quoted(value.join(LIST_SEPARATOR)) : ''),
};

/** `label` as a column is an area's or a flow's title, which is among its properties. */
function valueOf(node: GraphNode, column: string): unknown {
  return (column === 'label' ? undefined : node[column as keyof GraphNode]) ?? node.properties?.[column];
}

function nodeSource(file: string, columns: Columns): string {
  const types = ['INT32', ...Object.values(columns)];
  if (!types.includes('STRING[]')) return `'${file}' (${CSV_OPTIONS})`;
  const header = types.map((type, at) => `c${at} ${type === 'STRING[]' ? 'STRING' : type}`);
  const values = types.map((type, at) =>
    type === 'STRING[]' ? `coalesce(string_split(c${at}, '\\u001f'), CAST([] AS STRING[]))` : `c${at}`,
  );
  return `(LOAD WITH HEADERS (${header.join()}) FROM '${file}' (${CSV_OPTIONS}) RETURN ${values.join()})`;
}

function* loadNodes(label: NodeLabel, nodes: readonly GraphNode[], members: readonly number[]): Generator<LoadStep> {
  const columns = columnsOf(label);
  yield {
    statement: `CREATE NODE TABLE \`${label}\` (${KEY_COLUMN} INT32 PRIMARY KEY, ${definitions(columns).join()})`,
  };
  if (members.length === 0) return;

  const file = `${label}.csv`;
  const fields = Object.entries(columns).map(([name, type]) => ({ name, write: FIELDS[type] }));
  let text = '';
  for (const index of members) {
    text += index;
    for (const { name, write } of fields) text += `,${write(valueOf(nodes[index]!, name))}`;
    text += '\n';
    if (text.length < CHUNK_LENGTH) continue;
    yield { file, text };
    text = '';
  }
  yield { file, text };
  yield { statement: `COPY \`${label}\` FROM ${nodeSource(file, columns)}` };
}

/** The edges between two labels. LadybugDB stores and loads each such pair apart. */
interface Pair {
  from: NodeLabel;
  to: NodeLabel;
  edges: GraphEdge[];
}

function pairsOf(edges: readonly GraphEdge[], labelCodes: Uint8Array): Pair[] {
  const pairs = NODE_LABELS.flatMap((from) => NODE_LABELS.map((to): Pair => ({ from, to, edges: [] })));
  for (const edge of edges) pairs[labelCodes[edge.from]! * NODE_LABELS.length + labelCodes[edge.to]!]!.edges.push(edge);
  // A pattern over a pair that is not declared matches nothing, but the table needs at least one.
  return pairs.filter((pair, at) => pair.edges.length > 0 || at === 0);
}

function* writeEdges(file: string, edges: readonly GraphEdge[]): Generator<LoadStep> {
  let text = '';
  let previous: GraphEdge | undefined;
  let properties = '';
  for (const edge of edges) {
    const { type, confidence, reason, step } = edge;
    if (
      type !== previous?.type ||
      confidence !== previous.confidence ||
      reason !== previous.reason ||
      step !== previous.step
    ) {
      properties = `,${type},${confidence},${quoted(reason)},${step ?? ''},false\n`;
    }
    previous = edge;
    text += `${edge.from},${edge.to}${properties}`;
    if (text.length < CHUNK_LENGTH) continue;
    yield { file, text };
    text = '';
  }
  yield { file, text };
}

export function* planLoad({ nodes, edges }: Graph): Generator<LoadStep> {
  const codeOf = new Map(NODE_LABELS.map((label, code) => [label, code]));
  const labelCodes = Uint8Array.from(nodes, (node) => codeOf.get(node.label)!);
  const members = NODE_LABELS.map((): number[] => []);
  labelCodes.forEach((code, index) => members[code]!.push(index));
  for (const [code, label] of NODE_LABELS.entries()) yield* loadNodes(label, nodes, members[code]!);

  const pairs = pairsOf(edges, labelCodes);
  const ends = pairs.map(({ from, to }) => `FROM \`${from}\` TO \`${to}\``);
  yield { statement: `CREATE REL TABLE ${RELATION_TABLE} (${[...ends, ...definitions(RELATION_COLUMNS)].join()})` };
  let inMemory = 0;
  for (const { from, to, edges: between } of pairs) {
    if (between.length === 0) continue;
    const file = `${from}-${to}.csv`;
    yield* writeEdges(file, between);
    const copy = `COPY ${RELATION_TABLE} FROM '${file}' (${CSV_OPTIONS}, from='${from}', to='${to}')`;
    const size = between.length + 0.1 * (members[codeOf.get(from)!]!.length + members[codeOf.get(to)!]!.length);
    if (size >= 2000) {
      yield { statement: copy };
      continue;
    }
    yield { statement: `BEGIN TRANSACTION; ${copy}; COMMIT` };
    if (++inMemory % 8 === 0) yield { statement: 'CHECKPOINT' };
  }
  yield { statement: 'CHECKPOINT' };
}
