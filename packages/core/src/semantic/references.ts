/** What a name means where it is written. */
import { DeclKind, Op, Role } from '../facts/vocabulary.js';
import { isCallable, valueOfHit } from '../link/bindings.js';
import { callAt } from '../link/calls.js';
import type { LinkedFile } from '../link/linked-file.js';
import { Ref, type Binding, type Decl } from '../link/rows.js';
import { bestOverloads } from '../link/overloads.js';
import { likeness } from '../link/signatures.js';
import { Spellings } from '../link/spellings.js';
import { calleesAt, declsOf, hitsAt, namedBy } from '../link/targets.js';
import { isProven as areProof } from '../link/unproven.js';
import { Exposure, Kind, Via, View, type Hit, type Overload, type Value } from '../link/values.js';
import { bindingsFound, Expression } from './expression.js';
import type { Named } from './symbols.js';

export const expressionOf = ({ file, expr }: Ref): Expression => new Expression(file, expr);

/** The call that it is the callee of, or the value that it stores. */
export const callOf = ({ file, call }: Ref): Expression => new Expression(file, call);

export const receiverOf = (ref: Ref): Value | undefined =>
  expressionOf(ref).op === Op.Member ? expressionOf(ref).object.value : undefined;

/** The reference in the same place of a file with the same text. */
export const twinOf = ({ id }: Ref, file: LinkedFile): Ref => new Ref(file, id);

export interface Meaning {
  named: Named[];
  /** It may also name something of the repository's that could not be found. */
  isOpen: boolean;
  /** It may also name a module, or something outside the repository. */
  isForeign: boolean;
  via: Via | undefined;
}

/** Leaves out the inherited methods that a nearer one overrides or hides. */
function nearestOverloads(overloads: readonly Overload[]): Overload[] {
  const hides = (near: Decl, { decl, env }: Overload): boolean =>
    near.parent?.canonical !== decl.parent?.canonical && likeness(near, decl, env) === near.parameters.length;
  return overloads.filter((overload, at) => !overloads.slice(0, at).some(({ decl }) => hides(decl, overload)));
}

function namedIn(hit: Hit, ref: Ref): Named[] {
  const { members, value, receiver } = hit;
  const { file } = ref;
  const call = ref.role === Role.Call ? ref.call : 0;
  if (value) return value.kind === Kind.Function ? [value.overloads[0]!.decl] : [];
  // A write needs the getter too, for the property to exist.
  if (hit.via === Via.Accessors) return declsOf(hit, ref.role === Role.Read ? Role.Read : Role.ReadWrite);
  const decls = members.flatMap(({ binding }) => binding.decl ?? []);
  if (decls.length === 0) return members.map(({ binding }) => binding);
  const overloads = members.flatMap(({ binding: { decl }, env }) => (decl && isCallable(decl) ? { decl, env } : []));
  if (overloads.length < 2 || decls.some(({ kind }) => kind === DeclKind.Type)) return decls;
  if (file.semantics.overloading) {
    const offered = nearestOverloads(overloads);
    return (call ? bestOverloads(offered, callAt(file, call, receiver)) : offered).map(({ decl }) => decl);
  }
  return file.semantics.extensionOverloads && call ? calleesAt(hit, ref).map(({ decl }) => decl) : decls;
}

export function meaningOf(ref: Ref): Meaning {
  // What may be null has the members of its other alternatives.
  const hits = hitsAt(ref).filter(({ value }) => value?.kind !== Kind.Nothing);
  const named = hits.map((hit) => namedIn(hit, ref));
  const isMember = expressionOf(ref).op === Op.Member;
  const isDoubtful = ({ uncertain, value }: Hit): boolean =>
    uncertain || (isMember && value?.kind === Kind.External && value.exposure === Exposure.MayBe);
  return {
    named: named.flat(),
    isOpen: hits.length === 0 || hits.some(isDoubtful),
    isForeign: named.some((found) => found.length === 0),
    via: hits.find(({ via }) => via)?.via,
  };
}

/** Whether scope or type settles what it means. */
export const isProven = (ref: Ref): boolean => areProof(ref, hitsAt(ref));

/** The declarations that it may mean, such as a member of each type of a union. */
export const declsMeantBy = (ref: Ref): Decl[] => hitsAt(ref).flatMap((hit) => declsOf(hit, ref.role));

/** The declarations and module files that it is known to mean. */
export const targetsOf = (ref: Ref): (Decl | LinkedFile)[] =>
  hitsAt(ref).flatMap((hit) => {
    const module = hit.value?.kind === Kind.Module ? hit.value.file : undefined;
    return hit.uncertain ? [] : [...declsOf(hit, ref.role), ...(module ? [module] : [])];
  });

/** One for each thing that it may mean. */
export const valuesOf = (ref: Ref): Value[] => hitsAt(ref).map(valueOfHit);

/** Whether it names something in the standard library's outlines. */
export const namesStandard = (ref: Ref): boolean =>
  hitsAt(ref)
    .slice(0, 1)
    .some((hit) => namedBy(hit)?.file.isLibrary);

/** Whether the search for it starts above the type that it is written in. */
export const isOnSuper = (ref: Ref): boolean =>
  hitsAt(ref).some(({ receiver }) => receiver?.kind === Kind.Instance && receiver.view === View.Super);

/** The paths in dependencies that it may mean, which may be none. Nothing at all if a declaration or module is found. */
export function undeclaredPathsOf(ref: Ref): string[] | undefined {
  const values = hitsAt(ref).map(({ value }) => value);
  if (values.some((value) => value?.kind !== Kind.Unknown && value?.kind !== Kind.External)) return undefined;
  return values.flatMap((value) => (value?.kind === Kind.External ? value.path : []));
}

/** Each group is one field, which several parts of an intersection declare. */
export const jointFieldsAt = (ref: Ref): Binding[][] =>
  hitsAt(ref).flatMap((hit) => (hit.isJoint ? [bindingsFound([hit])] : []));

/** The words of a file that may mean something of this name. */
export function spellingsIn({ facts, semantics }: LinkedFile, name: string): string[] {
  const spellings = new Spellings(new Set([name]));
  const isOperator = (text: string): boolean => text !== name && Object.hasOwn(semantics.operators?.rows ?? {}, text);
  return facts.strings.filter((text) => spellings.has(text, semantics) && !isOperator(text));
}

/** A test for the references that may mean one of these names, in any of its spellings. */
export function spelledLike(names: ReadonlySet<string>): (ref: Ref) => boolean {
  const spellings = new Spellings(names);
  return ({ name, file }) => spellings.has(name, file.semantics);
}
