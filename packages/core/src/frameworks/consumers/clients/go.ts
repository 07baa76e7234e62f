import type { Code } from '../../../semantic/index.js';
import { place, RESPONSE, UNSENT } from '../reads/layers.js';
import { findCalls, type Finder, type Request } from '../request.js';

const SENDS = /^net\/http(?:\.DefaultClient|\.Client)?\.(?:Get|Head|Post|PostForm)$/;
const BUILDS = /^net\/http\.NewRequest/;

export function goRequests(code: Code): Finder[] {
  if (!code.imports(/^net\/http$/)) return [];
  const names = ['Get', 'Head', 'Post', 'PostForm', 'NewRequest', 'NewRequestWithContext'];
  const finder = findCalls(code, { name: 'net/http', names }, (call): Request | [] => {
    const path = call.callee.externalPath ?? '';
    const [first, second] = call.args.slice(call.name === 'NewRequestWithContext' ? 1 : 0);
    const client = 'net/http';
    if (first && second && BUILDS.test(path))
      return { call, client, url: second, method: { value: first }, layers: [place(0), UNSENT] };
    if (!first || !SENDS.test(path)) return [];
    return { call, client, url: first, method: call.name!.replace('Form', ''), layers: [place(0), RESPONSE] };
  });
  return [finder];
}
