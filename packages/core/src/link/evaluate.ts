/**
 * The value of an expression, worked out on demand. Nothing is linked in order: a reference asks for its expression,
 * which asks for its operands, in whatever files they lead to, and the memo keeps each answer. `evaluate` says what an
 * expression is (an instance, a type, a function, a module, something external, or unknown). `lookUp` says which
 * bindings a name or member means, and edges are made from that.
 *
 *     const store = openStore();
 *     store.find(1);
 *
 * The call's callee is `Member(store, find)`. Looking it up evaluates `store`, whose binding holds `Call(openStore)`.
 * That finds the function, through an import if need be, and takes its written or inferred result: an instance of
 * `Store`. `findMember` then gives `Store.find`. Where a step fails, the value is `UNKNOWN` and the reference stays
 * unresolved. `NOTHING` is different: it is the lack of a value, and vanishes from a union.
 */
import type { ExprId } from '../facts/file-facts.js';
import { ImportColumn } from '../facts/layout.js';
import { CastKind, DeclKind, Op, PROTOCOLS, Space } from '../facts/vocabulary.js';
import { valueOfDecl, valueOfHits } from './bindings.js';
import { callResult } from './calls.js';
import { contextOf, expectedAt, parameterType, resultType } from './context.js';
import { applyTypeArguments } from './generics.js';
import { findKey } from './keys.js';
import { findLiteralKey } from './literal-keys.js';
import { masked } from './masks.js';
import { findMember } from './members.js';
import { wholeExportOf } from './modules.js';
import type { LinkedFile } from './linked-file.js';
import { builtinInstance, builtinType, findName, hitsOf, selfAt } from './names.js';
import { assertedType, besideFirst, narrowed, refinedBy } from './narrowing.js';
import { operatorResult } from './operators.js';
import { indexInto, itemOf, step } from './protocols.js';
import {
  alternatives,
  asType,
  behindPointers,
  compound,
  instance,
  isKnown,
  Kind,
  mayBeOurs,
  NO_HITS,
  NOTHING,
  typeValue,
  union,
  UNKNOWN,
  UNKNOWN_HITS,
  View,
  widen,
  type Hit,
  type Value,
} from './values.js';

export function evaluate(file: LinkedFile, expr: ExprId): Value {
  // A value that depends on itself adds nothing to the values it is joined with.
  return expr === 0 ? UNKNOWN : file.memo.remember(file.answers.exprs, expr, file, compute, NOTHING);
}

export function evaluateType(file: LinkedFile, expr: ExprId): Value {
  const value = evaluate(file, expr);
  // After `module.exports = Queue`, the module's name is that of the type.
  const whole = value.kind === Kind.Module && wholeExportOf(value, file);
  return asType(whole && whole.kind === Kind.Type ? whole : value);
}

export const evaluateList = (file: LinkedFile, list: number): Value[] =>
  file.facts.list(list).map((expr) => evaluate(file, expr));

/** What a name or member means, through any aliases. `wanted` narrows the spaces that the expression itself asks for. */
export function lookUp(file: LinkedFile, expr: ExprId, wanted?: Space): readonly Hit[] {
  const { facts } = file;
  const among = (written: Space): Space => (wanted && wanted & written) || written;
  switch (facts.op(expr)) {
    case Op.Name:
      return findName(file, facts.c(expr), facts.a(expr), among(facts.b(expr)));
    case Op.Local:
      return hitsOf(
        facts.list(facts.a(expr)).map((id) => file.binding(id)),
        wanted ?? Space.Any,
      );
    case Op.Member: {
      const object = evaluate(file, facts.a(expr));
      const find = facts.op(facts.a(expr)) === Op.Context ? findLiteralKey : findMember;
      const members = find(object, facts.string(facts.b(expr)), among(facts.c(expr)), file);
      const hits = facts.c(expr) & Space.Key ? findKey(object, facts.b(expr), members, file) : members;
      return hits.length > 0 ? hits : UNKNOWN_HITS;
    }
    default:
      return NO_HITS;
  }
}

/** The text of a string that is made of constants. */
export function constantText(file: LinkedFile, expr: ExprId): string | undefined {
  if (file.facts.op(expr) === Op.Literal) return file.facts.string(file.facts.b(expr));
  const value = evaluate(file, expr);
  return value.kind === Kind.Instance ? value.literal : undefined;
}

