/** What a bare name means: by scope, then import, then prelude. */
import { BindingFlag, DeclFlag, DeclKind, Op, ScopeKind, Space } from '../facts/vocabulary.js';
import { valueOfHits } from './bindings.js';
import { evaluate, evaluateType, lookUp } from './evaluate.js';
import type { Namespace } from './family.js';
import { typeParametersOf } from './generics.js';
import { findImplicitlyImported } from './implicit-imports.js';
import { findDeclaredMember } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { findInModule, findInNamespace, findThroughWildcards } from './modules.js';
import { memberTable, scopeTable, type Table } from './table.js';
import {
  asType,
  Exposure,
  external,
  instance,
  Kind,
  mayBeOurs,
  memberHit,
  NO_ENV,
  NO_HITS,
  Provenance,
  typeValue,
  UNKNOWN,
  valueHit,
  View,
  type Hit,
  type Member,
  type Value,
} from './values.js';
import { findOnReceivers, withFreeFunctions, withoutStrayExtensions } from './receivers.js';

/** What these bindings mean, with each alias replaced by what it names. */
export function hitsOf(bindings: readonly Binding[], spaces: Space): readonly Hit[] {
  if (bindings.length === 1 && bindings[0]!.is(BindingFlag.Alias)) return followAlias(bindings[0]!, spaces);
  return withAliasesFollowed(
    bindings.map((binding) => ({ binding, env: NO_ENV })),
    spaces,
  );
}

export function withAliasesFollowed(members: readonly Member[], spaces: Space, receiver?: Value): readonly Hit[] {
  if (members.length === 0) return NO_HITS;
  if (!members.some(({ binding }) => binding.is(BindingFlag.Alias))) return [memberHit(members, receiver)];
  const own = members.filter(({ binding }) => !binding.is(BindingFlag.Alias));
  const followed = members.flatMap(({ binding }) =>
    binding.is(BindingFlag.Alias) ? withReceiver(followAlias(binding, spaces), binding, receiver) : [],
  );
  return own.length > 0 ? [memberHit(own, receiver), ...followed] : followed;
}

/** A method's second name runs it on the value that it is read from. */
const withReceiver = (hits: readonly Hit[], alias: Binding, receiver: Value | undefined): readonly Hit[] =>
  receiver && alias.spaces === Space.Callable ? hits.map((hit) => (hit.receiver ? { ...hit, receiver } : hit)) : hits;

function followAlias(alias: Binding, spaces: Space): readonly Hit[] {
  return alias.file.memo.remember((alias.file.answers.aliases[alias.id] ??= []), spaces, alias, computeAlias, NO_HITS);
}

function computeAlias(alias: Binding, spaces: Space): readonly Hit[] {
  const { file, value, type } = alias;
  const op = file.facts.op(value);
  if (!type && (op === Op.Name || op === Op.Local || op === Op.Member)) return lookUp(file, value, spaces);
  return [valueHit(type ? evaluateType(file, type) : evaluate(file, value))];
}

/** What `This` means inside a type or one of its extensions. */
export function selfOf(decl: Decl): Value {
  const target = decl.kind === DeclKind.Extension ? evaluateType(decl.file, decl.type) : undefined;
  if (target?.kind === Kind.Instance) return instance(target.decl, target.env, View.Self);
  if (target?.kind === Kind.Parameter || target?.kind === Kind.External) return target;
  return instance(decl.canonical, NO_ENV, View.Self);
}

export function selfAt(file: LinkedFile, start: number): Value {
  let isStatic = false;
  for (let scope = start; scope !== 0; scope = file.outerScope(scope)) {
    const self = file.scopeSelf(scope) && evaluate(file, file.scopeSelf(scope));
    if (self && self.kind !== Kind.Nothing) return self;
    const decl = file.scopeDecl(scope);
    if (!decl) continue;
    if (file.scopeKind(scope) === ScopeKind.Type) return isStatic ? typeValue(selfOf(decl)) : selfOf(decl);
    if (decl.receiver) return evaluateType(file, decl.receiver);
    isStatic ||= decl.is(DeclFlag.Static);
  }
  return UNKNOWN;
}

/** The value whose members are in scope by their bare names, if this scope has one. */
export function implicitReceiver(file: LinkedFile, scope: number, inFunction: boolean): Value | undefined {
  const { implicitMembers } = file.semantics;
  if (!implicitMembers || (implicitMembers === 'body' && inFunction)) return undefined;
  const decl = file.scopeDecl(scope);
  if (decl && file.scopeKind(scope) === ScopeKind.Type) return selfOf(decl);
  if (implicitMembers === 'body') return undefined;
  if (file.scopeSelf(scope)) return evaluate(file, file.scopeSelf(scope));
  return decl?.receiver && decl.name && !decl.is(DeclFlag.ExplicitSelf) ? evaluateType(file, decl.receiver) : undefined;
}

