import { folderOf, joinPath } from '../../base/paths.js';
import { Op } from '../../facts/vocabulary.js';
import {
  exportedBy,
  isFalse,
  isTrue,
  Kind,
  propertyOf,
  sourcesOf,
  stringsOf,
  textOf,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { middlewareIn, pathOf, pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf, type Middleware } from '../routes/handlers.js';
import { ANY_METHOD, VERBS } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';

const PHASES = ['onRequest', 'preParsing', 'preValidation', 'preHandler'];
/** They only keep a chain of calls going. */
const SETTINGS = ['withTypeProvider', 'decorate', 'decorateRequest', 'setErrorHandler', 'setNotFoundHandler'];

const hooksIn = (name: string | undefined, hooks: Term | undefined): Middleware[] =>
  PHASES.includes(name!) ? middlewareIn(hooks).map((hook) => ({ ...hook, phase: PHASES.indexOf(name!) })) : [];

function addRoute(written: Term, scope: Scope): void {
  const isFull = written.name === 'route';
  // `route` may be given each item of a list in turn.
  for (const first of isFull && written.args[0] ? sourcesOf(written.args[0]) : written.args.slice(0, 1)) {
    const url = isFull ? (propertyOf(first, 'url') ?? propertyOf(first, 'path')) : first;
    for (const { path, call } of url && (isFull || written.args.length > 1) ? pathsOf(written, url) : []) {
      const options = isFull ? first : call.args[1];
      scope.add({
        methods: isFull ? stringsOf(propertyOf(options, 'method')) : [call.name === 'all' ? ANY_METHOD : call.name!],
        path,
        handler: handlerOf(propertyOf(options, 'handler') ?? (isFull ? undefined : call.args.at(-1))),
        middleware: PHASES.flatMap((phase) => hooksIn(phase, propertyOf(options, phase))),
        place: placeOfCall(call),
      });
    }
  }
}

/** `fastify-plugin` lifts a plugin out of its own scope: it has no prefix, and its hooks reach the parent. */
function register(plugin: Term | undefined, prefix: string, scope: Scope, tree: RouterTree): void {
  const { decl, wrappers } = handlerOf(plugin);
  const isShared = wrappers.some(({ name }) => /^(?:fp|(?:fastify)?plugin)$/i.test(name));
  if (plugin) tree.callBack(decl, plugin, isShared ? scope : scope.nested(prefix));
}

/** `register(import('./routes.js'))` stands for the module's default export. */
function pluginIn(written: Term): Term {
  const module = written.op === Op.Collection ? written.parts[0]?.value : undefined;
  return (module?.kind === Kind.Module && module.file && exportedBy(written.code, module.file, 'default')) || written;
}

/** `@fastify/autoload` registers the files of a folder, with their subfolders as prefixes. */
function autoload(call: Term, scope: Scope, tree: RouterTree): void {
  const { code, file, args } = call;
  const [joined] = sourcesOf(propertyOf(args[1], 'dir') ?? call.at(0), { intoCalls: false });
  const names = (joined?.isCall ? joined.args : (joined?.parts ?? [])).flatMap((part) => textOf(part) ?? []);
  if (names.length === 0) return;
  const root = `${joinPath(folderOf(file.path), names.join('/'))}/`;
  const base = pathOf(propertyOf(propertyOf(args[1], 'options'), 'prefix'));
  const files = code.files.filter(({ path }) => path.startsWith(root));
  const isHooks = (path: string): boolean =>
    isTrue(propertyOf(args[1], 'autoHooks')) && /\/[_.]?auto_?hooks\.\w+$/i.test(path);
  const isIndex = (path: string): boolean => /\/index\.\w+$/.test(path);
  for (const plugin of files.filter(({ path }) => !isHooks(path))) {
    const folder = folderOf(plugin.path);
    if (!isIndex(plugin.path) && files.some(({ path }) => isIndex(path) && folderOf(path) === folder)) continue;
    const cascades = isTrue(propertyOf(args[1], 'cascadeHooks'));
    const hooks = files.filter(
      ({ path }) =>
        isHooks(path) && (cascades ? plugin.path.startsWith(`${folderOf(path)}/`) : folderOf(path) === folder),
    );
    const inner = hooks.length > 0 ? scope.nested() : scope;
    for (const hook of hooks) {
      const made = exportedBy(code, hook, 'default');
      if (made) tree.callBack(handlerOf(made).decl, made, inner);
    }
    let folders = isFalse(propertyOf(args[1], 'dirNameRoutePrefix')) ? '' : `/${folder}/`.slice(root.length);
    if (isTrue(propertyOf(args[1], 'routeParams'))) folders = folders.replaceAll('/_', '/:');
    const own = textOf(exportedBy(code, plugin, 'autoPrefix'));
    const prefix = textOf(exportedBy(code, plugin, 'prefixOverride')) ?? `${base}/${own ?? folders}`;
    register(exportedBy(code, plugin, 'default'), prefix, inner, tree);
  }
}

function visit(written: Term, scope: Scope, tree: RouterTree): void {
  const { name = '', args } = written;
  if (name === 'addHook') scope.use(hooksIn(textOf(args[0]), args[1]));
  else if (name !== 'register') return SETTINGS.includes(name) ? undefined : addRoute(written, scope);
  else if (/^@?fastify[/-]autoload/.test(args[0]?.externalPath ?? '')) autoload(written, scope, tree);
  else if (args[0]) {
    for (const { path, call } of pathsOf(written, propertyOf(args[1], 'prefix'))) {
      for (const plugin of sourcesOf(call.args[0]!, { intoCalls: false }))
        register(pluginIn(plugin), path, scope, tree);
    }
  }
}

const dialect: Dialect = {
  name: 'Fastify',
  caseOptions: ['caseSensitive'],
  // A plugin's instance is typed by the plugin's own type, or by what it is passed to.
  origin:
    /^fastify(?:\(\)|\.[Ff]astify(?:\(\)|Instance))|(?:[Ff]astify\S*Plugin\w*|\.register\(#0\)|^fastify-plugin[\w.]*\(#0\))\(0\)/,
  maker: /^fastify(?:\.[Ff]astify)?$/,
  application: /^fastify(?:\.[Ff]astify)?$/,
  customaryName: /^fastify$/,
  methods: [...VERBS, 'all', 'route', 'register', 'addHook', ...SETTINGS],
  isHoisted: ({ name }) => ['addHook'].includes(name!),
  visit,
};

export const fastify: Framework = {
  name: dialect.name,
  family: 'TypeScript',
  isUsed: (code) => code.imports(/^@?fastify(?:$|[/-])/),
  read: (workspace) => addRouters(workspace, dialect),
};
