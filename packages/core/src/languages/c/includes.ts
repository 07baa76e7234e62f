/** Finds included files without a build's `-I` flags: by the end of their path, nearest first. */
import { LIBRARY_ROOT, type ModuleResolver, type ModuleTarget, type Project } from '../language.js';
import { baseName, folderOf, joinPath } from '../shared/paths.js';

/** Folders that builds put on the include path. Elsewhere, a `time.h` is not what `<time.h>` means. */
const INCLUDE_FOLDER = /(^|\/)(include|inc|public|api|src|lib)$|^$/;

function sharedDepth(a: string, b: string): number {
  const folders = folderOf(b).split('/');
  const differsAt = folderOf(a)
    .split('/')
    .findIndex((folder, at) => folder !== folders[at]);
  return differsAt < 0 ? folderOf(a).split('/').length : differsAt;
}

/** The items with the highest score. */
function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, at) => scores[at] === top);
}

export class Includes implements ModuleResolver {
  private readonly byName = new Map<string, string[]>();

  constructor(private readonly project: Project) {
    for (const file of project.sources) {
      if (file.startsWith(LIBRARY_ROOT)) continue;
      const files = this.byName.get(baseName(file));
      if (files) files.push(file);
      else this.byName.set(baseName(file), [file]);
    }
  }

  resolve(specifier: string, importer: string): ModuleTarget {
    const isSystem = specifier.startsWith('<');
    const written = isSystem ? specifier.slice(1, -1) : specifier;
    const beside = joinPath(folderOf(importer), written);
    if (!isSystem && this.project.sources.has(beside)) return { file: beside };

    const tail = joinPath(written).replace(/^(\.\.\/)+/, '');
    const candidates = (this.byName.get(baseName(tail)) ?? []).filter((file) => {
      if (file === importer || !`/${file}`.endsWith(`/${tail}`)) return false;
      return !isSystem || tail.includes('/') || INCLUDE_FOLDER.test(folderOf(file));
    });
    const [file] = best(
      best(candidates, (candidate) => sharedDepth(candidate, importer)),
      (candidate) => -candidate.split('/').length,
    );
    return file ? { file } : { external: written };
  }

  global(name: string): ModuleTarget | undefined {
    return name === '::' ? { namespace: '' } : undefined;
  }
}
