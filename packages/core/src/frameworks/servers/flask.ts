import { DeclKind } from '../../facts/vocabulary.js';
import {
  classOf,
  fieldOf,
  methodNamed,
  sourcesOf,
  stringsOf,
  textOf,
  type Decl,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { middlewareIn, pathOf, pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { VERBS } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';
import { decoratedBy, decoratorsOf, hookOf, verbMethodsOf } from './python-views.js';

const HOOKS = ['before_request', 'before_app_request'];
/** The classes of Flask-RESTful, Flask-RESTX and flask-smorest that stand in front of an application or blueprint. */
const API = /^flask_(?:restful|restx|restplus|smorest)\b.*\.Api$/;

function addViewClass(call: Term, scope: Scope, path: string, view: Decl, listed: string[]): void {
  const { code } = call;
  const shared = ['decorators', 'method_decorators'].flatMap((name) =>
    middlewareIn(fieldOf(call, view, name)).reverse(),
  );
  const own = verbMethodsOf(view);
  const allowed = (listed.length > 0 ? listed : stringsOf(fieldOf(call, view, 'methods'))).map((one) =>
    one.toLowerCase(),
  );
  const methods = allowed.length > 0 ? allowed : own.length > 0 ? own.map(({ method }) => method) : ['get'];
  for (const method of methods) {
    const handler = methodNamed(view, method) ?? methodNamed(view, 'dispatch_request') ?? view;
    const middleware = [...shared, ...(handler === view ? [] : decoratorsOf(code, handler))];
    scope.add({ methods: [method], path, handler, middleware, place: placeOfCall(call) });
  }
}

function addRule(written: Term, scope: Scope): void {
  const isDecorator = written.name !== 'add_url_rule';
  const decorated = isDecorator ? decoratedBy(written) : undefined;
  const rule = written.arg('rule', 0);
  for (const { path, call } of rule ? pathsOf(written, rule) : []) {
    const view = isDecorator ? call.appliedTo : call.arg('view_func', 2);
    const listed = isDecorator && call.name !== 'route' ? [call.name!] : stringsOf(call.arg('methods'));
    const made = view && sourcesOf(view, { intoCalls: false }).find(({ name }) => name === 'as_view')?.receiver;
    const viewClass = decorated?.kind === DeclKind.Type ? decorated : made && classOf(made.value);
    if (viewClass) addViewClass(call, scope, path, viewClass, listed);
    else if (!isDecorator || decorated || view) {
      const handler = decorated ? { decl: decorated, wrappers: [] } : handlerOf(view);
      const middleware = decoratorsOf(call.code, handler.decl, call);
      scope.add({ methods: listed.length > 0 ? listed : ['get'], path, handler, middleware, place: placeOfCall(call) });
    }
  }
}

function visit(call: Term, scope: Scope, tree: RouterTree): void {
  const [first] = call.args;
  switch (call.name) {
    case 'before_request':
    case 'before_app_request':
      return void scope.use(hookOf(call));
    case 'register_blueprint':
    case 'add_namespace':
      for (const { path, call: mount } of pathsOf(call, call.arg('url_prefix') ?? call.arg('path', 1))) {
        tree.mount(mount.arg('blueprint') ?? mount.arg('ns', 0), scope.nested(path), mount);
      }
      return;
    case 'add_resource': {
      const view = first && classOf(first.value);
      for (const { path } of call.args.slice(1).flatMap((url) => pathsOf(call, url))) {
        if (view) addViewClass(call, scope, path, view, stringsOf(call.arg('methods')));
      }
      return;
    }
    case 'init_app':
      return;
    default:
      return addRule(call, scope);
  }
}

/** A prefix given where a blueprint or namespace is mounted replaces its own. */
function open(made: Term, scope: Scope, _: RouterTree, mount: Term | undefined): Scope {
  if (mount?.name === 'add_namespace' || made.name === 'Namespace') {
    const own = made.arg('path', 2) ? pathOf(made.arg('path', 2)) : textOf(made.arg('name', 0));
    return mount?.arg('path', 1) ? scope : scope.nested(own);
  }
  return mount?.arg('url_prefix') ? scope : scope.nested(pathOf(made.arg('url_prefix') ?? made.arg('prefix')));
}

const dialect: Dialect = {
  name: 'Flask',
  keepsSlash: true,
  origin: /^(?:flask|quart|apiflask)\w*\.(?:\w+\.)*(?:(?:API)?(?:Flask|Blueprint)|Quart|Api|Namespace)\b/,
  maker: /^(?:flask|quart|apiflask)\w*\.(?:\w+\.)*(?:(?:API)?(?:Flask|Blueprint)|Quart|Api|Namespace)$/,
  application: /(?:Flask|Quart)$/,
  customaryName: /^(?:app|bp|blueprint)$/,
  methods: [
    ...VERBS,
    ...HOOKS,
    'route',
    'add_url_rule',
    'register_blueprint',
    'add_resource',
    'add_namespace',
    'init_app',
  ],
  isHoisted: ({ name }) => HOOKS.includes(name!),
  hostOf: (made, tree) =>
    API.test(made.callee.externalPath ?? '')
      ? (made.arg('app', 0) ?? tree.callsOn(made, ['init_app'])[0]?.args[0])
      : undefined,
  open,
  visit,
};

export const flask: Framework = {
  name: dialect.name,
  family: 'Python',
  isUsed: (code) => code.imports(/^(?:flask|quart|apiflask)/),
  read: (workspace) => addRouters(workspace, dialect),
};
