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
  ends: Uint32Array;
  codes: Uint32Array;
  targets: Uint32Array;
}

export function abridge({ bytes, ends, codes, targets }: EncodedEdges, nodeCount: number): TableData {
  const counts = new Uint32Array(nodeCount);
  for (let edge = 0; edge < targets.length; edge++) counts[targets[edge]!]!++;
  const busy = new Map<number, { totals: Map<number, number>; kept: number[] }>();
  for (let edge = 0; edge < targets.length; edge++) {
    const node = targets[edge]!;
    if (counts[node]! < MANY_EDGES) continue;
    if (!busy.has(node)) busy.set(node, { totals: new Map(), kept: [] });
    const { totals, kept } = busy.get(node)!;
    const total = (totals.get(codes[edge]!) ?? 0) + 1;
    totals.set(codes[edge]!, total);
    if (total <= KEPT_PER_KIND) kept.push(edge);
  }

  const records = new PieceWriter();
  for (const [node, { totals, kept }] of busy) {
    for (const number of [totals.size, ...[...totals].flat()]) records.out.uint(number);
    for (const edge of kept) records.out.copy(bytes.subarray(ends[edge - 1] ?? 0, ends[edge]));
    records.appendTo(node);
  }
  return records.finish(nodeCount);
}
