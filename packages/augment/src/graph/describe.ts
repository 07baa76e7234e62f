import type { EdgeType, GraphEdge, GraphNode, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import type { Match } from './match.js';

const MAX_NAMES = 3;
const MAX_FLOWS = 2;
const MAX_NAME_LENGTH = 60;
/** Below this confidence an edge is a guess by name. */
const CERTAIN = 0.8;

const INCOMING: [title: string, types: EdgeType[]][] = [
  ['Called by', ['CALLS']],
  ['Used by', ['USES', 'ACCESSES']],
  ['Extended by', ['EXTENDS']],
  ['Implemented by', ['IMPLEMENTS', 'METHOD_IMPLEMENTS', 'METHOD_OVERRIDES']],
];

/** A name can be any text, such as a test's title. It must not break out of its line. */
function oneLine(text: string, length = MAX_NAME_LENGTH): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

const nameOf = ({ owner, name }: GraphNode): string => oneLine(owner ? `${owner}.${name}` : name);
const placeOf = (path: string, line: number | undefined): string => oneLine(path, 200) + (line ? `:${line}` : '');

function line<T>(title: string, items: T[], limit: number, show: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > limit ? ` (+${items.length - limit} more)` : '';
  return [`  ${title}: ${items.slice(0, limit).map(show).join(', ')}${more}`];
}

/**
 * One symbol and its neighbours. After a search the agent has the places but not the structure.
 * After a read it has seen what the symbol calls, and needs the places of its users.
 */
export function describe(snapshot: Snapshot, { index, node }: Match, after: 'search' | 'read', note = ''): string {
  const sameFile = new Set(after === 'read' ? snapshot.nodesInFile(node.filePath) : []);
  const rank = (edge: GraphEdge, other: NodeIndex) =>
    (snapshot.isTest(other) ? 4 : 0) + (sameFile.has(other) ? 2 : 0) + (edge.confidence < CERTAIN ? 1 : 0);

  function neighbours(title: string, edges: GraphEdge[], end: 'from' | 'to'): string[] {
    const byRank: GraphEdge[][] = [];
    for (const edge of new Map(edges.map((each) => [each[end], each])).values())
      (byRank[rank(edge, edge[end])] ??= []).push(edge);
    return line(title, byRank.flat(), MAX_NAMES, (edge) => {
      const other = snapshot.node(edge[end]);
      const guess = edge.confidence < CERTAIN ? ' (guess)' : '';
      const place = placeOf(other.filePath, edge.lines?.[0] ?? other.startLine);
      if (other.label === 'File') return place + guess;
      return nameOf(other) + (after === 'read' && end === 'from' ? ` (${place})` : '') + guess;
    });
  }

  const flowOf = ({ to, step }: GraphEdge) => {
    const flow = snapshot.node(to);
    return `${oneLine(flow.name, 2 * MAX_NAME_LENGTH)} (step ${step}/${flow.properties?.stepCount})`;
  };
  const isCallable = node.label === 'Function' || node.label === 'Method';
  const unresolved = isCallable ? snapshot.unresolved(node.name).filter(({ isCall }) => isCall).length : 0;
  return [
    `${nameOf(node)} (${placeOf(node.filePath, node.startLine)})${note}`,
    ...INCOMING.flatMap(([title, types]) => neighbours(title, snapshot.incoming(index, types), 'from')),
    ...(unresolved > 0 ? [`  Unresolved calls of this name: ${unresolved}`] : []),
    ...neighbours('Implements', snapshot.outgoing(index, ['METHOD_IMPLEMENTS', 'METHOD_OVERRIDES']), 'to'),
    ...(after === 'search' ? neighbours('Calls', snapshot.outgoing(index, ['CALLS']), 'to') : []),
    ...line('Flows', snapshot.outgoing(index, ['STEP_IN_PROCESS']), MAX_FLOWS, flowOf),
  ].join('\n');
}
