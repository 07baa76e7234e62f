/** What its surroundings expect of a lambda or object literal, which is what types its parameters. */
import { RECEIVER } from '../facts/expressions.js';
import type { ExprId } from '../facts/file-facts.js';
import { BindingFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { resultOf, valueOfBinding, valueOfHits } from './bindings.js';
import { callablesOf, callAt, calleeAt, envAtCall, passesOurs, signatureOf } from './calls.js';
import { evaluate, evaluateType } from './evaluate.js';
import { infer, isGeneric, substitute, typeParametersOf } from './generics.js';
import { fittingAlternatives } from './literal-keys.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { argumentType, bestOverloads, matchArguments, parametersOf } from './overloads.js';
import { itemOf } from './protocols.js';
import {
  compound,
  Exposure,
  external,
  inside,
  instance,
  Kind,
  NO_ENV,
  NOTHING,
  UNKNOWN,
  View,
  type Value,
} from './values.js';

/** The type that a call's callee expects of one argument. `wanted` is what is expected of the call's result. */
export function expectedAt(file: LinkedFile, expr: ExprId, position: number, wanted: ExprId = 0): Value {
  const callee = calleeAt(file, expr);
  if (callee.kind === Kind.External) {
    const exposed = callee.exposure !== Exposure.None || passesOurs(callAt(file, expr, undefined), position);
    return external(`${callee.path}(#${position})`, exposed ? Exposure.MayBe : Exposure.None, { file, expr });
  }
  const callable = callablesOf(callee, file.facts.op(expr) === Op.New, file).find(
    ({ overloads }) => overloads.length > 0,
  );
  if (!callable) return UNKNOWN;
  const call = callAt(file, expr, callable.receiver);
  const overload = bestOverloads(callable.overloads, call)[0]!;
  const parameter = matchArguments(parametersOf(overload.decl, call.receiver), call)[position];
  // A function in a variable with a written type takes what that type says, and so does one in `forwardRef<T, Props>`.
  if (!parameter?.type && overload.decl.context) return parameterType(contextOf(overload.decl), position, file);
  if (!parameter) return UNKNOWN;
  const generic = callable.constructs?.kind === Kind.Instance ? callable.constructs.decl : overload.decl;
  const type = argumentType(parameter);
  if (!isGeneric(type)) return substitute(type, NO_ENV, callable.receiver);
  const env = new Map(envAtCall(overload, call, generic, position));
  inferFromSiblings(type, file, call.args[position]!, env);
  if (wanted && file.semantics.infersFromResult) inferFromResult(overload.decl, file, wanted, env);
  return substitute(type, env, callable.receiver);
}

/** In `const rows: Row[] = ids.map((id) => ({ id }))` the literal has its own type, and only has to fit `Row`. */
function inferFromResult(callee: Decl, file: LinkedFile, wanted: ExprId, env: Map<Binding, Value>): void {
  const open = callee.type ? typeParametersOf(callee).filter((parameter) => !env.has(parameter)) : [];
  if (open.length === 0) return;
  const found = new Map(env);
  infer(resultOf(callee), evaluate(file, wanted), found, file);
  for (const binding of open) {
    const value = found.get(binding);
    if (value && value.kind !== Kind.Unknown && value.kind !== Kind.Parameter && value.kind !== Kind.External)
      env.set(binding, bounded(binding, value));
  }
}

const bounded = (binding: Binding, value: Value): Value =>
  compound(Kind.Intersection, [value, { kind: Kind.Parameter, binding }]);

const NEEDS_NO_CONTEXT = new Set([Op.Name, Op.Local, Op.Member, Op.Cast, Op.Call, Op.New]);

/** In `{ initial: state, update: (state) => … }`, the members that have a type of their own say what the others' is. */
function inferFromSiblings(type: Value, file: LinkedFile, arg: ExprId, env: Map<Binding, Value>): void {
  const { facts } = file;
  const literal = facts.op(arg) === Op.Declared ? file.decl(facts.a(arg))! : undefined;
  if (literal?.kind !== DeclKind.Shape || type.kind === Kind.Parameter) return;
  const isOutlined = type.kind === Kind.Instance && type.decl.file.isLibrary;
  for (const binding of file.bindingsIn(literal.body)) {
    const { name, spaces, value } = binding;
    const isLiteral = facts.op(value) === Op.Declared && file.decl(facts.a(value))!.kind === DeclKind.Shape;
    const isSource = isOutlined && (isLiteral || isTypedSource(binding));
    const hits = isSource || NEEDS_NO_CONTEXT.has(facts.op(value)) ? findDeclaredMember(type, name, spaces, file) : [];
    const pattern = hits.length > 0 ? valueOfHits(hits) : UNKNOWN;
    if (
      isLiteral ? pattern.kind === Kind.Parameter : (isOutlined || pattern.kind !== Kind.Function) && isGeneric(pattern)
    )
      infer(pattern, valueOfBinding(binding), env, file);
  }
}

/** A function such as `queryFn: () => load(id)`, none of whose parameters waits for a type. */
function isTypedSource({ file, decl: declared, value }: Binding): boolean {
  const decl = file.facts.op(value) === Op.Declared ? file.decl(file.facts.a(value)) : declared;
  const isTyped = (parameter: Binding) => parameter.type !== 0 && file.facts.op(parameter.value) !== Op.Parameter;
  return decl?.kind === DeclKind.Function && decl.parameters.every(isTyped);
}

/** As a call or annotation says; else, for a member, as the expected object or the supertype declares that member. */
export const contextOf = (decl: Decl): Value => fittingAlternatives(expectedOf(decl), decl);

function expectedOf(decl: Decl): Value {
  if (decl.context) return evaluate(decl.file, decl.context);
  const member = decl.name ? decl : decl.parent;
  const owner = member?.parent;
  if (!member || !owner || member.label === 'Constructor' || (member !== decl && member.kind !== DeclKind.Variable))
    return UNKNOWN;
  const isInType = owner.kind === DeclKind.Type || owner.kind === DeclKind.Extension;
  const expected =
    owner.kind === DeclKind.Shape
      ? contextOf(owner)
      : isInType
        ? instance(owner.canonical, NO_ENV, View.Super)
        : UNKNOWN;
  if (expected.kind === Kind.External) return inside(expected, `.${member.name}`);
  const hits = findDeclaredMember(expected, member.name, Space.Any, decl.file);
  return hits.length > 0 ? valueOfHits(hits) : UNKNOWN;
}

/** What a function of this type must return. */
export function resultType(callable: Value, user: LinkedFile): Value {
  const signature = signatureOf(callable, user);
  if (!signature?.decl.type) return UNKNOWN;
  const receiver = callable.kind === Kind.Function ? callable.receiver : undefined;
  return substitute(evaluateType(signature.decl.file, signature.decl.type), signature.env, receiver);
}

export function parameterType(callable: Value, position: number, user: LinkedFile): Value {
  if (position === RECEIVER) {
    const { decl, env } = signatureOf(callable, user) ?? {};
    return decl?.receiver && env ? substitute(evaluateType(decl.file, decl.receiver), env) : NOTHING;
  }
  if (callable.kind === Kind.External) return inside(callable, `(${position})`);
  const signature = signatureOf(callable, user);
  if (!signature) return UNKNOWN;
  const { parameters } = signature.decl;
  const rest = parameters.findIndex((parameter) => parameter.is(BindingFlag.Rest));
  const parameter = parameters[rest >= 0 ? Math.min(position, rest) : position];
  if (!parameter) return UNKNOWN;
  const type = substitute(
    valueOfBinding(parameter),
    signature.env,
    callable.kind === Kind.Function ? callable.receiver : undefined,
  );
  return parameter.is(BindingFlag.Rest) ? itemOf(type, position - rest, user) : type;
}
