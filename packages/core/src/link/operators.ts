/**
 * The functions of the repository that an operator runs. Nothing is evaluated unless one of them has a name from the
 * operator's row. An operator that finds none is no call site: it is neither counted nor doubted.
 */
import type { ExprId } from '../facts/file-facts.js';
import { methodsOf, type OperatorMethod, type Operators } from '../facts/operators.js';
import { BindingFlag, DeclFlag, DeclKind, ScopeKind, Space } from '../facts/vocabulary.js';
import { resultOfCallable } from './calls.js';
import { evaluate, evaluateType } from './evaluate.js';
import { findExtensions } from './extensions.js';
import { fit, Fit } from './fit.js';
import { boundOf, substitute } from './generics.js';
import { lineageOf } from './lineage.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { acceptsCount, argumentType, calleesOf, matchArguments, parametersOf, type Call } from './overloads.js';
import {
  alternatives,
  isKnown,
  Kind,
  mayBeOurs,
  NO_ENV,
  pointersOf,
  union,
  UNKNOWN,
  type Member,
  type Overload,
  type Value,
} from './values.js';

/** The overloads of one row's method that take an operator's operands. */
interface Match {
  method: OperatorMethod;
  overloads: readonly Overload[];
  call: Call;
  /** Something that cannot be seen may run instead. */
  isGuess: boolean;
}

const NO_MATCHES: readonly Match[] = [];

function isOurs(value: Value): boolean {
  if (value.kind === Kind.Parameter) return isOurs(boundOf(value.binding));
  if (value.kind === Kind.Union || value.kind === Kind.Intersection) return value.parts.some(isOurs);
  return value.kind === Kind.Instance && !value.decl.file.isLibrary;
}

const overloadsOf = (members: readonly Member[]): Overload[] =>
  members.flatMap(({ binding: { decl }, env }) => (decl?.kind === DeclKind.Function ? { decl, env } : []));

/** The methods that an operand has under a name, by declaration or by an extension that is surely for it. */
function methodsOn(operand: Value, name: string, user: LinkedFile): Overload[] {
  if (!isKnown(operand) || pointersOf(operand) > 0 || !user.family.functionNames.has(name)) return [];
  // A class's operators are for its instances, unless its static methods are a side of their own.
  if (operand.kind === Kind.Module || (operand.kind === Kind.Type && !user.semantics.separateStatics)) return [];
  const declared = findDeclaredMember(operand, name, Space.Any, user).flatMap(({ members }) => members);
  const extensions = user.family.extensionNames.has(name) ? findExtensions(operand, name, user) : [];
  const isForOperand = ({ decl }: Overload): boolean =>
    !decl.file.isLibrary && fit(evaluateType(decl.file, decl.receiver), operand, user) >= Fit.Converts;
  return [...overloadsOf(declared), ...overloadsOf(extensions).filter(isForOperand)];
}

/** Each argument's value beside the type of its parameter. */
function pairsOf({ decl, env }: Overload, call: Call): [type: Value, value: Value][] {
  return matchArguments(parametersOf(decl, call.receiver), call).map((parameter, at) => [
    parameter ? substitute(argumentType(parameter), env) : UNKNOWN,
    evaluate(call.file, call.args[at]!),
  ]);
}

function fitOf([type, value]: [Value, Value], user: LinkedFile): Fit {
  const areInstances = type.kind === Kind.Instance && value.kind === Kind.Instance;
  return areInstances && isOurs(type) && pointersOf(type) !== pointersOf(value) ? Fit.No : fit(type, value, user);
}

function matchMethod(method: OperatorMethod, receiver: Value, args: readonly ExprId[], file: LinkedFile): Match[] {
  const found = methodsOn(receiver, method.name, file);
  if (found.length === 0) return [];
  const call = { file, args, typeArguments: [], receiver };
  const { overloading, extensionOverloads } = file.semantics;
  if (!overloading && !extensionOverloads) return [{ method, overloads: found, call, isGuess: false }];
  const counted = found.filter(({ decl }) => acceptsCount(decl, call));
  const suited = counted.filter((one) => pairsOf(one, call).every((pair) => fitOf(pair, file) !== Fit.No));
  if (suited.length > 0) return [{ method, overloads: suited, call, isGuess: false }];
  // The code compiles, so an argument is converted, unless a supertype that cannot be read has an operator for it.
  const isClosed = receiver.kind === Kind.Instance && isOurs(receiver) && !hasForeignBase(receiver.decl);
  return isClosed && counted.length > 0 ? [{ method, overloads: counted, call, isGuess: true }] : [];
}

function hasForeignBase(type: Decl): boolean {
  const { ancestors, externals, isIncomplete } = lineageOf(type);
  const isOutlined = ancestors.some(({ decl }) => decl.file.isLibrary && decl.name !== type.file.semantics.rootType);
  return isIncomplete || externals.length > 0 || isOutlined;
}

