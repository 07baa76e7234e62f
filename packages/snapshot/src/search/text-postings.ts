/** Which files hold a term. The top bits of an entry pick a record; it lists each file with the entry's other bits. */
import { putUint, sizeOfUint } from '../format/bytes.js';
import type { Table } from '../format/table.js';
import type { TableData } from '../format/table-writer.js';
import type { FileTerms, NodeIndex } from '../graph.js';
import { HASH_BITS, MAX_STRENGTH, STRENGTH_BITS } from './text-terms.js';

const ENTRIES_PER_RECORD = 16;

const shiftFor = (recordCount: number): number => HASH_BITS + STRENGTH_BITS - Math.log2(recordCount);

/** Every refresh moves millions of entries through here, so it measures first and then writes each byte in place. */
export function encodeTextPostings(files: readonly FileTerms[]): TableData {
  const entryCount = files.reduce((sum, { terms }) => sum + terms.length, 0);
  const recordCount = 2 ** Math.max(1, Math.floor(Math.log2(entryCount / ENTRIES_PER_RECORD)));
  const shift = shiftFor(recordCount);
  const mask = (1 << shift) - 1;
  const offsets = new Uint32Array(recordCount + 1);
  const lastNode = new Uint32Array(recordCount);
  for (const { node, terms } of files) {
    for (let at = 0; at < terms.length; at++) {
      const record = terms[at]! >>> shift;
      offsets[record + 1]! += sizeOfUint(node - lastNode[record]!) + sizeOfUint(terms[at]! & mask);
      lastNode[record] = node;
    }
  }
  for (let record = 0; record < recordCount; record++) offsets[record + 1]! += offsets[record]!;

  const bytes = new Uint8Array(offsets[recordCount]!);
  const next = offsets.slice();
  lastNode.fill(0);
  for (const { node, terms } of files) {
    for (let at = 0; at < terms.length; at++) {
      const record = terms[at]! >>> shift;
      next[record] = putUint(bytes, putUint(bytes, next[record]!, node - lastNode[record]!), terms[at]! & mask);
      lastNode[record] = node;
    }
  }
  return { offsets, bytes };
}

/** The File nodes that hold the term, each with a strength between 0 and 1. */
export function filesWithTerm(table: Table, hash: number): Map<NodeIndex, number> {
  const shift = shiftFor(table.count);
  const entry = hash << STRENGTH_BITS;
  const wanted = entry & ((1 << shift) - 1);
  const files = new Map<NodeIndex, number>();
  for (let record = table.record(entry >>> shift), node = 0; record.hasMore;) {
    node += record.uint();
    const rest = record.uint();
    if ((rest & ~MAX_STRENGTH) === wanted) files.set(node, (rest & MAX_STRENGTH) / MAX_STRENGTH);
  }
  return files;
}
