import { DamagedIndexError } from '../format/errors.js';
import type { Tables } from '../format/table.js';
import { importanceAt, isTestAt } from '../format/traits.js';
import type { NodeIndex } from '../graph.js';
import type { SearchHit, Snapshot } from '../snapshot.js';
import { parseQuery, type QueryWord } from './query.js';
import { FREQUENCY_STEPS, rarityOf, saturate } from './weights.js';
import { splitWords } from './words.js';

const MAX_MENTIONS = 8;
const MENTION_BOOST = 1.5;

/** BM25 scores, by node, and the nodes that have one. */
function scoreWords(tables: Tables, words: QueryWord[]): { scores: Float32Array; matched: NodeIndex[] } {
  const nodeCount = tables.nodes.count;
  const scores = new Float32Array(nodeCount);
  const covered = new Float32Array(nodeCount);
  const frequencies = new Float32Array(nodeCount);
  const matched: NodeIndex[] = [];
  let totalWeight = 0;

  for (const word of words) {
    const touched: NodeIndex[] = [];
    const add = (node: NodeIndex, frequency: number) => {
      if (node >= nodeCount) throw new DamagedIndexError('a search entry leaves the graph');
      if (frequencies[node] === 0) touched.push(node);
      frequencies[node]! += frequency / FREQUENCY_STEPS;
    };
    for (const { term, share } of word.matches) {
      for (let list = tables.postings.record(term.id), node = 0; list.hasMore;) {
        add((node += list.uint()), list.uint() * share);
      }
      for (const runs = tables.pathPostings.record(term.id); runs.hasMore;) {
        const [first, count, frequency] = [runs.uint(), runs.uint(), runs.uint() * share];
        for (let node = first; node < first + count; node++) add(node, frequency);
      }
    }

    const nodesWithWord = word.matches.reduce((sum, { term, share }) => sum + term.nodeCount * share, 0);
    const weight = word.weight * rarityOf(nodesWithWord, nodeCount);
    totalWeight += weight;
    for (const node of touched) {
      if (covered[node] === 0) matched.push(node);
      scores[node]! += weight * saturate(frequencies[node]!);
      covered[node]! += weight;
      frequencies[node] = 0;
    }
  }
  // A node that has every word beats one that repeats a single word.
  for (const node of matched) scores[node]! *= (1 + covered[node]! / totalWeight) / 2;
  return { scores, matched };
}

/** The nodes that `text` names: as it stands, as `Owner.member`, or with its words joined. */
function nodesNamed(snapshot: Snapshot, text: string): NodeIndex[] {
  const asTyped = snapshot.findByName(text);
  if (asTyped.length > 0) return asTyped;
  const [, owner, member] = /^([^\s.:#]+)(?:\.|::|#)([^\s.:]+)$/.exec(text.toLowerCase()) ?? [];
  if (member !== undefined) {
    return snapshot.findByName(member).filter((node) => snapshot.node(node).owner?.toLowerCase() === owner);
  }
  const words = splitWords(text);
  return words.length < 2 ? [] : ['', '_'].flatMap((separator) => snapshot.findByName(words.join(separator)));
}

/** Only the best few of many matches are sorted. */
function best(nodes: NodeIndex[], scores: Float32Array, limit: number): SearchHit[] {
  if (limit <= 0) return [];
  const byScore = (a: NodeIndex, b: NodeIndex) => scores[b]! - scores[a]! || a - b;
  const kept: NodeIndex[] = [];
  let worst: NodeIndex | undefined;
  for (const node of nodes) {
    if (worst !== undefined && byScore(node, worst) > 0) continue;
    if (kept.push(node) < limit * 2 + 16) continue;
    kept.sort(byScore).length = limit;
    worst = kept.at(-1);
  }
  return kept
    .sort(byScore)
    .slice(0, limit)
    .map((node) => ({ node, score: scores[node]! }));
}

export function search(
  snapshot: Snapshot,
  tables: Tables,
  query: string,
  limit: number,
): ReturnType<Snapshot['search']> {
  const { traits } = tables;
  const text = query.trim();
  const { scores, matched } = scoreWords(tables, parseQuery(tables, text));

  const exact = new Set(nodesNamed(snapshot, text).filter((node) => importanceAt(traits, node) > 0));
  for (const node of exact) {
    // A name such as `$` has no words.
    if (scores[node] === 0) matched.push(node);
    scores[node]! += 1;
  }
  const identifiers = text.split(/[\s`'"(),?]+/).filter((token) => token !== text && splitWords(token).length > 1);
  for (const identifier of identifiers.slice(0, MAX_MENTIONS)) {
    for (const node of nodesNamed(snapshot, identifier)) scores[node]! *= MENTION_BOOST;
  }

  // A test leads only when it is asked for by a name that is more than a common word and that nothing else has.
  const asksForTest = splitWords(text).length > 1 && [...exact].every((node) => isTestAt(traits, node));
  const named: NodeIndex[] = [];
  const others: NodeIndex[] = [];
  const tests: NodeIndex[] = [];
  for (const node of matched) {
    scores[node]! *= importanceAt(traits, node);
    const isTest = isTestAt(traits, node);
    (exact.has(node) && (!isTest || asksForTest) ? named : isTest ? tests : others).push(node);
  }

  // Scores are shifted to fall in the order of the three tiers, whatever the limit.
  const top = (nodes: NodeIndex[]) => nodes.reduce((most, node) => Math.max(most, scores[node]!), 0);
  const lift = top(others);
  for (const node of named) scores[node]! += lift;
  const floor = [named, others].flat().reduce((least, node) => Math.min(least, scores[node]!), Infinity);
  const drop = Math.min(1, floor / top(tests) / 2);
  for (const node of tests) scores[node]! *= drop;
  return { hits: best(matched, scores, limit), total: matched.length };
}
