/** Commit messages speak of code in its users' words, and work tends to go on where it was. */
import { rarityOf, type SearchedWord } from '@gitnexus/snapshot';
import { addCount } from '../../base/grouping.js';
import type { History } from '../../history/history.js';
import { hottest } from './spread.js';

/** Each by path. */
export interface Precedents {
  /** From the few commits that are most like the question. */
  alike: Map<string, number>;
  /** How much of the question the messages of all its commits hold. */
  described: Map<string, number>;
  /** Its commits, of which only the last few dozen count for much. */
  recency: Map<string, number>;
  /** The same for the last few, which a task often follows up. */
  latest: Map<string, number>;
}

const ALIKE_COMMITS = 20;
const USUAL_TERMS = 10;
const BODY_WEIGHT = 0.5;
/** In commits. */
const HALF_LIVES = { recency: 30, latest: 3 };

function changesOf(history: History, halfLife: number): Map<string, number> {
  const changes = new Map<string, number>();
  history.slice(0, 10 * halfLife).forEach(({ paths }, age) => {
    for (const path of paths) addCount(changes, path, 0.5 ** (age / halfLife) / Math.sqrt(paths.length));
  });
  return changes;
}

export function precedentsOf(history: History, words: SearchedWord<unknown>[]): Precedents {
  const wordByTerm = new Map(words.map(({ term }, word) => [term, word]));
  const holders = words.map((): [commit: number, strength: number][] => []);
  const [alike, described] = [new Map<string, number>(), new Map<string, number>()];
  history.forEach(({ terms, subjectTerms, paths }, age) => {
    if (paths.length === 0) return;
    for (let at = 0; at < terms.length; at++) {
      const word = wordByTerm.get(terms[at]!);
      if (word !== undefined) holders[word]!.push([age, at < subjectTerms ? 1 : BODY_WEIGHT]);
    }
  });

  const likeness = new Map<number, number>();
  let total = 0;
  holders.forEach((commits, word) => {
    const weight = words[word]!.emphasis * rarityOf(commits.length, history.length);
    const mentions = new Map<string, number>();
    for (const [age, strength] of commits) {
      const { terms, paths } = history[age]!;
      addCount(likeness, age, (weight * strength) / (0.7 + (0.3 * terms.length) / USUAL_TERMS));
      for (const path of paths) addCount(mentions, path, strength / Math.sqrt(paths.length));
    }
    for (const [path, count] of mentions) addCount(described, path, (weight * count) / (count + 1.5));
    if (commits.length > 0) total += weight;
  });
  for (const [path, weight] of described) described.set(path, weight / total);
  const best = hottest(likeness, ALIKE_COMMITS);
  for (const [age, score] of best) {
    const { paths } = history[age]!;
    for (const path of paths) addCount(alike, path, (score / best[0]![1]) ** 3 / Math.sqrt(paths.length));
  }
  return {
    alike,
    described,
    recency: changesOf(history, HALF_LIVES.recency),
    latest: changesOf(history, HALF_LIVES.latest),
  };
}
