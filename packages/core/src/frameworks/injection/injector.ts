/** What the containers have in common: a consumer asks for a type or a token, and something provides it. */
import type { NodeIndex } from '@gitnexus/snapshot';
import { grouped } from '../../base/grouping.js';
import {
  BY_INFERENCE,
  BY_TYPE,
  CERTAIN,
  classOf,
  declaredTypeOf,
  Kind,
  isDecl,
  lineOfDescent,
  NO_NODE,
  nodeOf,
  qualifiedName,
  typeArgumentsOf,
  type Binding,
  type Decl,
  type LinkedFile,
} from '../../semantic/index.js';
import type { Workspace } from '../framework.js';

export type Token = Decl | Binding | string;

export interface Request {
  consumer: Decl;
  type: Decl | undefined;
  /** What the provider is registered under, where that is not the type. */
  token?: Token;
  /** It takes every provider, as a `List<Handler>` does. */
  takesAll?: boolean;
  /** It counts only if the consumer or the type is registered. */
  isTentative?: boolean;
  line: number;
}

/** The written type of a parameter or field, or of the items of a list. */
export function typeWanted(binding: Binding): Pick<Request, 'type' | 'takesAll'> {
  const value = declaredTypeOf(binding);
  const own = classOf(value);
  if (own || value.kind !== Kind.Instance) return { type: own };
  const isSingle = /Optional|Lazy|Supplier|Func/.test(value.decl.name);
  return { type: typeArgumentsOf(value).map(classOf).findLast(Boolean), takesAll: !isSingle };
}

function keyOf(token: Token): string {
  if (typeof token === 'string') return `"${token}`;
  const { file } = token;
  const name = isDecl(token) ? qualifiedName(token) : `${file.scopeDecl(token.scope)?.name ?? ''} ${token.name}`;
  return `${file.path}\n${name}`;
}

type Provided = { key: string; provider: NodeIndex };
type Wanted = Pick<Request, 'takesAll' | 'isTentative' | 'line'> & {
  consumer: NodeIndex;
  type?: { key: string; node: NodeIndex };
  token?: string;
};

/** Collects what one file says, as plain data. */
export class Injector {
  readonly registered: Provided[] = [];
  readonly offered: Provided[] = [];
  readonly wanted: Wanted[] = [];

  register(token: Token, provider: Decl): void {
    this.registered.push({ key: keyOf(token), provider: nodeOf(provider) });
  }

  /** Offers a class, or a factory of it, for each of its supertypes. It counts where it is the only offer. */
  offer(type: Decl, provider = type): void {
    for (const base of lineOfDescent(type)) this.offered.push({ key: keyOf(base), provider: nodeOf(provider) });
  }

  inject({ consumer, type, token, ...rest }: Request): void {
    const keys = { type: type && { key: keyOf(type), node: nodeOf(type) }, token: token ? keyOf(token) : undefined };
    this.wanted.push({ ...rest, ...keys, consumer: nodeOf(consumer) });
  }
}

/** `read` is work as in `Code.keep`. */
export function addInjections(
  { code, graph }: Workspace,
  files: readonly LinkedFile[],
  read: (file: LinkedFile, injector: Injector) => void,
): void {
  const found = code.keepByFile('injection', files, (file) => {
    const injector = new Injector();
    read(file, injector);
    const { registered, offered, wanted } = injector;
    return [{ registered, offered, wanted }];
  });
  const registrations = found.flatMap(({ registered }) => registered);
  const providers = new Set(registrations.map(({ provider }) => provider));
  const registered = grouped(registrations, ({ key }) => key);
  const offered = grouped(
    found.flatMap(({ offered }) => offered),
    ({ key }) => key,
  );
  for (const { consumer, type, token = type?.key, takesAll, isTentative, line } of found.flatMap(
    ({ wanted }) => wanted,
  )) {
    if (isTentative && !providers.has(consumer) && !(type && registered.has(type.key))) continue;
    const link = (target: NodeIndex, confidence: number, reason: string): void => {
      if (consumer !== NO_NODE && target !== NO_NODE && consumer !== target)
        graph.edges.add('INJECTS', consumer, target, confidence, reason, line);
    };
    if (type) link(type.node, CERTAIN, 'type');
    const chosen = token === undefined ? undefined : registered.get(token);
    const offers = ((type && offered.get(type.key)) ?? []).filter(({ provider }) => provider !== consumer);
    if (chosen) for (const { provider } of chosen) link(provider, BY_TYPE, 'provider');
    else if (takesAll || offers.length === 1)
      for (const { provider } of offers) link(provider, BY_INFERENCE, 'provider');
  }
}
