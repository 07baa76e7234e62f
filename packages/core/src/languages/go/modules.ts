/** Finds the package that an import path names, by `go.mod` and `go.work`. */
import { addTo } from '../../base/grouping.js';
import { remembered } from '../../base/memoized.js';
import { LIBRARY_ROOT, type ModuleResolver, type ModuleTarget, type Project } from '../language.js';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.js';
import { PREDECLARED } from './library.js';
import { guessPackageName, isTestFile, packageKey, packageName } from './packages.js';

export const isModuleFile = (path: string): boolean => ['go.mod', 'go.work'].includes(baseName(path));

/** An import path, and the folder that holds its packages. */
interface Root {
  prefix: string;
  folder: string;
}

/** The arguments of each `keyword` directive, whether it stands alone or in a block. */
function directives(text: string, keyword: string): string[][] {
  const found: string[][] = [];
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const written = line.replace(/(?:^|\s)\/\/.*/s, '').match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
    const words = written.map((word) => word.replace(/^["`]|["`]$/g, ''));
    if (words.at(-1) === ')') block = undefined;
    else if (words[1] === '(') block = words[0];
    else if (block === keyword && words.length > 0) found.push(words);
    else if (!block && words[0] === keyword) found.push(words.slice(1));
  }
  return found;
}

function replacements(text: string, folder: string): Root[] {
  return directives(text, 'replace').flatMap((words) => {
    const target = words[words.indexOf('=>') + 1] ?? '';
    return target.startsWith('.') ? [{ prefix: words[0]!, folder: joinPath(folder, target) }] : [];
  });
}

/** The importable package of each folder: its files, less tests, that agree on a name other than `main`. */
function packagesOf(project: Project): Map<string, ModuleTarget> {
  const files = new Map<string, string[]>();
  for (const path of project.sources) {
    const key = project.namespaceOf(path);
    if (!key || isTestFile(path) || key !== packageKey(folderOf(path), packageName(key))) continue;
    addTo(files, key, path);
  }
  const weight = ([key, paths]: [string, string[]]): number => (packageName(key) === 'main' ? 0 : paths.length);
  return new Map(
    [...files]
      .sort((one, other) => weight(one) - weight(other))
      .map(([namespace, paths]) => [folderOf(paths[0]!), { namespace, files: paths, name: packageName(namespace) }]),
  );
}

export function goModules(project: Project): ModuleResolver {
  const packages = packagesOf(project);
  const modules = new Map<string, Root>();
  for (const [path, text] of project.manifests) {
    const prefix = baseName(path) === 'go.mod' ? directives(text, 'module')[0]?.[0] : undefined;
    // The standard library's import paths have no prefix.
    if (prefix) modules.set(folderOf(path), { prefix: prefix === 'std' ? '' : prefix, folder: folderOf(path) });
  }

  /** The roots that a file's imports see, the longest prefix first; of equal ones, those that its manifests name. */
  const findRoots = (above: string[]): Root[] => {
    const own = above.find((folder) => modules.has(folder));
    const workspace = above.find((folder) => project.manifests.has(joinPath(folder, 'go.work'))) ?? '';
    const work = project.manifests.get(joinPath(workspace, 'go.work')) ?? '';
    const roots = [
      ...(own === undefined ? [] : [modules.get(own)!]),
      ...replacements(work, workspace),
      ...directives(work, 'use').flatMap(([used = '']) => modules.get(joinPath(workspace, used)) ?? []),
      ...(own === undefined ? [] : replacements(project.manifests.get(joinPath(own, 'go.mod'))!, own)),
      // A module elsewhere in the repository is the source of what is published under its name.
      ...[...modules.values()].filter(({ prefix, folder }) => prefix.includes('.') && !folder.includes('testdata')),
      { prefix: '', folder: own === undefined ? 'src' : joinPath(own, 'vendor') },
      { prefix: '', folder: `${LIBRARY_ROOT}go` },
    ];
    return roots.sort((one, other) => other.prefix.length - one.prefix.length);
  };
  const find = (specifier: string, from: string, roots: readonly Root[]): ModuleTarget | undefined => {
    // What cgo offers is the package's own C code.
    if (specifier === 'C') return { external: specifier, name: specifier, mayBeOurs: true };
    if (specifier.startsWith('.')) return packages.get(joinPath(from, specifier));
    for (const { prefix, folder } of roots) {
      if (prefix && !`${specifier}/`.startsWith(`${prefix}/`)) continue;
      const found = packages.get(joinPath(folder, specifier.slice(prefix.length)));
      if (found) return found;
    }
    return { external: specifier, name: guessPackageName(specifier) };
  };
  let named: Set<string> | undefined;
  const isNamedByManifest = (specifier: string): boolean =>
    (named ??= new Set(
      [...project.manifests].flatMap(([path, text]) => (isModuleFile(path) ? text.split(/[\s"`()]+/) : [])),
    )).has(specifier);
  const byFolder = new Map<string, { roots: Root[]; found: Map<string, ModuleTarget | undefined> }>();

  return {
    resolve(specifier, importer) {
      const from = folderOf(importer);
      const { roots, found } = remembered(byFolder, from, () => ({
        roots: findRoots(foldersAbove(importer)),
        found: new Map(),
      }));
      return remembered(found, specifier, () => find(specifier, from, roots));
    },
    // The last step of an import path is its folder's name, unless a manifest says where the path leads.
    mayMean: (specifier, path) =>
      specifier.startsWith('.') || baseName(specifier) === baseName(folderOf(path)) || isNamedByManifest(specifier),
    global: (name) => (PREDECLARED.has(name) ? { external: name } : undefined),
  };
}
