import { grouped } from '../../base/grouping.js';
import { DeclKind } from '../../facts/vocabulary.js';
import {
  classOf,
  itemsOf,
  sourcesOf,
  stringsOf,
  shared,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { pathOf, pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf, middlewareOf, type Middleware } from '../routes/handlers.js';
import { VERBS } from '../routes/paths.js';
import { addRouters, type Dialect } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';
import { decoratedBy, decoratorsOf, hookOf } from './python-views.js';

const DEPENDS = ['Depends', 'Security'];
const MIDDLEWARE = ['add_middleware', 'middleware'];
const ADDERS = ['add_api_route', 'add_route', 'add_api_websocket_route', 'add_websocket_route'];
const DECORATORS = [...VERBS, 'trace', 'api_route', 'route', 'websocket', 'websocket_route'];

const dependencyOf = (depends: Term): Middleware[] =>
  [depends.arg('dependency', 0)].flatMap((given) => (given ? middlewareOf(given) : []));

/** A dependency runs once, however often it is listed. */
function dependenciesOf(call: Term): Middleware[] {
  const listed = itemsOf(call.arg('dependencies')).flatMap((item) => sourcesOf(item).flatMap(dependencyOf));
  return [...new Map(listed.map((one) => [one.name, one])).values()];
}

const dependsByHolder = shared((code, file: LinkedFile) =>
  grouped(code.callsNamed(DEPENDS, [file]), ({ ref }) => ref!.within),
);
const dependsIn = (code: Code, holder: Decl): Term[] => dependsByHolder(code, holder.file).get(holder) ?? [];

/** Reads the `Depends` in a function's signature, and in the `Annotated` aliases that it uses. */
function dependenciesInSignature(code: Code, view: Decl): Middleware[] {
  const inDecorators = view.decorators.flatMap((id) => itemsOf(code.term(view.file, id).arg('dependencies')));
  const own = dependsIn(code, view).filter(({ key }) => !inDecorators.some((other) => other.key === key));
  const aliases = view.parameters
    .flatMap(({ file, type }) => code.term(file, type).bindings)
    .flatMap(({ decl }) => (decl?.kind === DeclKind.Alias && dependsIn(code, decl)) || []);
  return [...aliases, ...own].flatMap(dependencyOf);
}

/** The `super().__init__(…)` through which the repository's own router class passes on its settings. */
function baseCallsOf(made: Term): Term[] {
  const type = classOf(made.value);
  return type ? made.code.callsNamed(['__init__'], [type.file]).filter(({ ref }) => ref?.within?.parent === type) : [];
}

function methodsOf(call: Term): string[] {
  const name = call.name!;
  if (name.includes('websocket')) return ['WS'];
  const listed = name.endsWith('route') ? stringsOf(call.arg('methods')) : [name];
  return listed.length > 0 ? listed : ['get'];
}

function dialectOf(code: Code): Dialect {
  function addRoute(written: Term, scope: Scope): void {
    const isAdder = ADDERS.includes(written.name!);
    const decorated = isAdder ? undefined : decoratedBy(written);
    const rule = written.arg('path', 0);
    for (const { path, call } of rule ? pathsOf(written, rule) : []) {
      const view = isAdder ? (call.arg('endpoint', 1) ?? call.arg('route')) : !decorated && call.appliedTo;
      if (!decorated && !view) continue;
      const handler = view ? handlerOf(view) : { decl: decorated, wrappers: [] };
      const { decl } = handler;
      const middleware = [
        ...dependenciesOf(call),
        ...(decl ? dependenciesInSignature(code, decl) : []),
        ...decoratorsOf(code, decl, call),
      ];
      scope.add({ methods: methodsOf(call), path, handler, middleware, place: placeOfCall(call) });
    }
  }

  return {
    name: 'FastAPI',
    keepsSlash: true,
    origin: /^(?:fastapi|starlette)\.(?:\w+\.)*(?:FastAPI|APIRouter|Starlette)\b/,
    maker: /^(?:fastapi|starlette)\.(?:\w+\.)*(?:FastAPI|APIRouter|Starlette)$/,
    application: /(?:FastAPI|Starlette)$/,
    customaryName: /^router$/,
    methods: [...DECORATORS, ...ADDERS, ...MIDDLEWARE, 'include_router', 'mount'],
    // The middleware that is added last runs first.
    open: (made, scope, tree) =>
      scope.nested(pathOf(made.arg('prefix')), [
        ...tree.callsOn(made, MIDDLEWARE).flatMap(hookOf).reverse(),
        ...[made, ...baseCallsOf(made)].flatMap(dependenciesOf),
      ]),
    visit(written, scope, tree) {
      if (written.name === 'include_router') {
        for (const { path, call } of pathsOf(written, written.arg('prefix'))) {
          tree.mount(call.arg('router', 0), scope.nested(path, dependenciesOf(call)));
        }
      } else if (written.name === 'mount') {
        for (const { path, call } of pathsOf(written, written.arg('path', 0))) {
          tree.mount(call.arg('app', 1), scope.nested(path));
        }
      } else if (!MIDDLEWARE.includes(written.name!)) addRoute(written, scope);
    },
  };
}

export const fastApi: Framework = {
  name: 'FastAPI',
  family: 'Python',
  isUsed: (code) => code.imports(/^fastapi\b/),
  read: (workspace) => addRouters(workspace, dialectOf(workspace.code)),
};
