/** Axios and the clients that are shaped like it: instances with a base, and a method for each verb. */
import { Op } from '../../../facts/vocabulary.js';
import {
  FILE_SCOPE,
  propertyOf,
  ofAllCode,
  sourcesOf,
  vocabularyOf,
  type Code,
  type LinkedFile,
  type Term,
} from '../../../semantic/index.js';
import { VERBS } from '../../routes/paths.js';
import { localSources, optionOf } from '../address/values.js';
import { RESPONSE, type Layers } from '../reads/layers.js';
import { findCalls, type Finder, type Request } from '../request.js';

interface Library {
  client: string;
  /** The external path of the library itself or of an instance. */
  instance: RegExp;
  layers: Layers;
}

const MADE = String.raw`(?:\.(?:create|extend|agent)\(\))*$`;
const LIBRARIES: readonly Library[] = [
  {
    client: 'axios',
    instance: new RegExp(String.raw`^(?:red)?axios(?:\.Axios\w*)?${MADE}|axios\.\w*AxiosInstance$|\.\$?axios$`),
    layers: ['data'],
  },
  {
    client: 'ky',
    instance: new RegExp(String.raw`^(?:ky(?:-universal)?|got)(?:\.\w+Instance)?${MADE}`),
    layers: [RESPONSE],
  },
  { client: 'ofetch', instance: new RegExp(String.raw`^ofetch\.(?:ofetch|\$fetch)${MADE}`), layers: [] },
  { client: 'superagent', instance: new RegExp(String.raw`^superagent(?:-promise\(\))?${MADE}`), layers: ['body'] },
  { client: 'angular', instance: /^@angular\/common\/http\.HttpClient$/, layers: [] },
  { client: 'nestjs', instance: /^@nestjs\/axios\.HttpService(?:\.axiosRef)?$/, layers: ['data'] },
  { client: 'openapi-fetch', instance: /^openapi-fetch\(\)$/, layers: ['data'] },
];
const MODULES =
  /^(?:(?:red)?axios|ky|ky-universal|got|ofetch|superagent|openapi-fetch|@angular\/common\/http|@nest(?:js)?\/axios|@nuxtjs\/axios)$/;
const BASE_OPTIONS = ['baseURL', 'baseUrl', 'prefixUrl', 'prefix'];

export const VERB_NAMES = [...VERBS, ...VERBS.map((verb) => verb.toUpperCase()), 'del'];
export const verbOf = (name: string): string => (name === 'del' ? 'delete' : name);

function libraryOf(client: Term): Library | undefined {
  // Angular's `inject(HttpClient)`.
  const injected = vocabularyOf(client.file).includes('HttpClient')
    ? sourcesOf(client, { intoCalls: false, intoCallers: false }).find(({ name }) => name === 'inject')?.args[0]
    : undefined;
  const path = (injected ?? client).externalPath;
  return path === undefined ? undefined : LIBRARIES.find(({ instance }) => instance.test(path));
}

/** The call that made an instance, or else nothing for the library itself. */
const makerOf = (client: Term): Term | undefined =>
  sourcesOf(client).find(({ isCall, externalPath }) => isCall && externalPath);

/** What is set on instances after they are made. */
class Settings {
  private readonly bases: { maker: string | undefined; value: Term }[];
  private readonly interceptors: { maker: string | undefined; value: Term }[];

  constructor(code: Code) {
    const setting = (holder: Term, value: Term) => ({ maker: makerOf(holder.object)?.key, value });
    this.bases = code.refsNamed(['baseURL'], code.filesMentioning('defaults')).flatMap(({ file, expr, call }) => {
      const target = code.term(file, expr);
      return call && target.op === Op.Member && target.object.op === Op.Member && target.object.name === 'defaults'
        ? setting(target.object, target.at(call))
        : [];
    });
    this.interceptors = code
      .callsNamed(['use'], code.filesMentioning('interceptors'))
      .flatMap(({ receiver, args: [first] }) => {
        const isResponse =
          receiver?.op === Op.Member && receiver.name === 'response' && receiver.object.op === Op.Member;
        return isResponse && first && first.op !== Op.Nothing ? setting(receiver.object, first) : [];
      });
  }

  of(client: Term): Pick<Request, 'base' | 'interceptors'> {
    const made = makerOf(client);
    const own = <Setting extends { maker: string | undefined }>(all: Setting[]) =>
      all.filter(({ maker }) => maker === made?.key);
    const options = BASE_OPTIONS.flatMap((key) => optionOf(made?.args[0], key));
    const written = options.find(({ isKnown }) => isKnown)?.value ?? own(this.bases)[0]?.value;
    const isPlain = options.length === 0 && (made !== undefined || /^[\w-]+$/.test(client.externalPath ?? ''));
    return {
      base: written ?? (isPlain ? undefined : 'unknown'),
      interceptors: own(this.interceptors).map(({ value }) => value),
    };
  }
}

const settingsOf = ofAllCode((code) => new Settings(code));

/** `client(url, options)`, `client(options)` and Angular's `request(method, url)`. */
function general(call: Term, client: string): Pick<Request, 'url' | 'urlKey' | 'method'> {
  const [first, second] = call.args as [Term, Term?];
  if (client === 'angular' && second) return { url: second, method: { value: first } };
  const isOptions =
    !second && client === 'axios' && !localSources(first).every(({ op }) => op === Op.Literal || op === Op.Template);
  return isOptions
    ? { url: first, urlKey: 'url', method: { options: first } }
    : { url: first, method: { options: second } };
}

/** The names under which files hold a library or an instance, since these can be called themselves. */
function instanceNames(code: Code): string[] {
  const importers = code.filesImporting(MODULES);
  const making = new Set(code.filesMentioning('create'));
  const modules = new Set(importers.flatMap((file) => (making.has(file) ? moduleName(file.path) : [])));
  const usesOne = (file: LinkedFile): boolean => file.specifiers().some((one) => modules.has(moduleName(one)));
  const users = modules.size > 0 ? code.filesWhere(`imports one of ${[...modules]}`, usesOne) : [];
  return code.keepByFile('names of clients', [...importers, ...users], (file) =>
    file.bindingsIn(FILE_SCOPE).flatMap(({ name, value }) => (value && libraryOf(code.term(file, value)) ? name : [])),
  );
}

const moduleName = (path: string): string => /[^/.]*$/.exec(path.replace(/(?:\/index)?\.\w+$/, ''))![0];

export function libraryRequests(code: Code): Finder[] {
  if (!code.imports(MODULES)) return [];
  const names = [...new Set([...VERB_NAMES, 'request', 'client', 'instance', ...instanceNames(code)])];
  const finder = findCalls(code, { name: 'libraries', names }, (call): Request | [] => {
    const { name = '', receiver, args } = call;
    const isVerb = VERB_NAMES.includes(name);
    const instance = libraryOf(call.callee) ? call.callee : isVerb || name === 'request' ? receiver : undefined;
    const library = instance && args[0] && libraryOf(instance);
    if (!library) return [];
    const { client } = library;
    const isWhole = client === 'angular' && args.some((arg) => propertyOf(arg, 'observe'));
    const target = isVerb && instance === receiver ? { url: args[0]!, method: verbOf(name) } : general(call, client);
    return { call, client, layers: isWhole ? ['body'] : library.layers, ...target, ...settingsOf(code).of(instance) };
  });
  return [finder];
}