function compute(file: LinkedFile, expr: ExprId): Value {
  const { facts } = file;
  const op = facts.op(expr);
  const a = facts.a(expr);
  const b = facts.b(expr);
  switch (op) {
    case Op.Name:
    case Op.Local:
    case Op.Member:
      return valueOfHits(lookUp(file, expr));
    case Op.Builtin:
      return builtinType(file, facts.string(a));
    case Op.Call:
    case Op.New:
      return callResult(file, expr);
    case Op.Named:
    case Op.Pair:
      return evaluate(file, b);
    case Op.Spread:
      return step(evaluate(file, a), 'element', file);
    case Op.This:
      return selfAt(file, a);
    case Op.Super:
      return superOf(selfAt(file, a));
    case Op.Literal: {
      const value = asType(builtinType(file, facts.string(a)));
      return value.kind === Kind.Instance ? instance(value.decl, value.env, View.Plain, facts.string(b)) : value;
    }
    case Op.Nothing:
      return NOTHING;
    case Op.Template:
      return asType(builtinType(file, facts.string(a)));
    case Op.Collection:
      return collectionOf(file, facts.string(a), facts.list(b));
    case Op.Tuple:
      return compound(Kind.Tuple, evaluateList(file, a));
    case Op.Union:
      return anyOf(file, facts.list(a));
    case Op.Intersection:
      return compound(Kind.Intersection, evaluateList(file, a));
    case Op.FirstKnown:
      return firstKnown(file, facts.list(a));
    case Op.Declared:
      return valueOfDecl(file.decl(a)!);
    case Op.Import: {
      const specifier = facts.string(facts.imports.get(a, ImportColumn.Specifier));
      return file.family.module(file.family.resolver(file.language).resolve(specifier, file.path));
    }
    case Op.Apply:
      return applyTypeArguments(evaluate(file, a), file, facts.list(b));
    case Op.TypeOf:
      return typeValue(evaluate(file, a));
    case Op.Cast:
      return facts.c(expr) === CastKind.Plain
        ? evaluateType(file, b)
        : (facts.c(expr) === CastKind.Refining ? refinedBy : besideFirst)(evaluate(file, a), evaluateType(file, b));
    case Op.Step:
      return step(evaluate(file, a), PROTOCOLS[b]!, file);
    case Op.Index:
      return indexInto(evaluate(file, a), b, file);
    case Op.Item:
      return itemOf(evaluate(file, a), b, file);
    case Op.Narrow:
      return narrowed(evaluate(file, a), file, b, facts.c(expr) === 1);
    case Op.Predicate:
      return typeValue(assertedType(file, a, b));
    case Op.Expected:
      return expectedAt(file, a, b, facts.c(expr));
    case Op.Context:
      return contextOf(file.decl(a)!);
    case Op.Parameter:
      return parameterType(evaluate(file, a), b, file);
    case Op.Operator:
      return operatorResult(file, expr);
    case Op.Pointer:
      return behindPointers(evaluate(file, a), 1);
    case Op.Result:
      return resultType(evaluate(file, a), file);
    case Op.Mask:
      return typeValue(masked(evaluateType(file, a), evaluateType(file, b), facts.c(expr) === 1));
    case Op.Offered:
      return (file.family.others.get(facts.string(b)) ?? file.family).namespace(facts.string(a)).module;
    case Op.OwnFile:
      return { kind: Kind.Module, file };
    case Op.Implements:
    case Op.Except:
      return evaluate(file, a);
    case Op.Unknown:
      return UNKNOWN;
  }
}

function superOf(self: Value): Value {
  if (self.kind === Kind.Type) return typeValue(superOf(self.of));
  return self.kind === Kind.Instance ? instance(self.decl, self.env, View.Super) : UNKNOWN;
}

/** In `items ?? []` the empty list has no items whose type could be in doubt. */
function anyOf(file: LinkedFile, exprs: readonly ExprId[]): Value {
  const { facts } = file;
  const joined = (some: readonly ExprId[]): Value => union(some.map((expr) => evaluate(file, expr)));
  const filled = exprs.filter((expr) => facts.op(expr) !== Op.Collection || facts.b(expr) !== 0);
  if (filled.length === exprs.length) return joined(exprs);
  const value = joined(filled);
  return alternatives(value).every(({ kind }) => kind === Kind.Instance) ? value : joined(exprs);
}

function firstKnown(file: LinkedFile, exprs: readonly ExprId[]): Value {
  // An external that may hide something of ours is only the answer if nothing better follows.
  let vague: Value | undefined;
  for (const expr of exprs) {
    const value = evaluate(file, expr);
    if (value.kind === Kind.External && mayBeOurs(value)) vague ??= value;
    else if (alternatives(value).every(isKnown)) return value;
  }
  return vague ?? evaluate(file, exprs[0]!);
}

function collectionOf(file: LinkedFile, type: string, items: readonly ExprId[]): Value {
  const { facts } = file;
  const joined = (exprs: readonly ExprId[]): Value => {
    const values = exprs.map((expr) => widen(evaluate(file, expr)));
    // Rows of a table are alike, and one stands for all.
    const isTable =
      values.length > 8 && values.every((value) => value.kind === Kind.Instance && value.decl.kind === DeclKind.Shape);
    return isTable ? values[0]! : union(values);
  };
  if (items.length === 0) return builtinInstance(file, type, []);
  const pairs = items.filter((item) => facts.op(item) === Op.Pair);
  if (pairs.length === 0) return builtinInstance(file, type, [joined(items)]);
  return builtinInstance(file, type, [joined(pairs.map((pair) => facts.a(pair))), joined(pairs)]);
}
