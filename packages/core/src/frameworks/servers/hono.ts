import { HOLE, propertyOf, sourcesOf, stringsOf, symbolOf, type Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { isText, middlewareIn, pathOf, pathsOf, pipelineOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { ANY_METHOD, VERBS } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';

const HANDLING = new Set<string | undefined>([...VERBS, 'all']);
/** They only keep a chain of calls going. */
const SETTINGS = ['onError', 'notFound', 'doc', 'doc31'];

const mayBePath = (term: Term): boolean => isText(term) || !(term.isCall || symbolOf(term) || handlerOf(term).decl);

/** A call without a path, as in `.get('/a', show).post(save)`, takes that of the call before it. */
function pathArgument(call: Term): Term | undefined {
  for (let link: Term | undefined = call; link?.isCall && HANDLING.has(link.name); link = link.receiver) {
    if (link.args.length > 1 && mayBePath(link.args[0]!)) return link.args[0];
  }
  return undefined;
}

/** `@hono/zod-openapi` describes a route in an object. */
function addDescribed(call: Term, scope: Scope): void {
  const [route, handler] = call.args;
  for (const source of route ? sourcesOf(route) : []) {
    const description = source.isCall ? source.args[0] : source;
    const written = propertyOf(description, 'path');
    scope.add({
      methods: stringsOf(propertyOf(description, 'method')),
      path: written ? pathOf(written) : HOLE,
      handler: handlerOf(handler),
      middleware: middlewareIn(propertyOf(description, 'middleware')),
      place: placeOfCall(call),
    });
  }
}

function visit(written: Term, scope: Scope, tree: RouterTree): void {
  const { name = '', args } = written;
  if (name === 'openapi') return addDescribed(written, scope);
  if (SETTINGS.includes(name)) return;
  if (name === 'use' && !isText(args[0])) return void scope.use(middlewareIn(...args));
  const given = HANDLING.has(name) ? pathArgument(written) : args[Number(name === 'on')];
  const stepsAt = args.findIndex(({ key }) => key === given?.key) + 1;
  for (const { path, call } of pathsOf(written, given)) {
    const steps = call.args.slice(stepsAt);
    if (name === 'basePath') tree.derive(call, scope.nested(path));
    else if (name === 'route') tree.mount(steps[0], scope.nested(path));
    else if (name === 'use') scope.use(middlewareIn(...steps), path, { isExact: !path.endsWith('*') });
    else if (given || !isText(steps[0])) {
      const methods = name === 'on' ? stringsOf(call.args[0]) : [name === 'all' ? ANY_METHOD : name];
      scope.add({ methods, path, ...pipelineOf(call, steps) });
    }
  }
}

const dialect: Dialect = {
  name: 'Hono',
  origin: /hono.*\.(?:(?:OpenAPI)?Hono|createApp)\b/,
  maker: /hono.*\.(?:(?:OpenAPI)?Hono|createApp)$/,
  application: /hono/,
  methods: [...VERBS, 'all', 'on', 'use', 'route', 'basePath', 'openapi', ...SETTINGS],
  derivers: ['basePath'],
  visit,
};

export const hono: Framework = {
  name: dialect.name,
  family: 'TypeScript',
  isUsed: (code) => code.imports(/^(?:npm:|jsr:)?@?hono(?:$|[/@])/),
  read: (workspace) => addRouters(workspace, dialect),
};
