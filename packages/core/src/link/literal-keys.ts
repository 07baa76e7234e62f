/** The keys of an object literal and the attributes of an element, as members of the type that is expected of them. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclFlag, DeclKind, Intrinsic, Op, RefFlag, type Space } from '../facts/vocabulary.js';
import { valueOfHits } from './bindings.js';
import { constantText, evaluate } from './evaluate.js';
import { isIntrinsic } from './mappings.js';
import { findDeclaredMember, findMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl, Ref } from './rows.js';
import { alternatives, compound, Exposure, Kind, union, type Hit, type Value } from './values.js';

/** A literal is meant for the alternatives that declare its key, and not for the `string` of `string | Options`. */
export function findLiteralKey(expected: Value, name: string, spaces: Space, user: LinkedFile): readonly Hit[] {
  const declared = findDeclaredMember(expected, name, spaces, user);
  return declared.length > 0 ? declared : findMember(expected, name, spaces, user);
}

export const isLiteralKey = ({ file: { facts }, expr, flags }: Ref): boolean =>
  (flags & RefFlag.Key) !== 0 && facts.op(facts.a(expr)) === Op.Context;

/** A type that was inferred from the literal itself says nothing of what else its key may set. */
export const isOwnKey = ({ file, expr }: Ref, member: Binding): boolean =>
  member.file === file && member.scope === file.decl(file.facts.a(file.facts.a(expr)))!.body;

/** `<Modal title="…">`, where `Modal` is a dependency's own export and is given no type of ours. */
export function isForeignAttribute({ file, expr, flags }: Ref): boolean {
  if (!(flags & RefFlag.Attribute)) return false;
  const { facts } = file;
  const call = facts.a(file.decl(facts.a(facts.a(expr)))!.context);
  const component = evaluate(file, facts.a(call));
  const isExport = component.kind === Kind.External && component.provenance !== undefined && !component.origin;
  return isExport && component.exposure === Exposure.None && facts.c(call) === 0;
}

export function declaresItsKey(ref: Ref): boolean {
  const expected = isLiteralKey(ref) ? evaluate(ref.file, ref.file.facts.a(ref.expr)) : undefined;
  return expected?.kind === Kind.Intersection && expected.parts.some((part) => isIntrinsic(part, Intrinsic.Declaring));
}

const STEPS_INSIDE = new Set([Op.Member, Op.Step, Op.Item, Op.Result]);

const isOpenType = (type: Value): boolean =>
  type.kind === Kind.Parameter ||
  ((type.kind === Kind.Union || type.kind === Kind.Intersection) && type.parts.some(isOpenType));

/** In `define({ id })` for `define<T extends Widget>(widget: T)`, the literal is of its own type, and only has to fit the bound. */
export const onlyFitsBound = (ref: Ref): boolean =>
  isLiteralKey(ref) && hasOpenType(ref.file, ref.file.facts.a(ref.expr));

export function hasOpenType(file: LinkedFile, expected: ExprId): boolean {
  const { facts } = file;
  for (let at = expected; at !== 0;) {
    if (isOpenType(evaluate(file, at))) return true;
    if (facts.op(at) === Op.Context && file.decl(facts.a(at))!.is(DeclFlag.Fitting)) return true;
    if (facts.op(at) === Op.Context) at = file.decl(facts.a(at))!.context;
    else at = STEPS_INSIDE.has(facts.op(at)) ? facts.a(at) : 0;
  }
  return false;
}

/** Leaves out the alternatives that a tag of the literal, such as `kind: 'circle'`, rules out. */
export function fittingAlternatives(expected: Value, literal: Decl): Value {
  if (literal.kind !== DeclKind.Shape) return expected;
  if (expected.kind === Kind.Intersection)
    return compound(
      expected.kind,
      expected.parts.map((part) => fittingAlternatives(part, literal)),
    );
  if (expected.kind !== Kind.Union) return expected;
  const { file } = literal;
  let { parts } = expected;
  for (const { name, spaces, value } of file.bindingsIn(literal.body)) {
    const op = file.facts.op(value);
    const tag = op === Op.Literal || op === Op.Member || op === Op.Name ? constantText(file, value) : undefined;
    if (!tag) continue;
    const fitting = parts.filter((part) => {
      const hits = findDeclaredMember(part, name, spaces, file);
      const accepts = (one: Value): boolean => one.kind !== Kind.Instance || (one.literal ?? tag) === tag;
      return alternatives(valueOfHits(hits)).some(accepts);
    });
    if (fitting.length > 0) parts = fitting;
  }
  return union(parts);
}
