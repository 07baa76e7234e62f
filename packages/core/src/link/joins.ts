/**
 * Joins the declarations that belong together: the parts of a partial type, a type and its extensions, a prototype and
 * its definition. Each is worked out when it is asked for.
 *
 *     a.swift   struct Cart {}
 *     b.swift   extension Cart { struct Line {} }
 *     c.swift   extension Cart.Line { func total() {} }
 *
 * What an extension extends is evaluated with no extension attached, since that would be a cycle. So b.swift's finds
 * `Cart`, and c.swift's finds nothing. That one is tried again in the next phase, where `Cart` has its `Line`.
 */
import { DeclColumn } from '../facts/layout.js';
import { BindingFlag, DeclFlag, DeclKind, Op, ScopeKind } from '../facts/vocabulary.js';
import { evaluate, evaluateType } from './evaluate.js';
import type { Family } from './family.js';
import { boundOf } from './generics.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { nearest, wholeExportOf } from './modules.js';
import { builtinType, namespaceAt, ownTable } from './names.js';
import { defineListing, type Listing } from './reads/directory.js';
import { hashOfText, keyOf, type Key } from './reads/keys.js';
import { outlineOfDecl } from './reads/outline.js';
import { closestSignature } from './signatures.js';
import { Phase, type Kept } from './solver.js';
import { memberTable } from './table.js';
import { alternatives, Kind, type Value } from './values.js';

/** A type of ours or of a library, or the path of a dependency's. */
type Target = Decl | string;

const NO_PARTS: readonly Decl[] = [];

function declsWith(file: LinkedFile, column: DeclColumn, test: (value: number) => boolean): Decl[] {
  const { decls } = file.facts;
  const found: Decl[] = [];
  for (let id = 1; id <= decls.count; id++) if (test(decls.get(id, column))) found.push(file.decl(id)!);
  return found;
}

const declAt = (file: LinkedFile, id: number): Decl => file.decl(id)!;

/** Equal for declarations of one name in one namespace, whichever file they are in. */
function placeOf(decl: Decl): string {
  const { file, outer, name } = decl;
  const owner = file.scopeKind(outer) === ScopeKind.Function ? undefined : file.scopeDecl(outer);
  const isShared = decl.binding?.is(BindingFlag.Exported) ?? true;
  const place = owner ? placeOf(owner) : ((isShared ? file.namespaceOf(outer) : undefined) ?? `${file.path}#${outer}`);
  const arity = file.semantics.overloading && decl.typeParameters.length > 0 ? `<${decl.typeParameters.length}` : '';
  return `${place}.${name}${arity}`;
}

export const PARTIALS = defineListing({
  name: 'partials',
  list(file, add) {
    for (const decl of declsWith(file, DeclColumn.Flags, (flags) => (flags & DeclFlag.Partial) !== 0))
      add(hashOfText(placeOf(decl)), decl.id);
  },
  promise: (file, id) => outlineOfDecl(declAt(file, id)),
});

/** A class or function stands for the interfaces and namespaces that add to it. */
const rankAsWhole = (decl: Decl): number =>
  Number(decl.file.isLibrary) * -4 +
  (decl.is(DeclFlag.Forward) ? 3 : decl.kind === DeclKind.Namespace ? 2 : decl.label === 'Interface' ? 1 : 0);

/** The part that stands for all comes first. */
function partialsAt({ directory }: Family, place: string): readonly Decl[] {
  const parts = directory.rows(PARTIALS, hashOfText(place), declAt).filter((part) => placeOf(part) === place);
  const whole = parts.reduce((best, part) => (rankAsWhole(part) < rankAsWhole(best) ? part : best));
  return [whole, ...parts.filter((part) => part !== whole)];
}

function extendedBy(extension: Decl, target: Value): Target | undefined {
  switch (target.kind) {
    case Kind.Type:
      return extendedBy(extension, target.of);
    case Kind.Union:
      return target.parts.map((part) => extendedBy(extension, part)).find(Boolean);
    case Kind.Instance:
      return target.decl.canonical;
    case Kind.Function:
      return target.overloads[0]!.decl.canonical;
    case Kind.Parameter:
      return extendedByBound(extension, boundOf(target.binding));
    case Kind.Module: {
      const [whole] = alternatives(wholeExportOf(target, extension.file) ?? target);
      return whole!.kind === Kind.Module ? undefined : extendedBy(extension, whole!);
    }
    case Kind.External:
      return target.path;
    default:
      return undefined;
  }
}

