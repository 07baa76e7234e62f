import { familyOf, languageOf } from '../../languages/registry.js';
import type { RepoView } from '../host.js';
import { perSnapshot } from './per-snapshot.js';

/** A file whose uses of a symbol the graph may lack. */
export interface BlindSpot {
  path: string;
  /** `syntax errors`, `changed since indexing`, or why it was skipped. */
  reason: string;
}

/** The names that are looked for, by language family. */
export type NamesByFamily = Map<string, Set<string>>;

/** Languages that use another's symbols, each with a file of that other. It matters while they have no extractor. */
const GUEST_LANGUAGES: Record<string, string> = {
  astro: 'a.ts',
  kotlin: 'a.java',
  scala: 'a.java',
  groovy: 'a.java',
  'objective-c': 'a.c',
};

function familyOfPath(path: string): string | undefined {
  const language = languageOf(path);
  return language && familyOf(language);
}

// NULs are dropped so that the names in a UTF-16 file, which is skipped as binary, are still seen.
const wordsOf = (text: string | undefined): Set<string> | undefined =>
  text === undefined ? undefined : new Set(text.replaceAll('\0', '').match(/[\p{ID_Continue}$]+/gu));

const suspectsOf = perSnapshot((snapshot) => {
  const broken = snapshot.files().filter(({ hasSyntaxErrors }) => hasSyntaxErrors);
  // A link has no text of its own: its target is indexed under its own path, or lies outside the repository.
  const skipped = snapshot.coverage().skipped.filter(({ reason }) => reason !== 'symlink');
  return [
    ...broken.map(({ path }) => ({ path, reason: 'syntax errors', isIndexed: true })),
    ...skipped.map(({ path, reason }) => ({ path, reason: `skipped: ${reason}`, isIndexed: false })),
  ];
});

const knownWords = perSnapshot(() => new Map<string, Set<string>>());

/** Files of the symbols' own family that were not fully read, and that hold one of the names or cannot be searched. */
export function filesThatMayHide(view: RepoView, wanted: NamesByFamily): BlindSpot[] {
  const pending = new Set(view.staleness.pendingFiles);
  const suspects = [
    ...suspectsOf(view.snapshot).filter(({ path }) => !pending.has(path)),
    ...[...pending].map((path) => ({ path, reason: 'changed since indexing', isIndexed: false })),
  ];
  const cache = knownWords(view.snapshot);
  const found: BlindSpot[] = [];
  for (const { path, reason, isIndexed } of suspects) {
    const names = wanted.get(familyOfPath(path) ?? '');
    if (!names) continue;
    const known = pending.has(path) ? undefined : cache.get(path);
    const words = known ?? wordsOf(isIndexed ? view.readSource(path) : view.readUnindexed?.(path));
    if (words && !pending.has(path)) cache.set(path, words);
    if (!words || [...names].some((name) => mentions(words, name))) found.push({ path, reason });
  }
  const unnamed = (view.staleness.pendingCount ?? 0) - pending.size;
  return unnamed > 0 ? [...found, { path: `${unnamed} other files`, reason: 'changed since indexing' }] : found;
}

/** `#count`, `save!` and `date-utils` are written as they are, but split into words differently. */
const mentions = (words: Set<string>, name: string): boolean =>
  words.has(name) || (name.match(/[\p{ID_Continue}$]+/gu) ?? []).every((word) => words.has(word));

/** The unindexed languages, with their file counts, whose code could use the symbols. */
export function unindexedGuests({ snapshot }: RepoView, wanted: NamesByFamily): [string, number][] {
  return Object.entries(snapshot.coverage().unsupported).filter(([language]) =>
    wanted.has(familyOfPath(GUEST_LANGUAGES[language.toLowerCase()] ?? '') ?? ''),
  );
}
