/** Whole words, as `grep -w` sees them. The index keeps only their hashes, and so holds no text. */

const WORD = /\p{ID_Continue}+/gu;

export const HASH_SEED = 0x811c9dc5 | 0;
export const mixCode = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
/** Spreads the last characters over the top bits, which pick a record. */
export const finishHash = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);

export function hashOfWord(word: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < word.length; at++) hash = mixCode(hash, word.charCodeAt(at));
  return finishHash(hash);
}

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** The word by which a name is found: `count` for `#count`, `save` for `save!`. An operator or a title has none. */
export const wordOf = (name: string): string | undefined =>
  /^\w+$/.test(name) ? name : /^[#$@~]*(\p{ID_Continue}+)[?!=$]?$/u.exec(name)?.[1];
