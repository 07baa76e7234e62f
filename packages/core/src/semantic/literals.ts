/** What an object literal or an element's attributes must hold, as the type that is expected of them says. */
import { DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { contextOf } from '../link/context.js';
import { evaluate } from '../link/evaluate.js';
import { lineageOf } from '../link/lineage.js';
import { hasOpenType } from '../link/literal-keys.js';
import { isPartial } from '../link/masks.js';
import { findDeclaredMember } from '../link/members.js';
import type { Decl } from '../link/rows.js';
import { alternatives, Kind, type Value } from '../link/values.js';
import { bindingsFound } from './expression.js';
import { lineOfDescent } from './types.js';
import { membersByName } from './members.js';

const STEPS_OUTWARDS = new Set([Op.Member, Op.Step, Op.Item, Op.Result, Op.Parameter]);

/** Whether it, or a literal around it, may leave members out: under `Partial`, a cast or a spread. */
function mayBePartial({ file, context }: Decl): boolean {
  const { facts } = file;
  if (facts.op(context) === Op.Context) return true;
  for (let at = context; at !== 0;) {
    if (isPartial(evaluate(file, at))) return true;
    const outer = facts.op(at) === Op.Context ? file.decl(facts.a(at))! : undefined;
    if (outer?.is(DeclFlag.Fitting)) return true;
    at = outer ? outer.context : STEPS_OUTWARDS.has(facts.op(at)) ? facts.a(at) : 0;
  }
  return false;
}

function namesIn(type: Value): string[] {
  if (type.kind === Kind.Intersection || type.kind === Kind.Union) return type.parts.flatMap(namesIn);
  return type.kind === Kind.Instance ? lineOfDescent(type.decl).flatMap((one) => [...membersByName(one).keys()]) : [];
}

export interface Omissions {
  /** For each type that the literal may have, the members of ours that it does not give. */
  byType: Decl[][];
  /** Its type is inferred, and what it has to fit is only a hint. */
  isLoose: boolean;
}

/** Nothing where it may be partial, or takes members from an object that is not known. */
export function omissionsOf(literal: Decl): Omissions | undefined {
  const { file, context } = literal;
  if (literal.kind !== DeclKind.Shape || context === 0 || literal.is(DeclFlag.Fitting)) return undefined;
  const types = alternatives(contextOf(literal)).filter((type) => namesIn(type).length > 0);
  if (types.length === 0 || mayBePartial(literal)) return undefined;
  const spreads = literal.supertypes.filter((expr) => file.facts.op(expr) !== Op.Implements);
  const { isIncomplete, externals } = lineageOf(literal);
  if (spreads.length > 0 && (isIncomplete || externals.length > 0)) return undefined;
  const find = (value: Value, name: string) => bindingsFound(findDeclaredMember(value, name, Space.Value, file));
  const sources = spreads.map((expr) => evaluate(file, expr));
  const isGiven = (name: string): boolean =>
    membersByName(literal).has(name) || sources.some((value) => find(value, name).length > 0);
  const byType = types.map((type) =>
    [...new Set(namesIn(type))].flatMap((name) =>
      isGiven(name) ? [] : find(type, name).flatMap(({ decl }) => decl ?? []),
    ),
  );
  return { byType, isLoose: hasOpenType(file, context) };
}
