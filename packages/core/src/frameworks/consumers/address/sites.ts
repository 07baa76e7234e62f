/** Finds where a request's address is decided: at the request, or at the callers of the wrappers around it. */
import { DeclKind, Op } from '../../../facts/vocabulary.js';
import { classOf, descendsFrom, NO_NODE, type Decl, type Term } from '../../../semantic/index.js';
import { VERBS } from '../../routes/paths.js';
import { callersOf } from '../callers.js';
import type { Request } from '../request.js';
import { addressOf, hasWords, isAbsolute, type Address } from './address.js';
import { spell, textOfPieces, type Hole, type Spelling } from './spelling.js';
import { dependsOn, optionOf, SUBCLASS } from './values.js';

export interface Site extends Address {
  method: string;
  /** The outermost call that tells something of the address. */
  call: Term;
  /** The request's own call, read under the calls that lead to it. */
  sent: Term;
  /** The request's own call, and each call of a wrapper up to `call`. */
  chain: Term[];
}

const MAX_WRAPPERS = 8;
const MAX_FACTORIES = 2;
/** An address that comes from data, as a crawler's does, has many callers and no path at any of them. */
const MAX_FRUITLESS_STEPS = 32;
const NAMES_A_PATH = /path|url|uri|endpoint|route|resource/i;
const NAMES_A_VALUE = /id$|slug|name|key|token/i;

const holesOf = ({ pieces }: Spelling): Hole[] => pieces.filter((piece) => typeof piece !== 'string');
const empty = ({ assumed }: Pick<Spelling, 'assumed'>): Spelling => ({ pieces: [], assumed });

function urlsOf({ url, urlKey }: Request, sent: Term): Spelling[] {
  if (!urlKey) return spell(url, empty(sent));
  return optionOf(url.under(sent), urlKey).flatMap(({ value, isKnown }) =>
    isKnown ? spell(value, empty(value)) : { ...empty(value), pieces: [{ name: urlKey, owner: dependsOn(value) }] },
  );
}

/** The verbs, and the function whose callers choose among them. */
function methodsOf({ method }: Request, url: Spelling): { verbs: string[]; owner?: Decl | undefined } {
  if (typeof method === 'string') return { verbs: [method.toUpperCase()] };
  const values =
    'value' in method
      ? [{ value: method.value.under(url), isKnown: true }]
      : optionOf(method.options?.under(url), 'method');
  const spellings = values.flatMap(({ value, isKnown }) =>
    isKnown ? spell(value, empty(value)) : { pieces: [{ name: '', owner: dependsOn(value) }] },
  );
  const verbs = spellings.map(({ pieces: [piece = ''] }: Spelling) => {
    // A library's constant, such as `http.MethodPost` or `HttpMethod.POST`, is known by its name.
    const word = typeof piece === 'string' ? piece : (piece.source?.name ?? '').replace(/^Method/, '');
    return VERBS.find((verb) => verb === word.toLowerCase())?.toUpperCase() ?? '*';
  });
  const named = verbs.filter((verb) => verb !== '*');
  return {
    verbs: [...new Set(named.length > 0 ? named : [verbs[0] ?? 'GET'])],
    owner: spellings.flatMap(holesOf).find(({ owner }) => owner)?.owner,
  };
}

/** Whether the callers of a function give a piece of the path, rather than the value of a route's parameter. */
function isPathPiece({ name, term, owner }: Hole): boolean {
  if (NAMES_A_PATH.test(name)) return true;
  const given = callersOf(term!.code, owner!)
    .flatMap((call) => spell(term!, empty(term!.assuming(owner!, call.under(term!)))))
    .map(({ pieces }) => textOfPieces(pieces));
  const areWords = given.length > 0 && given.every((text) => /^[a-z][\w-]*$/i.test(text));
  return given.some((text) => text.includes('/')) || (areWords && !NAMES_A_VALUE.test(name));
}

/** The function whose callers must be asked, and whether without them there is no address at all. */
function wrapperOf(url: Spelling): { owner: Decl; isNeeded: boolean } | undefined {
  const open = holesOf(url).filter(({ owner }) => owner);
  if (open.length === 0) return undefined;
  const last = open.at(-1)!;
  if (!hasWords(addressOf(textOfPieces(url.pieces)).path)) return { owner: last.owner!, isNeeded: true };
  const piece = open.findLast((hole) => hole.term && isPathPiece(hole));
  return piece && { owner: piece.owner!, isNeeded: piece !== url.pieces[0] && NAMES_A_PATH.test(piece.name) };
}

