/** Next.js, whose routes are files: each `route.ts` under `app/`, and each file under `pages/api/`. */
import { DeclKind } from '../../facts/vocabulary.js';
import {
  exportedBy,
  exportedSymbol,
  itemsOf,
  propertyOf,
  textOf,
  type Code,
  type LinkedFile,
} from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import type { Middleware } from '../routes/handlers.js';
import { ANY_METHOD, joinPaths } from '../routes/paths.js';
import { Scope } from '../routes/scope.js';
import { addExports, VERB_EXPORTS } from './file-routes.js';

const SERVER = { name: 'Next.js' };
const CONFIG = /(?:^|\/)next\.config\.\w+$/;
const ROUTE_FILE = /(?:^|\/)(?:app\/(?:.*\/)?route|pages\/api\/.*(?<!\.(?:d|test|spec)))\.[cm]?[jt]sx?$/;
const ROUTE = /^(?:src\/)?(?:app\/(?<folders>(?:.*\/)?)route|pages\/(?<page>api\/.*))\.\w+$/;

/** A route may lie in a folder called `test`. */
const routeFiles = ({ family }: Code): LinkedFile[] =>
  [...family.files.values()].filter(
    ({ path, isTest }) =>
      ROUTE_FILE.test(path) &&
      !(isTest && /(?:^|\/)(?:__tests__|tests?|e2e|fixtures)\/(?:.*\/)?(?:app|pages)\//.test(path)),
  );

/** The folder of the nearest `next.config`, or else the outermost one from which the file is a route. */
function projectOf(path: string, configs: readonly LinkedFile[]): string {
  const folders = ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
  const possible = folders.filter((folder) => ROUTE.test(path.slice(folder.length)));
  const isConfigured = (folder: string): boolean =>
    configs.some((config) => config.path.startsWith(`${folder}next.config.`));
  return (
    possible.findLast(isConfigured) ?? possible.find((folder) => path.startsWith('src/', folder.length)) ?? possible[0]!
  );
}

function basePathOf(code: Code, config: LinkedFile | undefined): string {
  const pathsIn = (file: LinkedFile): string[] =>
    file.decls.flatMap(
      (decl) =>
        (decl.kind === DeclKind.Shape && textOf(propertyOf(code.term(file, 0).declared(decl), 'basePath'))) || [],
    );
  return code.keepByFile('base path', config ? [config] : [], pathsIn)[0] ?? '';
}

/** Reads the usual forms of a matcher: `/api/:path*`, `/api/(.*)` and `/((?!_next|static).*)`. */
function matches(matcher: string, path: string): boolean {
  const [, start = '', excluded] = /^([^(:*]*)(?:\(\(\?!(.*)\)\.\*\))?/.exec(matcher)!;
  if (start === matcher) return path === matcher;
  const isExcluded = excluded?.split('|').some((name) => path.startsWith(start + name));
  return `${path}/`.startsWith(start) && !isExcluded;
}

function middlewareFor(code: Code, project: string, path: string): Middleware[] {
  const names = ['middleware', 'proxy'].flatMap((name) =>
    ['ts', 'js'].flatMap((end) => [`${name}.${end}`, `src/${name}.${end}`]),
  );
  const file = names.map((name) => code.family.files.get(project + name)).find(Boolean);
  if (!file) return [];
  const matchers = itemsOf(propertyOf(exportedBy(code, file, 'config'), 'matcher')).flatMap(
    (item) => textOf(propertyOf(item, 'source') ?? item) ?? [],
  );
  if (matchers.length > 0 && !matchers.some((matcher) => matches(matcher, path))) return [];
  const decl = ['middleware', 'proxy', 'default'].map((name) => exportedSymbol(file, name)).find(Boolean);
  return [{ name: decl && decl.name !== 'default' ? decl.name : 'middleware', decl }];
}

function read({ code, routes }: Workspace): void {
  const configs = code.files.filter(({ path }) => CONFIG.test(path));
  for (const file of routeFiles(code)) {
    const project = projectOf(file.path, configs);
    const { folders, page } = ROUTE.exec(file.path.slice(project.length))!.groups!;
    const segments = (page?.replace(/\/index$/, '') ?? folders!).split('/');
    if (!page && segments.some((segment) => segment.startsWith('_'))) continue;
    // Groups and slots are no part of the URL.
    const path = joinPaths(segments.filter((segment) => !/^(?:\(.*\)$|@)/.test(segment))).replaceAll('/%5F', '/_');
    const config = configs.find((one) => one.path.startsWith(`${project}next.config.`));
    const scope = new Scope(SERVER, (spec) => routes.add(spec)).nested(
      basePathOf(code, config),
      middlewareFor(code, project, path),
    );
    addExports(code, scope, file, path, page ? { default: ANY_METHOD } : VERB_EXPORTS);
  }
}

export const next: Framework = {
  name: SERVER.name,
  family: 'TypeScript',
  isUsed: (code) => routeFiles(code).length > 0,
  read,
};
