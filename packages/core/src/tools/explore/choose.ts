/** Decides which symbols an answer is about. */
import type { NodeIndex, Snapshot } from '@gitnexus/snapshot';
import type { RepoView } from '../host.js';
import { mentionsIn, type Mention } from '../query/mentions.js';
import { rankByRelevance, type Relevant } from '../query/relevance.js';
import { isCallable, isGuess } from '../shared/relations.js';
import { dependencies } from '../shared/walk.js';

export interface Choice extends Pick<Relevant, 'symbol' | 'lines'> {
  /** The question calls it by name. */
  isNamed: boolean;
}

export interface Choices {
  /** Worth their source, best first. */
  chosen: Choice[];
  /** Worth a mention. */
  others: NodeIndex[];
  /** Names that were asked for and that nothing has. */
  unknown: string[];
}

const NAME_HITS = 200;
/** A symbol that scores this far below the best is not worth its source. */
const MAX_GAP = 3.5;
const MAX_NAMESAKES = { listed: 4, inProse: 2 };
/** A direct call to or from one of the best matches suggests that a symbol is part of the same story. */
const LEADERS = 3;
const NEIGHBOUR_BONUS = 1;

function calleesOf(snapshot: Snapshot, symbol: NodeIndex): NodeIndex[] {
  return dependencies(snapshot, symbol, ['CALLS'])
    .filter(({ node, edge }) => !isGuess(edge) && isCallable(snapshot.label(node)) && !snapshot.isTest(node))
    .map(({ node }) => node);
}

/** Keeps the order in which files first appear, and lifts the further symbols that work with the leaders. */
function favourNeighbours(snapshot: Snapshot, ranked: Relevant[]): Relevant[] {
  const neighbours = new Set(
    ranked
      .slice(0, LEADERS)
      .flatMap(({ symbol }) => [
        ...calleesOf(snapshot, symbol),
        ...snapshot.incoming(symbol, ['CALLS']).map(({ from }) => from),
      ]),
  );
  const bestOfFile = new Map<string, number>();
  const lifted = ranked.map((match) => {
    const { filePath } = snapshot.node(match.symbol);
    const best = bestOfFile.get(filePath) ?? match.score;
    bestOfFile.set(filePath, best);
    return neighbours.has(match.symbol) ? { ...match, score: Math.min(best, match.score + NEIGHBOUR_BONUS) } : match;
  });
  return lifted.sort((a, b) => b.score - a.score);
}

/** The likeliest bearers of each name; every name gets one before any gets a second. */
function namedSymbols(snapshot: Snapshot, mentions: Mention[], ranked: Relevant[], limit: number) {
  const places = new Map(ranked.map(({ symbol }, at) => [symbol, at]));
  const placeOf = (symbol: NodeIndex) =>
    (places.get(symbol) ?? ranked.length) + (snapshot.isTest(symbol) ? ranked.length + 1 : 0);
  const inTurn = mentions
    .flatMap(({ symbols }) =>
      symbols.toSorted((a, b) => placeOf(a) - placeOf(b)).map((symbol, turn) => ({ symbol, turn })),
    )
    .sort((a, b) => a.turn - b.turn);
  return {
    named: inTurn.filter(({ turn }) => turn < limit).map(({ symbol }) => symbol),
    namesakes: inTurn.filter(({ turn }) => turn >= limit).map(({ symbol }) => symbol),
  };
}

export function chooseSymbols(view: RepoView, question: string): Choices {
  const { snapshot } = view;
  const mentions = mentionsIn(view, question);
  const relevant = rankByRelevance(view, question, snapshot.search(question, NAME_HITS).hits, mentions);
  const ranked = favourNeighbours(snapshot, relevant);
  const matches = ranked.map(({ symbol }) => symbol);
  // Plain words that all happen to be names, such as `cache error`, are still prose.
  const isList =
    mentions.every(({ isCode, symbols }) => isCode || symbols.length > 0) &&
    (mentions.length === 1 || mentions.some(({ isCode }) => isCode) || question.includes(','));
  const names = mentions.filter(({ isCode }) => isList || isCode);
  const { named, namesakes } = namedSymbols(snapshot, names, ranked, MAX_NAMESAKES[isList ? 'listed' : 'inProse']);

  const isAboutNames = isList && named.length > 0 && names.every(({ symbols }) => symbols.length > 0);
  const related = isAboutNames
    ? named.flatMap((symbol) => calleesOf(snapshot, symbol))
    : ranked.filter(({ score }) => score > ranked[0]!.score - MAX_GAP).map(({ symbol }) => symbol);
  const chosen = new Set([...named, ...related]);
  const linesOf = new Map(ranked.map(({ symbol, lines }) => [symbol, lines]));
  return {
    chosen: [...chosen].map((symbol) => ({
      symbol,
      isNamed: named.includes(symbol),
      lines: isAboutNames ? undefined : linesOf.get(symbol),
    })),
    others: [...new Set([...(isList ? namesakes : []), ...matches])].filter((symbol) => !chosen.has(symbol)),
    unknown: isList ? names.filter(({ symbols }) => symbols.length === 0).map(({ text }) => text) : [],
  };
}
