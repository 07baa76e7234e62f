import type { GraphEdge, Snapshot } from '@gitnexus/snapshot';

const CHUNK_LENGTH = 1 << 16;

function* jsonLines(snapshot: Snapshot): Generator<string> {
  const ids: string[] = [];
  for (let index = 0; index < snapshot.nodeCount; index++) {
    const node = snapshot.node(index);
    ids.push(node.id);
    yield JSON.stringify({ node });
  }
  const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
  const inOrder = (a: GraphEdge, b: GraphEdge) => compare(a.type, b.type) || a.to - b.to || compare(a.reason, b.reason);
  for (let index = 0; index < snapshot.nodeCount; index++) {
    for (const edge of snapshot.outgoing(index).toSorted(inOrder)) {
      const { type, from, to, ...rest } = edge;
      yield JSON.stringify({ edge: { type, from: ids[from], to: ids[to], ...rest } });
    }
  }
}

/** The graph as JSON Lines, nodes and then edges, in chunks of whole lines. The same graph gives the same bytes. */
export function* exportGraph(snapshot: Snapshot): Generator<string> {
  let chunk = '';
  for (const line of jsonLines(snapshot)) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
