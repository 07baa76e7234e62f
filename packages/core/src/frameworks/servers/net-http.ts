import type { Framework } from '../framework.js';
import { pathsOf, placeOfCall } from '../routes/arguments.js';
import { ANY_METHOD } from '../routes/paths.js';
import { addRouters, type Dialect } from '../routes/router-tree.js';
import { goHandlerOf, mountWrapped } from './go-handlers.js';

const METHODS = ['Handle', 'HandleFunc'];
/** `[METHOD ][HOST]/PATH`. `{$}` only anchors the end. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*?)(?:\{\$\})?$/s;

const dialect: Dialect = {
  name: 'net/http',
  keepsSlash: true,
  origin: /^net\/http(?:$|\.(?:New|Default)?ServeMux\b)/,
  maker: /^net\/http\.NewServeMux$/,
  application: /^net\/http(?:$|\.(?:New|Default)?ServeMux$)/,
  methods: METHODS,
  start(code, scope, tree) {
    const served = code
      .callsNamed(['ListenAndServe', 'ListenAndServeTLS', 'Serve'])
      .flatMap(({ args }) => args.slice(1).slice(-1));
    const stored = code.writesNamed('Handler').map((ref) => code.term(ref.file, ref.call));
    for (const handler of [...served, ...stored]) mountWrapped(handler, scope, tree);
  },
  visit(written, scope, tree) {
    for (const { path: pattern, call } of pathsOf(written, written.args[0])) {
      const [, method = ANY_METHOD, path] = PATTERN.exec(pattern)!;
      const target = call.args[1];
      if (!target || (call.name === 'Handle' && mountWrapped(target, scope, tree))) continue;
      scope.add({ methods: [method], path, handler: goHandlerOf(target), place: placeOfCall(call) });
    }
  },
};

export const netHttp: Framework = {
  name: dialect.name,
  family: 'Go',
  isUsed: (code) => code.imports(/^net\/http$/) && code.filesMentioning(...METHODS).length > 0,
  read: (workspace) => addRouters(workspace, dialect),
};