/** `impl<T: A> B for T` adds to every `A`, or without a bound of ours to every type. Where A is B, it only forwards. */
function extendedByBound(extension: Decl, bound: Value): Target | undefined {
  const { file, supertypes } = extension;
  const bounds = bound.kind === Kind.Intersection ? bound.parts : [bound];
  const types = bounds.flatMap((one) => (one.kind === Kind.Instance ? one.decl : []));
  const supplied = supertypes.map((expr) => evaluateType(file, expr));
  if (supplied.some((one) => one.kind !== Kind.Instance || types.includes(one.decl))) return undefined;
  if (bounds.some((one) => one.kind === Kind.Function)) return undefined;
  const { rootType } = file.semantics;
  return types[0]?.canonical ?? (rootType ? extendedBy(extension, builtinType(file, rootType)) : undefined);
}

/** A type that is written once for each platform has the extension's members on all of them. */
const evaluateTargets = (phase: Phase, extension: Decl): readonly Target[] =>
  extension.file.solver.inPhase(phase - 1, () => {
    const values = alternatives(evaluate(extension.file, extension.type));
    const [first, ...twins] = new Set(values.flatMap((one) => extendedBy(extension, one) ?? []));
    const isType = (twin: Target): boolean => typeof twin !== 'string' && twin.kind === DeclKind.Type;
    return first === undefined ? [] : [first, ...twins.filter(isType)];
  });

const keyOfTarget = (target: Target): Key =>
  typeof target === 'string' ? hashOfText(target) : keyOf(target.file.place, hashOfText(target.name));

const extensionsIn = (file: LinkedFile): Decl[] =>
  declsWith(file, DeclColumn.Kind, (kind) => kind === DeclKind.Extension);

const mayBeLate = ({ file, type }: Decl): boolean => type !== 0 && file.facts.op(type) === Op.Member;

function extensionListing(name: string, phases: Phase[]): Listing {
  const targetsOf = (extension: Decl): Target[] =>
    phases.flatMap((phase) => extension.file.family.joins.targetsOf(extension, phase));
  return defineListing({
    name,
    isDerived: true,
    list(file, add) {
      for (const extension of extensionsIn(file)) {
        if (phases[0] !== Phase.Extensions && !mayBeLate(extension)) continue;
        for (const target of targetsOf(extension)) add(keyOfTarget(target), extension.id);
      }
    },
    // The members of a plain extension are recorded under its name, which is that of the type.
    promise(file, id) {
      const extension = file.decl(id)!;
      const isNamesake = (target: Target): boolean => typeof target !== 'string' && target.name === extension.name;
      const isPlain = extension.supertypes.length === 0 && targetsOf(extension).every(isNamesake);
      return isPlain ? undefined : outlineOfDecl(extension);
    },
  });
}

export const EXTENSIONS = extensionListing('extensions', [Phase.Extensions]);
export const LATE_EXTENSIONS = extensionListing('late extensions', [Phase.LateExtensions, Phase.LastExtensions]);

/** The bindings that share a declaration's name and place. */
function namesakesOf(decl: Decl, binding: Binding): readonly Binding[] {
  const { file, scope } = binding;
  const owner = file.scopeKind(scope) === ScopeKind.Type ? file.scopeDecl(scope) : undefined;
  const namespace = binding.is(BindingFlag.Exported) ? namespaceAt(file, scope) : undefined;
  const table = owner ? memberTable(owner.canonical) : (namespace?.table ?? ownTable(file, scope));
  return table
    .find(decl.name, binding.spaces)
    .filter((other) => other.decl?.kind === decl.kind && !other.is(BindingFlag.ExportOnly));
}

/** A prototype's definition or, without one, the first prototype like it. */
const definitionOf = (decl: Decl): Decl =>
  decl.file.solver.inPhase(Phase.LastExtensions, () => {
    const namesakes = decl.binding ? namesakesOf(decl, decl.binding).map((other) => other.decl!) : [];
    const alike = (candidates: Decl[]): Decl | undefined =>
      decl.kind === DeclKind.Function && decl.file.semantics.overloading
        ? (closestSignature(decl, nearest(candidates, decl.file)) ?? closestSignature(decl, candidates))
        : nearest(candidates, decl.file)[0];
    const definition = alike(namesakes.filter((other) => !other.is(DeclFlag.Forward))) ?? alike(namesakes);
    return definition?.canonical ?? decl;
  });

export class Joins {
  private readonly partials: Kept<string, readonly Decl[]>;
  private readonly groups: Kept<Decl, readonly Decl[]>;
  private readonly definitions: Kept<Decl, Decl>;
  /** Each by phase. */
  private readonly targets: Kept<Decl, readonly Target[]>[];
  private readonly extensions: Kept<Target, readonly Decl[]>[];
  private readonly parts: Kept<Decl, readonly Decl[]>[];