/** Whether running `decl` makes this call, rather than building a client that makes it later. */
function makes(decl: Decl, call: Term): boolean {
  let around = call.ref?.within;
  while (around && around !== decl && (around.kind !== DeclKind.Function || around.node === NO_NODE))
    around = around.parent;
  return around === decl;
}

/** Where a subclass gave the address, the calls of the shared method on that subclass. */
function inheritedCalls(call: Term, sent: Term): { call: Term; sent: Term }[] | undefined {
  const subclass = sent.assumption(SUBCLASS)?.choice.decl;
  let method = call.ref?.within;
  while (method && method.parent?.kind !== DeclKind.Type) method = method.parent;
  if (!subclass || !method || method.parent === subclass || !descendsFrom(subclass, method.parent!)) return undefined;
  const callers = callersOf(call.code, method);
  if (callers.length === 0) return undefined;
  return callers.flatMap((caller) => {
    const type = caller.receiver && classOf(caller.receiver.value);
    const mayBeIt =
      type &&
      (type === subclass ||
        descendsFrom(type, subclass) ||
        (caller.receiver.op === Op.This && descendsFrom(subclass, type)));
    return mayBeIt ? { call: caller, sent: sent.assuming(method, caller.under(sent)) } : [];
  });
}

function withBases({ base }: Request, url: Spelling): string[] {
  const text = textOfPieces(url.pieces);
  if (!base || isAbsolute(text)) return [text];
  const bases = base === 'unknown' ? [] : spell(base, empty(base)).map(({ pieces }) => textOfPieces(pieces));
  // A base that is itself unknown may be a whole address.
  const path = /^\{\w+\}\//.test(text) ? text.replace(/^\{\w+\}/, '') : text;
  return (bases.length > 0 ? bases : ['{base}']).map((head) => `${head.replace(/\/$/, '')}/${path.replace(/^\//, '')}`);
}

export function sitesOf(request: Request): Site[] {
  let fruitless = 0;
  const seen = new Set<string>();
  const isSeen = (chain: Term[], url: Spelling): boolean =>
    seen.size === seen.add(chain.at(-1)!.key + textOfPieces(url.pieces)).size;
  const visit = (sent: Term, chain: Term[], depth: number): Site[] => {
    if (++fruitless > MAX_FRUITLESS_STEPS) return [];
    const call = chain.at(-1)!;
    const asked = new Set<Decl>();
    return urlsOf(request, sent).flatMap((url) => {
      const methods = methodsOf(request, url);
      const wrapper = wrapperOf(url) ?? (methods.owner && { owner: methods.owner, isNeeded: false });
      // A base that is handed down through many constructors is as good as unknown.
      const isFar =
        wrapper && !wrapper.isNeeded && !makes(wrapper.owner, call) && depth - chain.length >= MAX_FACTORIES - 1;
      const callers = wrapper && !isFar && depth < MAX_WRAPPERS ? callersOf(sent.code, wrapper.owner) : [];
      if (wrapper && callers.length > 0) {
        const { owner } = wrapper;
        // Each caller spells every form of the address anew.
        if (asked.has(owner)) return [];
        asked.add(owner);
        return callers.flatMap((caller) => {
          const outer = caller.under(sent);
          if (chain.some(({ key }) => key === outer.key)) return [];
          return visit(sent.assuming(owner, outer), makes(owner, call) ? [...chain, outer] : chain, depth + 1);
        });
      }
      if (wrapper?.isNeeded) return [];
      const inherited = depth < MAX_WRAPPERS ? inheritedCalls(call, sent.under(url)) : undefined;
      if (inherited) return inherited.flatMap((use) => visit(use.sent, [...chain, use.call], depth + 1));
      if (hasWords(addressOf(textOfPieces(url.pieces)).path) && !isSeen(chain, url)) fruitless = 0;
      return withBases(request, url).flatMap((text) =>
        methods.verbs.map((method) => ({ ...addressOf(text), method, call, sent, chain })),
      );
    });
  };
  return visit(request.call, [request.call], 0);
}
