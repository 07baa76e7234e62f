import { DeclKind } from '../../facts/vocabulary.js';
import { declsOf, type Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { flattened, isText, pathsOf, pipelineOf } from '../routes/arguments.js';
import { middlewareOf } from '../routes/handlers.js';
import { ANY_METHOD, isUnknownPath, VERBS } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';

const PACKAGE = /^(?:express|express-promise-router|ultimate-express)$/;
const ERROR_HANDLER_ARITY = 4;

const isErrorHandler = (term: Term): boolean =>
  declsOf(term).some(({ kind, parameters }) => kind === DeclKind.Function && parameters.length === ERROR_HANDLER_ARITY);

const stepsIn = (args: readonly Term[]): Term[] => flattened(args).filter((step) => !isErrorHandler(step));

/** The path of `use` is optional, and what is not known to be text counts as one only if it is named like one. */
function hasPath(call: Term): boolean {
  const [first, second] = call.args;
  if (!first || !second) return false;
  return isText(first) || /(?:path|prefix|root|url|base|route|endpoint)$/i.test(first.name ?? '');
}

function use(written: Term, scope: Scope, tree: RouterTree): void {
  const isScoped = hasPath(written);
  for (const { path, call } of pathsOf(written, isScoped ? written.args[0] : undefined)) {
    for (const step of stepsIn(call.args.slice(Number(isScoped)))) {
      if (!tree.mount(step, scope.nested(path)) && !isUnknownPath(path)) scope.use([middlewareOf(step)], path);
    }
  }
}

function visit(written: Term, scope: Scope, tree: RouterTree): void {
  const { name, args } = written;
  if (name === 'use') return use(written, scope, tree);
  if (name === 'route') {
    for (const { path, call } of pathsOf(written, args[0])) tree.derive(call, scope.nested(path));
    return;
  }
  const methods = [name === 'all' ? ANY_METHOD : name!];
  const route = tree.derivedBy(written.receiver, 'route');
  if (route) {
    // In front of other methods, `all` is their middleware.
    if (name === 'all' && tree.callsOn(route, VERBS).length > 0) scope.use(stepsIn(args).map(middlewareOf));
    else scope.add({ methods, ...pipelineOf(written, stepsIn(args)) });
    return;
  }
  // With one argument, `get` reads a setting.
  if (args.length < 2 || name === 'set' || name === 'param') return;
  for (const { path, call } of pathsOf(written, args[0])) {
    if (/^[/*{]|^$/.test(path)) scope.add({ methods, path, ...pipelineOf(call, stepsIn(call.args.slice(1))) });
  }
}

const dialect: Dialect = {
  name: 'Express',
  ignoresCase: true,
  caseOptions: ['case sensitive routing', 'caseSensitive'],
  origin:
    /^(?:ultimate-)?express(?:-promise-router|-serve-static-core)?(?:\(\)|\.(?:Router|IRouter|Express|Application)\b)/,
  maker: /^(?:ultimate-)?express(?:-promise-router|\.Router)?$/,
  application: /express$/,
  customaryName: /^(?:app|router|routes?|server|api)$|[a-z](?:App|Router)$/,
  methods: [...VERBS, 'all', 'use', 'route', 'set', 'param', 'disable', 'enable'],
  derivers: ['route'],
  visit,
};

export const express: Framework = {
  name: dialect.name,
  family: 'TypeScript',
  isUsed: (code) => code.imports(PACKAGE),
  read: (workspace) => addRouters(workspace, dialect),
};
