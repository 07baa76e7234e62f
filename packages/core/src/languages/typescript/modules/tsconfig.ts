import { baseName, folderOf, foldersAbove, joinPath } from '../../shared/paths.js';
import { asObject, asString, asStrings, readManifest } from './json.js';

/** The options that bear on modules. Folders are relative to the repository. */
export interface CompilerOptions {
  baseUrl?: string;
  paths?: { folder: string; patterns: [pattern: string, targets: string[]][] };
  outDir?: string;
  rootDir?: string;
  rootDirs?: string[];
}

interface Config {
  options: CompilerOptions;
  references: string[];
}

export const isConfigFile = (path: string): boolean =>
  /^[tj]sconfig.*\.json$|\.tsconfig\.json$/.test(baseName(path)) ||
  /(^|\/)(tsconfig|typescript-config)s?\/[^/]+\.json$/.test(path);

/** The repository's tsconfig and jsconfig files. */
export class Configs {
  private readonly loaded = new Map<string, Config>();
  private readonly byFolder = new Map<string, CompilerOptions[]>();

  constructor(
    private readonly manifests: ReadonlyMap<string, string>,
    /** The path behind a specifier that names a workspace package. */
    private readonly packagePath: (specifier: string) => string | undefined,
  ) {}

  /** The options that may apply to a file: those of the nearest config, then of the projects that it refers to. */
  optionsFor(path: string): CompilerOptions[] {
    let found = this.byFolder.get(folderOf(path));
    if (!found) this.byFolder.set(folderOf(path), (found = this.nearest(path)));
    return found;
  }

  private nearest(path: string): CompilerOptions[] {
    const configs = foldersAbove(path).flatMap((folder) =>
      ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].map((name) => joinPath(folder, name)),
    );
    const nearest = configs.find((config) => this.manifests.has(config));
    if (!nearest) return [];
    const { options, references } = this.load(nearest);
    const covering = references.filter((reference) => foldersAbove(path).includes(folderOf(reference)));
    return [options, ...covering.map((reference) => this.load(reference).options)];
  }

  private locate(path: string | undefined): string | undefined {
    return path === undefined
      ? undefined
      : [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((each) => this.manifests.has(each));
  }

  private load(path: string): Config {
    const known = this.loaded.get(path);
    if (known) return known;
    // Stored before it is filled in, so that configs that extend each other end.
    const config: Config = { options: {}, references: [] };
    this.loaded.set(path, config);
    const json = readManifest(this.manifests.get(path) ?? '');
    const folder = folderOf(path);

    for (const parent of asStrings(json.extends)) {
      const file = this.locate(parent.startsWith('.') ? joinPath(folder, parent) : this.packagePath(parent));
      if (file) Object.assign(config.options, this.load(file).options);
    }
    const written = asObject(json.compilerOptions);
    for (const key of ['baseUrl', 'outDir', 'rootDir'] as const) {
      const value = asString(written[key]);
      if (value !== undefined) config.options[key] = joinPath(folder, value);
    }
    if (written.rootDirs) config.options.rootDirs = asStrings(written.rootDirs).map((each) => joinPath(folder, each));
    if (written.paths) {
      const patterns = Object.entries(asObject(written.paths)).map(([key, targets]): [string, string[]] => [
        key,
        asStrings(targets),
      ]);
      config.options.paths = { folder, patterns: patterns.sort(([a], [b]) => specificity(b) - specificity(a)) };
    }
    for (const reference of [json.references].flat()) {
      const target = asString(asObject(reference).path);
      const file = this.locate(target && joinPath(folder, target));
      if (file) config.references.push(file);
    }
    return config;
  }
}

/** An exact pattern wins, then the one with the longest text before its star. */
const specificity = (pattern: string): number =>
  pattern.includes('*') ? pattern.indexOf('*') : Number.MAX_SAFE_INTEGER;

/** Where `paths` sends a specifier, and whether the pattern that did so says that it is in the repository. */
export function mappedPaths(
  { paths, baseUrl }: CompilerOptions,
  specifier: string,
): { targets: string[]; isOwn: boolean } {
  for (const [pattern, targets] of paths?.patterns ?? []) {
    const [prefix, suffix] = pattern.split('*') as [string, string?];
    if (suffix === undefined ? specifier !== prefix : !specifier.startsWith(prefix) || !specifier.endsWith(suffix))
      continue;
    const matched = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    return {
      targets: targets.map((target) =>
        joinPath(
          baseUrl ?? paths!.folder,
          target.replace('*', () => matched),
        ),
      ),
      isOwn: prefix !== '' && !targets.some((target) => target.includes('node_modules')),
    };
  }
  return { targets: [], isOwn: false };
}
