import { type Code, type Term } from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { tsRest } from '../servers/ts-rest.js';
import { goFields } from '../shapes/fields/go.js';
import { keyOfMember } from '../shapes/fields/index.js';
import { jvmFields } from '../shapes/fields/objects.js';
import { callsOf, traceRequest, type FoundCall } from './calls.js';
import { goRequests } from './clients/go.js';
import { pythonRequests } from './clients/python.js';
import { springRequests } from './clients/spring.js';
import { tsRestCalls } from './clients/ts-rest.js';
import { typeScriptRequests } from './clients/typescript.js';
import { httpCallsIn } from './http-call.js';
import type { Decoding } from './reads/carried.js';
import type { Finder } from './request.js';
import { isRemote, routeMatcher } from './route-matcher.js';

function addCalls(calls: FoundCall[], { graph, routes }: Workspace): void {
  const match = routeMatcher(routes.all);
  for (const {
    at: { file, caller },
    ...call
  } of calls.sort((a, b) => a.at.start - b.at.start)) {
    const matches = isRemote(call) ? [] : match(call);
    for (const { route, confidence } of matches) {
      for (const from of [file, caller])
        graph.edges.add('FETCHES', from, route.node, confidence, call.client, call.line);
    }
    const node = graph.node(file);
    const stored = {
      ...call,
      caller: graph.node(caller).id,
      routes: matches.map(({ route }) => graph.node(route.node).id),
    };
    node.properties = { ...node.properties, httpCalls: [...httpCallsIn(node), stored] };
  }
}

const clientsIn = (
  family: Framework['family'],
  findersOf: (code: Code) => Finder[],
  decoding: Decoding = {},
): Framework => ({
  name: `${family} clients`,
  family,
  isUsed: () => true,
  read(workspace) {
    const { code, routes } = workspace;
    const requests = findersOf(code).flatMap(({ name, files, requestsIn }) =>
      code.keepByFile(`requests: ${name}`, files, (file) => requestsIn(file).map((one) => traceRequest(one, decoding))),
    );
    // `api.get('/users', list)` looks like a request, but may be a route.
    addCalls(callsOf(requests.filter(({ presumedAt }) => !presumedAt || !routes.hasAt(presumedAt))), workspace);
  },
});

/** They are named without being called, as in `items.push.apply(…)`. */
const LIST_MEMBERS = new Set(['length', 'push', 'concat', 'slice', 'splice', 'forEach', 'hasOwnProperty', 'toString']);

const jvmKeyOf = (member: Term) => keyOfMember(member, jvmFields);

export const CONSUMERS: readonly Framework[] = [
  clientsIn('TypeScript', typeScriptRequests, {
    keyOfField: ({ name }) => (LIST_MEMBERS.has(name!) ? undefined : { key: name! }),
    passesFunctions: true,
  }),
  { ...tsRest, name: 'ts-rest clients', read: (workspace) => addCalls(tsRestCalls(workspace.code), workspace) },
  clientsIn('Python', pythonRequests),
  clientsIn('Go', goRequests, { keyOfField: (member) => keyOfMember(member, goFields), fillsArguments: true }),
  clientsIn('jvm', springRequests, { keyOfField: jvmKeyOf, keyOfGetter: jvmKeyOf }),
];
