/**
 * Type parameters: giving them values, and working those out from arguments. A generic type is never copied. Its value
 * is the declaration and an env, which maps its parameters to values. `infer` fills an env by matching a written type
 * against a given value, and `substitute` reads a written type through one. Nothing is checked: a mismatch only leaves
 * a parameter open, and then its bound stands for it.
 *
 *     function first<T>(items: Array<T>): T
 *     first(users).save();      // users: Array<User>
 *
 * The pattern `Array<T>` and the argument share a declaration, so `infer` goes down into their envs and finds `T =
 * User`. The result `T` is substituted to `User`, where `save` is found. An argument of a subtype is first restated as
 * the pattern's type (`envAs`), and one that only looks alike is matched member by member.
 */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Intrinsic, Op, Space } from '../facts/vocabulary.js';
import { resultOf, valueOfBinding, valueOfHits } from './bindings.js';
import { resultWithoutArguments, signatureOf } from './calls.js';
import { evaluate, evaluateType } from './evaluate.js';
import { descendsFrom, envAs, isInterface } from './lineage.js';
import { applied, isIntrinsic } from './mappings.js';
import { withMask } from './masks.js';
import { findDeclaredMember, inheritedMembers } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { builtinInstance } from './names.js';
import { followProtocol } from './protocols.js';
import { memberTable } from './table.js';
import {
  alternatives,
  asType,
  behindPointers,
  compound,
  Exposure,
  functionValue,
  instance,
  isKnown,
  Kind,
  mayBeOurs,
  NO_ENV,
  typeValue,
  union,
  UNKNOWN,
  View,
  widen,
  type Env,
  type Hit,
  type Instance,
  type Overload,
  type Value,
} from './values.js';

/** Recursive types would otherwise be matched against each other for ever. */
const MAX_INFERENCE_DEPTH = 6;
/** Comparing two types member by member branches widely, so each such level counts for several. */
const MEMBER_COST = 3;
const NO_PARAMETERS: readonly Binding[] = [];

export const typeParametersOf = (decl: Decl): readonly Binding[] =>
  decl.file.memo.remember(decl.file.answers.typeParameters, decl.id, decl, computeTypeParameters, NO_PARAMETERS);

function computeTypeParameters(decl: Decl): readonly Binding[] {
  const types = decl.typeParameters.map((expr) => evaluateType(decl.file, expr));
  return [...new Set(types.flatMap((type) => (type.kind === Kind.Parameter ? [type.binding] : [])))];
}

/** What is known of a type parameter that nothing has filled in. Never itself a parameter. */
export function boundOf(parameter: Binding): Value {
  for (let hops = 0; hops < MAX_INFERENCE_DEPTH; hops++) {
    const bound = evaluateType(parameter.file, parameter.type || parameter.value);
    if (bound.kind === Kind.Union || bound.kind === Kind.Intersection) {
      return compound(
        bound.kind,
        bound.parts.map((part) => (part.kind === Kind.Parameter ? UNKNOWN : part)),
      );
    }
    if (bound.kind !== Kind.Parameter) return bound;
    parameter = bound.binding;
  }
  return UNKNOWN;
}

export function substituteEnv(env: Env, by: Env, receiver?: Value): Env {
  if (env.size === 0 || (by.size === 0 && !receiver)) return env;
  const result = new Map<Binding, Value>();
  for (const [parameter, value] of env) result.set(parameter, substitute(value, by, receiver));
  return result;
}

/** For a function or object that can see the type parameters around it. */
function capture(env: Env, outer: Env): Env {
  if (outer.size === 0) return env;
  return env.size === 0 ? outer : new Map([...outer, ...substituteEnv(env, outer)]);
}

/** What a member's `Self` is when it is read from `receiver`. */
function selfAs(self: Instance, receiver: Value): Value | undefined {
  const actual = receiver.kind === Kind.Type ? receiver.of : receiver;
  if (actual.kind === Kind.Parameter || actual.kind === Kind.Intersection) return actual;
  if (actual.kind !== Kind.Instance || !descendsFrom(actual.decl, self.decl)) return undefined;
  if (actual.view === View.Super) return instance(actual.decl, actual.env, View.Self);
  // `Tray::new(x)` says nothing yet of the type arguments, which the call will fill in.
  return receiver.kind === Kind.Type && actual.decl === self.decl && actual.env.size === 0 && actual.view === View.Plain
    ? undefined
    : actual;
}

