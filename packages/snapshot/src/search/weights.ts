/** What makes one match count for more than another. The scheme is BM25F. */
import type { Graph, NodeLabel } from '../graph.js';

export interface Field {
  weight: number;
  /** In words. A fixed length keeps a node's postings independent of the rest of the repository. */
  usualLength: number;
}

export const FIELDS = {
  name: { weight: 3, usualLength: 2.5 },
  owner: { weight: 0.8, usualLength: 2.5 },
  description: { weight: 0.7, usualLength: 8 },
  signature: { weight: 0.3, usualLength: 6 },
  path: { weight: 0.4, usualLength: 5 },
  text: { weight: 1, usualLength: 1000 },
} satisfies Record<string, Field>;

const LENGTH_EFFECT = 0.75;
const SATURATION = 1.6;
/** A posting stores its frequency in these steps, in one byte. */
export const FREQUENCY_STEPS = 16;

/** What each word of a field of `length` words adds to its term's frequency. */
export const frequencyOf = ({ weight, usualLength }: Field, length: number): number =>
  weight / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / usualLength);

export const saturate = (frequency: number): number => (frequency * (SATURATION + 1)) / (frequency + SATURATION);

export const rarityOf = (nodesWithTerm: number, nodeCount: number): number =>
  Math.log(1 + Math.max(nodeCount - nodesWithTerm + 0.5, 0.5) / (nodesWithTerm + 0.5));

/** Labels that are not listed weigh 1. A weight of 0 keeps a label out of the search. */
const LABEL_WEIGHTS = new Map<NodeLabel, number>([
  ['Folder', 0],
  ['Community', 0],
  ['Process', 0],
  ['BasicBlock', 0],
  ['Property', 0.6],
  ['Variable', 0.65],
  ['Static', 0.7],
  ['Const', 0.75],
  ['Constructor', 0.7],
  ['Impl', 0.6],
  ['File', 0.75],
  ['Section', 0.7],
  ['Namespace', 0.8],
  ['Module', 0.8],
  ['Class', 1.1],
  ['Struct', 1.1],
]);

/** Each node's multiplier: types and functions before data, and what the product's code uses before what it does not. */
export function importanceOf({ nodes, edges }: Graph): Float32Array {
  const isTest = nodes.map((node) => node.isTest === true);
  const users = new Uint32Array(nodes.length);
  for (const { type, from, to } of edges) {
    const isUse = type === 'CALLS' || type === 'USES' || type === 'EXTENDS' || type === 'IMPLEMENTS';
    if (isUse && !isTest[from]) users[to]!++;
  }
  const importance = new Float32Array(nodes.length);
  nodes.forEach((node, index) => {
    const popularity = Math.min(Math.log2(1 + users[index]!), 6) * 0.04;
    importance[index] = (LABEL_WEIGHTS.get(node.label) ?? 1) * (1 + popularity + (node.isExported ? 0.05 : 0));
  });
  return importance;
}