/** Never empty: a name that nothing declares is taken for an external one. */
export function findName(file: LinkedFile, start: number, nameId: number, spaces: Space): readonly Hit[] {
  const name = file.facts.string(nameId);
  const onReceivers = file.semantics.triesEachReceiver && findOnReceivers(file, start, name, spaces);
  if (onReceivers)
    return [
      withFreeFunctions(onReceivers, [
        ...findInModuleScope(file, FILE_SCOPE, name, spaces),
        ...findInPrelude(file, name, spaces),
      ]),
    ];
  let inFunction = false;
  for (let scope = start; scope !== FILE_SCOPE; scope = file.outerScope(scope)) {
    const hits = findInScope(file, scope, name, spaces, inFunction);
    if (hits.length > 0) return hits;
    inFunction ||= file.scopeKind(scope) !== ScopeKind.Block;
  }
  const { solver } = file;
  const hits = solver.keep(file.answers.names, nameId * SPACES + spaces, file, findAtTop, solver.reads.own !== file);
  return file.semantics.triesEachReceiver ? withoutStrayExtensions(hits) : hits;
}

const SPACES = 2 * Math.max(...Object.values(Space).map((space) => Number(space) || 0));

function findAtTop(file: LinkedFile, key: number): readonly Hit[] {
  const [name, spaces] = [file.facts.string(Math.floor(key / SPACES)), key % SPACES];
  const hits = findInModuleScope(file, FILE_SCOPE, name, spaces);
  return hits.length > 0 ? hits : findGlobal(file, name, spaces);
}

function findInScope(
  file: LinkedFile,
  scope: number,
  name: string,
  spaces: Space,
  inFunction: boolean,
): readonly Hit[] {
  const kind = file.scopeKind(scope);
  if (kind === ScopeKind.Module) return findInModuleScope(file, scope, name, spaces);
  const receiver = implicitReceiver(file, scope, inFunction);
  const hits = receiver ? findDeclaredMember(receiver, name, spaces, file) : NO_HITS;
  if (hits.length > 0 || !file.hasWildcardIn(scope)) return hits;
  return findThroughWildcards(scopeTable(file, scope).wildcards, name, spaces, file);
}

export function ownTable(file: LinkedFile, scope: number): Table {
  const decl = file.scopeDecl(scope);
  return decl?.kind === DeclKind.Namespace ? memberTable(decl.canonical) : scopeTable(file, scope);
}

export function namespaceAt(file: LinkedFile, scope: number): Namespace | undefined {
  const name = file.namespaceOf(scope);
  return name === undefined ? undefined : file.family.namespace(name);
}

function findInModuleScope(file: LinkedFile, scope: number, name: string, spaces: Space): readonly Hit[] {
  const table = ownTable(file, scope);
  const namespace = namespaceAt(file, scope);
  const unseen = namespace ? BindingFlag.ExportOnly | BindingFlag.Exported : BindingFlag.ExportOnly;
  let hits = hitsOf(
    table.find(name, spaces).filter((binding) => !binding.is(unseen)),
    spaces,
  );
  if (hits.length === 0 && namespace) hits = findInNamespace(namespace, name, spaces, file);
  if (hits.length > 0 || table.wildcards.length === 0) return hits;
  return findThroughWildcards(
    table.wildcards.filter((binding) => !binding.is(BindingFlag.ExportOnly)),
    name,
    spaces,
    file,
  );
}

export const preludeOf = (file: LinkedFile): Value[] =>
  (file.language.prelude ?? []).map((target) => file.family.module(target));

function findInPrelude(file: LinkedFile, name: string, spaces: Space): readonly Hit[] {
  for (const module of preludeOf(file)) {
    const hits = module.kind === Kind.Module ? findInModule(module, name, spaces, file) : NO_HITS;
    if (hits.length > 0) return hits;
  }
  return NO_HITS;
}

function findGlobal(file: LinkedFile, name: string, spaces: Space): readonly Hit[] {
  const { family } = file;
  let hits = findImplicitlyImported(file, name, spaces);
  if (hits.length === 0) hits = findInPrelude(file, name, spaces);
  if (hits.length === 0) hits = findInNamespace(family.root, name, spaces, file);
  if (hits.length > 0) return hits;
  const module = family.resolver(file.language).global(name, file.path);
  const mayBeDeclared = family.globalNames.has(name);
  if (module) return [valueHit(family.module(module), mayBeDeclared && 'mayBeOurs' in module)];
  return [valueHit(external(name, mayBeDeclared ? Exposure.MayBe : Exposure.None), mayBeDeclared)];
}

/** It is kept for each file, since the repository may declare the name too, and more than once. */
export function builtinType(file: LinkedFile, name: string): Value {
  const { solver } = file;
  return solver.keep(file.answers.builtins, name, file, findBuiltin, solver.reads.own !== file);
}

function findBuiltin(file: LinkedFile, name: string): Value {
  const hits = findInPrelude(file, name, Space.AnyType);
  return hits.length > 0 ? valueOfHits(hits) : external(name, Exposure.None, undefined, Provenance.Module);
}

export function builtinInstance(file: LinkedFile, name: string, typeArguments: readonly Value[]): Value {
  const type = asType(builtinType(file, name));
  if (type.kind === Kind.External && typeArguments.some(mayBeOurs)) return { ...type, exposure: Exposure.Holds };
  if (type.kind !== Kind.Instance || typeArguments.length === 0) return type;
  const parameters = typeParametersOf(type.decl).slice(-typeArguments.length);
  return instance(type.decl, new Map(parameters.map((parameter, at) => [parameter, typeArguments[at]!])));
}
