/** How well a value suits a type, for choosing among overloads. */
import { BindingFlag, DeclKind } from '../facts/vocabulary.js';
import { signatureOf } from './calls.js';
import { boundOf } from './generics.js';
import { descendsFrom, isInterface, lineageOf } from './lineage.js';
import type { LinkedFile } from './linked-file.js';
import { Exposure, isKnown, Kind, type External, type FunctionValue, type Instance, type Value } from './values.js';

export enum Fit {
  No,
  Unlikely,
  Possible,
  Converts,
  Subtype,
  Exact,
  SameLiteral,
}

/** A type's bare name. An external's is the end of its path. */
export function bareName(type: Instance | External): string {
  return type.kind === Kind.Instance ? type.decl.name : type.path.slice(type.path.lastIndexOf('.') + 1);
}

export function fit(type: Value, value: Value, user: LinkedFile): Fit {
  if (!isKnown(type) || !isKnown(value)) return Fit.Possible;
  if (value.kind === Kind.Union || value.kind === Kind.Intersection)
    return Math.max(...value.parts.map((part) => fit(type, part, user)));
  if (type.kind === Kind.Union || type.kind === Kind.Intersection)
    return Math.max(...type.parts.map((part) => fit(part, value, user)));
  if (type.kind === Kind.Parameter) {
    if (value.kind === Kind.Parameter && value.binding === type.binding) return Fit.Exact;
    return type.binding.type && fit(boundOf(type.binding), value, user) === Fit.No ? Fit.No : Fit.Converts;
  }
  if (value.kind === Kind.Parameter) return fit(type, boundOf(value.binding), user);
  if (value.kind === Kind.External && value.exposure === Exposure.MayBe) return Fit.Possible;
  const isNamed = type.kind === Kind.Instance || type.kind === Kind.External;
  if (isNamed && bareName(type) === user.semantics.rootType) return Fit.Possible;
  if (value.kind === Kind.Function) return fitFunction(type, value, user);
  if (isNamed && (value.kind === Kind.Instance || value.kind === Kind.External)) return fitNamed(type, value, user);
  if (type.kind === Kind.Type && value.kind === Kind.Type) return fit(type.of, value.of, user);
  if (type.kind === Kind.Function && value.kind === Kind.Instance)
    return signatureOf(value, user) ? Fit.Converts : Fit.No;
  return type.kind === value.kind ? Fit.Subtype : Fit.Unlikely;
}

function fitFunction(type: Value, value: FunctionValue, user: LinkedFile): Fit {
  const wanted = signatureOf(type, user);
  if (!wanted)
    return type.kind === Kind.External
      ? Fit.Possible
      : type.kind === Kind.Instance && type.decl.file.isLibrary
        ? Fit.Unlikely
        : Fit.No;
  const { decl } = value.overloads[0]!;
  const count = wanted.decl.parameters.length;
  if (decl.parameters.length === count || wanted.decl.parameters.at(-1)?.is(BindingFlag.Rest)) return Fit.Exact;
  const required = decl.parameters.filter((parameter) => !parameter.is(BindingFlag.Optional)).length;
  return user.semantics.overloading && !decl.label && required > count ? Fit.No : Fit.Converts;
}

function fitNamed(type: Instance | External, value: Instance | External, user: LinkedFile): Fit {
  const { converts, overloading } = user.semantics;
  if (type.kind === Kind.Instance && value.kind === Kind.Instance) {
    if (type.decl === value.decl) {
      if (type.literal === undefined) return Fit.Exact;
      return value.literal === undefined ? Fit.Unlikely : value.literal === type.literal ? Fit.SameLiteral : Fit.No;
    }
    if (descendsFrom(value.decl, type.decl)) return Fit.Subtype;
  } else if (bareName(type) === bareName(value)) {
    return Fit.Exact;
  }

  const isOurs = (named: Instance | External): boolean => named.kind === Kind.Instance && !named.decl.file.isLibrary;
  if (converts?.(bareName(value), bareName(type))) return Fit.Converts;
  if (value.kind === Kind.Instance && isOurs(value)) {
    const { externals, isIncomplete } = lineageOf(value.decl);
    if (externals.some((base) => bareName(base) === bareName(type))) return Fit.Subtype;
    if (isIncomplete || (externals.length > 0 && !isOurs(type))) return Fit.Possible;
  }
  if (type.kind === Kind.Instance && !overloading && (type.decl.kind === DeclKind.Shape || isInterface(type.decl))) {
    // Structural types are not compared member by member.
    return isOurs(type) && isOurs(value) ? Fit.Possible : Fit.Unlikely;
  }
  // What an external call gives has a path, but no known type.
  if (value.kind === Kind.External && (value.origin || value.path.endsWith(']')))
    return isOurs(type) ? Fit.Unlikely : Fit.Possible;
  return isOurs(type) || isOurs(value) || (type.kind === Kind.Instance && value.kind === Kind.Instance)
    ? Fit.No
    : Fit.Unlikely;
}
