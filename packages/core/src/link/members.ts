/**
 * What `value.name` means. The answer is a hit for each thing that the value may be, and each member in it comes with
 * the env that its written types are read through. The search takes the type's own members, then its ancestors',
 * nearest first; then what it dereferences to, its fallback member and its extensions, where the language has those.
 *
 *     class Repo<T> { get(): T }
 *     class Users extends Repo<User> {}
 *     users.get
 *
 * `Users` has no `get`. Its ancestor `Repo` does, so the hit is `Repo.get` with `T = User`, and a call of it gives a
 * `User`. Where nothing declares the name, the kind of miss matters (`findUndeclared`). Had `Repo` come from a
 * dependency, the hit would be the external `Repo.get`. On a type that is wholly ours there is no hit at all.
 */
import { BindingFlag, DeclKind, Intrinsic, Space } from '../facts/vocabulary.js';
import { findAccessor } from './accessors.js';
import { applicable, inheritsFrom } from './applicable.js';
import { isCallable, valueOfHits } from './bindings.js';
import { callablesOf } from './calls.js';
import { extensionHit, findExtensions } from './extensions.js';
import { boundOf, partEnv, substituteEnv } from './generics.js';
import { lineageOf } from './lineage.js';
import { findMapped, isIntrinsic } from './mappings.js';
import { hides } from './masks.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { findInModule, findModuleMember, findThroughWildcards } from './modules.js';
import { builtinInstance, withAliasesFollowed } from './names.js';
import { followProtocol } from './protocols.js';
import { memberTable } from './table.js';
import {
  Exposure,
  external,
  inside,
  isKnown,
  instance,
  Kind,
  mayBeOurs,
  memberHit,
  NO_ENV,
  NO_HITS,
  Provenance,
  typeValue,
  union,
  UNKNOWN_HITS,
  valueHit,
  View,
  type Env,
  type Hit,
  type Instance,
  type Member,
  type Value,
} from './values.js';

/** Smart pointers nest, and a type may deref to itself. */
const MAX_DEREFS = 6;

function ownMembers(type: Decl, env: Env, name: string, spaces: Space, isStatic: boolean): Member[] {
  let bindings = memberTable(type).find(name, spaces);
  if (bindings.length > 0 && type.file.semantics.extensionOverloads) bindings = applicable(bindings, type, env);
  const { separateStatics, rootType } = type.file.semantics;
  if (separateStatics && type.label === 'Class' && type.name !== rootType) {
    const hasSide = ({ decl }: Binding): boolean =>
      separateStatics === 'methods' ? isCallable(decl) : decl?.label === 'Method' || decl?.label === 'Property';
    bindings = bindings.filter((binding) => !hasSide(binding) || binding.is(BindingFlag.Static) === isStatic);
  } else if (bindings.length > 1 && !type.file.semantics.overloading) {
    const onThisSide = bindings.filter((binding) => binding.is(BindingFlag.Static) === isStatic);
    if (onThisSide.length > 0) bindings = onThisSide;
  }
  const hasParts = bindings.length > 0 && type.parts !== undefined;
  return bindings.map((binding) => (hasParts ? withEnv(binding, type, env) : { binding, env }));
}

export function withEnv(binding: Binding, type: Decl, env: Env): Member {
  const part = type.parts && binding.file.scopeDecl(binding.scope);
  return { binding, env: part && part !== type ? partEnv(part, env) : env };
}

const isUntypedField = ({ binding }: Member): boolean =>
  binding.type === 0 && (!binding.decl || binding.decl.kind === DeclKind.Variable) && !binding.is(BindingFlag.Alias);

/** The nearest members of that name. Further ones are added where they are overloads, or give a field its type. */
export function inheritedMembers(
  { decl: type, env, view }: Instance,
  name: string,
  spaces: Space,
  isStatic = false,
): Member[] {
  const found = view === View.Super ? [] : ownMembers(type, env, name, spaces, isStatic);
  const { overloading } = type.file.semantics;
  const isComplete = (): boolean =>
    found.length > 0 && !(overloading && isCallable(found[0]!.binding.decl)) && !found.every(isUntypedField);
  if (isComplete()) return found;
  for (const ancestor of lineageOf(type).ancestors) {
    if (!memberTable(ancestor.decl).has(name) || ancestor.masks?.every((mask) => hides(mask, name))) continue;
    if (type.file.semantics.extensionOverloads && !inheritsFrom(type, env, ancestor.decl)) continue;
    const members = ownMembers(ancestor.decl, substituteEnv(ancestor.env, env), name, spaces, isStatic);
    const wantsOverloads = isCallable(found[0]?.binding.decl);
    const isFirst = found.length === 0;
    for (const member of members) if (isFirst || isCallable(member.binding.decl) === wantsOverloads) found.push(member);
    if (isComplete()) break;
  }
  return found;
}

