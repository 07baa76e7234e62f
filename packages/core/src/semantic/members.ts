/** The members of types and values. */
import { DeclKind, Space } from '../facts/vocabulary.js';
import { resultOf, valueOfBinding } from '../link/bindings.js';
import { contextOf } from '../link/context.js';
import { substitute } from '../link/generics.js';
import { envAs } from '../link/lineage.js';
import { findDeclaredMember, findMember } from '../link/members.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Binding, Decl } from '../link/rows.js';
import { memberTable } from '../link/table.js';
import { Kind, type Instance, type Value } from '../link/values.js';
import { bindingsFound } from './expression.js';
import type { Term } from './term.js';
import { lineOfDescent } from './types.js';

/** What a type declares itself, in all its parts. */
export const membersByName = (type: Decl): ReadonlyMap<string, readonly Binding[]> => memberTable(type).byName;

/** Those that a name finds: in `spaces`, or else in any space and, where the language allows it, any letter case. */
export const membersNamed = (type: Decl, name: string, spaces?: Space): readonly Binding[] =>
  spaces === undefined ? memberTable(type).named(name) : memberTable(type).find(name, spaces);

export const constructorsOf = (type: Decl): Decl[] => memberTable(type).constructors.flatMap(({ decl }) => decl ?? []);

/** Its own members, in the order of the source. */
export const membersOf = (type: Decl): Decl[] =>
  type.whole.flatMap((part) => part.file.decls.filter((decl) => decl.parent === part && decl.name));

const inheritedBy = (type: Decl, name: string): Binding[] =>
  lineOfDescent(type).flatMap((one) => membersNamed(one, name, Space.Any));

/** Its own or nearest inherited method of that name. */
export const methodNamed = (type: Decl, name: string): Decl | undefined =>
  inheritedBy(type, name).find(({ decl }) => decl?.kind === DeclKind.Function)?.decl;

/** The value that a class, or its nearest ancestor, gives to a field where it declares it. */
export function fieldOf(context: Term, type: Decl, name: string): Term | undefined {
  const field = inheritedBy(type, name).find(({ value }) => value !== 0);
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

/** The members that a literal's key stands for, in the type that is expected of the literal. */
export const membersExpectedOf = (literal: Decl, key: string): Binding[] =>
  bindingsFound(findDeclaredMember(contextOf(literal), key, Space.Any, literal.file));

export const hasMember = (value: Value, name: string, user: LinkedFile): boolean =>
  bindingsFound(findMember(value, name, Space.Any, user)).length > 0;

/** What a field holds, or a getter gives, with the type arguments of this instance. */
export function valueOfMember(object: Instance, member: Binding): Value {
  const owner = member.file.scopeDecl(member.scope)?.canonical ?? object.decl;
  const held = substitute(valueOfBinding(member), envAs(object, owner) ?? object.env, object);
  const getter = held.kind === Kind.Function ? held.overloads[0] : undefined;
  return getter ? substitute(resultOf(getter.decl), getter.env) : held;
}
