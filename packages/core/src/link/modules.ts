/** What a module or namespace offers to other files. */
import { sharedDepth } from '../base/paths.js';
import { isTopic } from '../facts/offers.js';
import { BindingFlag, DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { valueOfBinding, valueOfHits } from './bindings.js';
import { wildcardsTowards } from './crowds.js';
import type { Namespace } from './family.js';
import { findDeclaredMember, findMember } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Binding } from './rows.js';
import { hitsOf } from './names.js';
import { findOffered } from './offers.js';
import { memberTable, scopeTable, type Table } from './table.js';
import {
  Exposure,
  external,
  inside,
  Kind,
  NO_HITS,
  UNKNOWN_HITS,
  valueHit,
  Provenance,
  type Hit,
  type Module,
  type Value,
} from './values.js';

const reachOf = (user: LinkedFile, file: LinkedFile): number =>
  user === file ? Infinity : user.family.resolver(user.language).reach(user.path, file.path);

/** Any tie counts for more than any number of shared folders. */
const REACH_WEIGHT = 1000;

function closenessOf(file: LinkedFile, user: LinkedFile): number {
  if (file.isLibrary) return -2;
  if (file.isTest && !user.isTest) return -1;
  return reachOf(user, file) * REACH_WEIGHT + sharedDepth(file.path, user.path);
}

/** Of several definitions of one name, as in separate programs, those that lie closest to the file that uses it. */
export function nearest<T extends { file: LinkedFile }>(rivals: readonly T[], user: LinkedFile): readonly T[] {
  if (rivals.every(({ file }) => file === rivals[0]!.file)) return rivals;
  const closeness = rivals.map(({ file }) => closenessOf(file, user));
  const best = closeness.reduce((a, b) => Math.max(a, b));
  return rivals.filter((_, at) => closeness[at] === best);
}

/** Prototypes, parts and overloads add to a name. Other definitions of it compete. */
function withoutFarRivals(bindings: readonly Binding[], user: LinkedFile): readonly Binding[] {
  if (bindings.length < 2) return bindings;
  const competes = ({ decl, file }: Binding): boolean =>
    !decl?.is(DeclFlag.Forward | DeclFlag.Partial) && !(decl?.kind === DeclKind.Function && file.semantics.overloading);
  const winners = nearest(bindings.filter(competes), user);
  return bindings.filter((binding) => !competes(binding) || winners.includes(binding));
}

/** Leaves the nearest of a crowd of twins, as there is for each of a kernel's processors. Nothing if those still are one. */
function withoutCrowd(bindings: readonly Binding[], user: LinkedFile): readonly Binding[] | undefined {
  const { maxTwins = Infinity } = user.semantics;
  if (bindings.length <= maxTwins) return bindings;
  const twins = bindings.filter((binding) => binding.is(BindingFlag.Restricted));
  if (new Set(twins.map(({ file }) => file)).size <= maxTwins) return bindings;
  const files = new Set(nearest(twins, user).map(({ file }) => file));
  if (files.size > maxTwins) return undefined;
  return bindings.filter((binding) => !binding.is(BindingFlag.Restricted) || files.has(binding.file));
}

/** The tables that one search has been through: wildcards may form cycles. */
type Visited = Set<Table>;

function findExported(table: Table, name: string, spaces: Space, user: LinkedFile, visited?: Visited): readonly Hit[] {
  const offered = (binding: Binding): boolean =>
    binding.is(BindingFlag.Exported) &&
    !(visited && binding.is(BindingFlag.NoWildcard)) &&
    (!binding.is(BindingFlag.Restricted) || reachOf(user, binding.file) >= 1);
  const bindings = withoutCrowd(table.find(name, spaces).filter(offered), user);
  if (!bindings) return UNKNOWN_HITS;
  const hits = hitsOf(withoutFarRivals(bindings, user), spaces);
  if (hits.length > 0 || table.wildcards.length === 0 || visited?.has(table)) return hits;
  const wildcards = wildcardsTowards(table.wildcards, name).filter(offered);
  // Several projects may add to one namespace, and the user's own comes first.
  if (wildcards[0]?.file !== wildcards.at(-1)?.file) {
    wildcards.sort((a, b) => closenessOf(b.file, user) - closenessOf(a.file, user) || 0);
  }
  return findThroughWildcards(wildcards, name, spaces, user, (visited ?? new Set()).add(table));
}

export function findInNamespace(
  namespace: Namespace,
  name: string,
  spaces: Space,
  user: LinkedFile,
  visited?: Visited,
): readonly Hit[] {
  if (isTopic(namespace.name)) return findOffered(namespace, name, spaces, user);
  const hits = findExported(namespace.table, name, spaces, user, visited);
  const child = hits.length === 0 && spaces & (Space.Value | Space.Type) && namespace.child(name);
  return child ? [valueHit(child.module)] : hits;
}

/** What the module declares or re-exports under that name. */
export function findInModule(
  module: Module,
  name: string,
  spaces: Space,
  user: LinkedFile,
  visited?: Visited,
): readonly Hit[] {
  if (module.namespace) return findInNamespace(module.namespace, name, spaces, user, visited);
  return module.file ? findExported(scopeTable(module.file, FILE_SCOPE), name, spaces, user, visited) : NO_HITS;
}

