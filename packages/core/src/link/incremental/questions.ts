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

/** The files of the base, and those of now. */
export interface Families {
  before: Family;
  after: Family;
}

const filesOf = (answer: unknown) => (answer as { files?: readonly string[] } | undefined)?.files;

/** A small package's answer, less the files that only one of the two families has. */
function lasting(answer: unknown, { before, after }: Families): string | undefined {
  const files = filesOf(answer);
  if (!files || files.length > MAX_FILES_PER_IMPORT) return undefined;
  const kept = files.filter((path) => before.files.has(path) && after.files.has(path));
  return JSON.stringify({ ...(answer as object), files: kept });
}

/** The questions that are now answered otherwise. */
export function changedAnswers(
  packed: PackedQuestions,
  families: Families,
  removed: ReadonlySet<string>,
): ChangedAnswers {
  const changed: ChangedAnswers = { keys: [], importers: [] };
  for (const { language, texts, asked } of packed) {
    const resolverOf = (family: Family) => family.resolver(languageNamed(language));
    const resolver = resolverOf(families.after);
    for (const [question, files] of asked) {
      for (const [file, answers] of files) {
        for (let at = 0; at < answers.length; at += 2) {
          const text = texts[answers[at]!]!;
          const isGone = removed.has(file) || (question === 'reach' && removed.has(text));
          const answer = isGone ? undefined : resolver.replay(question, file, text);
          if (!isGone && resolver.digestOf(answer) === answers[at + 1]) continue;
          const rest = question === 'resolve' && lasting(answer, families);
          if (rest && rest === lasting(resolverOf(families.before).replay(question, file, text), families))
            changed.importers.push(file);
          else changed.keys.push(keyOfQuestion(question, file, text));
        }
      }
    }
  }
  return changed;
}