function substituteInstance(value: Instance, by: Env, receiver?: Value): Value {
  const actual = value.view === View.Self && receiver && selfAs(value, receiver);
  if (actual) return actual;
  const { decl } = value;
  const view = receiver ? View.Plain : value.view;
  let env = decl.kind === DeclKind.Shape ? capture(value.env, by) : substituteEnv(value.env, by, receiver);
  if (env.size === 0 && by.size > 0) {
    // Inside a generic type, its bare name means the type with its own parameters.
    const own = typeParametersOf(decl).filter((parameter) => by.has(parameter));
    if (own.length > 0) env = new Map(own.map((parameter) => [parameter, by.get(parameter)!]));
  }
  if (env === value.env && view === value.view) return value;
  const filled = instance(decl, env, view, value.literal, value.mask);
  return isIntrinsic(filled, Intrinsic.Applied) ? applied(filled) : behindPointers(filled, value.pointers ?? 0);
}

/** Fills in type parameters, and `Self` where a receiver is given. */
export function substitute(value: Value, by: Env, receiver?: Value): Value {
  if (by.size === 0 && !receiver) return value;
  switch (value.kind) {
    case Kind.Parameter:
      return by.has(value.binding)
        ? withMask(behindPointers(by.get(value.binding)!, value.pointers ?? 0), value.mask)
        : value;
    case Kind.Instance:
      return substituteInstance(value, by, receiver);
    case Kind.Type:
      return { ...value, of: substitute(value.of, by, receiver) };
    case Kind.Function:
      return by.size === 0
        ? value
        : functionValue(
            value.overloads.map(({ decl, env }) => ({ decl, env: capture(env, by) })),
            value.receiver,
          );
    case Kind.Tuple:
    case Kind.Union:
    case Kind.Intersection:
      return compound(
        value.kind,
        value.parts.map((part) => substitute(part, by, receiver)),
      );
    default:
      return value;
  }
}

/** The env of a type, restated for one of its parts, which has type parameters of its own. */
export function partEnv(part: Decl, env: Env): Env {
  const type = part.canonical;
  const own = part === type ? NO_PARAMETERS : typeParametersOf(part);
  if (own.length === 0) return env;
  const actual = (binding: Binding): Value => env.get(binding) ?? { kind: Kind.Parameter, binding };
  const result = new Map(env);
  const target = part.kind === DeclKind.Extension ? evaluateType(part.file, part.type) : undefined;
  if (target?.kind === Kind.Instance && target.env.size > 0) {
    const inferred = new Map<Binding, Value>();
    for (const [parameter, pattern] of target.env) infer(pattern, actual(parameter), inferred, part.file);
    for (const [parameter, value] of inferred) result.set(parameter, value);
  } else {
    typeParametersOf(type).forEach((parameter, at) => own[at] && result.set(own[at], actual(parameter)));
  }
  return result;
}

export function withTypeArguments(
  env: Env,
  parameters: readonly Binding[],
  file: LinkedFile,
  args: readonly ExprId[],
): Map<Binding, Value> {
  const result = new Map(env);
  const positional = args.filter((arg) => file.facts.op(arg) !== Op.Named);
  parameters.forEach((parameter, at) => {
    if (at >= positional.length) {
      if (parameter.value)
        result.set(parameter, substitute(evaluateType(parameter.file, parameter.value), new Map(result)));
    } else if (positional[at] !== 0) {
      result.set(parameter, evaluateType(file, positional[at]!));
    }
  });
  return result;
}

/** `generic<args>`. A named argument fills in an associated type. */
export function applyTypeArguments(generic: Value, file: LinkedFile, args: readonly ExprId[]): Value {
  if (generic.kind === Kind.Union) return union(generic.parts.map((part) => applyTypeArguments(part, file, args)));
  if (generic.kind === Kind.Function) {
    const overloads = generic.overloads.map(({ decl, env }) => ({
      decl,
      env: withTypeArguments(env, typeParametersOf(decl), file, args),
    }));
    return functionValue(overloads, generic.receiver);
  }
  if (generic.kind === Kind.External) {
    const holds = generic.exposure === Exposure.None && args.some((arg) => mayBeOurs(evaluateType(file, arg)));
    return holds ? { ...generic, exposure: Exposure.Holds, origin: undefined, name: undefined } : generic;
  }
  if (generic.kind !== Kind.Type) return generic;
  const { of, parameters } = generic;
  if (parameters?.length) return typeValue(substitute(of, withTypeArguments(NO_ENV, parameters, file, args)));
  if (of.kind !== Kind.Instance) return generic;

  const env = withTypeArguments(of.env, typeParametersOf(of.decl), file, args);
  for (const arg of args) {
    if (file.facts.op(arg) !== Op.Named) continue;
    const [associated] = inheritedMembers(of, file.facts.string(file.facts.a(arg)), Space.Type);
    if (associated) env.set(associated.binding, asType(evaluate(file, arg)));
  }
  return typeValue(instance(of.decl, env));
}

