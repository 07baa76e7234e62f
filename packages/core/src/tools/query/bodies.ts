/** The index knows which files hold a word. This finds out which of their symbols do. */
import type { NodeIndex, NodeLabel, Occurrence, SearchedWord, Snapshot, SourceSearch } from '@gitnexus/snapshot';
import { addCount, addTo } from '../../base/grouping.js';
import { isCallable, isSymbol, isValue } from '../../query/relations.js';

export interface BodyMatch {
  /** The share of the question that the symbol's own lines cover, from 0 to about 1. */
  score: number;
  /** Positions in `TextSearch.words`. */
  words: number[];
  /** How much of the question each matching line holds. */
  lines: Map<number, number>;
  /** The largest share of the question that it has word for word, as when an error message is pasted. */
  quote: number;
}

export interface FileBodies {
  bySymbol: Map<NodeIndex, BodyMatch>;
  /** The share of the question that the file has in the same word order. */
  phrases: number;
  /** The largest share of the question on one line. */
  bestLine: number;
}

const USUAL_LINES = 25;
/** Fewer words follow each other by chance. */
const MIN_QUOTE_WORDS = 4;
/** Words as rare as this, in the question's order, were copied from here, however much else the question says. */
const WHOLE_QUOTE_RARITY = 20;
const PREAMBLE = /^\s*(?:\/[/*]|\*|#|@)/;

interface Placed {
  symbol: NodeIndex;
  label: NodeLabel;
  lines: [start: number, end: number];
}

const lengthOf = ({ lines }: Placed): number => lines[1] - lines[0] + 1;

/** For each line, the innermost symbol. A symbol takes the comments above it, and a function keeps its variables. */
function ownersOfLines([file, ...declared]: Placed[], lines: string[]): Placed[] {
  const owners = new Array<Placed>(lines.length + 1).fill(file!);
  for (const placed of declared.sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const [startLine, endLine] = placed.lines;
    const outer = owners[startLine];
    if (!outer || startLine < 1 || (isValue(placed.label) && isCallable(outer.label))) continue;
    let first = startLine;
    while (first > 1 && owners[first - 1] === outer && PREAMBLE.test(lines[first - 2]!)) first--;
    owners.fill(placed, first, endLine + 1);
  }
  return owners;
}

/** How much each word counts, as a share of the question, and as a share of a whole quotation. */
interface Shares {
  ofQuestion: number[];
  ofQuote: number[];
}

export function sharesOf(words: SearchedWord<unknown>[]): Shares {
  const known = words.map(({ weight, rarity }) => ({ weight, rarity: weight > 0 ? rarity : 0 }));
  const total = (key: 'weight' | 'rarity') => known.reduce((sum, word) => sum + word[key], 0) || 1;
  const [question, quote] = [total('weight'), Math.min(total('rarity'), WHOLE_QUOTE_RARITY)];
  return {
    ofQuestion: known.map(({ weight }) => weight / question),
    ofQuote: known.map(({ rarity }) => rarity / quote),
  };
}

function longestQuote(found: Occurrence[], shares: number[]): number {
  const run = new Set<number>();
  let [best, share] = [0, 0];
  for (const { word, continuesPhrase } of found) {
    if (!continuesPhrase) {
      run.clear();
      share = 0;
    }
    if (!run.has(word)) share += shares[word]!;
    if (run.add(word).size >= MIN_QUOTE_WORDS) best = Math.max(best, share);
  }
  return Math.min(1, best);
}

export function matchOf(lineCount: number, found: Occurrence[], { ofQuestion: shares, ofQuote }: Shares): BodyMatch {
  const counts = new Map<number, number>();
  const wordsByLine = new Map<number, Set<number>>();
  for (const { word, line, continuesPhrase } of found) {
    addCount(counts, word, continuesPhrase ? 3 : 1);
    wordsByLine.set(line, (wordsByLine.get(line) ?? new Set<number>()).add(word));
  }
  const damping = 0.5 + (0.5 * lineCount) / USUAL_LINES;
  const score = [...counts].reduce((sum, [word, count]) => sum + (shares[word]! * count) / (count + damping), 0);
  const shareOf = (words: Set<number>) => [...words].reduce((sum, word) => sum + shares[word]!, 0);
  return {
    score,
    words: [...counts.keys()],
    quote: longestQuote(found, ofQuote),
    lines: new Map([...wordsByLine].map(([line, words]) => [line, shareOf(words)])),
  };
}

export function matchBodies(snapshot: Snapshot, path: string, source: string, search: SourceSearch): FileBodies {
  const shares = sharesOf(search.words);
  const found = search.locate(source);
  if (found.length === 0) return { bySymbol: new Map(), phrases: 0, bestLine: 0 };
  const placed = snapshot
    .nodesInFile(path)
    .map((symbol) => ({ symbol, label: snapshot.label(symbol), lines: snapshot.lines(symbol) }))
    .filter(({ label }) => isSymbol(label));
  const owners = ownersOfLines(placed, source.split('\n'));

  const byOwner = new Map<Placed, Occurrence[]>();
  for (const occurrence of found) {
    const owner = owners[occurrence.line]!;
    addTo(byOwner, owner, occurrence);
  }
  const continued = new Set(found.filter(({ continuesPhrase }) => continuesPhrase).map(({ word }) => word));
  const bySymbol = new Map([...byOwner].map(([owner, own]) => [owner.symbol, matchOf(lengthOf(owner), own, shares)]));
  let bestLine = 0;
  for (const { lines } of bySymbol.values()) for (const share of lines.values()) bestLine = Math.max(bestLine, share);
  return {
    bySymbol,
    bestLine,
    phrases: [...continued].reduce((sum, word) => sum + shares.ofQuestion[word]!, 0),
  };
}
