/** Two bytes per node that traversals and ranking read without decoding the node. */
import { NODE_LABELS, type GraphNode, type NodeIndex, type NodeLabel } from '../graph.js';
import { entryOf } from './bytes.js';
import { LABEL_CODES } from './nodes.js';
import type { TableData } from './table-writer.js';
import type { Table } from './table.js';

export const LABEL_BITS = 0x3f;
/** Only importance needs it, so it is not stored. */
export const EXPORTED_BIT = 0x40;
export const TEST_BIT = 0x80;
const IMPORTANCE_STEPS = 100;

export const traitsOf = ({ label, isExported, isTest }: GraphNode): number =>
  LABEL_CODES.get(label)! | (isExported ? EXPORTED_BIT : 0) | (isTest ? TEST_BIT : 0);

/** `importance` is each node's multiplier of search scores, from 0 to 2.55. */
export function encodeTraits(traits: Uint8Array, importance: Float32Array): TableData {
  const bytes = new Uint8Array(traits.length * 2);
  for (let node = 0; node < traits.length; node++) {
    bytes[node * 2] = traits[node]! & ~EXPORTED_BIT;
    bytes[node * 2 + 1] = Math.round(importance[node]! * IMPORTANCE_STEPS);
  }
  return { offsets: Uint32Array.of(0, bytes.length), bytes };
}

export const labelAt = (traits: Table, node: NodeIndex): NodeLabel =>
  entryOf(NODE_LABELS, traits.byteAt(node * 2) & ~TEST_BIT);

export const isTestAt = (traits: Table, node: NodeIndex): boolean => (traits.byteAt(node * 2) & TEST_BIT) !== 0;

export const importanceAt = (traits: Table, node: NodeIndex): number => traits.byteAt(node * 2 + 1) / IMPORTANCE_STEPS;
