import { DeclKind, Op } from '../../../facts/vocabulary.js';
import {
  awaited,
  functionsCalledBy,
  hasMember,
  Kind,
  propertyOf,
  textOf,
  textsOf,
  usesIn,
  vocabularyOf,
  type Code,
  type LinkedFile,
  type Term,
} from '../../../semantic/index.js';
import { VERBS } from '../../routes/paths.js';
import { localSources } from '../address/values.js';
import { functionsOf, SWR, SWR_HOOKS } from '../callers.js';
import { REFERENCE, RESPONSE, type Layers } from '../reads/layers.js';
import { findCalls, type Finder, type Request } from '../request.js';
import { libraryRequests, VERB_NAMES, verbOf } from './axios.js';

const FETCHES: Readonly<Record<string, Layers>> = {
  fetch: [RESPONSE],
  $fetch: [],
  useFetch: ['data', REFERENCE],
  useLazyFetch: ['data', REFERENCE],
};
const HOLDS_FETCH = /^(?:window|globalThis|global|self|event|undici)$/;
const LIKE_AXIOS = /^\$?axios$|^\$http$/;
const CLIENT_NAME = /^[$_]?(?:\w*(?:api|http|axios|client|fetcher)(?:client|instance|service)?|requests?)$/i;

function fetchRequests(code: Code): Finder {
  const names = Object.keys(FETCHES);
  return findCalls(code, { name: 'fetch', names }, (call): Request | [] => {
    const { name = '', receiver, args } = call;
    const [url, init] = args;
    const isPresumed =
      (receiver !== undefined && !HOLDS_FETCH.test(receiver.name ?? '')) || functionsCalledBy(call).length > 0;
    if (!url || (isPresumed && !isPath(url))) return [];
    const options =
      init ?? localSources(url).find((source) => source.op === Op.New && source.name === 'Request')?.args[1];
    return {
      call,
      client: name,
      url,
      method: { options },
      layers: functionsCalledBy(call).length > 0 ? undefined : FETCHES[name]!,
      isPresumed,
    };
  });
}

const isPath = (url: Term | undefined): url is Term =>
  url !== undefined &&
  textsOf(url, { intoCallers: false }).some(({ text }) => /^(?:\{\?\})?\/[\w{]|^https?:\/\//.test(text));

/** With a fetcher of the repository's own, the request is found in that. */
const swrRequests = (code: Code): Finder =>
  findCalls(code, { name: 'swr', names: SWR_HOOKS, among: code.filesImporting(SWR) }, (call) => {
    const [url, fetcher] = call.args;
    if (call.name === 'useSWRMutation' || functionsOf(fetcher).length > 0 || !isPath(url)) return [];
    return { call, client: 'swr', url, method: 'get', layers: ['data'] };
  });

/** Whether a call's declared result is a response with its body in `data`. */
function givesResponse(call: Term): boolean {
  const result = awaited(call);
  const has = (name: string): boolean => hasMember(result, name, call.file);
  return result.kind === Kind.Instance && has('data') && (has('response') || has('headers'));
}

/** `api.get('/users')`, where `api` is injected or comes from a dependency. */
function lookalikes(code: Code): Finder {
  const files = code.filesWhere('may call a client', (file) =>
    vocabularyOf(file).some((text) => text[0] === '/' || LIKE_AXIOS.test(text) || text === 'requests'),
  );
  const names = [...VERB_NAMES, ...VERBS.map((verb) => `$${verb}`)];
  return findCalls(code, { name: 'lookalikes', names, among: files }, (call): Request | [] => {
    const { name = '', receiver, args } = call;
    const holder = receiver?.name ?? '';
    const isAxios = LIKE_AXIOS.test(holder);
    if (!args[0] || !CLIENT_NAME.test(holder) || !(isAxios || isPath(args[0]))) return [];
    if (args.some((arg) => functionsOf(arg).length > 0)) return [];
    const layers = name[0] === '$' ? [] : isAxios || givesResponse(call) ? ['data'] : undefined;
    const method = verbOf(name.replace('$', ''));
    return { call, client: holder, url: args[0], method, base: 'unknown', layers, isPresumed: true };
  });
}

/** `request({ method: 'GET', url: '/users' })` and `client.get({ url: '/users' })`, as generated clients have them. */
function describedRequests(code: Code): Finder {
  const files = code.filesWhere('may describe a request', (file) => {
    const words = vocabularyOf(file);
    return (words.includes('url') || words.includes('path')) && words.some((text) => text[0] === '/');
  });
  const requestsIn = (file: LinkedFile) =>
    file.decls.flatMap((decl): Request | [] => {
      if (decl.kind !== DeclKind.Shape) return [];
      const keys = file.bindingsIn(decl.body).map(({ name }) => name);
      const urlKey = keys.includes('url')
        ? 'url'
        : keys.includes('method') && keys.includes('path')
          ? 'path'
          : undefined;
      const call = code.term(file, decl.context).expectingCall;
      if (!urlKey || keys.includes('handler') || !call) return [];
      const options = call.at(usesIn(file).literals.get(decl)?.[0] ?? 0);
      const name = call.name ?? '';
      const isVerb = VERB_NAMES.includes(name) && call.args.length === 1;
      const isSent =
        /request|fetch|ajax|http|api|client|instance|axios|service/i.test(name) &&
        textOf(propertyOf(options, 'method'));
      if (!call.ref || !(isVerb || isSent) || !isPath(propertyOf(options, urlKey))) return [];
      const layers = isVerb || givesResponse(call) ? ['data'] : /^(?:__request|ajax)$/.test(name) ? [] : undefined;
      const method = isVerb ? verbOf(name) : { options };
      return { call, client: 'generated', url: options, urlKey, method, base: 'unknown', layers, isPresumed: true };
    });
  return { name: 'described', files, requestsIn };
}

export const typeScriptRequests = (code: Code): Finder[] =>
  [fetchRequests, libraryRequests, swrRequests, lookalikes, describedRequests].flatMap((find) => find(code));
