/** Finds included files without a build's `-I` flags: by the end of their path, nearest first. */
import { addTo, grouped } from '../../base/grouping.js';
import { remembered } from '../../base/memoized.js';
import { LIBRARY_ROOT, type ModuleResolver, type ModuleTarget, type Project } from '../language.js';
import { baseName, folderOf, foldersAbove, joinPath, sharedDepth } from '../../base/paths.js';
import { firstExisting, folded } from '../kit/spellings.js';
import { isHeader } from './file.js';

/** Folders that builds put on the include path. Elsewhere, a `time.h` is not what `<time.h>` means. */
const INCLUDE_FOLDER = /(^|\/)(include|inc|public|api|src|lib)$|^$/;

/** The items with the highest score. */
function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, at) => scores[at] === top);
}

/** Whether it lies in an include folder of the project that holds `importer`, as `include/a.h` does for every file. */
function isOnPathOf(header: string, importer: string): boolean {
  const folders = folderOf(header).split('/');
  return INCLUDE_FOLDER.test(folders[sharedDepth(header, importer)] ?? '');
}

function likeliest(headers: readonly string[], importer: string): string[] {
  const nearest = best(headers, (header) => sharedDepth(header, importer));
  return best(nearest, (header) => (isOnPathOf(header, importer) ? -header.split('/').length : -Infinity));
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

/** A file's number, or the paths that an include may mean. */
type Included = number | readonly string[];

const holds = (closure: Closure, file: number): boolean => (closure[file >> 3]! & (1 << (file & 7))) !== 0;

/** Files are linked one after another, so old closures are rarely asked for again. */
const MAX_CLOSURES = 10_000;

const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, '');

export class Includes implements ModuleResolver {
  readonly reachesByImports = true;
  private readonly paths: readonly string[];
  private readonly numbers = new Map<string, number>();
  private readonly direct: (readonly Included[] | undefined)[];
  private readonly closures = new Map<string, Closure>();
  /** Many headers leave the same choice, which a closure then makes once. */
  private readonly choices = new Map<string, readonly string[]>();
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
    const nearest = likeliest(candidates, importer);
    // Only the build knows which of `linux/os.h` and `win/os.h` it is.
    if (nearest.length > 0) return nearest.length > 1 ? { oneOf: nearest } : { file: nearest[0]! };
    if (isSystem) return { external: written };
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
    const chosen = new Set<Included>();
    const waiting = this.numbers.has(user) ? [this.numbers.get(user)!] : [];
    for (let file = waiting.pop(); file !== undefined; file = waiting.pop()) {
      if (holds(closure, file)) continue;
      closure[file >> 3]! |= 1 << (file & 7);
      for (const included of (this.direct[file] ??= this.includesOf(this.paths[file]!))) {
        if (typeof included === 'number') waiting.push(included);
        else if (!chosen.has(included)) {
          chosen.add(included);
          // A shared header gives each port its own.
          for (const path of best(included, (one) => sharedDepth(one, user))) waiting.push(this.numbers.get(path)!);
        }
      }
    }
    if (this.closures.size >= MAX_CLOSURES) this.closures.clear();
    this.closures.set(user, closure);
    return closure;
  }

  private includesOf(file: string): Included[] {
    return this.project.importsOf(file).flatMap((specifier): Included[] => {
      const target = this.resolve(specifier, file);
      if ('oneOf' in target) return [remembered(this.choices, target.oneOf.join('\0'), () => target.oneOf)];
      return 'file' in target ? [this.numbers.get(target.file)!] : [];
    });
  }

  global(name: string): ModuleTarget | undefined {
    return name === '::' ? { namespace: '' } : undefined;
  }
}
