import type { Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { middlewareIn, pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { ANY_METHOD } from '../routes/paths.js';
import { addRouters, type Dialect, type RouterTree } from '../routes/router-tree.js';
import type { Scope } from '../routes/scope.js';
import { goHandlerOf, methodOf, mountWrapped } from './go-handlers.js';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options', 'Connect', 'Trace'];

function nest(call: Term, scope: Scope, tree: RouterTree): void {
  tree.callBack(handlerOf(call.args.at(-1)).decl, call, scope);
  tree.derive(call, scope);
}

function visit(written: Term, scope: Scope, tree: RouterTree): void {
  const name = written.name!;
  if (name === 'Use') return void scope.use(middlewareIn(...written.args));
  if (name === 'With') return tree.derive(written, scope.nested('', middlewareIn(...written.args)));
  if (name === 'Group') return nest(written, scope.nested(), tree);
  const pathAt = Number(name.startsWith('Method'));
  for (const { path: pattern, call } of pathsOf(written, written.args[pathAt])) {
    const target = call.args[pathAt + 1];
    if (!target) continue;
    if (name === 'Route') nest(call, scope.nested(pattern), tree);
    else if (name !== 'Mount' || !mountWrapped(target, scope.nested(pattern), tree)) {
      const [, verb = ANY_METHOD, path] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(name === 'Mount' ? `${pattern}/*` : pattern)!;
      const methods = [VERBS.includes(name) ? name : pathAt > 0 ? methodOf(call.args[0]) : verb];
      scope.add({ methods, path, handler: goHandlerOf(target), place: placeOfCall(call) });
    }
  }
}

const dialect: Dialect = {
  name: 'chi',
  origin: /go-chi\/chi(?:\/v\d+)?\.(?:NewRouter|NewMux|Router|Mux)\b/,
  maker: /go-chi\/chi(?:\/v\d+)?\.New(?:Router|Mux)$/,
  application: /\.New(?:Router|Mux)$/,
  methods: [...VERBS, 'Handle', 'HandleFunc', 'Method', 'MethodFunc', 'Use', 'With', 'Group', 'Route', 'Mount'],
  derivers: ['With', 'Group', 'Route'],
  visit,
};

export const chi: Framework = {
  name: dialect.name,
  family: 'Go',
  isUsed: (code) => code.imports(/^github\.com\/go-chi\/chi(?:\/v\d+)?$/),
  read: (workspace) => addRouters(workspace, dialect),
};