function isFreeFor(binding: Binding, user: LinkedFile): boolean {
  const { file, scope, decl } = binding;
  if (!decl) return false;
  if (file.scopeKind(scope) === ScopeKind.Type) return decl.is(DeclFlag.Static);
  return file.scopeKind(scope) === ScopeKind.Module && (file === user || binding.is(BindingFlag.Exported));
}

/** Scope is not asked: a function whose parameter is an operand's own type is found through that type. */
function matchFunction(method: OperatorMethod, key: string, args: readonly ExprId[], file: LinkedFile): Match[] {
  const { areOpen, rows } = file.semantics.operators!;
  const values = args.map((arg) => evaluate(file, arg));
  const isMadeUp = !Object.hasOwn(rows, key);
  if (!areOpen && !values.some(isOurs)) return [];
  const call = { file, args, typeArguments: [], receiver: undefined };
  const suited = file.family.functionsNamed(method.name).flatMap((binding) => {
    const overload = { decl: binding.decl!, env: NO_ENV };
    if (!isFreeFor(binding, file) || !acceptsCount(overload.decl, call)) return [];
    const pairs = pairsOf(overload, call);
    const fits = pairs.map((pair) => fitOf(pair, file));
    if (fits.includes(Fit.No)) return [];
    const isForOurs = pairs.some(([type, value], at) => isOurs(type) && isOurs(value) && fits[at]! >= Fit.Converts);
    return isMadeUp || isForOurs || (areOpen && fits.every((one) => one >= Fit.Exact)) ? overload : [];
  });
  return suited.length > 0 ? [{ method, overloads: suited, call, isGuess: false }] : [];
}

function matchesOf(method: OperatorMethod, key: string, operands: readonly ExprId[], file: LinkedFile): Match[] {
  if (!file.family.functionNames.has(method.name)) return [];
  if (method.of === 'all') return matchFunction(method, key, operands, file);
  const [first = 0, second = 0] = operands;
  const [holder, args] = method.of === 'first' ? [first, operands.slice(1)] : [second, [first]];
  return alternatives(evaluate(file, holder)).flatMap((one) => matchMethod(method, one, args, file));
}

/** Whether the first operand may have a method that cannot be seen, which would run before `later`. */
function mayAnswerUnseen(first: Value, later: OperatorMethod, { areInherited }: Operators): boolean {
  if (first.kind === Kind.Instance) return areInherited === true && isOurs(first) && hasForeignBase(first.decl);
  return later.of === 'second' && (!isKnown(first) || (first.kind === Kind.External && mayBeOurs(first)));
}

/** One for each type that the deciding operand may have. */
function matchesAt(file: LinkedFile, expr: ExprId): readonly Match[] {
  const { facts, semantics } = file;
  const key = facts.string(facts.c(expr));
  const operands = [facts.a(expr), ...facts.list(facts.b(expr))];
  let guesses = NO_MATCHES;
  const methods = methodsOf(semantics.operators!, key);
  for (const method of methods) {
    let matches = matchesOf(method, key, operands, file);
    const isFallback = matches.length > 0 && method !== methods[0];
    if (isFallback && mayAnswerUnseen(evaluate(file, facts.a(expr)), method, semantics.operators!))
      matches = matches.map((match) => ({ ...match, isGuess: true }));
    if (matches.some(({ isGuess }) => !isGuess)) return matches;
    if (guesses.length === 0) guesses = matches;
  }
  return guesses;
}

const resultOfMatch = ({ overloads, call }: Match): Value =>
  resultOfCallable({ overloads, receiver: call.receiver }, call);

export function operatorResult(file: LinkedFile, expr: ExprId): Value {
  const results = matchesAt(file, expr).map(resultOfMatch).filter(isKnown);
  if (results.length > 0) return union(results);
  return file.semantics.operators!.keepType ? evaluate(file, file.facts.a(expr)) : UNKNOWN;
}

export interface OperatorCallee {
  decl: Decl;
  isCertain: boolean;
}

function calleesOfMatch(match: Match): OperatorCallee[] {
  const { method, overloads, call, isGuess } = match;
  const { file, receiver } = call;
  const decls = calleesOf(overloads, call);
  const isDraw = decls.some(({ signature }) => signature !== decls[0]!.signature);
  const companions = (value: Value, names: readonly string[]): OperatorCallee[] =>
    names.flatMap((name) => matchMethod({ name, of: 'first' }, value, [], file).flatMap(calleesOfMatch));
  return [
    ...decls.map((decl) => ({ decl, isCertain: !isGuess && !isDraw })),
    ...(method.with && receiver ? companions(receiver, method.with) : []),
    ...(method.then ? companions(resultOfMatch(match), method.then) : []),
  ];
}

export const operatorCallees = (file: LinkedFile, expr: ExprId): OperatorCallee[] =>
  matchesAt(file, expr)
    .flatMap(calleesOfMatch)
    .filter(({ decl }) => !decl.file.isLibrary);
