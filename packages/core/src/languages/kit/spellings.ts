/**
 * macOS and Windows open a file in any letter case, and macOS in either Unicode form, so an import can work there without
 * spelling its file's name.
 */
import { memoized } from '../../base/memoized.js';

export const folded = (path: string): string => path.normalize('NFC').toLowerCase();

/** By folded path. Paths that fold to the same text have no entry that names either. */
const indexOf = memoized((paths: ReadonlySet<string>) => {
  const index = new Map<string, string | undefined>();
  for (const path of paths) index.set(folded(path), index.has(folded(path)) ? undefined : path);
  return index;
});

/** `path` itself, or else the only one of `paths` that differs from it just in letter case or Unicode form. */
export const inAnySpelling = (paths: ReadonlySet<string>, path: string): string | undefined =>
  paths.has(path) ? path : indexOf(paths).get(folded(path));

/** For languages that mind letter case on every system. */
export function inAnyUnicodeForm(paths: ReadonlySet<string>, path: string): string | undefined {
  if (paths.has(path)) return path;
  const found = /[^ -~]/.test(path) ? inAnySpelling(paths, path) : undefined;
  return found?.normalize('NFC') === path.normalize('NFC') ? found : undefined;
}

/** The first candidate that exists as written, or else the first that exists in another spelling. */
export const firstExisting = (paths: ReadonlySet<string>, candidates: readonly string[]): string | undefined =>
  candidates.find((path) => paths.has(path)) ?? candidates.map((path) => inAnySpelling(paths, path)).find(Boolean);
