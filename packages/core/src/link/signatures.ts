/** Comparing the parameter lists of two functions: a prototype and its definition, a method and the one it overrides. */
import { DeclFlag } from '../facts/vocabulary.js';
import { evaluateType } from './evaluate.js';
import { bareName } from './fit.js';
import { substitute } from './generics.js';
import type { LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { Kind, NO_ENV, type Env, type Value } from './values.js';

/** 1 for the same type, -1 for different ones, 0 where it cannot be told. */
export function agreement(a: Value, b: Value): number {
  const isNamed = (type: Value) => type.kind === Kind.Instance || type.kind === Kind.External;
  if (!isNamed(a) || !isNamed(b)) return 0;
  if (a.kind !== Kind.Instance || b.kind !== Kind.Instance) return bareName(a) === bareName(b) ? 1 : -1;
  if (a.decl !== b.decl) return -1;
  return [...a.env].some(([parameter, type]) => b.env.has(parameter) && agreement(type, b.env.get(parameter)!) < 0)
    ? -1
    : 1;
}

const typeAt = (file: LinkedFile, type: number, env: Env): Value => substitute(evaluateType(file, type), env);

/** How many parameter types surely agree; negative when the lists cannot be the same. `env` is that of `other`. */
export function likeness(decl: Decl, other: Decl, env = NO_ENV): number {
  const [own, theirs] = [decl, other].map((one) => one.parameters.slice(one.is(DeclFlag.ExplicitSelf) ? 1 : 0));
  if (own!.length !== theirs!.length) return -1;
  if (decl.file.semantics.argumentLabels && own!.some(({ name }, at) => name !== theirs![at]!.name)) return -1;
  const scores = own!.map(({ type }, at) =>
    agreement(evaluateType(decl.file, type), typeAt(other.file, theirs![at]!.type, env)),
  );
  return scores.includes(-1) ? -1 : scores.reduce((sum, score) => sum + score, 0);
}

/** A type parameter may stand for anything, and an unnamed struct or interface is declared anew wherever it is written. */
const isVague = (type: Value): boolean =>
  type.kind === Kind.Unknown || type.kind === Kind.Parameter || (type.kind === Kind.Instance && !type.decl.name);

const listsDiffer = (a: readonly Value[], b: readonly Value[]): boolean =>
  a.length !== b.length || a.some((type, at) => typesDiffer(type, b[at]!));

function typesDiffer(a: Value, b: Value): boolean {
  if (isVague(a) || isVague(b)) return false;
  if (a.kind === Kind.Tuple && b.kind === a.kind) return listsDiffer(a.parts, b.parts);
  if (a.kind === Kind.External && b.kind === a.kind) return a.path !== b.path;
  if (a.kind === Kind.Function && b.kind === a.kind)
    return signaturesDiffer(a.overloads[0]!.decl, b.overloads[0]!.decl);
  if (a.kind !== Kind.Instance || b.kind !== a.kind) return a.kind !== b.kind;
  return a.decl !== b.decl || [...a.env].some(([parameter, type]) => typesDiffer(type, b.env.get(parameter) ?? type));
}

const typesOf = (decl: Decl): Value[] => [decl, ...decl.parameters].map(({ type }) => evaluateType(decl.file, type));

/** For structural interfaces, whose methods are matched by identical parameter and result types. */
export const signaturesDiffer = (decl: Decl, other: Decl): boolean => listsDiffer(typesOf(decl), typesOf(other));

/** The first of the candidates whose parameters are most like those of `decl`. */
export function closestSignature(decl: Decl, candidates: readonly Decl[]): Decl | undefined {
  const scores = candidates.map((candidate) => likeness(decl, candidate));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return candidates[scores.indexOf(best)];
}