  constructor(private readonly family: Family) {
    const { solver } = family;
    const byPhase = <Name, Item>() => Array.from({ length: Phase.Forwards }, () => solver.cache<Name, Item>());
    this.partials = solver.cache();
    this.groups = solver.cache();
    this.definitions = solver.cache();
    this.targets = byPhase();
    this.extensions = byPhase();
    this.parts = byPhase();
  }

  /** Call it before any question. */
  prepare(): void {
    for (const listing of [EXTENSIONS, LATE_EXTENSIONS]) this.family.directory.prepare(listing);
  }

  /** Of an extension, a partial or a prototype. */
  canonicalOf(decl: Decl): Decl {
    const { solver } = this.family;
    if (decl.kind === DeclKind.Extension) {
      const target = solver.phase === Phase.Partials ? undefined : this.targetsOf(decl, this.phase)[0];
      return (typeof target === 'string' ? this.extending(target)[0] : target) ?? decl;
    }
    const whole = decl.is(DeclFlag.Partial) ? this.groupOf(decl)[0]! : decl;
    const isOpen = whole === decl && solver.phase === Phase.Forwards && decl.is(DeclFlag.Forward);
    return isOpen ? solver.keep(this.definitions, decl, decl, definitionOf) : whole;
  }

  partsOf(decl: Decl): readonly Decl[] {
    return this.family.solver.keep(this.parts[this.phase]!, decl, this, Joins.computeParts);
  }

  /** The first extension of a dependency's type, which gathers the others. */
  externalType(path: string): Decl | undefined {
    return this.extending(path)[0];
  }

  /** The dependency's type that an extension adds to. */
  externalPathOf(decl: Decl): string | undefined {
    const isJoined = decl.kind === DeclKind.Extension && this.phase > Phase.Partials;
    const [target] = isJoined ? this.targetsOf(decl, this.phase) : [];
    return typeof target === 'string' ? target : undefined;
  }

  /** Equal where an extension adds to the same types. */
  describeTargets(extension: Decl): string {
    const phases = [Phase.Extensions, Phase.LateExtensions, Phase.LastExtensions];
    return `${phases.map((phase) => this.targetsOf(extension, phase).map(keyOfTarget))}`;
  }

  /** A question may ask only for the phase that it is in: a later one may be waiting for its answer. */
  targetsOf(extension: Decl, phase: Phase): readonly Target[] {
    const earlier = phase > Phase.Extensions ? this.targetsOf(extension, phase - 1) : undefined;
    if (earlier && (typeof earlier[0] === 'object' || !mayBeLate(extension))) return earlier;
    const targets = this.family.solver.keep(this.targets[phase]!, extension, phase, evaluateTargets);
    return targets.length > 0 ? targets : (earlier ?? targets);
  }

  /** Prototypes add nothing to a type. */
  private get phase(): Phase {
    return Math.min(this.family.solver.phase, Phase.LastExtensions);
  }

  private groupOf(partial: Decl): readonly Decl[] {
    return this.family.solver.keep(this.groups, partial, this, Joins.computeGroup);
  }

  private static computeGroup({ family, partials }: Joins, partial: Decl): readonly Decl[] {
    return family.solver.keep(partials, placeOf(partial), family, partialsAt);
  }

  private static computeParts(joins: Joins, decl: Decl): readonly Decl[] {
    if (decl.kind === DeclKind.Extension) {
      const path = joins.externalPathOf(decl);
      const gathered = path === undefined ? NO_PARTS : joins.extending(path);
      return gathered[0] === decl ? gathered.slice(1) : NO_PARTS;
    }
    const group = decl.is(DeclFlag.Partial) ? joins.groupOf(decl) : NO_PARTS;
    const extensions = joins.extending(decl);
    return group[0] === decl && group.length > 1 ? [...group.slice(1), ...extensions] : extensions;
  }

  private extending(target: Target): readonly Decl[] {
    const { phase } = this;
    if (phase === Phase.Partials) return NO_PARTS;
    return this.family.solver.keep(this.extensions[phase]!, target, this, Joins.computeExtending);
  }

  private static computeExtending(joins: Joins, target: Target): readonly Decl[] {
    const { phase, family } = joins;
    const key = keyOfTarget(target);
    const listed = (listing: Listing): Decl[] =>
      family.directory.has(listing, key) ? family.directory.rows(listing, key, declAt) : [];
    const candidates = [...listed(EXTENSIONS), ...(phase > Phase.Extensions ? listed(LATE_EXTENSIONS) : [])];
    if (candidates.length === 0) return NO_PARTS;
    return [...new Set(candidates)].filter((extension) => joins.targetsOf(extension, phase).includes(target));
  }
}
