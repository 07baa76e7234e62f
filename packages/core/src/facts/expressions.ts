/** Expressions that mean the same wherever they stand. Those that need a scope or a place come from `FactsBuilder`. */
import { ExprDraft, type DeclDraft, type Expr } from './drafts.js';
import { CastKind, Op, PROTOCOLS, type Protocol } from './vocabulary.js';

/** Longer literals are data, not names, paths or URLs. */
const MAX_LITERAL_LENGTH = 200;
/** Further items add nothing to a collection's type. The references in them are still recorded. */
const MAX_PLAIN_ITEMS = 32;

/** A list that is longer is not written for a tuple type. */
const MAX_PLACES = 8;

/** The name of an argument that goes to the last parameter, as a trailing lambda does. */
export const TRAILING = '';
/** For `parameterOf`: the receiver of a function type, or nothing if it has none. */
export const RECEIVER = -1;

export const nothing = (): Expr => new ExprDraft(Op.Nothing);
/** A value that is there but not known, for places where `undefined` would mean "absent". */
export const unknown = (): Expr => new ExprDraft(Op.Unknown);

/** A prelude type. A name that the prelude lacks, such as `int`, is an external type equal only to itself. */
export const builtin = (name: string, typeArguments: readonly Expr[] = []): Expr =>
  apply(new ExprDraft(Op.Builtin, name), typeArguments);

/** A value of the builtin `type`. `text` is a string's content, without quotes. */
export const literal = (type: string, text = ''): Expr =>
  new ExprDraft(Op.Literal, type, text.slice(0, MAX_LITERAL_LENGTH));

export const template = (type: string, parts: readonly Expr[]): Expr => new ExprDraft(Op.Template, type, parts);

function mayBeText(value: Expr): boolean {
  if (value?.op === Op.Union) return (value.a as Expr[]).some((part) => part?.op === Op.Template || mayBeText(part));
  if (value?.op === Op.Cast) return (value.a as Expr)?.op === Op.Template;
  return value?.op === Op.Name || value?.op === Op.Member || value?.op === Op.Call;
}

/** `left + right` where no operand is a written string. It has the type of `like`, and keeps its parts in case they are text. */
export const sum = (left: Expr, right: Expr, like: Expr): Expr =>
  mayBeText(left) && mayBeText(right) ? cast(template('', [left, right]), typeOf(like)) : like;

/** The items that a long collection leaves out are still expected to be its elements. */
const allItems = new WeakMap<ExprDraft, readonly Expr[]>();

/** An instance of the builtin `type`, whose type arguments come from its items or, for pairs, its keys and values. */
export function collection(type: string, items: readonly Expr[]): Expr {
  const kept = items.filter((item, at) => at < MAX_PLAIN_ITEMS || item?.op === Op.Call || item?.op === Op.Pair);
  const collected = new ExprDraft(Op.Collection, type, kept);
  if (kept.length < items.length) allItems.set(collected, items);
  return collected;
}

export const pair = (key: Expr, value: Expr): Expr => new ExprDraft(Op.Pair, key, value);
export const named = (name: string, value: Expr): Expr => new ExprDraft(Op.Named, name, value);
export const spread = (value: Expr): Expr => new ExprDraft(Op.Spread, value);
export const tuple = (items: readonly Expr[]): Expr => new ExprDraft(Op.Tuple, items);

const several =
  (op: Op) =>
  (items: readonly Expr[]): Expr =>
    items.length > 1 ? new ExprDraft(op, items) : items[0];
export const union = several(Op.Union);
export const intersection = several(Op.Intersection);
export const firstKnown = several(Op.FirstKnown);

export const declared = (decl: DeclDraft): Expr => new ExprDraft(Op.Declared, decl);
export const context = (decl: DeclDraft): Expr => new ExprDraft(Op.Context, decl);
export const expectedAt = (call: Expr, position: number): Expr => new ExprDraft(Op.Expected, call, position);
export const parameterOf = (callable: Expr, position: number): Expr =>
  callable && new ExprDraft(Op.Parameter, callable, position);
export const resultOf = (callable: Expr): Expr => callable && new ExprDraft(Op.Result, callable);

export const masked = (type: Expr, keys: Expr, keeps: boolean): Expr =>
  type && new ExprDraft(Op.Mask, type, keys, Number(keeps));
