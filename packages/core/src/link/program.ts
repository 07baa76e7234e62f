/** Puts the files of a repository together. A file's facts are read when something first asks about it. */
import { memoized } from '../base/memoized.js';
import { byPath } from '../base/order.js';
import { FileFacts } from '../facts/file-facts.js';
import { familyOf, languageNamed } from '../languages/registry.js';
import { Family } from './family.js';
import { Joins } from './joins.js';
import { FILE_SCOPE, LinkedFile, type FileSource } from './linked-file.js';
import type { StoredListings } from './reads/directory.js';
import { MAX_LOADED_BYTES, Solver } from './solver.js';

export interface ExtractedFile {
  path: string;
  hash: string;
  /** It may be read from the cache when it is first asked for. */
  readonly facts: Uint8Array;
}

export interface Program {
  /** The repository's files, sorted by path. Library files are only reached through their families. */
  files: readonly LinkedFile[];
  /** With the library files, by `position`. */
  allFiles: readonly LinkedFile[];
  families: readonly Family[];
  manifests: ReadonlyMap<string, string>;
  /** Programs share nothing, so several can be asked in turn. */
  solver: Solver;
}

/** A refresh hands over the same bytes for a file that has not changed. */
export const readFacts = memoized((bytes: Uint8Array) => new FileFacts(bytes));

export function sourceOf({ path, hash, facts: bytes }: ExtractedFile): FileSource {
  const facts = readFacts(bytes);
  const [namespace, specifiers] = [facts.namespaceOf(FILE_SCOPE), facts.specifiers()];
  return { path, hash, language: facts.language, namespace, specifiers: () => specifiers, facts: () => facts };
}

/** `sources` are sorted by path. `listingsOf` offers what an earlier link listed for a family. */
export function openProgram(
  sources: readonly FileSource[],
  manifests: ReadonlyMap<string, string>,
  listingsOf?: (family: string, files: ReadonlyMap<string, LinkedFile>) => StoredListings,
  solver = new Solver(),
): Program {
  const families = new Map<string, Family>();
  const allFiles: LinkedFile[] = [];
  const joinsOf = (family: Family): Joins => new Joins(family);
  for (const source of sources) {
    const language = languageNamed(source.language);
    const name = familyOf(language);
    let family = families.get(name);
    if (!family) {
      family = new Family(name, { manifests, solver, allFiles, families, joinsOf, listingsOf });
      families.set(name, family);
    }
    const file = new LinkedFile(source, allFiles.length, language, family);
    allFiles.push(file);
    family.add(file);
  }
  for (const family of families.values()) family.joins.prepare();
  const files = allFiles.filter((file) => !file.isLibrary);
  return { files, allFiles, families: [...families.values()], manifests, solver };
}

export function loadProgram(
  extracted: readonly ExtractedFile[],
  manifests: ReadonlyMap<string, string>,
  maxLoadedBytes = MAX_LOADED_BYTES,
): Program {
  let bytes = 0;
  const sources = extracted.toSorted(byPath).map((file) => {
    const source = sourceOf(file);
    if ((bytes += file.facts.length) > maxLoadedBytes) source.facts().dropStrings();
    return source;
  });
  return openProgram(sources, manifests, undefined, new Solver(maxLoadedBytes));
}