function findOnInstance(
  value: Instance,
  name: string,
  spaces: Space,
  receiver: Value,
  user: LinkedFile,
): readonly Hit[] {
  if (hides(value.mask, name)) return NO_HITS;
  if (isIntrinsic(value, Intrinsic.Each)) return findMapped(value, name, spaces, user);
  const members = inheritedMembers(value, name, spaces, receiver.kind === Kind.Type);
  const accessor = user.semantics.accessors && findAccessor(value, name, spaces, members, receiver, user);
  if (accessor) return [accessor];
  if (members.length > 0) return withAliasesFollowed(members, spaces, receiver);
  for (const { path } of user.semantics.foreignExtensions ? lineageOf(value.decl).externals : []) {
    const extension = user.family.joins.externalType(path);
    const added = extension ? inheritedMembers(instance(extension), name, spaces) : [];
    if (added.length > 0) return withAliasesFollowed(added, spaces, receiver);
  }
  const { wildcards } = memberTable(value.decl);
  return wildcards.length > 0
    ? findThroughWildcards(wildcards, name, spaces, user, new Set([memberTable(value.decl)]))
    : NO_HITS;
}

const isTypedField = (hits: readonly Hit[]): boolean =>
  hits.length === 1 &&
  hits[0]!.members.length > 0 &&
  !hits[0]!.mappings &&
  hits[0]!.members.every(({ binding }) => binding.type !== 0 && !isCallable(binding.decl));

/** The first part that has the member gives it, but later ones may add to a field's type. */
function findInParts(
  parts: readonly Value[],
  name: string,
  spaces: Space,
  user: LinkedFile,
  receiver: Value,
): readonly Hit[] {
  const fields: Member[] = [];
  for (const part of parts) {
    const hits = findDeclaredMember(part, name, spaces, user, part.kind === Kind.Type ? part : receiver);
    if (user.semantics.jointFields && isTypedField(hits))
      fields.push(...hits[0]!.members.filter(({ binding }) => fields.every((field) => field.binding !== binding)));
    else if (hits.length > 0 && fields.length === 0) return hits;
  }
  if (fields.length === 0) return NO_HITS;
  return [fields.length > 1 ? { ...memberHit(fields, receiver), isJoint: true } : memberHit(fields, receiver)];
}

/** Members that some declaration gives `value`. `receiver` is what they are read from, when `value` is only its bound. */
export function findDeclaredMember(
  value: Value,
  name: string,
  spaces: Space,
  user: LinkedFile,
  receiver = value,
): readonly Hit[] {
  switch (value.kind) {
    case Kind.Instance:
      return findOnInstance(value, name, spaces, receiver, user);
    case Kind.Type:
      return findDeclaredMember(value.of, name, spaces, user, receiver);
    case Kind.Parameter: {
      const { rootType } = user.semantics;
      const bound = value.binding.type || !rootType ? boundOf(value.binding) : builtinInstance(user, rootType, []);
      return findDeclaredMember(bound, name, spaces, user, receiver);
    }
    case Kind.Union:
      return value.parts.flatMap((part) =>
        findDeclaredMember(part, name, spaces, user, receiver.kind === Kind.Type ? typeValue(part) : part),
      );
    case Kind.Intersection:
      return findInParts(value.parts, name, spaces, user, receiver);
    case Kind.Tuple: {
      const { tupleType } = user.semantics;
      if (/^\d+$/.test(name))
        return value.parts[Number(name)] ? [valueHit(value.parts[Number(name)]!, false)] : NO_HITS;
      return tupleType
        ? findDeclaredMember(builtinInstance(user, tupleType, [union(value.parts)]), name, spaces, user)
        : NO_HITS;
    }
    case Kind.Function: {
      const { canonical } = value.overloads[0]!.decl;
      return canonical.parts ? findDeclaredMember(typeValue(instance(canonical)), name, spaces, user) : NO_HITS;
    }
    case Kind.External: {
      const extension = user.family.joins.externalType(value.path);
      return extension ? findOnInstance(instance(extension), name, spaces, receiver, user) : NO_HITS;
    }
    case Kind.Module:
      return findInModule(value, name, spaces, user);
    default:
      return NO_HITS;
  }
}

