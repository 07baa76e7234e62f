/** Servers whose routes are files, and whose handlers are what those export. */
import { entriesOf, exportedBy, exportedSymbol, sourcesOf, type Code, type LinkedFile } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { handlerOf } from '../routes/handlers.js';
import { ANY_METHOD, joinPaths, VERBS } from '../routes/paths.js';
import { Scope, type Endpoint } from '../routes/scope.js';

/** By the name of an export, the method that it answers. */
export type Exports = Record<string, string>;

export const VERB_EXPORTS: Exports = Object.fromEntries(VERBS.map((verb) => [verb.toUpperCase(), verb]));

function endpointsIn(code: Code, file: LinkedFile, exports: Exports): Endpoint[] {
  return Object.entries(exports).flatMap(([name, method]) => {
    const exported = exportedBy(code, file, name);
    if (!exported) return [];
    // SvelteKit's `actions` is an object of handlers.
    const written = name === 'actions' ? sourcesOf(exported).flatMap((one) => entriesOf(one).entries) : [];
    return (written.length > 0 ? written.map(([, value]) => value) : [exported]).map((term) => {
      const { decl = exportedSymbol(file, name), wrappers } = handlerOf(term);
      return {
        methods: [method],
        handler: { decl, wrappers },
        place: { file, line: decl?.file === file ? decl.line : 1 },
      };
    });
  });
}

export function addExports(code: Code, scope: Scope, file: LinkedFile, path: string, exports: Exports): void {
  for (const endpoint of code.keepByFile(['exports', exports], [file], () => endpointsIn(code, file, exports)))
    scope.add({ ...endpoint, path });
}

/** Groups are no part of the URL. */
const withoutGroups = (path: string): string =>
  joinPaths(path.split('/').filter((segment) => !/^\(.*\)$/.test(segment)));

interface FileServer {
  name: string;
  /** Its configuration file, which marks the folder of a project. */
  config: RegExp;
  /** The route of a file, by its path in the project. */
  routeOf(path: string): { path: string; exports: Exports } | undefined;
}

function framework({ name, config, routeOf }: FileServer): Framework {
  const configsIn = (code: Code) => code.filesWhere(`configures ${name}`, ({ path }) => config.test(path));
  return {
    name,
    family: 'TypeScript',
    isUsed: (code) => configsIn(code).length > 0,
    read({ code, routes }) {
      const scope = new Scope({ name }, (spec) => routes.add(spec));
      for (const folder of new Set(configsIn(code).map(({ path }) => path.replace(config, '')))) {
        const routeIn = ({ path }: LinkedFile) =>
          path.startsWith(folder) ? routeOf(path.slice(folder.length)) : undefined;
        for (const file of code.filesWhere(`${name} routes in ${folder}`, (file) => routeIn(file) !== undefined)) {
          const { path, exports } = routeIn(file)!;
          addExports(code, scope, file, withoutGroups(path), exports);
        }
      }
    },
  };
}

export const svelteKit = framework({
  name: 'SvelteKit',
  // Its files are named so plainly that they need no configuration to tell them.
  config: /(?<=^|\/)src\/routes\/(?:.*\/)?\+(?:page\.)?server\.[jt]s$/,
  routeOf(file) {
    const [, folder, page] = /^src\/routes\/((?:.*\/)?)\+(page\.)?server\.[jt]s$/.exec(file) ?? [];
    const exports: Exports = page ? { load: 'get', actions: 'post' } : { ...VERB_EXPORTS, fallback: ANY_METHOD };
    return folder === undefined ? undefined : { path: folder.replace(/=\w+(?=\])/g, ''), exports };
  },
});

export const nuxt = framework({
  name: 'Nuxt',
  config: /(?<=^|\/)(?:nuxt|nitro)\.config\.\w+$/,
  routeOf(file) {
    const [, path, method = ANY_METHOD] = NUXT_ROUTE.exec(file) ?? [];
    return path === undefined
      ? undefined
      : { path: path.replace(/^routes\/|\/index$/g, '/').replace(/^\/index$/, '/'), exports: { default: method } };
  },
});

const NUXT_ROUTE = new RegExp(String.raw`^server/((?:api|routes)/.*?)(?:\.(${VERBS.join('|')}))?(?<!\.d)\.m?[jt]s$`);
