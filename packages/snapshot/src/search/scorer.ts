import { DamagedIndexError } from '../format/errors.js';
import type { Tables } from '../format/table.js';
import type { NodeIndex } from '../graph.js';
import type { QueryWord } from './query.js';
import { FREQUENCY_STEPS, rarityOf, saturate } from './weights.js';

/** In more files than this, a word of the path finds the file, and counts only for symbols that match some other way. */
const MAX_FILES_TO_EXPAND = 200;

/** Sums the BM25 scores of one query's words. */
export class Scorer {
  readonly scores: Float32Array;
  readonly matched: NodeIndex[] = [];
  private readonly covered: Float32Array;
  private readonly frequencies: Float32Array;
  private touched: NodeIndex[] = [];

  constructor(private readonly tables: Tables) {
    this.scores = new Float32Array(tables.nodes.count);
    this.covered = new Float32Array(tables.nodes.count);
    this.frequencies = new Float32Array(tables.nodes.count);
  }

  private add(node: NodeIndex, frequency: number): void {
    const before = this.frequencies[node];
    if (before === undefined) throw new DamagedIndexError('a search entry leaves the graph');
    if (before === 0) this.touched.push(node);
    this.frequencies[node] = before + frequency;
  }

  private addPostings(term: number, scale: number): void {
    for (let list = this.tables.postings.record(term), node = 0; list.hasMore;) {
      this.add((node += list.uint()), list.uint() * scale);
    }
  }

  private addPaths(term: number, scale: number): void {
    const runs = this.tables.pathPostings.numbers(term);
    const isCommon = runs.length / 3 > MAX_FILES_TO_EXPAND;
    for (let at = 0; at + 2 < runs.length; at += 3) {
      const first = runs[at]!;
      const end = Math.min(first + runs[at + 1]!, this.covered.length);
      for (let node = first; node < end; node++) {
        if (!isCommon || node === first || this.covered[node]! > 0 || this.frequencies[node]! > 0) {
          this.add(node, runs[at + 2]! * scale);
        }
      }
    }
  }

  private endWord(weight: number): void {
    const { touched, scores, covered, frequencies } = this;
    for (let at = 0; at < touched.length; at++) {
      const node = touched[at]!;
      if (covered[node] === 0) this.matched.push(node);
      scores[node]! += weight * saturate(frequencies[node]!);
      covered[node]! += weight;
      frequencies[node] = 0;
    }
    this.touched = [];
  }

  score(words: readonly QueryWord[]): this {
    const { scores, covered, matched } = this;
    const weighed = words.map(({ matches, weight }) => {
      const nodesWithWord = matches.reduce((sum, { term, share }) => sum + term.nodeCount * share, 0);
      return { matches, weight: weight * rarityOf(nodesWithWord, scores.length) };
    });
    let totalWeight = 0;
    // Rare words first, so that a common word of a path finds their matches in place.
    for (const { matches, weight } of weighed.sort((a, b) => b.weight - a.weight)) {
      for (const { term, share } of matches) this.addPostings(term.id, share / FREQUENCY_STEPS);
      for (const { term, share } of matches) this.addPaths(term.id, share / FREQUENCY_STEPS);
      this.endWord(weight);
      totalWeight += weight;
    }
    // A node that has every word beats one that repeats a single word.
    if (words.length > 1) for (const node of matched) scores[node]! *= (1 + covered[node]! / totalWeight) / 2;
    return this;
  }
}
