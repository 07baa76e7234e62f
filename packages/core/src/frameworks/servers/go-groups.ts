/** Gin, Echo and Fiber: a method for each verb, and groups that add a prefix and middleware. */
import { itemsOf, type Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { isText, middlewareIn, pathOf, pathsOf, pipelineOf } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { ANY_METHOD, VERBS } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';
import { methodOf } from './go-handlers.js';

interface GroupServer extends Omit<Dialect, 'visit'> {
  module: RegExp;
  /** The handler is written before its middleware. */
  isHandlerFirst?: boolean;
}

const NAMES_METHOD = ['Handle', 'Match', 'Add'];
const UPPER_VERBS = VERBS.map((verb) => verb.toUpperCase());

function visit({ isHandlerFirst }: GroupServer, written: Term, scope: Scope, tree: RouterTree): void {
  const name = written.name!;
  if (name === 'Use' || name === 'Pre' || name === 'Mount') {
    const path = isText(written.args[0]) ? pathOf(written.args[0]) : undefined;
    const steps = written.args.slice(Number(path !== undefined));
    return void scope.use(middlewareIn(...steps.filter((step) => !tree.mount(step, scope.nested(path)))), path);
  }
  const pathAt = Number(NAMES_METHOD.includes(name));
  for (const { path, call } of pathsOf(written, written.args[pathAt])) {
    const steps = call.args.slice(pathAt + 1);
    const methods = pathAt > 0 ? itemsOf(call.args[0]).map(methodOf) : [/^(?:Any|All)$/.test(name) ? ANY_METHOD : name];
    if (name === 'Group') tree.derive(call, scope.nested(path, middlewareIn(...steps)));
    else if (name === 'Route') tree.callBack(handlerOf(steps[0]).decl, call, scope.nested(path));
    else if (steps.length > 0)
      scope.add({ methods, path, ...pipelineOf(call, isHandlerFirst ? [...steps.slice(1), steps[0]!] : steps) });
  }
}

const framework = (server: GroupServer): Framework => ({
  name: server.name,
  family: 'Go',
  isUsed: (code) => code.imports(server.module),
  read: (workspace) =>
    addRouters(workspace, { ...server, derivers: ['Group'], visit: (...args) => visit(server, ...args) }),
});

export const gin = framework({
  name: 'Gin',
  module: /^github\.com\/gin-gonic\/gin$/,
  keepsSlash: true,
  origin: /gin-gonic\/gin\.(?:New|Default|Engine|RouterGroup|IRoute[rs])\b/,
  maker: /gin-gonic\/gin\.(?:New|Default)$/,
  application: /gin\.(?:New|Default|Engine)$/,
  methods: [...UPPER_VERBS, 'Any', 'Handle', 'Match', 'Group', 'Use'],
});

export const echo = framework({
  name: 'Echo',
  module: /^github\.com\/labstack\/echo(?:\/v\d+)?$/,
  keepsSlash: true,
  isHandlerFirst: true,
  origin: /labstack\/echo(?:\/v\d+)?\.(?:New|NewWithConfig|Echo|Group)\b/,
  maker: /labstack\/echo(?:\/v\d+)?\.New(?:WithConfig)?$/,
  application: /\.(?:New|NewWithConfig|Echo)$/,
  methods: [...UPPER_VERBS, 'Any', 'Add', 'Match', 'Group', 'Use', 'Pre'],
  // A group's middleware is only for its later routes, but that of the server is for all.
  isHoisted: ({ name }, isApplication) => isApplication && (name === 'Use' || name === 'Pre'),
});

export const fiber = framework({
  name: 'Fiber',
  module: /^github\.com\/gofiber\/fiber(?:\/v\d+)?$/,
  ignoresCase: true,
  caseOptions: ['CaseSensitive'],
  origin: /gofiber\/fiber(?:\/v\d+)?\.(?:New|App|Router)\b/,
  maker: /gofiber\/fiber(?:\/v\d+)?\.New$/,
  application: /\.(?:New|App)$/,
  methods: ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options', 'All', 'Add', 'Group', 'Route', 'Mount', 'Use'],
});
