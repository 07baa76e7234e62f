import { Op } from '../../../facts/vocabulary.js';
import {
  annotationsOf,
  classesOf,
  membersOf,
  sourcesOf,
  type Code,
  type LinkedFile,
  type Term,
} from '../../../semantic/index.js';
import { VERBS } from '../../routes/paths.js';
import { functionsOf } from '../callers.js';
import { CALL, EXCHANGE } from '../reads/layers.js';
import { findCalls, type Finder, type Request } from '../request.js';

const TEMPLATE_METHODS = [
  'getForObject',
  'getForEntity',
  'postForObject',
  'postForEntity',
  'postForLocation',
  'patchForObject',
];

function templateRequests(code: Code): Finder {
  const files = code.filesMentioning('RestTemplate', 'RestOperations', 'restTemplate');
  const names = [...TEMPLATE_METHODS, 'exchange', 'put', 'delete'];
  return findCalls(code, { name: 'RestTemplate', names, among: files }, (call): Request | [] => {
    const { name = '', receiver, args } = call;
    const [url, verb] = args;
    const isTemplate = /rest(?:Template|Operations)(?:\(\))?$/i.test(receiver?.externalPath ?? receiver?.name ?? '');
    if (!url || !(isTemplate || TEMPLATE_METHODS.includes(name))) return [];
    const method = name === 'exchange' ? (verb ? { value: verb } : '*') : name.replace(/For\w+/, '');
    return {
      call,
      client: 'RestTemplate',
      url,
      method,
      base: 'unknown',
      layers: name.endsWith('Object') ? [] : ['getBody', CALL],
    };
  });
}

/** `baseUrl(…)` or `create(…)` in the chain that builds a client. */
function baseOf(client: Term | undefined, depth = 0): Term | undefined {
  const made = client && depth < 12 ? sourcesOf(client).find(({ isCall }) => isCall) : undefined;
  if (!made) return undefined;
  return made.name === 'baseUrl' || made.name === 'create' ? made.args[0] : baseOf(made.receiver, depth + 1);
}

function fluentRequests(code: Code): Finder {
  const among = code.filesMentioning('retrieve', 'exchangeToMono');
  return findCalls(code, { name: 'WebClient', names: ['uri'], among }, (call): Request | [] => {
    const { receiver: verb, args } = call;
    if (!verb?.isCall || !args[0]) return [];
    const method =
      verb.name === 'method' ? verb.args[0] && { value: verb.args[0] } : VERBS.find((one) => one === verb.name);
    // `uri(builder -> builder.path("/users").build())`
    const [built] = args[0].op === Op.Declared ? functionsOf(args[0]) : [];
    const url = built ? call.at(built.results[0] ?? 0) : args[0];
    return method
      ? { call, client: 'WebClient', url, method, base: baseOf(verb.receiver) ?? 'unknown', layers: [EXCHANGE] }
      : [];
  });
}

const pathIn = (mapping: Term): Term | undefined => {
  const written = mapping.arg('value', 0) ?? mapping.arg('path') ?? mapping.arg('url');
  return written?.parts[0] && written.op === Op.Collection ? written.parts[0] : written;
};

/** Each call of a method of a Feign or `@HttpExchange` interface. */
function declaredIn(code: Code, file: LinkedFile): Request[] {
  return classesOf([file]).flatMap((type) => {
    const on = (name: string): Term | undefined => annotationsOf(code, type).find((one) => one.name === name)?.term;
    const [feign, exchange] = [on('FeignClient'), on('HttpExchange') ?? on('RequestMapping')];
    const prefix = feign?.arg('path') ?? (exchange && pathIn(exchange));
    return membersOf(type).flatMap((member) =>
      annotationsOf(code, member).flatMap(({ name, term }) => {
        const [, verb, kind] = /^(Get|Post|Put|Patch|Delete|Request|Http)(Mapping|Exchange)$/.exec(name) ?? [];
        const url = pathIn(term) ?? prefix;
        if (!verb || !url || (kind === 'Mapping' && !feign)) return [];
        const chosen = term.arg('method');
        const method = chosen ? { value: chosen } : /Request|Http/.test(verb) ? 'get' : verb;
        const layers = /^ResponseEntity/.test(member.typeText) ? ['getBody', CALL] : [];
        const base = prefix && url !== prefix ? prefix : 'unknown';
        return code
          .callersOf(member)
          .map((call): Request => ({ call, client: feign ? 'Feign' : 'HttpExchange', url, method, base, layers }));
      }),
    );
  });
}

const declaredRequests = (code: Code): Finder => ({
  name: 'declared',
  files: code.filesMentioning('FeignClient', 'HttpExchange', 'GetExchange', 'PostExchange'),
  requestsIn: (file) => declaredIn(code, file),
});

export const springRequests = (code: Code): Finder[] =>
  [templateRequests, fluentRequests, declaredRequests].map((find) => find(code));
