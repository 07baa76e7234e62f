/** What a value is where a condition on it is known to hold, or not to. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Op, Space } from '../facts/vocabulary.js';
import { valueOfHits } from './bindings.js';
import { callablesOf, callAt, envAtCall } from './calls.js';
import { constantText, evaluate, evaluateType } from './evaluate.js';
import { bareName } from './fit.js';
import { boundOf, substitute } from './generics.js';
import { descendsFrom, lineageOf } from './lineage.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import { wholeExportOf } from './modules.js';
import { bestOverloads } from './overloads.js';
import {
  alternatives,
  asType,
  compound,
  isKnown,
  Kind,
  mayBeOurs,
  same,
  union,
  UNKNOWN,
  type Value,
} from './values.js';

/** The type that a call's true result proves of the argument at `position`. */
export function assertedType(file: LinkedFile, expr: ExprId, position: number): Value {
  if (file.facts.op(expr) !== Op.Call) return UNKNOWN;
  const [callable] = callablesOf(evaluate(file, file.facts.a(expr)), false, file);
  if (!callable?.overloads.some(({ decl }) => decl.asserts)) return UNKNOWN;
  const call = callAt(file, expr, callable.receiver);
  const overload = bestOverloads(callable.overloads, call)[0]!;
  const { decl } = overload;
  if (decl.assertedPosition !== position) return UNKNOWN;
  return substitute(evaluateType(decl.file, decl.asserts), envAtCall(overload, call, decl));
}

function isSubtype(value: Value, type: Value): boolean {
  if (value.kind === Kind.Parameter) return isSubtype(boundOf(value.binding), type);
  if (value.kind === Kind.Intersection) return value.parts.some((part) => isSubtype(part, type));
  if (value.kind === Kind.Instance && type.kind === Kind.Instance) return descendsFrom(value.decl, type.decl);
  if (type.kind !== Kind.External) return value.kind === Kind.Function && type.kind === Kind.Function;
  const externals =
    value.kind === Kind.Instance ? lineageOf(value.decl).externals : value.kind === Kind.External ? [value] : [];
  return externals.some((base) => bareName(base) === bareName(type));
}

function byType(value: Value, test: Value, holds: boolean): Value {
  const types = test.kind === Kind.Tuple ? test.parts.flatMap(alternatives) : alternatives(test);
  if (!types.every(isKnown)) return value;
  const parts = alternatives(value);
  if (!holds) {
    const left = parts.filter((part) => !types.some((type) => isSubtype(part, type)));
    return left.length > 0 ? union(left) : value;
  }
  return union(
    types.flatMap((type) => {
      const matching = parts.filter((part) => isSubtype(part, type));
      if (matching.length > 0) return matching;
      // A test for an unrelated interface adds to what is known.
      const adds =
        value.kind === Kind.Instance &&
        type.kind === Kind.Instance &&
        !value.decl.file.isLibrary &&
        !isSubtype(type, value);
      return [adds ? compound(Kind.Intersection, [type, value]) : type];
    }),
  );
}

/** What a variable of the `written` type holds after `value` is assigned: that value, where it says more. */
export function refinedBy(value: Value, written: Value): Value {
  return union(
    alternatives(value).map((part) => {
      const isVague = part.kind === Kind.External ? part.origin !== undefined || mayBeOurs(part) : !isKnown(part);
      if (isVague || part.kind === Kind.Parameter) return written;
      if (part.kind !== Kind.Instance && part.kind !== Kind.Tuple) return part;
      // The written type has the type arguments that `[]` or `Box()` lacks.
      const own = part.kind === Kind.Instance && !part.decl.file.isLibrary ? part.decl : undefined;
      const fuller = alternatives(written).filter((type) =>
        type.kind === Kind.Instance
          ? type.env.size > 0 && (own ? type.decl === own : type.decl.file.isLibrary)
          : type.kind === part.kind,
      );
      return fuller.length > 0 ? union(fuller) : part;
    }),
  );
}

/** What a variable holds after `value` is assigned, where it keeps the type of its `first` value. */
export function besideFirst(value: Value, first: Value): Value {
  const parts = alternatives(value);
  const types = alternatives(first);
  // One alternative of a union rules out the others.
  if (types.length > 1 && parts.every((part) => types.some((type) => same(type, part)))) return value;
  const isLiteral = parts.some((part) => part.kind === Kind.Instance && part.decl.kind === DeclKind.Shape);
  // Only a type that may have members of ours is kept: an earlier function or text is simply replaced.
  const kept = types.filter((type) => {
    if (type.kind === Kind.Instance) return !type.decl.file.isLibrary || type.env.size > 0;
    if (type.kind === Kind.Unknown || type.kind === Kind.External) return isLiteral;
    return type.kind === Kind.Intersection || type.kind === Kind.Tuple || type.kind === Kind.Parameter;
  });
  return union([...kept, value]);
}

/** Keeps the alternatives whose member `key` can equal, or differ from, the tag. */
function byTag(value: Value, file: LinkedFile, pair: ExprId, holds: boolean): Value {
  if (value.kind === Kind.Intersection)
    return compound(
      value.kind,
      value.parts.map((part) => byTag(part, file, pair, holds)),
    );
  const key = constantText(file, file.facts.a(pair));
  const tag = file.facts.b(pair);
  const wanted = (file.facts.op(tag) === Op.Union ? file.facts.list(file.facts.a(tag)) : [tag]).map((one) =>
    constantText(file, one),
  );
  if (value.kind !== Kind.Union || key === undefined || wanted.includes(undefined)) return value;
  const left = value.parts.filter((part) => {
    const hits = findDeclaredMember(part, key, Space.Value, file);
    const tags = alternatives(valueOfHits(hits)).map((one) =>
      one.kind === Kind.Instance && one.decl.kind !== DeclKind.Shape ? one.literal : undefined,
    );
    return tags.some((one) => one === undefined || wanted.includes(one) === holds);
  });
  return left.length > 0 ? union(left) : value;
}

export function narrowed(value: Value, file: LinkedFile, test: ExprId, holds: boolean): Value {
  if (file.facts.op(test) === Op.Pair) return byTag(value, file, test, holds);
  const type = evaluate(file, test);
  return byType(value, asType(type.kind === Kind.Module ? (wholeExportOf(type, file) ?? UNKNOWN) : type), holds);
}
