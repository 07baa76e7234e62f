/** Edges from types to their supertypes, and from methods to those that they override or implement. */
import type { EdgeType } from '@gitnexus/snapshot';
import { DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { contextOf } from './context.js';
import { overloadsLike } from './crowds.js';
import { BY_INFERENCE, CERTAIN, type EdgeSet } from './edge-set.js';
import { descendsFrom, isInterface, lineageOf, supertypesAt } from './lineage.js';
import { inheritedMembers } from './members.js';
import { NO_NODE, type LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { nodeOf } from './nodes.js';
import { likeness } from './signatures.js';
import { memberTable } from './table.js';
import { alternatives, Kind, type Instance, type Member } from './values.js';

export function addEdge(edges: EdgeSet, type: EdgeType, from: Decl, to: Decl, confidence: number): void {
  const [source, target] = [nodeOf(from), nodeOf(to)];
  if (source !== NO_NODE && target !== NO_NODE && source !== target) edges.add(type, source, target, confidence, '');
}

const takesPart = (decl: Decl | undefined): decl is Decl =>
  decl !== undefined &&
  decl.label !== 'Constructor' &&
  !decl.is(DeclFlag.Private) &&
  (decl.kind === DeclKind.Function || decl.kind === DeclKind.Variable);

const isRequiredProperty = (decl: Decl): boolean =>
  !decl.is(DeclFlag.Static) && (decl.is(DeclFlag.Abstract) || (decl.parent !== undefined && isInterface(decl.parent)));

/** The member of `base` that `member` stands in for. */
function counterpart(member: Decl, base: Instance): Decl | undefined {
  const accessors = DeclFlag.Getter | DeclFlag.Setter;
  const spaces = member.binding?.spaces ?? Space.Any;
  const candidates = inheritedMembers(base, member.name, spaces, member.is(DeclFlag.Static)).filter(
    ({ binding: { decl } }) =>
      takesPart(decl) &&
      (decl.kind === DeclKind.Function || member.kind === DeclKind.Function || isRequiredProperty(decl)) &&
      (!decl.is(accessors) || !member.is(accessors) || decl.is(member.flags & accessors)),
  );
  if (!member.file.semantics.overloading) return candidates[0]?.binding.decl;
  const alike = overloadsLike(candidates, ({ binding }) => binding.decl!, member);
  return alike.find(({ binding, env }: Member) => likeness(member, binding.decl!, env) >= 0)?.binding.decl;
}

function addOverride(edges: EdgeSet, member: Decl, base: Instance, confidence: number): void {
  const overridden = counterpart(member, base);
  if (!overridden) return;
  const owners = [member, overridden].map(({ parent }) => parent?.canonical);
  const declaresOnly = owners[1] !== undefined && (isInterface(owners[1]) || owners[1].kind === DeclKind.Shape);
  const isImplementation = declaresOnly && !(owners[0] && isInterface(owners[0]));
  if (!isImplementation && member.file.semantics.noOverriding) return;
  addEdge(edges, isImplementation ? 'METHOD_IMPLEMENTS' : 'METHOD_OVERRIDES', member, overridden, confidence);
}

const membersOf = (type: Decl): Decl[] =>
  [...memberTable(type).byName.values()]
    .flat()
    .map(({ decl }) => decl)
    .filter(takesPart);

/** What `type` offers for an interface: its own members, and those of its base classes. */
function offeredMembers(type: Decl, base: Decl): Decl[] {
  const members = membersOf(type);
  if (!isInterface(base) || isInterface(type)) return members;
  for (const { decl } of lineageOf(type).ancestors) {
    if (isInterface(decl) || decl.file.isLibrary || descendsFrom(decl, base)) continue;
    const taken = new Set(members.map(({ name }) => name));
    members.push(...membersOf(decl).filter(({ name }) => !taken.has(name)));
  }
  return members;
}

function addDeclaredHeritage(part: Decl, edges: EdgeSet): void {
  for (const expr of part.supertypes) {
    const type = part.canonical;
    for (const base of supertypesAt(part, expr)) {
      if (base.kind !== Kind.Instance || base.decl.file.isLibrary) continue;
      const isImplemented =
        part.file.facts.op(expr) === Op.Implements || (isInterface(base.decl) && !isInterface(type));
      addEdge(edges, isImplemented ? 'IMPLEMENTS' : 'EXTENDS', type, base.decl, CERTAIN);
      // Where the extension that adds the supertype has the member itself, a namesake elsewhere is unrelated.
      const own = new Set(
        part.kind === DeclKind.Extension ? part.file.bindingsIn(part.body).map(({ name }) => name) : [],
      );
      for (const member of offeredMembers(type, base.decl)) {
        if (!own.has(member.name) || member.parent === part) addOverride(edges, member, base, CERTAIN);
      }
    }
  }
}

/** The methods of an object literal implement those of the type that is expected of it. */
function addExpectedHeritage(object: Decl, edges: EdgeSet): void {
  const methods = membersOf(object).filter((member) => member.kind === DeclKind.Function && member.node !== NO_NODE);
  for (const base of methods.length > 0 ? alternatives(contextOf(object)) : []) {
    if (base.kind !== Kind.Instance || base.decl === object) continue;
    for (const method of methods) addOverride(edges, method, base, BY_INFERENCE);
  }
}

/** What the types and object literals of one file inherit. An edge may start in another file, as at an inherited method. */
export function addHeritage(file: LinkedFile, edges: EdgeSet): void {
  for (const decl of file.decls) {
    if (decl.kind === DeclKind.Shape) addExpectedHeritage(decl, edges);
    else addDeclaredHeritage(decl, edges);
  }
}
