import { StringPool } from '../format/table-writer.js';
import { FILLER_WORDS, termOf } from './terms.js';
import { MAX_WORD_LENGTH, findWords } from './words.js';

/**
 * Turns texts into term numbers. A large repository has millions of words but few distinct ones, so a word is looked up
 * where it stands, without being copied.
 */
export class Vocabulary {
  readonly terms = new StringPool();
  /** The terms that the last `read` found. */
  readonly found: number[] = [];
  private readonly spans: number[] = [];
  private readonly spellings: string[] = [];
  private readonly hashes: number[] = [];
  private readonly termIds: number[] = [];
  private readonly isFiller: boolean[] = [];
  /** Open addressing: a spelling's position plus one. */
  private slots = new Int32Array(1024);

  /** Fills `found` from position 0, and returns the number of terms. */
  read(text: string, keepsFillers: boolean): number {
    const { spans, found } = this;
    let count = 0;
    for (let at = 0, spanCount = findWords(text, spans); at < spanCount; at += 2) {
      const start = spans[at]!;
      const end = spans[at + 1]!;
      if (end - start > MAX_WORD_LENGTH) continue;
      const spelling = this.spellingAt(text, start, end);
      if (keepsFillers || !this.isFiller[spelling]) found[count++] = this.termIds[spelling]!;
    }
    return count;
  }

  private spellingAt(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x2c1b3c6d);
    hash = (hash ^ (hash >>> 15)) & 0x3fffffff;

    const mask = this.slots.length - 1;
    for (let slot = hash & mask; this.slots[slot] !== 0; slot = (slot + 1) & mask) {
      const spelling = this.slots[slot]! - 1;
      if (this.hashes[spelling] !== hash) continue;
      const known = this.spellings[spelling]!;
      let same = 0;
      while (same < known.length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++;
      if (same === known.length && same === end - start) return spelling;
    }
    return this.learn(text.slice(start, end), hash);
  }

  private learn(text: string, hash: number): number {
    const word = text.toLowerCase();
    const spelling = this.spellings.push(text) - 1;
    this.hashes.push(hash);
    this.termIds.push(this.terms.idOf(termOf(word)));
    this.isFiller.push(FILLER_WORDS.has(word) || /^(?:[a-z]|\d\d?)$/.test(word));
    if (this.spellings.length * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (let earlier = 0; earlier < spelling; earlier++) this.place(earlier);
    }
    this.place(spelling);
    return spelling;
  }

  private place(spelling: number): void {
    const mask = this.slots.length - 1;
    let slot = this.hashes[spelling]! & mask;
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    this.slots[slot] = spelling + 1;
  }
}
