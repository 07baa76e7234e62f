/** What module resolvers were asked in a whole link. Asking again tells which answers a new or removed file changes. */
import { languageNamed } from '../../languages/registry.js';
import type { Family } from '../family.js';
import type { Key } from '../reads/keys.js';
import { keyOfQuestion, MAX_FILES_PER_IMPORT, type Question } from '../reads/resolver.js';

/** For one file: the number of each text asked about, and then the digest of its answer. */
type Asked = [file: string, answers: number[]];

export type PackedQuestions = {
  language: string;
  texts: string[];
  asked: [Question, Asked[]][];
}[];

export function packQuestions({ resolvers }: Family): PackedQuestions {
  return Array.from(resolvers.values(), (resolver) => {
    const numbers = new Map<string, number>();
    const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
    const asked = Array.from(resolver.asked, ([question, byFile]): [Question, Asked[]] => [
      question,
      Array.from(byFile, ([file, { answers }]) => {
        const packed: number[] = [];
        for (const [text, answer] of answers) packed.push(numberOf(text), resolver.digestOf(answer));
        return [file, packed];
      }),
    ]);
    return { language: resolver.language.name, texts: [...numbers.keys()], asked };
  });
}

export interface ChangedAnswers {
  keys: Key[];
  /** The files that import a package which has only gained or lost files. Nothing changes for them but IMPORTS edges. */
  importers: string[];
}

/** How a family's files differ from those of the base. */
export interface FamilyChange {
  before: Family;
  after: Family;
  /** Those that came or went, or that resolvers see otherwise. */
  paths: readonly string[];
  /** In the base. */
  importersOf(path: string): readonly string[];
}

const filesOf = (answer: unknown) => (answer as { files?: readonly string[] } | undefined)?.files;

const isInBoth = (path: string, { before, after }: FamilyChange): boolean =>
  before.files.has(path) && after.files.has(path);

/** A small package's answer, less the files that came or went. */
function lasting(answer: unknown, change: FamilyChange): string | undefined {
  const files = filesOf(answer);
  if (!files || files.length > MAX_FILES_PER_IMPORT) return undefined;
  return JSON.stringify({ ...(answer as object), files: files.filter((path) => isInBoth(path, change)) });
}

/** Asks one language's questions again. Gives the files that get other answers. */
function replay(
  { language, texts, asked }: PackedQuestions[number],
  change: FamilyChange,
  changed: ChangedAnswers,
): string[] {
  const resolverOf = (family: Family) => family.resolver(languageNamed(language));
  const resolver = resolverOf(change.after);
  const { modules } = resolver;
  const gone = new Set(change.paths.filter((path) => !change.after.files.has(path)));
  const mayResolveOtherwise = texts.map(
    (text) => !modules.mayMean || change.paths.some((path) => modules.mayMean!(text, path)),
  );
  const askers: string[] = [];
  for (const [question, files] of asked) {
    for (const [file, answers] of files) {
      for (let at = 0; at < answers.length; at += 2) {
        const text = texts[answers[at]!]!;
        const isGone = gone.has(file) || (question === 'reach' && gone.has(text));
        if (!isGone && question === 'resolve' && !mayResolveOtherwise[answers[at]!]) continue;
        const answer = isGone ? undefined : resolver.replay(question, file, text);
        if (!isGone && resolver.digestOf(answer) === answers[at + 1]) continue;
        askers.push(file);
        const rest = question === 'resolve' && lasting(answer, change);
        if (rest && rest === lasting(resolverOf(change.before).replay(question, file, text), change))
          changed.importers.push(file);
        else changed.keys.push(keyOfQuestion(question, file, text));
      }
    }
  }
  return askers;
}

/** The questions that are now answered otherwise. */
export function changedAnswers(packed: PackedQuestions, change: FamilyChange): ChangedAnswers {
  const changed: ChangedAnswers = { keys: [], importers: [] };
  const users = new Set([...change.paths, ...packed.flatMap((one) => replay(one, change, changed))]);
  if (!packed.some(({ language }) => change.after.resolver(languageNamed(language)).modules.reachesByImports))
    return changed;
  // The loop also meets the files that it adds.
  for (const user of users) {
    changed.keys.push(keyOfQuestion('reach', user, ''));
    for (const importer of change.importersOf(user)) users.add(importer);
  }
  return changed;
}