/** A nested namespace only counts where no import declares the name. */
const isDeclared = ({ value }: Hit): boolean => value?.kind !== Kind.Module || !value.namespace;

export const hides = ({ file: { facts }, value }: Binding, name: string): boolean =>
  facts.op(value) === Op.Except && facts.list(facts.b(value)).some((one) => facts.string(facts.b(one)) === name);

export function findThroughWildcards(
  wildcards: readonly Binding[],
  name: string,
  spaces: Space,
  user: LinkedFile,
  visited: Visited = new Set(),
): readonly Hit[] {
  const found: Hit[] = [];
  for (const wildcard of wildcards) {
    if (name === wildcard.file.semantics.defaultExport) break;
    if (hides(wildcard, name)) continue;
    const source = valueOfBinding(wildcard);
    if (wildcard.is(BindingFlag.SelfNamed)) {
      if ((source.kind === Kind.Module || source.kind === Kind.External) && source.name === name)
        return [valueHit(source)];
      continue;
    }
    found.push(...findInSource(source, name, spaces, user, visited));
    // Only extension functions add up across imports.
    if (found.some(isDeclared) && spaces !== Space.Extension) break;
  }
  return found.length > 1 && found.some(isDeclared) ? found.filter(isDeclared) : found;
}

function findInSource(source: Value, name: string, spaces: Space, user: LinkedFile, visited: Visited): readonly Hit[] {
  if (source.kind === Kind.Union)
    return source.parts.flatMap((part) => findInSource(part, name, spaces, user, visited));
  if (source.kind === Kind.Module) {
    const hits = findInModule(source, name, spaces, user, visited);
    const whole = hits.length === 0 && wholeExportOf(source, user);
    return whole && whole.kind !== Kind.Module ? findDeclaredMember(whole, name, spaces, user) : hits;
  }
  if (source.kind !== Kind.Type || source.of.kind !== Kind.Instance || source.of.decl.kind !== DeclKind.Namespace) {
    return findDeclaredMember(source, name, spaces, user);
  }
  const table = memberTable(source.of.decl);
  const hits = hitsOf(table.find(name, spaces), spaces);
  if (hits.length > 0 || visited.has(table)) return hits;
  return findThroughWildcards(table.wildcards, name, spaces, user, visited.add(table));
}

/** The value that stands for the module, where it has one. */
export function wholeExportOf(module: Module, user: LinkedFile): Value | undefined {
  const hits = wholeExportHits(module, user);
  return hits.length > 0 ? valueOfHits(hits) : undefined;
}

export function wholeExportHits({ file }: Module, user: LinkedFile): readonly Hit[] {
  const name = file?.semantics.wholeExport;
  return file && name
    ? hitsOf(withoutFarRivals(scopeTable(file, FILE_SCOPE).find(name, Space.Any), user), Space.Any)
    : NO_HITS;
}

/** Modules can stand for each other in a ring. */
const MAX_WHOLE_EXPORT_HOPS = 8;

/** `module.name`. Never empty. */
export function findModuleMember(start: Module, name: string, spaces: Space, user: LinkedFile): readonly Hit[] {
  if (isTopic(start.namespace?.name)) {
    const hits = findOffered(start.namespace!, name, spaces, user);
    return hits.length > 0 ? hits : UNKNOWN_HITS;
  }
  let module = start;
  for (let hop = 0; hop < MAX_WHOLE_EXPORT_HOPS; hop++) {
    const hits = findInModule(module, name, spaces, user);
    if (hits.length > 0) return hits;
    const whole = wholeExportOf(module, user);
    if (!whole) break;
    if (whole.kind === Kind.Module) module = whole;
    else if (name === user.semantics.defaultExport) break;
    else return findMember(whole, name, spaces, user);
  }
  return name === user.semantics.defaultExport ? [valueHit(module)] : findUndeclared(module, name, user);
}

function findUndeclared({ file, folder, namespace }: Module, name: string, user: LinkedFile): readonly Hit[] {
  const { family } = user;
  // Dependencies add to namespaces too.
  if (namespace) return [valueHit(external(namespace.name ? `${namespace.name}.${name}` : name))];
  const submodule = family.resolver(user.language).submodule(file?.path ?? folder!, name);
  if (submodule) return [valueHit(family.module(submodule))];
  if (!file) return UNKNOWN_HITS;
  if (file.isLibrary)
    return [valueHit(external(`${libraryName(file)}.${name}`, Exposure.None, undefined, Provenance.Standard))];
  const sources = wildcardsTowards(scopeTable(file, FILE_SCOPE).wildcards, name)
    .filter((wildcard) => wildcard.is(BindingFlag.Exported))
    .map(valueOfBinding);
  const foreign = sources.find((source) => source.kind === Kind.External);
  return foreign && !family.globalNames.has(name) ? [valueHit(inside(foreign, `.${name}`))] : UNKNOWN_HITS;
}

/** A library file's base name, which stands for its module in external paths. */
export const libraryName = ({ path }: LinkedFile): string => /([^/.]*)[^/]*$/.exec(path)![1]!;