/** A type none of whose members is required. */
export const partial = (type: Expr): Expr => masked(type, undefined, false);
export const apply = (generic: Expr, typeArguments: readonly Expr[]): Expr =>
  generic && typeArguments.length > 0 ? new ExprDraft(Op.Apply, generic, typeArguments) : generic;
export const typeOf = (value: Expr): Expr => value && new ExprDraft(Op.TypeOf, value);
export const cast = (value: Expr, type: Expr): Expr => new ExprDraft(Op.Cast, value, type);
/** A value that is assigned to a variable of the written `type`. */
export const refined = (value: Expr, type: Expr): Expr => new ExprDraft(Op.Cast, value, type, CastKind.Refining);
/** A value that is assigned to a variable which has the type of its `first` one. */
export const reassigned = (value: Expr, first: Expr): Expr =>
  new ExprDraft(Op.Cast, value, typeOf(first), CastKind.Reassigning);
export const instanceOf = (type: Expr): Expr => type && cast(undefined, type);
export const pointerTo = (value: Expr): Expr => value && new ExprDraft(Op.Pointer, value);
export const implemented = (type: Expr): Expr => type && new ExprDraft(Op.Implements, type);

export const except = (module: Expr, names: readonly string[]): Expr =>
  names.length > 0
    ? new ExprDraft(
        Op.Except,
        module,
        names.map((name) => literal('String', name)),
      )
    : module;

export const step = (value: Expr, protocol: Protocol): Expr =>
  value && new ExprDraft(Op.Step, value, PROTOCOLS.indexOf(protocol));
export const index = (value: Expr, key?: Expr): Expr => value && new ExprDraft(Op.Index, value, key);
/** A static member of `type`. Where there is none it is unknown, and never taken for a dependency's. */
export const staticOf = (type: Expr, name: string): Expr => index(type, literal('', name));
export const item = (value: Expr, position: number): Expr => value && new ExprDraft(Op.Item, value, position);

export const predicate = (call: Expr, position: number): Expr => call && new ExprDraft(Op.Predicate, call, position);
export const narrow = (value: Expr, test: Expr, holds = true): Expr =>
  new ExprDraft(Op.Narrow, value, test, Number(holds));

/** Tells the lambdas and object literals in `value` which value is expected of them, such as `instanceOf(type)`. */
export function expect(value: Expr, expected: Expr): void {
  if (!value || !expected) return;
  if (value.op === Op.Declared) (value.a as DeclDraft).context ??= expected;
  else if (value.op === Op.Named) expect(value.b as Expr, expected);
  else if (value.op === Op.Union) for (const part of value.a as Expr[]) expect(part, expected);
  else if (value.op === Op.Tuple) (value.a as Expr[]).forEach((part, at) => expect(part, item(expected, at)));
  else if (value.op === Op.Collection) expectOfItems(allItems.get(value) ?? (value.b as Expr[]), expected);
  else {
    for (const inner of expectationsIn(value)) inner.c ??= expected;
    expectOfChain(value, expected);
  }
}

/** What a call expects of the lambdas and literals among its arguments, or inside the calls there. */
function expectationsIn(call: Expr): ExprDraft[] {
  if (call?.op !== Op.Call) return [];
  const expectations = (call.b as Expr[]).flatMap((arg) =>
    arg?.op === Op.Declared ? (arg.a as DeclDraft).context : expectationsIn(arg).map(({ c }) => c as Expr),
  );
  return expectations.filter((one): one is ExprDraft => one?.op === Op.Expected && one.a === call);
}

function expectOfItems(items: readonly Expr[], expected: Expr): void {
  const element = step(expected, 'element');
  items.forEach((part, at) => {
    if (part?.op === Op.Spread) expect(part.a as Expr, expected);
    else expect(part, at < MAX_PLACES ? item(expected, at) : element);
  });
}

/** A chain such as `.dark.inverted()` starts at the type that is expected of the whole of it. */
function expectOfChain(value: Expr, expected: Expr): void {
  while (value?.op === Op.Member || value?.op === Op.Call || value?.op === Op.New) value = value.a as Expr;
  const start = value?.op === Op.TypeOf ? (value.a as Expr) : undefined;
  if (start?.op === Op.Context) (start.a as DeclDraft).context ??= expected;
}
