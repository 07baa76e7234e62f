/** A stored hash table from a string to its position in a list. It keeps a tag of each key, not the key. */
import { PieceWriter, type TableData } from './table-writer.js';
import type { Table } from './table.js';

const KEYS_PER_BUCKET = 4;

export function hashOf(key: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    // UTF-8 turns half a surrogate pair into U+FFFD, and the key must still be found afterwards.
    hash = Math.imul(hash ^ (code >= 0xd800 && code <= 0xdfff ? 0xfffd : code), 0x01000193);
  }
  return hash ^ (hash >>> 15);
}

const tagOf = (hash: number): number => hash & 0x7f;
const bucketOf = (hash: number, bucketCount: number): number => (hash >>> 7) % bucketCount;

/** Takes the `hashOf` each key. */
export function encodeLookup(hashes: ArrayLike<number>): TableData {
  const bucketCount = Math.floor(hashes.length / KEYS_PER_BUCKET) + 1;
  const buckets = new PieceWriter(hashes.length);
  for (let position = 0; position < hashes.length; position++) {
    const hash = hashes[position]!;
    buckets.out.uint(tagOf(hash));
    buckets.out.uint(position);
    buckets.appendTo(bucketOf(hash, bucketCount));
  }
  return buckets.finish(bucketCount);
}

/** The ascending positions whose key, as `keyAt` gives it, is `key`. */
export function lookUp(buckets: Table, key: string, keyAt: (position: number) => string): number[] {
  const hash = hashOf(key);
  const found: number[] = [];
  for (const bucket = buckets.record(bucketOf(hash, buckets.count)); bucket.hasMore;) {
    const tag = bucket.uint();
    const position = bucket.uint();
    if (tag === tagOf(hash) && keyAt(position) === key) found.push(position);
  }
  return found;
}
