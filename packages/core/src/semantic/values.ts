/** Questions about what an expression evaluates to. */
import { DeclKind } from '../facts/vocabulary.js';
import { evaluateType } from '../link/evaluate.js';
import { boundOf } from '../link/generics.js';
import type { Binding, Decl } from '../link/rows.js';
import { step } from '../link/protocols.js';
import { alternatives, Kind, type Instance, type Value } from '../link/values.js';
import { Expression } from './expression.js';
import { basePaths } from './types.js';

/** The repository's class or interface that a value is, or is an instance of. */
export function classOf(value: Value): Decl | undefined {
  for (const part of alternatives(value.kind === Kind.Type ? value.of : value)) {
    if (part.kind === Kind.Type) return classOf(part);
    if (part.kind === Kind.Instance && part.decl.kind === DeclKind.Type && !part.decl.file.isLibrary) return part.decl;
  }
  return undefined;
}

/** The names of the repository's types that a value may have. */
export function ourTypes(value: Value): string[] {
  return alternatives(value).flatMap((one) => {
    if (one.kind === Kind.Type) return ourTypes(one.of);
    if (one.kind === Kind.Parameter) return ourTypes(boundOf(one.binding));
    return one.kind === Kind.Instance && !one.decl.file.isLibrary ? [one.decl.name] : [];
  });
}

/** The values that the written type of a variable, parameter or function's result describes. */
export const declaredTypeOf = ({ file, type }: Binding | Decl): Value => evaluateType(file, type);

/** What a type parameter stands for where no argument is written, as `User` in `Page<T = User>`. */
export const defaultTypeOf = ({ file, value }: Binding): Value => evaluateType(file, value);

export const typeArgumentsOf = ({ env }: Instance): Value[] => [...env.values()];

export const elementTypeOf = (list: Instance): Value => step(list, 'element', list.decl.file);

export const awaited = ({ value, file }: Expression): Value => step(value, 'await', file);

/** The paths by which a value, or a class that it descends from, is reached in a dependency. */
export function externalPaths(value: Value): string[] {
  if (value.kind === Kind.Type) return externalPaths(value.of);
  if (value.kind === Kind.Union || value.kind === Kind.Intersection) return value.parts.flatMap(externalPaths);
  if (value.kind === Kind.Instance) return basePaths(value.decl);
  if (value.kind !== Kind.External) return [];
  const { path, origin } = value;
  if (!origin || !/\.promisify\(\)$/.test(path)) return [path];
  const [wrapped] = new Expression(origin.file, origin.expr).allArgs;
  return wrapped ? externalPaths(wrapped.value) : [path];
}