/** `value.name`, for each thing that `value` may be. Empty when the repository's own type has no such member. */
export function findMember(value: Value, name: string, spaces: Space, user: LinkedFile): readonly Hit[] {
  if (value.kind === Kind.Module) return findModuleMember(value, name, spaces, user);
  if (value.kind === Kind.Union) return value.parts.flatMap((part) => findMember(part, name, spaces, user));
  // A dependency's default export stands for the dependency.
  if (name === user.semantics.defaultExport && value.kind === Kind.External && value.provenance === Provenance.Module)
    return [valueHit({ ...inside(value, `.${name}`), provenance: Provenance.Module })];

  let holder: Value = value;
  let hits = findDeclaredMember(value, name, spaces, user);
  for (let hop = 0; hits.length === 0 && user.semantics.autoDeref && hop < MAX_DEREFS; hop++) {
    const target = followProtocol(holder, 'deref', user);
    if (!target) break;
    holder = target;
    hits = findDeclaredMember(holder, name, spaces, user);
  }

  if (hits.length === 0) {
    const { invokers, fallbackMember } = user.semantics;
    if (invokers?.includes(name) && (value.kind === Kind.Function || value.kind === Kind.Type))
      return [valueHit(value)];
    if (fallbackMember && (value.kind === Kind.Instance || value.kind === Kind.Intersection)) {
      const entries = findDeclaredMember(value, fallbackMember, spaces, user);
      if (entries.length > 0) return [valueHit(valueOfHits(entries))];
    }
  }

  if (hits.length === 0 && user.semantics.foreignExtensions) {
    const added = findAddedToForeign(value, name, spaces, user);
    if (added) return [added];
  }

  const extensions = user.family.extensionNames.has(name) ? findExtensions(value, name, user) : [];
  if (hits.length === 0)
    return extensions.length > 0 ? [extensionHit(extensions, value, user)] : findUndeclared(holder, name);
  const [first] = hits as [Hit];
  if (extensions.length === 0 || first.via) return hits;
  if (isCallable(first.members[0]?.binding.decl)) return [memberHit([...first.members, ...extensions], value)];
  // A property that cannot be called does not hide a function of its name.
  const isPassedOver = spaces & Space.Callable && isCallable(extensions[0]!.binding.decl) && !mayBeCalled(hits, user);
  return isPassedOver ? [extensionHit(extensions, value, user)] : hits;
}

function mayBeCalled(hits: readonly Hit[], user: LinkedFile): boolean {
  const value = valueOfHits(hits);
  return !isKnown(value) || callablesOf(value, false, user).length > 0;
}

/** A dependency's hierarchy and result types are unknown, so the only method that we add under a name may be meant. */
function findAddedToForeign(value: Value, name: string, spaces: Space, user: LinkedFile): Hit | undefined {
  const isForeign =
    value.kind === Kind.External || (value.kind === Kind.Instance && lineageOf(value.decl).externals.length > 0);
  // A keyword, such as `subscript`, says nothing of which member is meant.
  if (!isForeign || user.language.keywords?.has(name)) return undefined;
  const extended = user.family
    .symbolsNamed(name)
    .flatMap(({ parent }) => (parent?.kind === DeclKind.Extension ? parent.canonical : []));
  const isForeignType = (type: Decl): boolean =>
    type.file.isLibrary || user.family.joins.externalPathOf(type) !== undefined;
  const addsAlone = (type: Decl): boolean | undefined =>
    memberTable(type)
      .spelled(name)
      ?.every(({ file }) => !file.isLibrary);
  const owners = [...new Set(extended)].filter((type) => isForeignType(type) && addsAlone(type));
  const members = owners.length === 1 ? ownMembers(owners[0]!, NO_ENV, name, spaces, false) : [];
  return isCallable(members[0]?.binding.decl) ? { ...memberHit(members, value), uncertain: true } : undefined;
}

function findUndeclared(value: Value, name: string): readonly Hit[] {
  switch (value.kind) {
    case Kind.External:
      return [valueHit(inside(value, `.${name}`), value.exposure === Exposure.MayBe)];
    case Kind.Type:
      return findUndeclared(value.of, name);
    case Kind.Parameter:
      // Its bound may be a dependency's, while what fills it in is ours.
      return findUndeclared(boundOf(value.binding), name).map((hit) => ({ ...hit, uncertain: true }));
    case Kind.Union:
    case Kind.Intersection:
      return value.parts.flatMap((part) => findUndeclared(part, name));
    case Kind.Tuple:
    case Kind.Function:
      return [valueHit(external(name, Exposure.MayBe))];
    case Kind.Instance: {
      const { decl } = value;
      // What it is made from is not known, or lacks the member.
      if (isIntrinsic(value, Intrinsic.Each) || isIntrinsic(value, Intrinsic.Applied)) return UNKNOWN_HITS;
      if (decl.file.isLibrary) {
        // Anything may stand behind the root type, or behind an outline that leaves its base unknown.
        const isOpen = decl.name === decl.file.semantics.rootType || lineageOf(decl).isIncomplete;
        const provenance = isOpen ? undefined : Provenance.Standard;
        const exposure = mayBeOurs(value) ? Exposure.MayBe : Exposure.None;
        return [valueHit(external(`${decl.name}.${name}`, exposure, undefined, provenance))];
      }
      const { ancestors, externals, isIncomplete } = lineageOf(decl);
      const library = ancestors.find(
        (ancestor) => ancestor.decl.file.isLibrary && ancestor.decl.name !== decl.file.semantics.rootType,
      );
      const base = externals[0]?.path ?? library?.decl.name;
      return base ? [valueHit(external(`${base}.${name}`, Exposure.MayBe), isIncomplete)] : NO_HITS;
    }
    case Kind.Nothing:
      return [valueHit(value, true)];
    default:
      return UNKNOWN_HITS;
  }
}
