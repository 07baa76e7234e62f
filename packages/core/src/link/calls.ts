/** What a call runs, and what it gives back. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { isCallable, resultOf, valueOfHits } from './bindings.js';
import { bounded } from './bounded.js';
import { evaluate, evaluateType } from './evaluate.js';
import {
  addDefaults,
  boundOf,
  infer,
  isGeneric,
  substitute,
  substituteEnv,
  typeParametersOf,
  withTypeArguments,
} from './generics.js';
import { isInterface, lineageOf } from './lineage.js';
import { inheritedMembers, withEnv } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { findInModule, wholeExportOf } from './modules.js';
import {
  acceptsCount,
  argumentType,
  bestOverloads,
  matchArguments,
  parametersOf,
  takesReceiver,
  type Call,
} from './overloads.js';
import { followProtocol } from './protocols.js';
import { memberTable } from './table.js';
import {
  alternatives,
  Exposure,
  external,
  instance,
  Kind,
  mayBeOurs,
  NO_ENV,
  NOTHING,
  union,
  UNKNOWN,
  View,
  Provenance,
  type Env,
  type External,
  type Instance,
  type Member,
  type Overload,
  type Value,
} from './values.js';

/** A function, or a type with its constructors. */
export interface Callable {
  overloads: readonly Overload[];
  receiver: Value | undefined;
  constructs?: Value;
}

/** How many bounds, modules and `call` protocols may lie between a value and its function. */
const MAX_INDIRECTIONS = 4;

const asOverload = ({ binding, env }: Member): Overload => ({ decl: binding.decl!, env });

function construction(type: Instance): Callable {
  const lineage = [
    { decl: type.decl, env: type.env },
    ...lineageOf(type.decl).ancestors.map(({ decl, env }) => ({ decl, env: substituteEnv(env, type.env) })),
  ];
  const owner = lineage.find(
    ({ decl }) => decl.kind === DeclKind.Function || memberTable(decl).constructors.length > 0,
  );
  if (!owner || owner.decl.kind === DeclKind.Function)
    return { overloads: owner ? [owner] : [], receiver: type, constructs: type };
  const overloads = memberTable(owner.decl).constructors.map((binding) =>
    asOverload(withEnv(binding, owner.decl, owner.env)),
  );
  return { overloads, receiver: type, constructs: type };
}

function baseClassOf({ decl, env }: Instance): Callable[] {
  const isBase = (type: Decl): boolean =>
    type.label === 'Module' ? memberTable(type).constructors.length > 0 : !isInterface(type);
  const base = lineageOf(decl).ancestors.find((ancestor) => ancestor.distance === 1 && isBase(ancestor.decl));
  return base ? [construction(instance(base.decl, substituteEnv(base.env, env)))] : [];
}

export function callablesOf(value: Value, isNew: boolean, user: LinkedFile, hops = MAX_INDIRECTIONS): Callable[] {
  const through = (inner: Value | undefined): Callable[] =>
    inner && hops > 0 ? callablesOf(inner, isNew, user, hops - 1) : [];
  switch (value.kind) {
    case Kind.Function: {
      const { decl } = value.overloads[0]!;
      const isConstructorFunction = isNew && !decl.type && decl.label !== 'Constructor';
      return [isConstructorFunction ? { ...value, constructs: instance(decl.canonical) } : value];
    }
    case Kind.Type:
      return alternatives(value.of).flatMap((type) => {
        if (type.kind !== Kind.Instance) return [{ overloads: [], receiver: undefined, constructs: type }];
        if (type.decl.kind === DeclKind.Namespace) return [];
        return type.view === View.Super ? baseClassOf(type) : [construction(type)];
      });
    case Kind.Instance:
      if (value.view === View.Super) return baseClassOf(value);
      return isNew && value.view === View.Self ? [construction(value)] : through(followProtocol(value, 'call', user));
    case Kind.Parameter:
      return through(boundOf(value.binding));
    case Kind.Module:
      return through(wholeExportOf(value, user));
    case Kind.Union:
      return value.parts.flatMap(through);
    case Kind.Intersection:
      return value.parts.flatMap(through).slice(0, 1);
    default:
      return [];
  }
}

function soleAbstractMethod(type: Instance): Overload | undefined {
  for (const { decl } of [type, ...lineageOf(type.decl).ancestors]) {
    const methods = [...memberTable(decl).byName.values()]
      .flat()
      .filter((binding) => isCallable(binding.decl) && binding.decl!.is(DeclFlag.Abstract));
    if (methods.length > 1) return undefined;
    const member =
      methods[0] && inheritedMembers(type, methods[0].name, Space.Any).find(({ binding }) => binding === methods[0]);
    if (member) return asOverload(member);
  }
  return undefined;
}

/** The function that a value of this type is, where a lambda can stand for it. */
export function signatureOf(type: Value, user: LinkedFile): Overload | undefined {
  for (const part of alternatives(type.kind === Kind.Parameter ? boundOf(type.binding) : type)) {
    const signature =
      callablesOf(part, false, user)[0]?.overloads[0] ??
      (part.kind === Kind.Instance && user.semantics.functionalInterfaces && isInterface(part.decl)
        ? soleAbstractMethod(part)
        : undefined);
    if (signature) return signature;
  }
  return undefined;
}

export function callAt(file: LinkedFile, expr: ExprId, receiver: Value | undefined): Call {
  const { facts } = file;
  return { file, args: facts.list(facts.b(expr)), typeArguments: facts.list(facts.c(expr)), receiver };
}

function isLambda(file: LinkedFile, arg: ExprId): boolean {
  const { facts } = file;
  return facts.op(arg) === Op.Named ? isLambda(file, facts.b(arg)) : facts.op(arg) === Op.Declared;
}

