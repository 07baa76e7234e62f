/** Classes and their members. */
import { DeclKind, Space } from '../../facts/vocabulary.js';
import { lineageOf } from '../../link/lineage.js';
import type { Decl, LinkedFile } from '../../link/model.js';
import { memberTable } from '../../link/table.js';
import { alternatives, Kind, type Value } from '../../link/values.js';
import { isInTest } from './code.js';
import type { Term } from './term.js';

export const classesOf = (files: readonly LinkedFile[]): Decl[] =>
  files.flatMap(({ decls }) =>
    decls.filter((decl) => decl.kind === DeclKind.Type && decl.canonical === decl && !isInTest(decl)),
  );

/** The repository's class or interface that a value is, or is an instance of. */
export function classOf(value: Value): Decl | undefined {
  for (const part of alternatives(value.kind === Kind.Type ? value.of : value)) {
    if (part.kind === Kind.Type) return classOf(part);
    if (part.kind === Kind.Instance && part.decl.kind === DeclKind.Type && !part.decl.file.isLibrary) return part.decl;
  }
  return undefined;
}

/** A class and then its ancestors in the repository, nearest first. */
export const lineOfDescent = (type: Decl): Decl[] =>
  [type, ...lineageOf(type).ancestors.map(({ decl }) => decl)].filter((decl) => !decl.file.isLibrary);

/** The last names of its supertypes outside the repository. */
export const baseNames = (type: Decl): string[] => lineageOf(type).externals.map(({ path }) => /\w*$/.exec(path)![0]);

/** Its own members, in the order of the source. */
export const membersOf = (type: Decl): Decl[] =>
  type.whole.flatMap((part) => part.file.decls.filter((decl) => decl.parent === part && decl.name));

/** Its own or nearest inherited method of that name. */
export const methodNamed = (type: Decl, name: string): Decl | undefined =>
  lineOfDescent(type)
    .flatMap((one) => memberTable(one).find(name, Space.Any))
    .find(({ decl }) => decl?.kind === DeclKind.Function)?.decl;

/** The value that a class, or its nearest ancestor, gives to a field where it declares it. */
export function fieldOf(context: Term, type: Decl, name: string): Term | undefined {
  const field = lineOfDescent(type)
    .flatMap((one) => memberTable(one).find(name, Space.Any))
    .find(({ value }) => value !== 0);
  return field && context.at(field.value, field.file);
}

/** Its own methods, and those that it inherits without overriding them. */
export function allMethodsOf(type: Decl): Decl[] {
  const found: Decl[] = [];
  for (const one of lineOfDescent(type)) {
    const isOverridden = ({ name, parameters }: Decl): boolean =>
      found.some((other) => other.name === name && other.parameters.length === parameters.length);
    found.push(...membersOf(one).filter((member) => member.kind === DeclKind.Function && !isOverridden(member)));
  }
  return found;
}
