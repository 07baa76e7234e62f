/** What speaks for each file as the place that a question is about. */
import type { SearchHit, SourceSearch } from '@gitnexus/snapshot';
import { addCount } from '../../base/grouping.js';
import type { History } from '../../history/history.js';
import type { RepoView } from '../host.js';
import { matchBodies } from './bodies.js';
import { Candidates, saturated, type Candidate } from './candidates.js';
import { coverOf } from './cover.js';
import type { DocumentMatch } from './documents.js';
import { heatOfNames, namesIn, type CodeName } from './names.js';
import { filesIn, isInnermostLast, placesIn } from './places.js';
import { precedentsOf } from './precedents.js';
import { isTask, type Question } from './question.js';
import { filesTestedBy, providersOf, hottest, toCallees, toCallers, type Heat } from './spread.js';
import { addDocuments, addRenderers } from './text-evidence.js';
import { addLines, addPaths, addWords } from './word-evidence.js';

/** What else speaks of the code, in its users' words. */
export interface Sources {
  history: History;
  sections: DocumentMatch[];
}

const NAME_HITS = 200;
const FILES_BY = { text: 50, history: 15 };
const FILES_READ = 16;
const TESTS_READ = 2;
/** With fewer commits than this, a file's length has to say how much happens in it. */
const SHORT_HISTORY = 100;
const SPREAD_FROM = 12;

function addHits(candidates: Candidates, hits: SearchHit[]): void {
  for (const { node, score } of hits) {
    for (const symbol of [node, ...providersOf(candidates.snapshot, node)]) {
      const own = candidates.of(symbol)?.hits;
      if (own && !own.has(symbol)) own.set(symbol, score / hits[0]!.score);
    }
  }
}

function addPlaces(candidates: Candidates, question: Question): void {
  const { parts, text } = question;
  const { snapshot } = candidates;
  const textOf = (isTrace: boolean) =>
    parts.flatMap((part) => ((part.kind === 'trace') === isTrace ? part.text : [])).join('\n');
  for (const paths of filesIn(snapshot, textOf(false)))
    for (const path of paths) candidates.at(path)!.evidence.isNamed = 1 / paths.length;
  const frames = [...new Set(filesIn(snapshot, textOf(true)).flat())].map((path) => candidates.at(path)!);
  // A trace that the question's end cuts off may lack its innermost frames.
  const isCut = parts.at(-1)!.kind === 'trace' && isInnermostLast(textOf(true)) && question.isReport;
  frames
    .filter(({ file }) => !snapshot.isTest(file))
    .forEach(({ evidence }, depth) =>
      Object.assign(evidence, { isInTrace: 1, isInnermost: 1 / (depth + (isCut ? 3 : 1)) }),
    );
  placesIn(snapshot, text).places.forEach(({ symbol }, depth) =>
    addCount(candidates.of(symbol)!.clues, symbol, 2 / (1 + depth)),
  );
}

function addNames(candidates: Candidates, names: CodeName[]): void {
  const { snapshot } = candidates;
  const inPart = (isTitle: boolean) =>
    heatOfNames(
      snapshot,
      names.filter(({ isInTitle }) => isInTitle === isTitle),
    );
  candidates.warm('declaresTitleName', inPart(true));
  candidates.warm('declaresName', inPart(false));
  const callees = toCallees(snapshot, heatOfNames(snapshot, names));
  for (const [symbol, amount] of toCallees(snapshot, callees)) addCount(callees, symbol, amount);
  candidates.warm('isCalledByName', callees);
}

/** A test tells of the code that it exercises, often in the words of the report that led to it. */
function addTests(view: RepoView, candidates: Candidates, search: SourceSearch, testsToRead: number): void {
  const { snapshot } = view;
  const tests = hottest(new Map([...search.scores].filter(([file]) => snapshot.isTest(file))), 3 * TESTS_READ);
  const [tested, cases]: [Heat, Heat] = [new Map(), new Map()];
  tests.forEach(([test, score], at) => {
    const share = (score / tests[0]![1]) ** 4;
    for (const file of filesTestedBy(snapshot, test)) addCount(tested, file, share);
    if (at >= testsToRead) return;
    const { filePath } = snapshot.node(test);
    const { bySymbol } = matchBodies(snapshot, filePath, view.readSource(filePath) ?? '', search);
    for (const [symbol, body] of bySymbol) if (symbol !== test) cases.set(symbol, body.score);
  });
  candidates.warm('hasMatchingTest', tested);
  const best = hottest(cases, SPREAD_FROM / 2);
  candidates.warm(
    'isExercised',
    toCallees(snapshot, new Map(best.map(([test, score]) => [test, (score / best[0]![1]) ** 2]))),
  );
}

function addHistory(candidates: Candidates, history: History, search: SourceSearch, question: Question): void {
  const { alike, described, recency, latest } = precedentsOf(history, search.words);
  for (const [path] of [...hottest(alike, FILES_BY.history), ...hottest(described, FILES_BY.history)])
    candidates.at(path);
  // A task in one line is worded as commits are. And the fewer of its words the code has, the more is left to them.
  const inCode = coverOf(
    search.words,
    search.words.flatMap(({ weight }, word) => (weight > 0 ? word : [])),
  );
  const trust = (isTask(question) ? 1 : 0.5) / Math.max(inCode || 1, 1 / 3);
  for (const { path, file, evidence } of candidates.all()) {
    evidence.likeCommits = trust * saturated(alike.get(path) ?? 0);
    evidence.commitWords = trust * (described.get(path) ?? 0);
    // Where work goes on says where the next change will be, and nothing of how things work.
    if (!question.asksToExplain) evidence.recency = saturated(recency.get(path) ?? 0);
    if (isTask(question)) evidence.justChanged = saturated(latest.get(path) ?? 0);
    if (history.length < SHORT_HISTORY) evidence.length = Math.log10(candidates.snapshot.lines(file)[1] + 10);
  }
}

/** Best first. */
export function weighFiles(
  view: RepoView,
  question: Question,
  search: SourceSearch,
  { history, sections }: Sources,
): Candidate[] {
  const { snapshot } = view;
  const candidates = new Candidates(snapshot);
  const { hits } = snapshot.search(question.parts, NAME_HITS);
  const names = namesIn(view, question.parts);
  addHits(candidates, hits);
  for (const [file] of hottest(search.scores, FILES_BY.text)) candidates.of(file);
  addPlaces(candidates, question);
  addNames(candidates, names);
  const matches: Heat = new Map(
    hits.slice(0, SPREAD_FROM).map(({ node, score }) => [node, (score / hits[0]!.score) ** 3 / 2]),
  );
  candidates.warm('isCalledByMatch', toCallees(snapshot, matches));
  if (question.asksToExplain) candidates.warm('callsMatch', toCallers(snapshot, matches));
  // A report's own sample says what it exercises.
  addTests(view, candidates, search, question.isReport ? 0 : TESTS_READ);
  addDocuments(view, candidates, sections);
  addHistory(candidates, history, search, question);
  addWords(candidates, search, question);
  addPaths(candidates, question);
  addLines(view, candidates.bestFirst().slice(0, FILES_READ), search, names);
  addRenderers(candidates);
  return candidates.bestFirst();
}
