/** The values that bindings and declarations hold. */
import { BindingFlag, DeclFlag, DeclKind, Op } from '../facts/vocabulary.js';
import { evaluate, evaluateType } from './evaluate.js';
import { substitute, typeParametersOf } from './generics.js';
import { mapped } from './mappings.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { builtinInstance } from './names.js';
import { step } from './protocols.js';
import {
  alternatives,
  compound,
  functionValue,
  instance,
  isKnown,
  Kind,
  NO_ENV,
  NOTHING,
  typeValue,
  union,
  UNKNOWN,
  Via,
  type Hit,
  type Member,
  type Overload,
  type Value,
} from './values.js';
import { withPassed } from './passed.js';

export const isCallable = (decl: Decl | undefined): boolean =>
  decl?.kind === DeclKind.Function && !decl.is(DeclFlag.Getter | DeclFlag.Setter);

export function valueOfDecl(decl: Decl): Value {
  const { canonical } = decl;
  switch (decl.kind) {
    case DeclKind.Function:
      if (decl.is(DeclFlag.Getter)) return resultOf(decl);
      return decl.is(DeclFlag.Setter) ? NOTHING : functionValue([{ decl, env: NO_ENV }]);
    case DeclKind.Shape:
      return instance(decl);
    case DeclKind.Alias:
      // An alias with no meaning of its own is an associated type, which each implementer supplies.
      if (decl.type === 0) return decl.binding ? typeValue({ kind: Kind.Parameter, binding: decl.binding }) : UNKNOWN;
      return { kind: Kind.Type, of: evaluateType(decl.file, decl.type), parameters: typeParametersOf(decl) };
    case DeclKind.Variable:
      return decl.binding ? valueOfBinding(decl.binding) : UNKNOWN;
    default:
      return canonical.kind === DeclKind.Function ? valueOfDecl(canonical) : typeValue(instance(canonical));
  }
}

export const valueOfBinding = (binding: Binding): Value =>
  binding.file.memo.remember(binding.file.answers.bindings, binding.id, binding.file, computeBinding, NOTHING);

function computeBinding(file: LinkedFile, id: number): Value {
  const binding = file.binding(id);
  const { decl, type, value } = binding;
  if (binding.is(BindingFlag.TypeParameter)) return typeValue({ kind: Kind.Parameter, binding });
  if (
    decl &&
    decl.kind !== DeclKind.Variable &&
    !(decl.kind === DeclKind.Shape && type) &&
    !binding.is(BindingFlag.Generated)
  )
    return valueOfDecl(decl);
  if (type) return evaluateType(file, type);
  if (binding.is(BindingFlag.Inferred)) return withPassed(binding, evaluate(file, value));
  if (value) return evaluate(file, value);
  // A variable that is only declared holds nothing until it is assigned. A parameter holds anything.
  return binding.is(BindingFlag.Parameter | BindingFlag.Assignment) ? UNKNOWN : NOTHING;
}

/** What calling a function gives, in terms of its type parameters: as written, or else as its body returns. */
export const resultOf = (decl: Decl): Value =>
  decl.file.memo.remember(decl.file.answers.results, decl.id, decl, computeResult, NOTHING);

function computeResult(decl: Decl): Value {
  const { file, type } = decl;
  // Another language calls a property through its getter.
  if (decl.kind === DeclKind.Variable) return valueOfDecl(decl);
  if (type) return evaluateType(file, type);
  const { results } = decl;
  const returned = results.length > 0 ? union(results.map((result) => evaluate(file, result))) : NOTHING;
  const { promiseType } = file.semantics;
  if (!promiseType || !decl.is(DeclFlag.Async)) return returned;
  return builtinInstance(file, promiseType, [step(returned, 'await', file)]);
}

/** A value of all these types. Only those that we declare add up: of the others, the last is mostly the narrowest. */
function allOf(types: readonly Value[]): Value {
  const literal = types.find((type) => type.kind === Kind.Instance && type.literal !== undefined);
  const own = types.filter(
    (type) => type.kind === Kind.Intersection || (type.kind === Kind.Instance && !type.decl.file.isLibrary),
  );
  return (
    literal ?? (own.length > 1 ? compound(Kind.Intersection, own) : (own[0] ?? types.findLast(isKnown) ?? UNKNOWN))
  );
}

export function valueOfHits(hits: readonly Hit[]): Value {
  return hits.length === 1 ? valueOfHit(hits[0]!) : union(hits.map(valueOfHit));
}

export function valueOfHit(hit: Hit): Value {
  const value = unmappedValueOf(hit);
  const user = hit.mappings && hit.members[0]?.binding.file;
  return user ? hit.mappings!.reduce((inner, mapping) => mapped(inner, mapping, user), value) : value;
}

/** A comment's type comes first among the binding's values, and counts as written where it is known. */
function isDocumented({ binding: { file, value } }: Member): boolean {
  const { facts } = file;
  const first = facts.op(value) === Op.FirstKnown ? facts.list(facts.a(value))[0]! : 0;
  if (facts.op(first) !== Op.Cast || facts.a(first) !== 0) return false;
  return alternatives(evaluate(file, first)).every((type) => isKnown(type) && type.kind !== Kind.External);
}

function unmappedValueOf({ members, receiver, value, via, isJoint }: Hit): Value {
  if (value) return value;
  if (via && via !== Via.Key && via !== Via.Mapping) {
    const [{ binding, env }] = members as [Member];
    if (via === Via.Accessors) return substitute(resultOf(binding.decl!), env, receiver);
    return functionValue([{ decl: binding.decl!, env }], receiver);
  }
  const overloads: Overload[] = [];
  const others: Member[] = [];
  for (const member of members) {
    const { decl } = member.binding;
    if (decl && isCallable(decl) && !member.binding.is(BindingFlag.Generated))
      overloads.push({ decl, env: member.env });
    else others.push(member);
  }
  const read = ({ binding, env }: Member): Value => substitute(valueOfBinding(binding), env, receiver);
  if (overloads.length > 0) {
    const callable = functionValue(overloads, receiver);
    return others.length === 0 || receiver ? callable : union([callable, ...others.map(read).filter(isKnown)]);
  }
  if (others.length === 1) return read(others[0]!);
  if (isJoint) return allOf(others.map(read));
  // A written type speaks for every assignment, unless the assignment is there to refine it.
  const typed =
    others.find(({ binding }) => binding.type !== 0 && !binding.is(BindingFlag.Parameter)) ?? others.find(isDocumented);
  return typed ? read(typed) : union(others.map(read));
}
