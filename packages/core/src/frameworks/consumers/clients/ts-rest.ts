import { Op } from '../../../facts/vocabulary.js';
import { HOLE, propertyOf, sourcesOf, textsOf, type Code, type Ref, type Term } from '../../../semantic/index.js';
import { endpointsOf, TS_REST } from '../../servers/ts-rest.js';
import { addressOf } from '../address/address.js';
import { writtenAt, type FoundCall } from '../calls.js';

const MAKERS = ['initClient', 'initQueryClient', 'initTsrReactQuery'];

/** A client by the key of the call that makes it, and its endpoints by the keys that lead to them. */
function clientMadeBy(maker: Term) {
  const baseUrl = propertyOf(maker.args[1], 'baseUrl');
  const base = (baseUrl ? textsOf(baseUrl)[0]!.text : HOLE).replaceAll(HOLE, '{base}');
  const endpoints = endpointsOf(maker.args[0]).map(({ keys, method, path }) => ({ keys, method, path }));
  return { maker: maker.key, base, endpoints };
}

/** `client.posts.list(…)` and `client.posts.list.useQuery(…)`. */
function callAt(code: Code, ref: Ref, { maker, base, endpoints }: ReturnType<typeof clientMadeBy>): FoundCall | [] {
  const keys: string[] = [];
  let root: Term = code.term(ref.file, ref.expr);
  const isClient = (): boolean => sourcesOf(root).some(({ key }) => key === maker);
  for (; root.op === Op.Member && !isClient(); root = root.object) keys.unshift(root.name!);
  const endpoint = endpoints.findLast((one) => one.keys.join('.') === keys.join('.'));
  if (!endpoint || !isClient()) return [];
  const address = addressOf(base + endpoint.path.replace(/:(\w+)\??/g, '{$1}'));
  return { method: endpoint.method, ...address, client: 'ts-rest', ...writtenAt(ref), reads: [] };
}

export const tsRestCalls = (code: Code): FoundCall[] =>
  code
    .keepByFile('ts-rest clients', code.filesImporting(TS_REST), (file) =>
      code.callsNamed(MAKERS, [file]).map(clientMadeBy),
    )
    .flatMap((client) => {
      const names = client.endpoints.flatMap(({ keys }) => keys.slice(-1));
      return code.keepByRefs(client, names, (refs) => refs.flatMap((ref) => callAt(code, ref, client)));
    });