/** Whether filling in type parameters could change the value. */
export function isGeneric(value: Value): boolean {
  switch (value.kind) {
    case Kind.Parameter:
    case Kind.Function:
      return true;
    case Kind.Type:
      return isGeneric(value.of);
    case Kind.Instance:
      if (value.env.size === 0) return value.decl.kind === DeclKind.Shape || typeParametersOf(value.decl).length > 0;
      return [...value.env.values()].some(isGeneric);
    case Kind.Tuple:
    case Kind.Union:
    case Kind.Intersection:
      return value.parts.some(isGeneric);
    default:
      return false;
  }
}

const hasLibraryDefault = ({ value, file }: Binding): boolean => value !== 0 && file.isLibrary;

/** A default is for an argument that is left out, and not for one whose type is unknown. */
function withholdDefault(pattern: Value, found: Map<Binding, Value>): void {
  const signature = pattern.kind === Kind.Function && pattern.overloads[0]!.decl.file.isLibrary && pattern.overloads[0];
  const type = signature ? substitute(resultOf(signature.decl), signature.env) : pattern;
  if (type.kind === Kind.Parameter && hasLibraryDefault(type.binding) && !found.has(type.binding))
    found.set(type.binding, UNKNOWN);
}

/** In an outline such as `useQuery<Data, Selected = Data>`, what no argument has filled in takes its default. */
export function addDefaults(generic: Decl, found: Map<Binding, Value>): void {
  for (const parameter of generic.file.isLibrary ? typeParametersOf(generic) : NO_PARAMETERS) {
    if (hasLibraryDefault(parameter) && !found.has(parameter))
      found.set(parameter, substitute(evaluateType(parameter.file, parameter.value), new Map(found)));
  }
}

const isSameGeneric = (pattern: Value, actual: Value): boolean =>
  pattern.kind === Kind.Instance &&
  actual.kind === Kind.Instance &&
  pattern.decl === actual.decl &&
  pattern.env.size > 0;

/** Works out the type parameters in `pattern` from a value that is given for it. The first answer for each stands. */
export function infer(pattern: Value, actual: Value, found: Map<Binding, Value>, user: LinkedFile, depth = 0): void {
  if (!isKnown(actual)) return withholdDefault(pattern, found);
  if (depth > MAX_INFERENCE_DEPTH) return;
  const descend = (inner: Value, given: Value, cost = 1): void => infer(inner, given, found, user, depth + cost);
  switch (pattern.kind) {
    case Kind.Parameter:
      if (found.has(pattern.binding)) return;
      found.set(pattern.binding, widen(actual));
      if (pattern.binding.type) descend(boundOf(pattern.binding), actual);
      return;
    case Kind.Type:
      if (alternatives(actual).every((part) => part.kind === Kind.Type || part.kind === Kind.External))
        descend(pattern.of, asType(actual));
      return;
    case Kind.Union:
    case Kind.Intersection: {
      // In `T | Promise<T>` the bare parameter only takes what the other parts do not explain.
      const before = found.size;
      for (const part of pattern.parts) if (part.kind !== Kind.Parameter) descend(part, actual);
      const isExplained = found.size > before || pattern.parts.some((part) => isSameGeneric(part, actual));
      if (!isExplained || pattern.kind === Kind.Intersection)
        for (const part of pattern.parts) if (part.kind === Kind.Parameter) descend(part, actual);
      return;
    }
    case Kind.Tuple:
      if (actual.kind === Kind.Tuple) pattern.parts.forEach((part, at) => descend(part, actual.parts[at] ?? UNKNOWN));
      return;
    case Kind.Function:
      return inferFromCallable(pattern, actual, user, descend, found);
    case Kind.Instance:
      if (!isGeneric(pattern)) return;
      for (const part of actual.kind === Kind.Intersection ? actual.parts : alternatives(actual))
        inferFromInstance(pattern, part, user, descend);
  }
}

