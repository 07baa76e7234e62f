/**
 * Types that are computed from others, which libraries' outlines need. An outline writes the computation as a generic
 * function type, and the first of its signatures that learns its type parameters from the value gives the result.
 *
 *     type Output = <O>(schema: ZodType<O>) => O;
 *     type infer<Schema> = __Applied<Schema, Output>;
 *     interface ZodObject<Shape> extends ZodType<__Each<Shape, Output>> {}
 *
 * `__Each` has the members of its first argument, each with its value mapped. A third argument is a pattern for other
 * names of those members, as `use(.+)Query` makes `useListQuery` mean `list`.
 */
import { Intrinsic, type Space } from '../facts/vocabulary.js';
import { uncapitalised } from '../languages/conventions.js';
import { resultOf } from './bindings.js';
import { callablesOf } from './calls.js';
import { infer, substitute, typeParametersOf } from './generics.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import { argumentType } from './overloads.js';
import { isKnown, Kind, NO_HITS, union, UNKNOWN, Via, type Hit, type Instance, type Value } from './values.js';

export const isIntrinsic = (value: Value, name: Intrinsic): boolean =>
  value.kind === Kind.Instance && value.decl.name === name && value.decl.file.isLibrary;

const argumentsOf = ({ decl, env }: Instance): Value[] => typeParametersOf(decl).map((one) => env.get(one) ?? UNKNOWN);

export function mapped(value: Value, mapping: Value, user: LinkedFile): Value {
  if (value.kind === Kind.Union) return union(value.parts.map((part) => mapped(part, mapping, user)));
  if (!isKnown(value) || value.kind === Kind.External) return UNKNOWN;
  for (const { decl, env } of callablesOf(mapping, false, user)[0]?.overloads ?? []) {
    const found = new Map(env);
    infer(argumentType(decl.parameters[0]!), value, found, user);
    const parameters = typeParametersOf(decl);
    if (parameters.length === 0 || parameters.some((one) => found.has(one))) return substitute(resultOf(decl), found);
  }
  return UNKNOWN;
}

/** It waits while its argument is still a type parameter. */
export function applied(type: Instance): Value {
  const [value, mapping] = argumentsOf(type) as [Value, Value];
  return value.kind === Kind.Parameter ? type : mapped(value, mapping, type.decl.file);
}

export function findMapped(type: Instance, written: string, spaces: Space, user: LinkedFile): readonly Hit[] {
  const [source, mapping, pattern] = argumentsOf(type) as [Value, Value, Value];
  const renaming = pattern.kind === Kind.Instance ? pattern.literal : undefined;
  const name = renaming ? new RegExp(`^${renaming}$`).exec(written)?.[1] : written;
  if (!name) return NO_HITS;
  return findDeclaredMember(source, renaming ? uncapitalised(name) : name, spaces, user).map((hit) => {
    const isSymbol = hit.members.some(({ binding }) => binding.decl);
    return { ...hit, mappings: [...(hit.mappings ?? []), mapping], via: isSymbol ? Via.Mapping : undefined };
  });
}
