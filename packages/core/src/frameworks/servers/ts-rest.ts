/** In ts-rest a contract lists the endpoints, and servers and clients mirror its keys. */
import { Op } from '../../facts/vocabulary.js';
import {
  annotationNamed,
  classesOf,
  entriesOf,
  membersOf,
  propertyOf,
  sourcesOf,
  textOf,
  Trail,
  type Code,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { middlewareIn, pathOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf } from '../routes/handlers.js';
import { joinPaths } from '../routes/paths.js';
import { Scope } from '../routes/scope.js';
import { placeOf, type RouteSpec } from '../routes/table.js';

const SERVER = { name: 'ts-rest' };
export const TS_REST = /^@ts-rest\//;
/** They take a contract and what implements it. */
const IMPLEMENTERS = [
  'router',
  'route',
  'createExpressEndpoints',
  'createNextRoute',
  'createNextHandler',
  'createFetchHandler',
  'createLambdaHandler',
  'tsRestHandler',
];

interface Endpoint {
  /** The keys that lead to it in the contract. */
  keys: string[];
  method: string;
  path: string;
  /** The same wherever the contract is nested. */
  identity: string;
}

export function endpointsOf(contract: Term | undefined, trail = new Trail()): Endpoint[] {
  if (!contract) return [];
  const within = (inner: Term | undefined): Endpoint[] => trail.follow(contract, () => endpointsOf(inner, trail));
  return sourcesOf(contract).flatMap((source): Endpoint[] => {
    if (source.op === Op.Member)
      return within(source.object).flatMap(({ keys: [first, ...keys], ...rest }) =>
        first === source.name ? { keys, ...rest } : [],
      );
    if (source.isCall) {
      const prefix = pathOf(propertyOf(source.args[1], 'pathPrefix'));
      return within(source.args[0]).map((endpoint) => ({ ...endpoint, path: joinPaths([prefix, endpoint.path]) }));
    }
    const method = textOf(propertyOf(source, 'method'));
    if (method) return [{ keys: [], method, path: pathOf(propertyOf(source, 'path')), identity: source.key }];
    return [
      ...source.spreads.flatMap(within),
      ...entriesOf(source).entries.flatMap(([key, value]) =>
        within(value).map((one) => ({ ...one, keys: [key, ...one.keys] })),
      ),
    ];
  });
}

/** A nested router is implemented by a call of its own, whose last argument holds the handlers. */
function opened(term: Term | undefined): Term | undefined {
  const [source] = term ? sourcesOf(term, { intoCalls: false }) : [];
  return source?.isCall && IMPLEMENTERS.includes(source.name!) ? source.args[1] : term;
}

function addControllers(code: Code, files: Code['files'], scopeFor: (endpoint: Endpoint) => Scope): void {
  for (const handler of classesOf(files).flatMap(membersOf)) {
    const [endpoint] = endpointsOf(annotationNamed(code, handler, 'TsRest', 'TsRestHandler')?.args[0]);
    if (endpoint?.keys.length === 0)
      scopeFor(endpoint).add({ methods: [endpoint.method], path: endpoint.path, handler, place: placeOf(handler) });
  }
}

function routesIn(code: Code, calls: readonly Term[]): RouteSpec[] {
  // An endpoint is found once for each router around it, and the outermost has the longest path.
  const found = new Map<string, RouteSpec>();
  const scopeFor = ({ identity }: Endpoint): Scope =>
    new Scope(
      SERVER,
      (spec) => spec.path.length > (found.get(identity)?.path.length ?? 0) && found.set(identity, spec),
    );
  addControllers(code, code.filesImporting(TS_REST), scopeFor);
  for (const call of calls) {
    for (const endpoint of endpointsOf(call.args[0])) {
      const given = endpoint.keys.reduce((holder, key) => opened(propertyOf(holder, key)), opened(call.args[1]));
      const handler = handlerOf(propertyOf(given, 'handler') ?? given);
      const middleware = middlewareIn(propertyOf(given, 'middleware'));
      if (given)
        scopeFor(endpoint).add({
          methods: [endpoint.method],
          path: endpoint.path,
          handler,
          middleware,
          place: placeOfCall(call),
        });
    }
  }
  return [...found.values()];
}

export const tsRest: Framework = {
  name: SERVER.name,
  family: 'TypeScript',
  isUsed: (code) => code.imports(TS_REST),
  read({ code, routes }) {
    const calls = code.callsWhere(
      'implements a contract',
      IMPLEMENTERS,
      ({ callee: { externalPath = '' } }) => TS_REST.test(externalPath) && !externalPath.includes('initContract'),
    );
    routes.addAll(code.keep(['routes of ts-rest', calls], () => routesIn(code, calls)));
  },
};