type Descend = (pattern: Value, actual: Value, cost?: number) => void;

/** A generic function that is passed on learns its own type parameters from what it will be called with. */
function envWhenCalledAs(given: Overload, wanted: Overload, known: Env, user: LinkedFile): Env {
  if (known.size === 0 || typeParametersOf(given.decl).length === 0) return NO_ENV;
  const env = new Map<Binding, Value>();
  given.decl.parameters.forEach((parameter, at) => {
    const passed = wanted.decl.parameters[at];
    const value =
      passed && parameter.type ? substitute(substitute(valueOfBinding(passed), wanted.env), known) : UNKNOWN;
    if (value.kind !== Kind.Function) infer(valueOfBinding(parameter), value, env, user, MEMBER_COST);
  });
  return env;
}

function inferFromCallable(pattern: Value, actual: Value, user: LinkedFile, descend: Descend, known = NO_ENV): void {
  const wanted = signatureOf(pattern, user);
  if (!wanted) return;
  const result = substitute(resultOf(wanted.decl), wanted.env);
  const given = signatureOf(actual, user);
  if (isGeneric(result)) {
    const value = resultWithoutArguments(actual, user);
    descend(result, given ? substitute(value, envWhenCalledAs(given, wanted, known, user)) : value);
  }
  given?.decl.parameters.forEach((parameter, at) => {
    const expected = wanted.decl.parameters[at];
    if (parameter.type && expected)
      descend(substitute(valueOfBinding(expected), wanted.env), substitute(valueOfBinding(parameter), given.env));
  });
}

/** The members that a look-alike is compared by. Their order in a class, and what extensions add, must not matter. */
function structureOf(type: Decl): string[] {
  const names: string[] = [];
  for (const [name, [first]] of memberTable(type).byName)
    if (first!.decl?.parent?.kind !== DeclKind.Extension) names.push(name);
  return type.kind === DeclKind.Shape || isInterface(type) ? names : names.sort();
}

/** An object literal is also a dictionary of its members, as `Object.values` takes it. */
function entriesOf(value: Value, user: LinkedFile): readonly Hit[] {
  if (value.kind !== Kind.Instance || value.decl.kind !== DeclKind.Shape || value.decl.supertypes.length > 0) return [];
  return structureOf(value.decl).flatMap((name) => findDeclaredMember(value, name, Space.Value, user));
}

function inferFromInstance(pattern: Instance, given: Value, user: LinkedFile, descend: Descend): void {
  const { tupleType } = user.semantics;
  let actual = given.kind === Kind.Parameter ? boundOf(given.binding) : given;
  if (actual.kind === Kind.Tuple && tupleType) actual = builtinInstance(user, tupleType, [union(actual.parts)]);
  const env =
    actual.kind === Kind.Instance && pattern.decl.kind !== DeclKind.Shape ? envAs(actual, pattern.decl) : undefined;
  if (env) {
    const isOwn = actual.kind === Kind.Instance && actual.view !== View.Plain && actual.decl === pattern.decl;
    for (const [binding, inner] of pattern.env)
      descend(inner, env.get(binding) ?? (isOwn ? { kind: Kind.Parameter, binding } : UNKNOWN));
  } else if (actual.kind === Kind.Function || actual.kind === Kind.Type) {
    inferFromCallable(pattern, actual, user, descend);
  } else if (
    actual.kind === Kind.Instance
      ? actual.decl.kind === DeclKind.Shape || pattern.decl.kind === DeclKind.Shape || isInterface(pattern.decl)
      : actual.kind === Kind.Module && pattern.decl.kind === DeclKind.Shape
  ) {
    for (const name of structureOf(pattern.decl)) {
      let hits = findDeclaredMember(actual, name, Space.Value, user);
      if (hits.length === 0 && name === user.semantics.fallbackMember) hits = entriesOf(actual, user);
      if (hits.length === 0) continue;
      const member = valueOfHits(findDeclaredMember(pattern, name, Space.Value, user));
      if (isGeneric(member)) descend(member, valueOfHits(hits), MEMBER_COST);
    }
  } else if (actual.kind === Kind.Instance) {
    // A named slice stands for the slice, and a smart pointer for its target.
    descend(pattern, followProtocol(actual, 'deref', user) ?? UNKNOWN);
  }
}
