/** What an expression can evaluate to. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind } from '../facts/vocabulary.js';
import type { Namespace } from './family.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';

export enum Kind {
  Unknown,
  Nothing,
  External,
  Module,
  Type,
  Instance,
  Function,
  Tuple,
  Union,
  Intersection,
  Parameter,
}

/** How much of the repository may hide in an external value. */
export enum Exposure {
  None,
  /** It is external, but its members may be ours: `Ref<User>`. */
  Holds,
  /** It may be ours: `first(users)`. */
  MayBe,
}

/** How an external value was reached. Without one, nothing that was read says what it is. */
export enum Provenance {
  /** A dependency itself. */
  Module = 1,
  Export,
  /** A member of a standard type or module. */
  Standard,
  /** A member, result or element of one of those. */
  Derived,
}

export interface Site {
  file: LinkedFile;
  expr: ExprId;
}

/** What type parameters stand for. */
export type Env = ReadonlyMap<Binding, Value>;

export interface External {
  kind: Kind.External;
  /** How it was reached, such as `express.Router().get`. */
  path: string;
  exposure: Exposure;
  /** The call that gave it. */
  origin?: Site;
  provenance?: Provenance;
  name?: string;
}

export interface Module {
  kind: Kind.Module;
  file?: LinkedFile;
  namespace?: Namespace;
  folder?: string;
  files?: readonly string[];
  name?: string;
}

/** A type as a value: a class, an alias, a type parameter's name. */
export interface TypeValue {
  kind: Kind.Type;
  of: Value;
  /** A generic alias's own parameters. */
  parameters?: readonly Binding[];
}

export enum View {
  Plain,
  /** The receiver of the code at hand, which may be of a subtype. */
  Self,
  /** The same, with lookup starting above its type. */
  Super,
}

export interface Instance {
  kind: Kind.Instance;
  decl: Decl;
  env: Env;
  view: View;
  literal: string | undefined;
  /** How many plain pointers lead to it. */
  pointers?: number;
  mask: Mask | undefined;
}

/** Of a type's members, it `keeps` only these or loses them. */
export interface Mask {
  names: readonly string[];
  keeps: boolean;
  /** Any of them may be left out. */
  isPartial?: true;
  inner: Mask | undefined;
}

export interface Overload {
  decl: Decl;
  env: Env;
}

export interface FunctionValue {
  kind: Kind.Function;
  overloads: readonly Overload[];
  /** What it was read from. */
  receiver: Value | undefined;
}

export interface Compound {
  kind: Kind.Tuple | Kind.Union | Kind.Intersection;
  parts: readonly Value[];
}

export type Value =
  | { kind: Kind.Unknown }
  | { kind: Kind.Nothing }
  | { kind: Kind.Parameter; binding: Binding; pointers?: number; mask?: Mask }
  | External
  | Module
  | TypeValue
  | Instance
  | FunctionValue
  | Compound;

export interface Member {
  binding: Binding;
  env: Env;
}

/** What a site does with the members that it finds, where that is not what it seems to do. */
export enum Via {
  /** It calls a property's getter or setter, which is not written. */
  Getter = 1,
  Setter,
  /** It reads or writes a property, which calls one of these methods. */
  Accessors,
  /** It seems to set a field, and reads a map's key. */
  Key,
  /** It names what a library makes of the member, such as the action of a reducer. */
  Mapping,
}

/** One thing that a name may mean: some bindings, or a value that none holds (a module, an external, the unknown). */
export interface Hit {
  members: readonly Member[];
  receiver: Value | undefined;
  value: Value | undefined;
  /** The receiver may be one of the repository's values, so the name may be one of its members. */
  uncertain: boolean;
  via?: Via;
  /** The members are one field, which several parts of an intersection declare. */
  isJoint?: true;
  /** What its value goes through, in order. See `mappings.ts`. */
  mappings?: readonly Value[];
}

/** Past this, a union is a catch-all, and looking into every part costs more than it tells. */
const MAX_ALTERNATIVES = 64;

export const UNKNOWN: Value = { kind: Kind.Unknown };
export const NOTHING: Value = { kind: Kind.Nothing };
export const NO_ENV: Env = new Map();
export const NO_HITS: readonly Hit[] = [];

export const valueHit = (value: Value, uncertain = value.kind === Kind.Unknown): Hit => ({
  members: [],
  receiver: undefined,
  value,
  uncertain,
});
export const memberHit = (members: readonly Member[], receiver?: Value): Hit => ({
  members,
  receiver,
  value: undefined,
  uncertain: false,
});
export const UNKNOWN_HITS: readonly Hit[] = [valueHit(UNKNOWN)];

export const external = (path: string, exposure = Exposure.None, origin?: Site, provenance?: Provenance): External => ({
  kind: Kind.External,
  path,
  exposure,
  origin,
  provenance,
});
export const typeValue = (of: Value): Value => (of.kind === Kind.Unknown ? of : { kind: Kind.Type, of });
export const instance = (decl: Decl, env = NO_ENV, view = View.Plain, literal?: string, mask?: Mask): Instance => ({
  kind: Kind.Instance,
  decl,
  env,
  view,
  literal,
  mask,
});
export const functionValue = (overloads: readonly Overload[], receiver?: Value): FunctionValue => ({
  kind: Kind.Function,
  overloads,
  receiver,
});

