import { sourcesOf, type Code, type Term } from '../../../semantic/index.js';
import { VERBS } from '../../routes/paths.js';
import { RESPONSE } from '../reads/layers.js';
import { findCalls, type Finder, type Request } from '../request.js';

const MODULES = /^(?:requests|httpx|aiohttp)\b/;
const CLIENT =
  /^(requests|httpx|aiohttp)(?:\.sessions)?(\.(?:[Ss]ession|(?:Async)?Client|ClientSession)(?:\(\))?(?:\.__a?enter__\(\))?)?$/;

function baseOf(client: Term): Request['base'] {
  const made = sourcesOf(client).find(({ isCall }) => isCall);
  if (made?.receiver && made.name!.endsWith('enter__')) return baseOf(made.receiver);
  return made ? made.arg('base_url') : 'unknown';
}

export function pythonRequests(code: Code): Finder[] {
  if (!code.imports(MODULES)) return [];
  const finder = findCalls(
    code,
    { name: 'libraries', names: [...VERBS, 'request', 'stream'] },
    (call): Request | [] => {
      const { name = '', receiver } = call;
      const [, client, instance] = CLIENT.exec(call.callee.externalPath?.replace(/\.\w+$/, '') ?? '') ?? [];
      const verb = name === 'request' || name === 'stream' ? call.arg('method', 0) : undefined;
      const url = call.arg('url', verb ? 1 : 0);
      if (!client || !url) return [];
      const base = instance && receiver && client !== 'requests' ? baseOf(receiver) : undefined;
      return { call, client, url, method: verb ? { value: verb } : name, base, layers: [RESPONSE] };
    },
  );
  return [finder];
}
