/** Records who sends to an address and who handles it. All handlers are read before any sender. */
import { memoized } from '../../base/memoized.js';
import { DeclKind } from '../../facts/vocabulary.js';
import { functionsCalledBy, namesStandard, propertyOf, type Decl, type Term } from '../../semantic/index.js';
import { siteOf, siteOfDecl, type Site } from '../contracts/sites.js';
import type { Contract, ContractTable } from '../contracts/table.js';
import { handlerOf } from '../routes/handlers.js';
import { identityOf, keyOfAddress, reaches, type Address } from './address.js';

/** The call from which a wrapper took a value. What a constructor was given is used by the object's own methods. */
export function outermostCall(call: Term, context: Term): Term {
  for (let assumed = context.assumed; assumed; assumed = assumed.earlier) {
    const { about, choice, isEntered } = assumed;
    if (typeof about !== 'string' && !isEntered && about.label !== 'Constructor' && choice.ref)
      return choice.under(context);
  }
  return call.under(context);
}

/** A method of the repository's own is no library's, though it may wrap one. Nor is `add` of a standard set. */
export const isOfDependency = (call: Term): boolean =>
  functionsCalledBy(call).length === 0 && !(call.ref && namesStandard(call.ref));

export function functionIn(term: Term | undefined): Decl | undefined {
  const { decl } = handlerOf(term);
  return decl?.kind === DeclKind.Function ? decl : undefined;
}

export const HANDLER_KEYS = ['handler', 'handle', 'run', 'execute', 'process', 'perform'];

/** The function that a value is, or that it holds as a definition does: `{ name, handler }`. */
export const handlerIn = (term: Term): Decl | undefined =>
  functionIn(term) ?? HANDLER_KEYS.flatMap((key) => functionIn(propertyOf(term, key)) ?? [])[0];

/** A call, as far as the exchange needs it. */
export type Call = Pick<Term, 'key' | 'ref'>;

class Exchange {
  private readonly handlers = new Map<Contract, { site: Site; library: string }[]>();
  private readonly explained = new Set<string>();
  private readonly functions = new Set<Decl | undefined>();

  constructor(private readonly contracts: ContractTable) {}

  /** Whether a library has accounted for this call, as one of its own or of a wrapper. */
  explains({ key }: Call): boolean {
    return this.explained.has(key);
  }

  isHandler(decl: Decl): boolean {
    return this.functions.has(decl);
  }

  isHandled(address: Address): boolean {
    return this.handlers.has(this.contracts.find('message', keyOfAddress(address), address.scope)!);
  }

  /** Without a handler, the code around `call` takes the messages. */
  handle(address: Address, handler: Decl | undefined, call: Call | undefined, library: string): void {
    const ref = call?.ref;
    const place = ref ? siteOf(ref) : handler && siteOfDecl(handler);
    if (!place) return;
    this.functions.add(handler);
    if (call) this.explained.add(call.key);
    const contract = this.contracts.mention(identityOf(address), place);
    const site = handler ? this.contracts.siteOfHandler(contract, handler, ref?.within) : place;
    this.contracts.provide(contract, site, library);
    this.handlers.set(contract, [...(this.handlers.get(contract) ?? []), { site, library }]);
  }

  send(address: Address, call: Call, library: string, confidence?: number): void {
    if (!call.ref) return;
    this.explained.add(call.key);
    const site = siteOf(call.ref);
    const sent = this.contracts.mention(identityOf(address), site);
    this.contracts.consume(sent, site, library, confidence);
    for (const [wider, handlers] of this.handlers) {
      if (wider === sent || wider.scope !== sent.scope || !reaches(sent.key, wider.key)) continue;
      this.contracts.consume(wider, site, library, confidence);
      for (const handler of handlers) this.contracts.provide(sent, handler.site, handler.library);
    }
  }
}

export const exchangeOf = memoized((contracts: ContractTable) => new Exchange(contracts));