/** Something reached from an external value. Whatever that holds of ours, this may be. */
export const inside = (from: External, suffix: string): External =>
  external(
    from.path + suffix,
    from.exposure === Exposure.None ? Exposure.None : Exposure.MayBe,
    from.origin,
    beyond(from),
  );

export const beyond = ({ provenance }: External): Provenance | undefined =>
  provenance === Provenance.Module ? Provenance.Export : provenance && Provenance.Derived;

export const isKnown = (value: Value): boolean => value.kind !== Kind.Unknown && value.kind !== Kind.Nothing;
export const alternatives = (value: Value): readonly Value[] => (value.kind === Kind.Union ? value.parts : [value]);

function sameEnv(a: Env, b: Env): boolean {
  if (a === b) return true;
  if (a.size !== b.size) return false;
  for (const [parameter, value] of a) if (!same(value, b.get(parameter))) return false;
  return true;
}

const sameMask = (a: Mask | undefined, b: Mask | undefined): boolean =>
  a === b || (a?.keeps === b?.keeps && `${a?.names}` === `${b?.names}` && sameMask(a?.inner, b?.inner));

export function same(a: Value, b: Value | undefined): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case Kind.Instance:
      return (
        b?.kind === a.kind &&
        a.decl === b.decl &&
        a.literal === b.literal &&
        sameMask(a.mask, b.mask) &&
        sameEnv(a.env, b.env)
      );
    case Kind.External:
      return b?.kind === a.kind && a.exposure === b.exposure && a.path === b.path;
    case Kind.Type:
      return b?.kind === a.kind && same(a.of, b.of);
    case Kind.Parameter:
      return b?.kind === a.kind && a.binding === b.binding;
    case Kind.Function:
      return b?.kind === a.kind && a.overloads[0]!.decl === b.overloads[0]!.decl;
    case Kind.Module:
      return b?.kind === a.kind && a.file === b.file && a.namespace === b.namespace && a.folder === b.folder;
    case Kind.Tuple:
    case Kind.Union:
    case Kind.Intersection:
      return (
        b?.kind === a.kind && a.parts.length === b.parts.length && a.parts.every((part, at) => same(part, b.parts[at]))
      );
    default:
      return false;
  }
}

export function union(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]!;
  const parts: Value[] = [];
  for (const value of values) {
    for (const part of alternatives(value)) {
      if (part.kind === Kind.Nothing || parts.some((other) => same(other, part))) continue;
      if (parts.length === MAX_ALTERNATIVES) return UNKNOWN;
      parts.push(part);
    }
  }
  return parts.length > 1 ? { kind: Kind.Union, parts } : (parts[0] ?? NOTHING);
}

export function compound(kind: Compound['kind'], parts: readonly Value[]): Value {
  return kind === Kind.Union ? union(parts) : { kind, parts };
}

export const pointersOf = (value: Value): number =>
  ((value.kind === Kind.Instance || value.kind === Kind.Parameter) && value.pointers) || 0;

/** The value or type behind `count` more plain pointers, or fewer. */
export function behindPointers(value: Value, count: number): Value {
  if (count === 0) return value;
  if (value.kind === Kind.Type) return { ...value, of: behindPointers(value.of, count) };
  if (value.kind === Kind.Union) return union(value.parts.map((part) => behindPointers(part, count)));
  const isNamed = value.kind === Kind.Instance || value.kind === Kind.Parameter;
  return isNamed ? { ...value, pointers: pointersOf(value) + count } : value;
}

/** Forgets which literal a value was. */
export function widen(value: Value): Value {
  return value.kind === Kind.Instance && value.literal !== undefined ? instance(value.decl, value.env) : value;
}

/** The values that a type describes. Function types, object types and literals describe themselves. */
export function asType(value: Value): Value {
  switch (value.kind) {
    case Kind.Type:
      return value.of;
    case Kind.Tuple:
    case Kind.Union:
    case Kind.Intersection:
      return compound(value.kind, value.parts.map(asType));
    case Kind.Function: {
      // A named function in a type's place is a constructor function.
      const { decl } = value.overloads[0]!;
      return decl.label && decl.canonical.parts ? instance(decl.canonical) : value;
    }
    default:
      return value;
  }
}

/** Whether a value could be, or hold, something that the repository declares. */
export function mayBeOurs(value: Value): boolean {
  switch (value.kind) {
    case Kind.Nothing:
      return false;
    case Kind.External:
      return value.exposure !== Exposure.None;
    case Kind.Type:
      return mayBeOurs(value.of);
    case Kind.Instance:
      if (!value.decl.file.isLibrary || value.decl.kind === DeclKind.Shape) return true;
      return value.env.size < value.decl.typeParameters.length || [...value.env.values()].some(mayBeOurs);
    case Kind.Tuple:
    case Kind.Union:
    case Kind.Intersection:
      return value.parts.some(mayBeOurs);
    default:
      return true;
  }
}
