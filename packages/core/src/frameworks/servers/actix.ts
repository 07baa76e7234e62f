import { annotationsOf, declsOf, sourcesOf, stringsOf, type Decl, type Term } from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { outermostCalls, pathOf, pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { ANY_METHOD, VERBS } from '../routes/paths.js';
import { addRouters, type Dialect } from '../routes/router-tree.js';
import { Scope } from '../routes/scope.js';
import { placeOf } from '../routes/table.js';
import { layersIn } from './rust-layers.js';

const SERVER = { name: 'Actix Web', keepsSlash: true };
const isVerb = (name = ''): boolean => VERBS.some((verb) => verb === name);

/** The routes of a function that is marked `#[get("/")]` or `#[route("/", method = "GET")]`. */
function addMarked(code: Term['code'], handler: Decl, scope: Scope): void {
  for (const { name, term } of annotationsOf(code, handler)) {
    if (!term.args[0] || !(isVerb(name) || name === 'route')) continue;
    const named = term.args.slice(1).flatMap(stringsOf);
    const methods = isVerb(name) ? [name] : named.filter((word) => /^[A-Z]+$/.test(word));
    scope.add({ methods, path: pathOf(term.args[0]), handler, place: placeOf(handler) });
  }
}

/** `web::get().to(list)` */
function addRoute(call: Term, path: string, route: Term | undefined, scope: Scope): void {
  for (const chain of outermostCalls(route ? sourcesOf(route) : [])) {
    const verb = chain.find(({ name }) => isVerb(name))?.name;
    const method = verb ?? chain.find(({ name }) => name === 'method')?.args[0]?.name ?? ANY_METHOD;
    const target = chain.find(({ name }) => name === 'to')?.args[0];
    if (target) scope.add({ methods: [method], path, handler: handlerOf(target), place: placeOfCall(call) });
  }
}

function read(workspace: Workspace): void {
  const { code, routes } = workspace;
  const visit: Dialect['visit'] = (written, scope, tree) => {
    const { name = '', args } = written;
    const [first, second] = args;
    if (name === 'wrap') scope.use(layersIn(first).map((layer) => ({ ...layer, phase: -written.id })));
    else if (name === 'configure') tree.callBack(handlerOf(first).decl, written, scope.nested());
    else if (name === 'service') {
      const items = first ? sourcesOf(first).flatMap((one) => (one.parts.length > 0 ? one.parts : one)) : [];
      for (const handler of items.filter((item) => !tree.mount(item, scope)).flatMap(declsOf))
        addMarked(code, handler, scope);
    } else if (name === 'route' && second)
      for (const { path, call } of pathsOf(written, first)) addRoute(call, path, call.args[1], scope);
    else if (name === 'route') addRoute(written, '', first, scope);
    else if (first && (name === 'to' || isVerb(name)))
      scope.add({
        methods: [name === 'to' ? ANY_METHOD : name],
        handler: handlerOf(first),
        place: placeOfCall(written),
      });
  };
  const mounted = addRouters(workspace, {
    ...SERVER,
    origin: /^actix_web\.(?:web\.)?(?:App(?:\.new)?|scope|resource|Scope(?:\.new)?|Resource|ServiceConfig)\b/,
    maker: /^actix_web\.(?:web\.)?(?:App\.new|Scope\.new|scope|resource)$/,
    application: /App\.new$/,
    methods: ['service', 'route', 'configure', 'wrap', 'to', ...VERBS],
    isFluent: true,
    isHoisted: ({ name }) => name === 'wrap',
    open: (made, scope) => scope.nested(pathOf(made.args[0])),
    visit,
  });
  const served = new Set(mounted.map(({ handler }) => handler));
  const unmounted = new Scope(SERVER, (spec) => routes.add({ ...spec, isPartial: true }));
  for (const { decls } of code.filesMentioning('actix_web'))
    for (const decl of decls) if (!served.has(decl)) addMarked(code, decl, unmounted);
}

export const actix: Framework = {
  name: SERVER.name,
  family: 'Rust',
  isUsed: (code) => code.filesMentioning('actix_web').length > 0,
  read,
};
