/** Matches in the files that have no symbols: documents, configuration, SQL, and code that is only searched. */
import { splitWords, type TextSearch } from '@gitnexus/snapshot';
import { baseName } from '../../base/paths.js';
import { withoutSettings } from '../../query/secrets.js';
import type { RepoView } from '../host.js';
import { matchOf, sharesOf, type BodyMatch } from './bodies.js';
import { coverOf } from './cover.js';
import type { Question } from './question.js';
import { sectionKindOf, sectionsOf, type Section, type SectionKind } from './sections.js';
import { hottest } from './spread.js';

export interface DocumentPlace extends Section {
  kind: SectionKind;
  filePath: string;
}

export interface DocumentMatch extends DocumentPlace {
  score: number;
  /** The share of the question's key words that it holds. */
  cover: number;
  /** The question names its file, or its kind of file. */
  isAskedFor: boolean;
  /** Its lines count from the section's name, which is line 1. */
  body: BodyMatch;
  lines: string[];
}

const ASKING: Record<SectionKind, RegExp | undefined> = {
  Section: /\b(?:docs|documentation|documented|readme|guide|manual|tutorial|changelog|markdown)\b/gi,
  Key: /\b(?:config|configure|configuration|settings?|ya?ml|toml|ini|env|environment variables?)\b/gi,
  Statement: /\b(?:sql|ddl|schema|migrations?|(?:database|db) tables?)\b/gi,
  Block: undefined,
};
const WEIGHTS = { file: 0.5, name: 1.5, isNamed: 1, body: 1, cover: 2, quote: 1, isAskedFor: 1, isAside: -0.6 };
/** Records of the past, copies and test data repeat the words of what they are about. */
const ASIDE =
  /(?:^|\/)(?:change(?:log|s)|history|news|release[-_ ]?notes|tests?|__tests__|spec|fixtures|testdata|examples?|vendor|\.changeset)\b/i;
const FILES_WEIGHED = 60;
const FILES_READ = 6;
const SECTIONS_PER_FILE = 2;
const MAX_NAME_LENGTH = 100;

const wordsOfName = (name: string): string => ` ${splitWords(name).join(' ')}`;

const asksFor = ({ title, isReport }: Question, path: string): boolean =>
  !isReport && (title.includes(baseName(path)) || title.search(ASKING[sectionKindOf(path)] ?? /(?!)/) >= 0);

/** The word `docs` says where to look, and need not stand there. */
const askingWords = (search: TextSearch<string>, { title }: Question, path: string): number[] =>
  search.locate(title.match(ASKING[sectionKindOf(path)] ?? /(?!)/)?.join(' ') ?? '').map(({ word }) => word);

function matchesIn(view: RepoView, question: Question, search: TextSearch<string>, path: string, score: number) {
  const all = view.readSource(path)?.replaceAll('\0', '').split(/\r?\n/) ?? [];
  const shares = sharesOf(search.words);
  const inPath = search.locate(path).map(({ word }) => word);
  const asking = askingWords(search, question, path);
  const isAskedFor = asksFor(question, path);
  return sectionsOf(path, all).flatMap((section): DocumentMatch | [] => {
    const lines = all.slice(section.startLine - 1, section.endLine);
    const found = search.locate([section.name, ...lines].join('\n'));
    if (found.length === 0) return [];
    const body = matchOf(lines.length, found, shares);
    const cover = coverOf(search.words, [...body.words, ...inPath], asking);
    const own =
      WEIGHTS.name * (body.lines.get(1) ?? 0) +
      WEIGHTS.isNamed * Number(wordsOfName(section.name).endsWith(wordsOfName(question.title))) +
      WEIGHTS.body * body.score +
      WEIGHTS.cover * cover +
      WEIGHTS.quote * body.quote ** 2;
    const name =
      view.contentRetention === 'full'
        ? withoutSettings(section.name)
            .slice(0, MAX_NAME_LENGTH)
            .replace(/\p{Cs}$/u, '')
        : baseName(path);
    return {
      ...section,
      name,
      kind: sectionKindOf(path),
      filePath: path,
      score: score + own,
      cover,
      isAskedFor,
      body,
      lines,
    };
  });
}

/** Best first. */
export function findDocuments(view: RepoView, question: Question, search: TextSearch<string>): DocumentMatch[] {
  const byText = hottest(search.scores, FILES_WEIGHED);
  const files = byText.map(([path, score]): [string, number] => {
    const inPath = coverOf(
      search.words,
      search.locate(path).map(({ word }) => word),
    );
    const isAside =
      ASIDE.test(path) && !question.title.toLowerCase().includes(ASIDE.exec(path)![0].replace('/', '').toLowerCase());
    return [
      path,
      WEIGHTS.file * (score / byText[0]![1] + inPath) +
        WEIGHTS.isAskedFor * Number(asksFor(question, path)) +
        WEIGHTS.isAside * Number(isAside),
    ];
  });
  const bestFirst = (a: DocumentMatch, b: DocumentMatch) => b.score - a.score;
  // `guide.html` beside `guide.md` says the same again.
  const isCopy = (path: string) => /\.html[\w-]*$/.test(path) && search.scores.has(path.replace(/\.[^.]+$/, '.md'));
  return hottest(new Map(files.filter(([path]) => !isCopy(path))), FILES_READ)
    .flatMap(([path, score]) =>
      matchesIn(view, question, search, path, score).sort(bestFirst).slice(0, SECTIONS_PER_FILE),
    )
    .sort(bestFirst);
}

const MIN_COVER = { askedFor: 0.5, unasked: 0.75 };

/** Those that are results. The rest only lead to code. */
export const worthListing = (matches: DocumentMatch[]): DocumentMatch[] =>
  matches.filter(({ cover, isAskedFor }) => cover >= MIN_COVER[isAskedFor ? 'askedFor' : 'unasked']);

export const placeOfDocument = ({ name, kind, filePath, startLine, endLine }: DocumentMatch): DocumentPlace => ({
  name,
  kind,
  filePath,
  startLine,
  endLine,
});
