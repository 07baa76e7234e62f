/** The words of whole source files, as hashes. Numbers pass from a worker to the index far more cheaply than strings. */
import { FILLER_WORDS, termOf } from './terms.js';
import { FIELDS, frequencyOf } from './weights.js';
import { MAX_WORD_LENGTH, findWords } from './words.js';

export const HASH_BITS = 27;
/** An entry is a term's hash, followed by this many bits for how strongly the file speaks of it. */
export const STRENGTH_BITS = 4;
export const MAX_STRENGTH = (1 << STRENGTH_BITS) - 1;
const NO_TERM = -1;

export function hashOfTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (32 - HASH_BITS);
}

const SLOT_BITS = 16;
/** Recent spellings, so that most words are neither copied nor stemmed. A slot is a 64-bit key and the term's hash. */
let recent: Int32Array | undefined;

function termAt(text: string, start: number, end: number): number {
  let low = 1;
  let high = 1;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x2c1b3c6d);
    high = Math.imul((high >>> 13) ^ high ^ code, 0x297a2d39);
  }
  recent ??= new Int32Array(3 << SLOT_BITS);
  const slot = (low >>> (32 - SLOT_BITS)) * 3;
  if (recent[slot] !== low || recent[slot + 1] !== high) {
    const word = text.slice(start, end).toLowerCase();
    recent[slot] = low;
    recent[slot + 1] = high;
    // Three digits may be a status or an error code. Other numbers are data.
    const isNoise = FILLER_WORDS.has(word) || /^(?:[a-z]|\d\d?|\d{4,})$/.test(word);
    recent[slot + 2] = isNoise ? NO_TERM : hashOfTerm(termOf(word));
  }
  return recent[slot + 2]!;
}

const spans: number[] = [];

/** Calls `visit` with the hash and the offset of each telling word, in order. */
export function forEachTerm(text: string, visit: (hash: number, offset: number) => void): void {
  for (let at = 0, count = findWords(text, spans); at < count; at += 2) {
    const start = spans[at]!;
    const end = spans[at + 1]!;
    const isHexadecimal = text.charCodeAt(start) === 0x78 && text.charCodeAt(start - 1) === 0x30;
    const hash = isHexadecimal || end - start > MAX_WORD_LENGTH ? NO_TERM : termAt(text, start, end);
    if (hash !== NO_TERM) visit(hash, start);
  }
}

const SATURATION = 2;

/** One entry for each distinct term in a file's code, comments and strings. */
export function termsOfText(text: string): number[] {
  const counts = new Map<number, number>();
  let length = 0;
  forEachTerm(text, (hash) => {
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    length++;
  });
  const each = frequencyOf(FIELDS.text, length);
  const entries: number[] = [];
  counts.forEach((count, hash) => {
    const strength = Math.ceil((MAX_STRENGTH * count * each) / (count * each + SATURATION));
    entries.push((hash << STRENGTH_BITS) | strength);
  });
  return entries;
}
