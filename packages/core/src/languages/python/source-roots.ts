/** The folders from which a repository's absolute imports start. */
import { parse } from 'smol-toml';
import { baseName, folderOf, joinPath } from '../shared/paths.js';

export const isProjectFile = (path: string): boolean =>
  /(?:^|\/)(?:pyproject\.toml|setup\.cfg|pytest\.ini)$/.test(path);

export const isTestFile = (path: string): boolean =>
  /^test\/|(?:^|\/)(?:tests\/|(?:test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)/.test(path);

/** Under `[tool]`: settings that list roots. `*` stands for every item or key. */
const ROOT_SETTINGS = [
  'setuptools.packages.find.where.*',
  'setuptools.package-dir.',
  'poetry.packages.*.from',
  'hatch.build.targets.wheel.sources.*',
  'pdm.build.package-dir',
  'maturin.python-source',
  'uv.build-backend.module-root',
  'pytest.ini_options.pythonpath.*',
  'pyright.extraPaths.*',
];

function valuesAt(value: unknown, [key, ...rest]: string[]): string[] {
  if (typeof value === 'string') return key === undefined || key === '*' ? [value] : [];
  if (key === undefined || typeof value !== 'object' || value === null) return [];
  const inner = key === '*' ? Object.values(value) : [(value as Record<string, unknown>)[key]];
  return inner.flatMap((item) => valuesAt(item, rest));
}

function rootsInToml(text: string): string[] {
  try {
    const { tool } = parse(text);
    return ROOT_SETTINGS.flatMap((setting) => valuesAt(tool, setting.split('.')));
  } catch {
    // A broken manifest still marks its folder as a project.
    return [];
  }
}

const rootsInIni = (text: string): string[] =>
  [...text.matchAll(/^(?:package_dir\s*=\s*|where[ \t]*|pythonpath[ \t]*)=[ \t]*(.+)$/gm)].flatMap(([, list]) =>
    list!.trim().split(/\s+/),
  );

/** The folder of each project, its `src`, and the roots that its manifest names. */
export function declaredRoots(manifests: ReadonlyMap<string, string>, sources: Iterable<string>): string[] {
  const projects = new Map<string, string[]>([['', []]]);
  const add = (path: string, roots: string[]): void =>
    void projects.set(folderOf(path), [...(projects.get(folderOf(path)) ?? []), ...roots]);
  for (const [path, text] of manifests) {
    if (isProjectFile(path)) add(path, path.endsWith('.toml') ? rootsInToml(text) : rootsInIni(text));
  }
  for (const path of sources) if (['setup.py', 'manage.py'].includes(baseName(path))) add(path, []);
  const roots = [...projects].flatMap(([folder, named]) => [...named, '', 'src'].map((root) => joinPath(folder, root)));
  return [...new Set(roots)].sort();
}
