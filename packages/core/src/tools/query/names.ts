/** The code that a question writes, in its sentences or in a sample, resolved against the graph. */
import { splitWords, wordsIn, type NodeIndex, type Snapshot } from '@gitnexus/snapshot';
import { addCount } from '../../base/grouping.js';
import type { RepoView } from '../host.js';
import { bearersOf } from '../../query/find-symbol.js';
import { isValue } from '../../query/relations.js';
import { splitQualified } from '../../query/symbol-names.js';
import type { Part } from './question.js';
import { specificityOf, type Heat } from './spread.js';

export interface CodeName {
  text: string;
  /** That of the strongest part that holds it. */
  weight: number;
  isInTitle: boolean;
  /** What it may mean outside tests. None for a flag, a key or a dependency's name. */
  symbols: NodeIndex[];
}

const MAX_NAMES = 40;
/** A name with more bearers than this points nowhere. */
const MAX_BEARERS = 24;
const MAX_BEARERS_TO_QUALIFY = 400;
const NAME =
  /(?<![\w$-])--?[a-z]\w+(?:-\w+)+|--[a-z]\w+|[\p{L}_$][\p{L}\d_$]*(?:(?:\.|::|->|#)[\p{L}_$][\p{L}\d_$]*)*/gu;
/** What a sample makes up for itself. */
const OWN_NAME = /\b(?:def|class|function|fn|func|let|const|var|val) +(\w+)|^(?:>>> |In \[\d+\]: )? *(\w+) :?= /gm;

/** Written as only code is. In a sentence, a capital may be a type's. */
function* writtenIn({ kind, text }: Part): Generator<string> {
  const quoted = Array.from(
    text.matchAll(/`[^`\n]+`/g),
    ({ 0: { length }, index }) => [index, index + length] as const,
  );
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const isCode =
      splitWords(name).length > 1 ||
      /^[-_]/.test(name) ||
      text[index + name.length] === '(' ||
      quoted.some(([start, end]) => start < index && index < end);
    const opensSentence = kind !== 'title' && /(?:^|[.!?\n])\W*$/.test(text.slice(Math.max(0, index - 4), index));
    if (name.length > 2 && (isCode || (/^\p{Lu}/u.test(name) && !opensSentence))) yield name;
  }
}

function productSymbols(snapshot: Snapshot, symbols: NodeIndex[], spelling: string): NodeIndex[] {
  const own = symbols.filter((symbol) => !snapshot.isTest(symbol) && snapshot.label(symbol) !== 'File');
  if (own.length > MAX_BEARERS) return [];
  const spelt = own.filter((symbol) => snapshot.node(symbol).name === spelling);
  const behaviour = spelt.filter((symbol) => !isValue(snapshot.label(symbol)));
  return behaviour.length > 0 ? behaviour : spelt;
}

/** `frame.plot.bar` may start with a variable, and then each piece is a name of its own. */
function resolve(view: RepoView, name: string): [text: string, symbols: NodeIndex[]][] {
  const { snapshot } = view;
  const pieces = splitQualified(name);
  const symbolsFor = (text: string, last: string) =>
    snapshot.findByName(last).length > MAX_BEARERS_TO_QUALIFY
      ? []
      : productSymbols(snapshot, bearersOf(view, text), last);
  const whole = symbolsFor(name, pieces.at(-1)!);
  if (whole.length > 0) return [[name, whole]];
  // People leave out the underscore that marks a name as private.
  if (pieces.length === 1) return [[name, name.includes('_') ? symbolsFor(`_${name}`, `_${name}`) : []]];
  return pieces
    .filter((piece, at) => piece.length > 2 && (at === pieces.length - 1 || /^\p{Lu}|_/u.test(piece)))
    .map((piece) => [piece, symbolsFor(piece, piece)]);
}

/** The strongest first. */
export function namesIn(view: RepoView, parts: Part[]): CodeName[] {
  const samples = parts.filter(({ kind }) => kind === 'code').map(({ text }) => text);
  const own = new Set(Array.from(samples.join('\n').matchAll(OWN_NAME), (match) => match[1] ?? match[2]));
  const title = parts.find(({ kind }) => kind === 'title');
  const inTitle = new Set(wordsIn(title?.text ?? ''));
  const seen = new Set<string>();
  const names = new Map<string, CodeName>();
  for (const part of parts.filter(({ kind }) => kind !== 'trace').sort((a, b) => b.weight - a.weight)) {
    for (const written of writtenIn(part)) {
      if (seen.has(written) || names.size >= MAX_NAMES || (part.kind === 'code' && own.has(written))) continue;
      seen.add(written);
      for (const [text, symbols] of resolve(view, written)) {
        const isPlainWord = symbols.length === 0 && /^\p{L}\p{Ll}*$/u.test(text);
        // A plain word of the title is a name if the report goes on to write it as one.
        const isInTitle = part === title || inTitle.has(splitQualified(text).at(-1)!);
        const weight = isInTitle ? title!.weight : part.weight;
        if (!names.has(text) && !isPlainWord) names.set(text, { text, weight, isInTitle, symbols });
      }
    }
  }
  return [...names.values()];
}

export function heatOfNames(snapshot: Snapshot, names: CodeName[]): Heat {
  const heat: Heat = new Map();
  for (const { symbols, weight } of names)
    for (const symbol of symbols)
      addCount(heat, symbol, (weight * specificityOf(snapshot, symbol)) / symbols.length ** 0.75);
  return heat;
}
