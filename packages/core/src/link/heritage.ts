/** Edges from types to their supertypes, and from methods to those that they override or implement. */
import type { EdgeType } from '@gitnexus/snapshot';
import { DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { contextOf } from './context.js';
import { BY_INFERENCE, CERTAIN, ONE_OF_SEVERAL, type EdgeSet } from './edge-set.js';
import { descendsFrom, isInterface, lineageOf, supertypesAt } from './lineage.js';
import { inheritedMembers } from './members.js';
import { NO_NODE, type Decl } from './model.js';
import { nodeOf } from './nodes.js';
import { likeness, signaturesDiffer } from './signatures.js';
import { addTo, memberTable } from './table.js';
import { alternatives, Kind, type Instance, type Member } from './values.js';

function addEdge(edges: EdgeSet, type: EdgeType, from: Decl, to: Decl, confidence: number): void {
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
  return candidates.find(({ binding, env }: Member) => likeness(member, binding.decl!, env) >= 0)?.binding.decl;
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
  const type = part.canonical;
  for (const expr of part.supertypes) {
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
  if (methods.length === 0) return;
  for (const base of alternatives(contextOf(object))) {
    if (base.kind !== Kind.Instance || base.decl === object) continue;
    for (const method of methods) addOverride(edges, method, base, BY_INFERENCE);
  }
}

/** Every method of a type, its own before those that it inherits. */
function methodSet(type: Decl): Map<string, Decl> {
  const methods = new Map<string, Decl>();
  for (const { decl } of [{ decl: type }, ...lineageOf(type).ancestors]) {
    for (const [name, [first]] of memberTable(decl).byName) {
      if (first!.decl?.kind === DeclKind.Function && !methods.has(name)) methods.set(name, first!.decl);
    }
  }
  return methods;
}

function addStructuralHeritage(types: readonly Decl[], edges: EdgeSet): void {
  const byMethod = new Map<string, { type: Decl; methods: Map<string, Decl> }[]>();
  for (const type of types) {
    if (isInterface(type)) continue;
    const methods = methodSet(type);
    for (const name of methods.keys()) addTo(byMethod, name, { type, methods });
  }
  for (const contract of types.filter(isInterface)) {
    const wanted = [...methodSet(contract).values()];
    const rarest = wanted.map(({ name }) => byMethod.get(name) ?? []).sort((a, b) => a.length - b.length)[0] ?? [];
    const confidence = lineageOf(contract).externals.length > 0 ? ONE_OF_SEVERAL : BY_INFERENCE;
    for (const { type, methods } of rarest) {
      const offered = wanted.map(({ name }) => methods.get(name));
      const suits = (method: Decl | undefined, at: number): boolean =>
        method !== undefined && !signaturesDiffer(method, wanted[at]!);
      if (offered.includes(undefined) || !offered.every(suits)) continue;
      addEdge(edges, 'IMPLEMENTS', type, contract, confidence);
      offered.forEach((method, at) => addEdge(edges, 'METHOD_IMPLEMENTS', method!, wanted[at]!, confidence));
    }
  }
}

export function addHeritage(decls: readonly Decl[], edges: EdgeSet): void {
  for (const decl of decls) {
    if (decl.kind === DeclKind.Shape) addExpectedHeritage(decl, edges);
    else addDeclaredHeritage(decl, edges);
  }
  const isStructural = (decl: Decl): boolean =>
    decl.kind === DeclKind.Type && decl.node !== NO_NODE && decl.file.semantics.structuralInterfaces === true;
  addStructuralHeritage(decls.filter(isStructural), edges);
}
