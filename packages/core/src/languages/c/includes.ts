/** Finds included files without a build's `-I` flags: by the end of their path, nearest first. */
import { addTo, grouped } from '../../base/grouping.js';
import { LIBRARY_ROOT, type ModuleResolver, type ModuleTarget, type Project } from '../language.js';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.js';
import { firstExisting, folded } from '../kit/spellings.js';
import { isHeader } from './file.js';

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

enum Reach {
  None,
  /** A source file with the name of an included header. Its definitions are preferred, but its statics stay hidden. */
  Implements = 0.5,
  Possible = 1,
  Included = 2,
}

/** What a file includes, directly or not: a bit for each file's number. */
type Closure = Uint8Array;

const holds = (closure: Closure, file: number): boolean => (closure[file >> 3]! & (1 << (file & 7))) !== 0;

/** Files are linked one after another, so old closures are rarely asked for again. */
const MAX_CLOSURES = 10_000;

const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, '');

export class Includes implements ModuleResolver {
  readonly reachesByImports = true;
  private readonly paths: readonly string[];
  private readonly numbers = new Map<string, number>();
  private readonly direct: (readonly number[] | undefined)[];
  private readonly closures = new Map<string, Closure>();
  private readonly byName = new Map<string, string[]>();
  private headersByStem: Map<string, string[]> | undefined;

  constructor(private readonly project: Project) {
    this.paths = [...project.sources];
    this.direct = new Array(this.paths.length);
    for (const file of this.paths) {
      this.numbers.set(file, this.numbers.size);
      if (file.startsWith(LIBRARY_ROOT)) continue;
      addTo(this.byName, baseName(file), file);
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
    if (file || isSystem) return file ? { file } : { external: written };
    const places = foldersAbove(importer).flatMap((folder) => [
      joinPath(folder, written),
      joinPath(folder, 'include', written),
    ]);
    const respelled = firstExisting(this.project.sources, places);
    // `String.h` that includes "string.h" means the system's.
    return respelled && respelled !== importer ? { file: respelled } : { external: written };
  }

  mayMean(specifier: string, path: string): boolean {
    return folded(specifier).includes(folded(baseName(path)));
  }

  reach(user: string, file: string): Reach {
    const closure = this.includedBy(user);
    const isIncluded = (path: string): boolean => holds(closure, this.numbers.get(path) ?? -1);
    if (isIncluded(file)) return Reach.Included;
    // A header may rely on what was included before it.
    if (isHeader(file)) return isHeader(user) ? Reach.Possible : Reach.None;
    this.headersByStem ??= grouped(this.paths.filter(isHeader), stemOf);
    return this.headersByStem.get(stemOf(file))?.some(isIncluded) ? Reach.Implements : Reach.None;
  }

  private includedBy(user: string): Closure {
    let closure = this.closures.get(user);
    if (closure) return closure;
    closure = new Uint8Array((this.paths.length >> 3) + 1);
    const waiting = this.numbers.has(user) ? [this.numbers.get(user)!] : [];
    for (let file = waiting.pop(); file !== undefined; file = waiting.pop()) {
      if (holds(closure, file)) continue;
      closure[file >> 3]! |= 1 << (file & 7);
      for (const included of (this.direct[file] ??= this.includesOf(this.paths[file]!))) waiting.push(included);
    }
    if (this.closures.size >= MAX_CLOSURES) this.closures.clear();
    this.closures.set(user, closure);
    return closure;
  }

  private includesOf(file: string): number[] {
    const targets = this.project.importsOf(file).map((specifier) => this.resolve(specifier, file));
    return targets.flatMap((target) => ('file' in target ? this.numbers.get(target.file)! : []));
  }

  global(name: string): ModuleTarget | undefined {
    return name === '::' ? { namespace: '' } : undefined;
  }
}