/** In `pipe(filter(…), map(…))`, a later lambda takes its types from the earlier ones. */
function wrapsLambda(file: LinkedFile, arg: ExprId): boolean {
  const { facts, semantics } = file;
  if (!semantics.infersFromResult || facts.op(arg) !== Op.Call) return false;
  return facts.list(facts.b(arg)).some((inner) => isLambda(file, inner));
}

/** What a call runs. A dependency's function may have an outline for its types alone, and stays external otherwise. */
export function calleeAt(file: LinkedFile, expr: ExprId): Value {
  const { facts, semantics, family } = file;
  const callee = evaluate(file, facts.a(expr));
  const outline = callee.kind === Kind.External && semantics.outlineOf?.(callee.path, facts.c(expr) !== 0);
  const module = outline && family.module({ file: outline.file });
  const hits = module && module.kind === Kind.Module ? findInModule(module, outline.name, Space.Value, file) : [];
  return hits.length > 0 ? valueOfHits(hits) : callee;
}

/**
 * The callee's type parameters at this call. With `before`, lambdas and object literals from that argument on are left
 * out, since their own types are what is being asked for.
 */
export function envAtCall({ decl, env }: Overload, call: Call, generic: Decl, before = Infinity): Env {
  const { file, args, typeArguments, receiver } = call;
  const found =
    typeArguments.length > 0
      ? withTypeArguments(env, typeParametersOf(generic), file, typeArguments)
      : new Map<Binding, Value>(env);
  if (receiver && decl.receiver && takesReceiver(decl, receiver))
    infer(evaluateType(decl.file, decl.receiver), receiver, found, file);
  const parameters = matchArguments(parametersOf(decl, receiver), call);
  for (const lambdas of [false, true]) {
    parameters.forEach((parameter, at) => {
      const arg = args[at]!;
      if (!parameter || isLambda(file, arg) !== lambdas || (lambdas && at >= before) || at === before) return;
      if (at > before && wrapsLambda(file, arg)) return;
      const pattern = argumentType(parameter);
      if (isGeneric(pattern)) infer(pattern, evaluate(file, arg), found, file);
    });
  }
  if (before === Infinity) addDefaults(generic, found);
  return found;
}

function constructed({ overloads }: Callable, type: Value, call: Call): Value {
  if (type.kind !== Kind.Instance || type.env.size > 0) return type;
  const parameters = typeParametersOf(type.decl);
  if (parameters.length === 0) return type;
  const env =
    overloads.length > 0
      ? envAtCall(bestOverloads(overloads, call)[0]!, call, type.decl)
      : withTypeArguments(NO_ENV, parameters, call.file, call.typeArguments);
  return instance(type.decl, new Map([...env].filter(([parameter]) => parameters.includes(parameter))), type.view);
}

export function resultOfCallable(callable: Callable, call: Call): Value {
  if (callable.constructs) return constructed(callable, callable.constructs, call);
  const overload = bestOverloads(callable.overloads, call)[0]!;
  const { decl } = overload;
  if (decl.label === 'Constructor' && callable.receiver?.kind === Kind.Type)
    return constructed(callable, callable.receiver.of, call);
  // A closure has no namesakes to be mistaken for, and is asked for its result without arguments.
  const isChosenByLabels = call.file.semantics.argumentLabels && decl.label && !decl.file.isLibrary;
  if (isChosenByLabels && !acceptsCount(decl, call)) return UNKNOWN;
  const result = resultOf(decl);
  return bounded(substitute(result, isGeneric(result) ? envAtCall(overload, call, decl) : NO_ENV, callable.receiver));
}

export function resultWithoutArguments(callee: Value, user: LinkedFile): Value {
  const results = callablesOf(callee, false, user).map((callable) =>
    resultOfCallable(callable, { file: user, args: [], typeArguments: [], receiver: callable.receiver }),
  );
  return results.length > 0 ? union(results) : UNKNOWN;
}

/** Whether a call hands something of the repository's to its callee, other than as the argument at `except`. */
export function passesOurs({ file, args, typeArguments }: Call, except = -1): boolean {
  return (
    typeArguments.some((type) => mayBeOurs(evaluateType(file, type))) ||
    args.some((arg, at) => at !== except && !(except >= 0 && isLambda(file, arg)) && mayBeOurs(evaluate(file, arg)))
  );
}

function externalResult(callee: External, file: LinkedFile, expr: ExprId): Value {
  const isNew = file.facts.op(expr) === Op.New;
  const exposed = callee.exposure !== Exposure.None || passesOurs(callAt(file, expr, undefined));
  const exposure = !exposed
    ? Exposure.None
    : isNew && callee.exposure !== Exposure.MayBe
      ? Exposure.Holds
      : Exposure.MayBe;
  // A new instance has the path of its type, as an annotated variable has.
  return external(
    isNew ? callee.path : `${callee.path}()`,
    exposure,
    { file, expr },
    callee.provenance && Provenance.Derived,
  );
}

export function callResult(file: LinkedFile, expr: ExprId): Value {
  const isNew = file.facts.op(expr) === Op.New;
  const results = alternatives(calleeAt(file, expr)).flatMap((callee) => {
    if (callee.kind === Kind.External) return [externalResult(callee, file, expr)];
    if (file.semantics.callsOnRead && !isNew && callee.kind !== Kind.Function) return [callee];
    const callables = callablesOf(callee, isNew, file);
    if (callables.length === 0) return [callee.kind === Kind.Nothing ? NOTHING : UNKNOWN];
    return callables.map((callable) => resultOfCallable(callable, callAt(file, expr, callable.receiver)));
  });
  return union(results);
}
