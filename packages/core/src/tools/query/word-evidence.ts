/** How well a file has the question's words: by the index, and then by its own lines. */
import { distinctTerms, type SourceSearch } from '@gitnexus/snapshot';
import { addTo } from '../../base/grouping.js';
import { baseName, folderOf } from '../../base/paths.js';
import { textKindOf } from '../../text/kinds.js';
import type { RepoView } from '../host.js';
import { matchBodies } from './bodies.js';
import { saturated, sum, type Candidate, type Candidates } from './candidates.js';
import { isKeyWord } from './cover.js';
import type { CodeName } from './names.js';
import { asksForLogic, asksForTests, isTask, isUnwanted, scopeOf, type Question } from './question.js';
import { hottest } from './spread.js';

/** A file that stands for its folder. */
const FOLDER_FILE = /^(?:__init__|index|mod|main|lib)$/;
const ASIDE = /(?:^|\/)(?:docs?|bench(?:es|marks?)?)\//;
const MAX_WORDS_OF_PATH = 3;
const MIN_PART_LENGTH = 4;

const isView = (path: string): boolean => /\.(?:[jt]sx|vue|svelte)$/.test(path) || textKindOf(path) === 'template';

function nameAndFolderOf(path: string): [name: string, folder: string] {
  const [stem, folder] = [baseName(path).replace(/\.\w+$/, ''), folderOf(path)];
  return FOLDER_FILE.test(stem) ? [baseName(folder), folderOf(folder)] : [stem, folder];
}

export function addWords(candidates: Candidates, search: SourceSearch, question: Question): void {
  const { snapshot } = candidates;
  const { words, scores } = search;
  const best = hottest(scores, 1)[0]?.[1] ?? 1;
  const stressed = words.filter(({ emphasis, weight }) => emphasis >= 1 && weight > 0);
  const stressedWeight = sum(stressed.map(({ weight }) => weight)) || 1;
  const usualWeight = stressedWeight / (stressed.length || 1);
  const wordsOf = (text: string) => [...new Set(search.locate(text).map(({ word }) => words[word]!))];
  const weightOf = (found: typeof words) =>
    Math.min(MAX_WORDS_OF_PATH, sum(found.map(({ emphasis, weight }) => Math.sqrt((emphasis * weight) / usualWeight))));
  const testEvidence = asksForTests(question) ? 'wantedTest' : 'unwantedTest';
  const namedFor = new Map<(typeof words)[number], Candidate[]>();

  for (const candidate of candidates.all()) {
    const { path, file, hits, evidence } = candidate;
    const [first = 0, second = 0, third = 0] = hits.values();
    const [name, folder] = nameAndFolderOf(path);
    const inName = wordsOf(name);
    // As `alert` is in `sendalerts`.
    const runTogether = words.filter(
      (word) =>
        (word.spelling?.length ?? 0) >= MIN_PART_LENGTH && name.includes(word.spelling!) && !inName.includes(word),
    );
    Object.assign(evidence, {
      text: (scores.get(file) ?? 0) / best,
      titleText: sum(stressed.map(({ weight, files }) => weight * (files.get(file) ?? 0))) / stressedWeight,
      titleCover: sum(stressed.map(({ weight, files }) => (files.has(file) ? weight : 0))) / stressedWeight,
      bestSymbol: first,
      nextSymbols: (second + third) / 2,
      wordOfName: weightOf(inName),
      partOfName: Math.min(1, weightOf(runTogether)),
      wordOfFolder: weightOf(wordsOf(folder).filter((word) => !inName.includes(word))),
      [testEvidence]: Number(snapshot.isTest(file)),
      isMarked: Number(isUnwanted(question, snapshot.mark(file))),
      isAside: Number(ASIDE.test(path)),
      isView: Number(asksForLogic(question) && isView(path)),
    });
    if (question.asksToExplain && !evidence.isView && !evidence.isMarked && !snapshot.isTest(file))
      for (const word of [...inName, ...runTogether].filter(isKeyWord)) addTo(namedFor, word, candidate);
  }
  // An explanation needs each of the things that it joins, also one whose file has none of the other words.
  for (const files of namedFor.values())
    for (const { evidence } of files)
      evidence.standsForWord = Math.max(evidence.standsForWord ?? 0, 1 / Math.sqrt(files.length));
}

/** A task is short, so it tends to say where it belongs. */
export function addPaths(candidates: Candidates, question: Question): void {
  if (!isTask(question)) return;
  const [inTitle, inScope] = [distinctTerms(question.title), distinctTerms(scopeOf(question))];
  const shareOf = (terms: number[], among: number[]) =>
    terms.filter((term) => among.includes(term)).length / (terms.length || 1);
  for (const { path, evidence } of candidates.all()) {
    evidence.wholeName = Number(shareOf(distinctTerms(nameAndFolderOf(path)[0]), inTitle) === 1);
    evidence.inScope = shareOf(inScope, distinctTerms(path));
  }
}

/** The code may have `--dry-run` only as `dry_run` or `dryRun`. */
function spellingsOf({ text }: CodeName): string[] {
  const bare = text.replace(/^-+/, '');
  if (!bare.includes('-')) return [text];
  return [bare, bare.replaceAll('-', '_'), bare.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())];
}

export function addLines(view: RepoView, files: Candidate[], search: SourceSearch, names: CodeName[]): void {
  const spellers = new Map<CodeName, Candidate[]>();
  for (const candidate of files) {
    const source = view.readSource(candidate.path) ?? '';
    const { bySymbol, phrases, bestLine } = matchBodies(view.snapshot, candidate.path, source, search);
    const bodies = [...bySymbol.values()];
    candidate.bodies = bySymbol;
    Object.assign(candidate.evidence, {
      line: bestLine,
      phrases,
      body: bodies.reduce((best, { score }) => Math.max(best, score), 0),
      quote: bodies.reduce((best, { quote }) => Math.max(best, quote), 0) ** 2,
    });
    for (const name of names)
      if (spellingsOf(name).some((text) => source.includes(text))) addTo(spellers, name, candidate);
  }
  for (const candidate of files) {
    const spelt = [...spellers].filter(([, holders]) => holders.includes(candidate));
    candidate.evidence.spellsName = saturated(sum(spelt.map(([{ weight }, { length }]) => weight / length ** 0.75)));
  }
}
