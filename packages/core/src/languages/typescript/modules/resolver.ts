import type { ModuleResolver, ModuleTarget, Project } from '../../language.js';
import { folderOf, joinPath } from '../../shared/paths.js';
import { isComponentFile } from '../components.js';
import { isHostGlobal, LIBRARY_MODULES } from '../library.js';
import { OWN_MODULE } from '../reader.js';
import { findSource } from './files.js';
import { entriesOf, mappedEntries, Packages, splitSpecifier, type Package } from './packages.js';
import { Configs, mappedPaths } from './tsconfig.js';

const ASSET =
  /\.(json5?|s?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|html|mdx?|txt|ya?ml|wasm|node|graphql|gql|mp[34])$/i;
const OUTPUT_FOLDER = /^(dist|lib|build|out|esm?|cjs|types)(\/(esm?|cjs|mjs|commonjs|types|node|src))*\//;
/** What bundlers and frameworks alias without a tsconfig, and the folders of the package that it may mean. */
const CONVENTIONAL_ALIASES: [prefix: string, folders: string[]][] = [
  ['@/', ['src', '', 'app']],
  ['~/', ['src', '', 'app']],
  ['$lib/', ['src/lib']],
];

function firstOf<T>(items: Iterable<T>, find: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Finds modules as Node, TypeScript and bundlers do, but in the repository's sources instead of in `node_modules`. */
export class Resolver implements ModuleResolver {
  private readonly packages: Packages;
  private readonly configs: Configs;
  private readonly known = new Map<string, ModuleTarget | undefined>();

  constructor(private readonly project: Project) {
    this.packages = new Packages(project.manifests);
    this.configs = new Configs(project.manifests, (specifier) => {
      const [name, subpath] = splitSpecifier(specifier);
      const found = this.packages.named(name, 'package.json');
      return found && joinPath(found.folder, subpath);
    });
  }

  resolve(specifier: string, importer: string): ModuleTarget | undefined {
    if (specifier === OWN_MODULE) return { file: importer };
    const isPlain = /\.[cm]?jsx?$/.test(importer);
    const key = `${folderOf(importer)}\0${specifier}\0${isPlain}`;
    if (!this.known.has(key)) this.known.set(key, this.find(specifier.replace(/\?.*/, ''), importer, isPlain));
    return this.known.get(key);
  }

  global(name: string, importer: string): ModuleTarget | undefined {
    return isHostGlobal(name, isComponentFile(importer)) ? { external: name } : undefined;
  }

  private find(specifier: string, importer: string, isPlain: boolean): ModuleTarget | undefined {
    if (specifier.startsWith('node:')) return this.outside(specifier.slice('node:'.length));
    const { file, isOwn } = /^\.\.?(\/|$)/.test(specifier)
      ? { file: this.relative(specifier, importer, isPlain), isOwn: !specifier.includes('node_modules/') }
      : this.bare(specifier, importer, isPlain);
    if (file !== undefined) return { file };
    if (ASSET.test(specifier)) return this.outside(specifier);
    if (isOwn) return undefined;
    return this.mayBeAlias(specifier, importer) ? { external: specifier, mayBeOurs: true } : this.outside(specifier);
  }

  /** A bundler's config is code, and is not read. Its aliases show as names that no package could or does have. */
  private mayBeAlias(specifier: string, importer: string): boolean {
    if (/^~|^@[^/]*$/.test(specifier)) return true;
    if (!specifier.includes('/') || this.packages.isDependency(splitSpecifier(specifier)[0], importer)) return false;
    const folder = this.packages.around(importer)[0]?.folder ?? '';
    const path = specifier.replace(/^@/, '');
    // `@app/cart` may be `app/cart`, `src/app/cart` or `src/cart`.
    const places = [path, `src/${path}`, specifier.replace(/^@[^/]*/, 'src')];
    return places.some((place) => findSource(this.project.sources, joinPath(folder, place)) !== undefined);
  }

  private outside(specifier: string): ModuleTarget {
    const file = LIBRARY_MODULES.get(specifier);
    return file ? { file } : { external: specifier };
  }

  private relative(specifier: string, importer: string, isPlain: boolean): string | undefined {
    const path = joinPath(folderOf(importer), specifier);
    const folderOnly = /(^|\/)\.{0,2}$/.test(specifier);
    const found = findSource(this.project.sources, path, isPlain, folderOnly);
    const target = this.packages.at(path);
    if (target && (found === undefined || found.startsWith(joinPath(path, 'index.'))))
      return this.inPackage(target, entriesOf(target, ''));
    if (found !== undefined) return found;

    const roots = this.configs.optionsFor(importer)[0]?.rootDirs ?? [];
    const root = roots.find((each) => path.startsWith(`${each}/`));
    if (root)
      return firstOf(roots, (other) => findSource(this.project.sources, joinPath(other, path.slice(root.length))));
    const [owner] = this.packages.around(path);
    return owner && this.inPackage(owner, [path.slice(owner.folder.length)]);
  }

  private bare(specifier: string, importer: string, isPlain: boolean): { file: string | undefined; isOwn: boolean } {
    const source = (path: string): string | undefined => findSource(this.project.sources, path, isPlain);
    let isOwn = false;
    for (const options of this.configs.optionsFor(importer)) {
      const mapped = mappedPaths(options, specifier);
      const file = firstOf(
        [...mapped.targets, ...(options.baseUrl === undefined ? [] : [joinPath(options.baseUrl, specifier)])],
        source,
      );
      if (file !== undefined && file !== importer) return { file, isOwn: true };
      isOwn ||= mapped.isOwn;
    }

    const [owner] = this.packages.around(importer);
    if (specifier.startsWith('#') && owner)
      return { file: this.inPackage(owner, mappedEntries(owner, specifier)), isOwn: true };
    const alias = CONVENTIONAL_ALIASES.find(([prefix]) => `${specifier}/`.startsWith(prefix));
    if (alias) {
      const rest = specifier.slice(alias[0].length);
      return { file: firstOf(alias[1], (folder) => source(joinPath(owner?.folder ?? '', folder, rest))), isOwn: true };
    }
    const [name, subpath] = splitSpecifier(specifier);
    const target = this.packages.named(name, importer);
    return target
      ? { file: this.inPackage(target, entriesOf(target, subpath)), isOwn: true }
      : { file: undefined, isOwn };
  }

  /** The first of a package's entries that has a source. An entry in build output stands for what it is built from. */
  private inPackage({ folder }: Package, entries: readonly string[]): string | undefined {
    const { sources } = this.project;
    const configs = this.configs.optionsFor(joinPath(folder, 'package.json'));
    return firstOf(entries, (entry) => {
      const path = joinPath(folder, entry);
      const written = findSource(sources, path);
      if (written !== undefined && !/\.d\.[cm]?ts$/.test(written)) return written;
      const stem = joinPath(entry).replace(/(\.(d|esm?|cjs|umd|min))*\.[cm]?[jt]sx?$/, '');
      const built = joinPath(folder, stem);
      const origins = configs.flatMap(({ outDir, rootDir = joinPath(folder, 'src') }) =>
        outDir && built.startsWith(`${outDir}/`) ? [joinPath(rootDir, built.slice(outDir.length))] : [],
      );
      const rest = `${stem}/`.replace(OUTPUT_FOLDER, '');
      if (rest !== `${stem}/`)
        origins.push(
          joinPath(folder, 'src', stem.replace(/^[^/]*/, '')),
          joinPath(folder, 'src', rest),
          joinPath(folder, rest),
        );
      return firstOf(origins, (origin) => findSource(sources, origin)) ?? written;
    });
  }
}
