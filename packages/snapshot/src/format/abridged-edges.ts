/**
 * A short copy of the edges into each much-used node, since a hook has no time to count thousands. A record holds the
 * number of kinds, each kind with its total, and then the first edges of each kind. Other nodes' records are empty.
 */
import { PieceWriter, type TableData } from './table-writer.js';

export const KEPT_PER_KIND = 16;
const MANY_EDGES = 128;

/** Edge `i` is of kind `codes[i]`, leads to `targets[i]`, and its bytes end at `ends[i]`. */
interface EncodedEdges {
  bytes: Uint8Array;
  ends: Int32Array;
  codes: Int32Array;
  targets: Int32Array;
}

export function abridge({ bytes, ends, codes, targets }: EncodedEdges, nodeCount: number): TableData {
  const counts = new Int32Array(nodeCount);
  for (let edge = 0; edge < targets.length; edge++) counts[targets[edge]!]!++;
  const busy: { node: number; totals: number[]; kept: number[] }[] = [];
  const places = new Int32Array(nodeCount).fill(-1);
  for (let edge = 0; edge < targets.length; edge++) {
    const node = targets[edge]!;
    if (counts[node]! < MANY_EDGES) continue;
    if (places[node]! < 0) places[node] = busy.push({ node, totals: [], kept: [] }) - 1;
    const { totals, kept } = busy[places[node]!]!;
    // Each kind and then its total. A node has only a few kinds.
    let at = 0;
    while (at < totals.length && totals[at] !== codes[edge]) at += 2;
    if (at === totals.length) totals.push(codes[edge]!, 0);
    if (++totals[at + 1]! <= KEPT_PER_KIND) kept.push(edge);
  }

  const records = new PieceWriter();
  for (const { node, totals, kept } of busy) {
    for (const number of [totals.length / 2, ...totals]) records.out.uint(number);
    for (const edge of kept) records.out.copy(bytes.subarray(ends[edge - 1] ?? 0, ends[edge]));
    records.appendTo(node);
  }
  return records.finish(nodeCount);
}
