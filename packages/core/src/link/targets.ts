/** The symbols that one reference means. */
import { DeclFlag, DeclKind, Op, Role, ScopeKind, Space } from '../facts/vocabulary.js';
import { isCallable, valueOfHit } from './bindings.js';
import { callablesOf, callAt, type Callable } from './calls.js';
import { constantText, evaluate, lookUp } from './evaluate.js';
import { Fit } from './fit.js';
import { isLiteralKey, isOwnKey } from './literal-keys.js';
import { findMember } from './members.js';
import type { Binding, Decl, Ref } from './rows.js';
import { wholeExportHits } from './modules.js';
import { calleesOf, takesArguments, worstFit } from './overloads.js';
import { likeness } from './signatures.js';
import { Kind, UNKNOWN_HITS, valueHit, Via, type Hit } from './values.js';

export function hitsAt(ref: Ref): readonly Hit[] {
  const { file, expr } = ref;
  const { facts } = file;
  let hits = lookUp(file, expr);
  if (hits.length === 0) {
    const key = facts.op(expr) === Op.Index ? constantText(file, facts.b(expr)) : undefined;
    hits = key ? findMember(evaluate(file, facts.a(expr)), key, Space.Any, file) : [valueHit(evaluate(file, expr))];
  }
  if (hits.length === 0) return UNKNOWN_HITS;
  // A dependency's type or a dictionary may take its keys from a type of ours, so only a declared member is proof.
  if (isLiteralKey(ref) && hits.some(({ members }) => members.length === 0 || isOwnKey(ref, members[0]!.binding)))
    return UNKNOWN_HITS;
  // A module that is one function or class stands for it.
  const whole = hits.length === 1 && hits[0]!.value?.kind === Kind.Module ? wholeExportHits(hits[0]!.value, file) : [];
  return whole.length > 0 ? whole : hits;
}

/** The declarations that a hit names, where it is not called. */
export function declsOf({ members, value, via, isJoint }: Hit, role: Role): Decl[] {
  if (via === Via.Accessors) {
    const accessors = members.map(({ binding }) => binding.decl!);
    return role === Role.ReadWrite ? accessors : [accessors.at(role === Role.Write ? -1 : 0)!];
  }
  if (value?.kind === Kind.Function) return [value.overloads[0]!.decl.canonical];
  if (members.length === 1) return members[0]!.binding.decl ? [members[0]!.binding.decl.canonical] : [];
  let decls = members.flatMap(({ binding }) => binding.decl ?? []);
  if (isJoint) return decls;
  // Inherited members come along for their types and signatures, but the nearest is the one that is named.
  decls = decls.filter((decl) => decl.parent?.canonical === decls[0]!.parent?.canonical);
  const unused =
    role === Role.Write ? DeclFlag.Getter : role === Role.Read || role === Role.Call ? DeclFlag.Setter : DeclFlag.None;
  const used = decls.filter((decl) => !decl.is(unused));
  return [...new Set((used.length > 0 ? used : decls).map((decl) => decl.canonical))];
}

/** How a site uses what it hits. */
export const roleAt = ({ role }: Ref, { via }: Hit): Role =>
  via === Via.Setter ? Role.Write : via === Via.Getter || via === Via.Key ? Role.Read : role;

/** The binding that a call names: a function, rather than a field of the same name. */
export const namedBy = ({ members }: Hit): Binding | undefined =>
  (members.find(({ binding }) => isCallable(binding.decl)) ?? members[0])?.binding;

export interface Callee {
  decl: Decl;
  /** Other overloads suit the call as well. */
  isDraw: boolean;
  /** It is what a variable holds, rather than what the site names. */
  isHeld: boolean;
}

/** One function written for several platforms, perhaps with other parameter names. */
const areTwins = (decl: Decl, other: Decl): boolean =>
  decl.signature === other.signature || (decl.file !== other.file && !decl.parent && likeness(decl, other) >= 0);

/** A function may have the name of a class, as a factory does. The arguments choose between them. */
function classOrFunction(callables: readonly Callable[], { file, call }: Ref): readonly Callable[] {
  if (callables.length < 2 || !file.semantics.triesEachReceiver) return callables;
  const suited = callables.filter(({ overloads, receiver }) =>
    overloads.some((overload) => takesArguments(overload, callAt(file, call, receiver))),
  );
  const functions = callables.filter(({ constructs }) => !constructs);
  const isPlain = callables.some(({ overloads }) => overloads.length === 0) && file.facts.b(call) === 0;
  return suited.length > 0 ? suited : isPlain || functions.length === 0 ? callables : functions;
}

/** The functions and classes that calling a hit runs. */
export function calleesAt(hit: Hit, ref: Ref): Callee[] {
  const { file, call } = ref;
  const named = namedBy(hit)?.decl;
  const isHeld = hit.members.length > 0 && !isCallable(named) && named?.kind !== DeclKind.Type;
  // A guard may have ruled out some of what a variable holds.
  const callee = file.facts.a(call);
  const value = isHeld && file.facts.op(callee) === Op.Narrow ? evaluate(file, callee) : valueOfHit(hit);
  const callables = callablesOf(value, file.facts.op(call) === Op.New, file);
  return (call && !isHeld ? classOrFunction(callables, ref) : callables).flatMap(
    ({ overloads, receiver, constructs }) => {
      if (constructs)
        return constructs.kind === Kind.Instance ? [{ decl: constructs.decl, isDraw: false, isHeld }] : [];
      const decls = call ? calleesOf(overloads, callAt(file, call, receiver)) : [overloads[0]!.decl.canonical];
      const isDraw =
        (file.semantics.overloading ?? (file.semantics.extensionOverloads && receiver !== undefined)) === true &&
        decls.some((decl) => !areTwins(decl, decls[0]!));
      return decls.map((decl) => ({ decl, isDraw, isHeld }));
    },
  );
}

/** No overload surely takes the arguments, and an inherited one or an extension may as well as the nearest. */
export function mayCallRival({ members, receiver }: Hit, { file, call: expr }: Ref): boolean {
  const ownerOf = (decl: Decl | undefined) => decl?.parent?.canonical;
  const isAlone = members.every(({ binding }) => ownerOf(binding.decl) === ownerOf(members[0]!.binding.decl));
  if (!file.semantics.overloading || isAlone) return false;
  const call = callAt(file, expr, receiver);
  const [nearest, ...rivals] = members
    .flatMap(({ binding: { decl }, env }) =>
      decl && isCallable(decl) ? { decl, fit: worstFit({ decl, env }, call) } : [],
    )
    .filter(({ fit }) => fit > Fit.No);
  if (!nearest || nearest.fit > Fit.Possible) return false;
  const differs = (decl: Decl): boolean => decl.receiver !== nearest.decl.receiver || likeness(decl, nearest.decl) < 0;
  return rivals.some(
    ({ decl, fit }) =>
      fit >= nearest.fit && !decl.file.isLibrary && ownerOf(decl) !== ownerOf(nearest.decl) && differs(decl),
  );
}

/** `const { save } = useActions()` reads the function or constant that `return { save }` passes on under its own name. */
export function shorthandValuesOf({ members }: Hit, wanted = DeclKind.Function): Decl[] {
  const { binding } = members[0] ?? {};
  if (!binding || binding.decl || binding.file.scopeKind(binding.scope) !== ScopeKind.Type) return [];
  const values = lookUp(binding.file, binding.value).flatMap((hit) => declsOf(hit, Role.Read));
  return values.filter((decl) => decl.name === binding.name && decl.kind === wanted && !decl.is(DeclFlag.Getter));
}
