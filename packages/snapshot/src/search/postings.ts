import { putUint, sizeOfUint } from '../format/bytes.js';
import { encodeLookup, hashOf } from '../format/lookup.js';
import { PieceWriter, tableOf, type TableData } from '../format/table-writer.js';
import type { NodeDigests, Pools } from '../node-digests.js';
import { MAX_STEPS, STEP_BITS } from './term-counter.js';
import { groupOf } from './terms.js';

type SearchTables = Record<'termGroups' | 'termGroupLookup' | 'postings' | 'pathPostings', TableData>;

/** By term: the gap to each node that has it, and its frequency there. It measures first, and then writes in place. */
function invert(lists: TableData, nodeCounts: Int32Array): TableData {
  const nodeCount = lists.offsets.length - 1;
  const entries = new Int32Array(lists.bytes.length);
  const entryEnds = new Int32Array(nodeCount);
  const offsets = new Uint32Array(nodeCounts.length + 1);
  const lastNode = new Int32Array(nodeCounts.length);
  for (let node = 0, at = 0, count = 0; node < nodeCount; entryEnds[node++] = count) {
    for (const end = lists.offsets[node + 1]!; at < end;) {
      let entry = 0;
      for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) entry |= ((byte = lists.bytes[at++]!) & 0x7f) << shift;
      const term = (entries[count++] = entry) >>> STEP_BITS;
      offsets[term + 1]! += sizeOfUint(node - lastNode[term]!) + 1;
      lastNode[term] = node;
      nodeCounts[term]!++;
    }
  }
  for (let term = 0; term < nodeCounts.length; term++) offsets[term + 1]! += offsets[term]!;

  const bytes = new Uint8Array(offsets[nodeCounts.length]!);
  const next = offsets.slice();
  lastNode.fill(0);
  for (let node = 0, at = 0; node < nodeCount; node++) {
    for (const end = entryEnds[node]!; at < end; at++) {
      const term = entries[at]! >>> STEP_BITS;
      next[term] = putUint(bytes, putUint(bytes, next[term]!, node - lastNode[term]!), entries[at]! & MAX_STEPS);
      lastNode[term] = node;
    }
  }
  return { offsets, bytes };
}

/** By term: runs of nodes whose path has it. Listing each node of a file would double the index. */
function pathRuns(pathIds: Int32Array, importance: Float32Array, { paths, terms }: Pools) {
  const pieces = new PieceWriter();
  const runTerms: number[] = [];
  for (let node = 0, start = 0; node < pathIds.length; node++) {
    const isSearched = importance[node] !== 0;
    if (isSearched && node + 1 < pathIds.length && pathIds[node + 1] === pathIds[node] && importance[node + 1] !== 0)
      continue;
    for (const entry of isSearched ? terms.ofPath(paths.strings[pathIds[node]!]!) : []) {
      pieces.out.uint(start);
      pieces.out.uint(node + 1 - start);
      pieces.out.uint(entry & MAX_STEPS);
      pieces.appendTo(entry >>> STEP_BITS);
      runTerms.push(entry >>> STEP_BITS);
    }
    start = node + 1;
  }
  return { pieces, runTerms };
}

function encodeGroups(terms: readonly string[], nodeCounts: Int32Array) {
  const termsByGroup = new Map<string, number[]>();
  terms.forEach((term, id) => {
    if (nodeCounts[id] === 0) return;
    const group = groupOf(term);
    const members = termsByGroup.get(group);
    if (members) members.push(id);
    else termsByGroup.set(group, [id]);
  });
  const groups = [...termsByGroup.keys()];
  return {
    termGroups: tableOf(groups, (out, group) => {
      out.text(group);
      for (const id of termsByGroup.get(group)!) {
        out.text(terms[id]!.slice(group.length));
        out.uint(id);
        out.uint(nodeCounts[id]!);
      }
    }),
    termGroupLookup: encodeLookup(groups.map(hashOf)),
  };
}

/** Indexes every node whose importance is above zero. */
export function encodePostings(digests: NodeDigests, importance: Float32Array, pools: Pools): SearchTables {
  const { pieces, runTerms } = pathRuns(digests.pathIds, importance, pools);
  const terms = pools.terms.vocabulary.terms.strings;
  const nodeCounts = new Int32Array(terms.length);
  for (const term of runTerms) nodeCounts[term]!++;
  const postings = invert(digests.terms, nodeCounts);
  return { ...encodeGroups(terms, nodeCounts), postings, pathPostings: pieces.finish(terms.length) };
}
