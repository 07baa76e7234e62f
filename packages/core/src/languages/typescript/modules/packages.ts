import { resolve as resolveMap } from 'resolve.exports';
import { baseName, folderOf, foldersAbove, joinPath } from '../../shared/paths.js';
import { asObject, asString, asStrings, readManifest, type JsonObject } from './json.js';

export interface Package {
  folder: string;
  json: JsonObject;
}

/** Tried in turn. Types come last, since a declaration file has no bodies to call. */
const CONDITIONS = [
  ['source', 'development', 'import', 'node'],
  ['require', 'node'],
  ['import', 'module', 'browser', 'svelte'],
  ['types', 'import', 'require'],
];
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies'];

/** Splits `@scope/name/sub/path` into the package's name and the rest. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const segments = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [segments.slice(0, length).join('/'), segments.slice(length).join('/')];
}

/** The repository's package.json files. */
export class Packages {
  private readonly byFolder = new Map<string, Package>();
  private readonly byName = new Map<string, Package[]>();

  constructor(manifests: ReadonlyMap<string, string>) {
    for (const path of [...manifests.keys()].filter((each) => baseName(each) === 'package.json').sort()) {
      const found = { folder: folderOf(path), json: readManifest(manifests.get(path)!) };
      const name = asString(found.json.name);
      this.byFolder.set(found.folder, found);
      if (name) this.byName.set(name, [...(this.byName.get(name) ?? []), found]);
    }
  }

  at(folder: string): Package | undefined {
    return this.byFolder.get(folder);
  }

  /** The packages around a file, from the nearest. */
  around(path: string): Package[] {
    return foldersAbove(path).flatMap((folder) => this.byFolder.get(folder) ?? []);
  }

  isDependency(name: string, importer: string): boolean {
    return this.around(importer).some(({ json }) =>
      DEPENDENCY_FIELDS.some((field) => Object.hasOwn(asObject(json[field]), name)),
    );
  }

  /** The package that `importer` means by a name: the one that it links to, or else the closest namesake. */
  named(name: string, importer: string): Package | undefined {
    const around = this.around(importer);
    for (const { folder, json } of around) {
      const version = DEPENDENCY_FIELDS.map((field) => asString(asObject(json[field])[name])).find(Boolean);
      const linked = version && /^(?:file|link|portal):(.*)/.exec(version)?.[1];
      if (linked) return this.byFolder.get(joinPath(folder, linked));
    }
    // A fixture or mock that borrows a published name is only meant by files inside it.
    const candidates =
      this.byName
        .get(name)
        ?.filter((each) => around.includes(each) || !/(^|\/)_*(fixtures?|mocks)_*\//.test(each.folder)) ?? [];
    for (const folder of foldersAbove(importer)) {
      const found = candidates.find((each) => folder === '' || `${each.folder}/`.startsWith(`${folder}/`));
      if (found) return found;
    }
    return undefined;
  }
}

/** What a package's `exports` or `imports` map gives for an entry such as `./sub` or `#name`. */
export function mappedEntries({ json }: Package, entry: string): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolveMap({ ...json, name: '' }, entry, { conditions, unsafe: true }) ?? [];
    } catch {
      // It throws for an entry that these conditions do not reach.
      return [];
    }
  });
}

/** The paths, within a package, that may be its module `subpath`, from the most to the least certain. */
export function entriesOf(found: Package, subpath: string): string[] {
  const mapped = mappedEntries(found, subpath ? `./${subpath}` : '.');
  if (subpath) return [...mapped, subpath, `src/${subpath}`];
  return [
    ...mapped,
    ...['source', 'main', 'module', 'types', 'typings'].flatMap((field) => asStrings(found.json[field])),
    'index',
    'src/index',
  ];
}
