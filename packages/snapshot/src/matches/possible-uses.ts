/**
 * Which unexplained matches may be uses of one symbol. Every tool and hook asks here. A match is left out only where
 * the rules of the symbol's language forbid that meaning: a bare `save()` in TypeScript is no method.
 */
import type { NodeIndex } from '../graph.js';
import type { Snapshot } from '../snapshot.js';
import { Form, Reach, type UnexplainedMatch } from './model.js';
import { wordOf } from './words.js';

/** The family of a contract, which every language may use. */
export const ANY_FAMILY = '*';

export interface Subject {
  name: string;
  family: string;
  reach: Reach;
}

/** Another way to write a symbol's name, such as `title` for `getTitle`. */
export interface Spelling {
  word: string;
  /** Only strings and templates write it so. */
  isTextual?: boolean;
  /** Only templates do. */
  isMarkup?: boolean;
  /** A string that holds it names something else, as `"title"` names the field behind `getTitle`. */
  skipsStrings?: boolean;
  /** It exists only where a decorator asks for it. */
  isGenerated?: boolean;
  /** Other languages call it so, as cgo and `ctypes` call a C function. */
  isCalledAcross?: boolean;
}

export interface PossibleUse extends UnexplainedMatch {
  /** As it is written there. */
  word: string;
}

/** A client in another language repeats a name of several words on purpose, and a name such as `save` by chance. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/.test(name);

/** Its strings name tables, and models as they were when it was written. */
const MIGRATION = /(?:^|\/)(?:(?:\w*[mM]igrations|db\/migrate)\/|db\/schema\.rb$)/;

function mayMean({ file, form }: UnexplainedMatch, { name, family, reach }: Subject): boolean {
  if (form >= Form.Path) return false;
  if (file.kind !== 'source') return true;
  if (form === Form.String) return !(reach & Reach.NeverString) && !MIGRATION.test(file.path);
  if (file.family !== family && family !== ANY_FAMILY) return isDistinctive(name);
  switch (form) {
    case Form.MemberCall:
    case Form.Member:
      return !(reach & Reach.NeverMember);
    case Form.NameCall:
    case Form.Name:
      return !(reach & Reach.Member) || (reach & Reach.InScope) !== 0;
    case Form.Type:
      return (reach & Reach.Type) !== 0;
    case Form.Key:
      // Overriding a setting or mocking a module names what is declared at the top level.
      return (reach & Reach.Member) !== 0 || (!(reach & Reach.NeverMember) && isDistinctive(name));
    default:
      return true;
  }
}

const isText = ({ file, form }: UnexplainedMatch): boolean =>
  (file.kind !== 'source' && form !== Form.MemberCall) ||
  form === Form.Markup ||
  (form === Form.String && !MIGRATION.test(file.path));

export function possibleUses(snapshot: Snapshot, subject: Subject, spellings: readonly Spelling[] = []): PossibleUse[] {
  const found: PossibleUse[] = [];
  const add = (word: string, keeps: (match: UnexplainedMatch) => boolean): void => {
    for (const match of snapshot.unexplained(word)) if (keeps(match)) found.push({ ...match, word });
  };
  const own = wordOf(subject.name);
  const isCalledAcross = spellings.some((spelling) => spelling.isCalledAcross);
  const callsAcross = ({ file, form }: UnexplainedMatch): boolean =>
    isCalledAcross && form === Form.MemberCall && file.family !== subject.family;
  if (own) add(own, (match) => mayMean(match, subject) || callsAcross(match));
  // What is generated from a symbol may be of any kind.
  const reach = Reach.Member | Reach.InScope;
  for (const { word, isTextual, isMarkup, skipsStrings, isGenerated } of spellings) {
    if (word === own || (isGenerated && !(subject.reach & Reach.Decorated))) continue;
    const anyKind = { ...subject, reach: skipsStrings ? reach | Reach.NeverString : reach };
    add(word, (match) =>
      isMarkup
        ? match.form === Form.Markup
        : isTextual
          ? isText(match) || (!own && match.form === Form.Path)
          : mayMean(match, anyKind),
    );
  }
  return found;
}

/** Nothing for a node that no source file declares. */
export function subjectAt(snapshot: Snapshot, index: NodeIndex): Subject | undefined {
  const { name, filePath } = snapshot.node(index);
  const family = snapshot.file(filePath)?.family;
  return family === undefined ? undefined : { name, family, reach: snapshot.reach(index) };
}
