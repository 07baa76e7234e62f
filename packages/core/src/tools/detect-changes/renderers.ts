/** The code that may render a template by a path that it builds, as `render("emails/%s.html" % name)` does. */
import type { NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { holderAt } from '../../query/match-lines.js';
import { nameStringsIn, patternOfPaths } from '../shared/name-strings.js';

export type ReadSource = (path: string) => string | undefined;

export function renderersOf(snapshot: Snapshot, readSource: ReadSource, template: string): NodeIndex[] {
  const { family } = snapshot.file(template)!;
  // Such a path nearly always spells out one of the folders.
  const words = template
    .split('/')
    .slice(-3, -1)
    .flatMap((folder) => folder.match(/[A-Za-z_]\w+/) ?? []);
  return words
    .flatMap((word) => snapshot.matches(word))
    .filter(({ file, isProse }) => file.family === family && !isProse)
    .flatMap(({ file: { path }, line }) => {
      const { shapes } = nameStringsIn(readSource(path)?.split('\n')[line - 1] ?? '');
      if (!shapes.some((shape) => patternOfPaths(shape)?.test(template))) return [];
      return snapshot.findById(holderAt(snapshot, path, line)?.id ?? `File:${path}`) ?? [];
    });
}
