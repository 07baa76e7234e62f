/** A type's ancestors, in the order in which members are looked up. */
import { DeclKind, Space } from '../facts/vocabulary.js';
import { valueOfBinding } from './bindings.js';
import { evaluateType } from './evaluate.js';
import { boundOf, partEnv, substitute, substituteEnv } from './generics.js';
import type { Binding, Decl } from './rows.js';
import { builtinType } from './names.js';
import { masksOfEither, masksThrough } from './masks.js';
import { wholeExportOf } from './modules.js';
import { memberTable } from './table.js';
import {
  asType,
  Exposure,
  instance,
  Kind,
  NO_ENV,
  type Env,
  type External,
  type Instance,
  type Mask,
  type Value,
} from './values.js';

export interface Ancestor {
  decl: Decl;
  /** Its type parameters, in terms of the descendant's. */
  env: Env;
  distance: number;
  /** One for each way to it, where all of them lead through a type such as `Omit<Base, 'id'>`. */
  masks?: readonly Mask[];
}

export interface Lineage {
  /** Without the type itself. */
  ancestors: readonly Ancestor[];
  /** The supertypes that are outside the repository and its library. */
  externals: readonly External[];
  /** Some supertype could not be found. */
  isIncomplete: boolean;
}

const CUT: Lineage = { ancestors: [], externals: [], isIncomplete: true };

export const lineageOf = (type: Decl): Lineage =>
  type.file.memo.remember(type.file.answers.lineages, type.id, type, computeLineage, CUT);

/** The types that one entry of a supertype list names. */
export function supertypesAt(part: Decl, expr: number): readonly Value[] {
  const flatten = (value: Value, hops: number): readonly Value[] => {
    if (value.kind === Kind.Intersection || value.kind === Kind.Union)
      return value.parts.flatMap((one) => flatten(one, hops));
    if (hops === 0) return [value];
    if (value.kind === Kind.Parameter) return flatten(boundOf(value.binding), hops - 1);
    if (value.kind === Kind.Function && value.overloads[0]!.decl.label)
      return [instance(value.overloads[0]!.decl.canonical)];
    const whole = value.kind === Kind.Module && wholeExportOf(value, part.file);
    return whole ? flatten(asType(whole), hops - 1) : [value];
  };
  return flatten(evaluateType(part.file, expr), 4);
}

/** Adds the associated types that `part` supplies for `base`, such as an iterator's `Item`. */
function withAssociatedTypes(base: Instance, part: Decl): Env {
  let env: Map<Binding, Value> | undefined;
  for (const supplied of part.file.bindingsIn(part.body)) {
    if (supplied.decl?.kind !== DeclKind.Alias || !supplied.decl.type) continue;
    const open = memberTable(base.decl)
      .find(supplied.name, Space.Type)
      .find(({ decl }) => decl?.kind === DeclKind.Alias && !decl.type);
    if (open) (env ??= new Map(base.env)).set(open, asType(valueOfBinding(supplied)));
  }
  return env ?? base.env;
}

function computeLineage(type: Decl): Lineage {
  let found: Ancestor[] = [];
  const externals: External[] = [];
  let isIncomplete = false;
  for (const part of type.whole) {
    for (const written of part.supertypes.flatMap((expr) => supertypesAt(part, expr))) {
      if (written.kind === Kind.External) {
        externals.push(written);
        isIncomplete ||= written.exposure === Exposure.MayBe;
      } else if (written.kind !== Kind.Instance) {
        isIncomplete ||= written.kind === Kind.Unknown || written.kind === Kind.Module;
      } else if (written.decl !== type) {
        const base = substitute(
          instance(written.decl, withAssociatedTypes(written, part)),
          partEnv(part, NO_ENV),
        ) as Instance;
        const above = lineageOf(base.decl);
        found.push({ decl: base.decl, env: base.env, distance: 1, masks: masksThrough(written.mask) });
        for (const { decl, env, distance, masks } of above.ancestors) {
          if (decl !== type)
            found.push({
              decl,
              env: substituteEnv(env, base.env),
              distance: distance + 1,
              masks: masksThrough(written.mask, masks),
            });
        }
        externals.push(...above.externals.filter((one) => !externals.includes(one)));
        isIncomplete ||= above.isIncomplete;
      }
    }
  }

  const { rootType, memberOrder } = type.file.semantics;
  const root = rootType ? asType(builtinType(type.file, rootType)) : undefined;
  if (root?.kind === Kind.Instance && root.decl !== type) found.push({ decl: root.decl, env: NO_ENV, distance: 100 });
  if (memberOrder === 'breadth-first') found = found.sort((a, b) => a.distance - b.distance);
  const places = new Map<Decl, Ancestor>();
  for (const ancestor of found) {
    const earlier = places.get(ancestor.decl);
    // A shared ancestor comes after everything that inherits from it.
    if (earlier && memberOrder !== 'breadth-first') places.delete(ancestor.decl);
    places.set(
      ancestor.decl,
      earlier?.masks ? { ...earlier, masks: masksOfEither(earlier.masks, ancestor.masks) } : (earlier ?? ancestor),
    );
  }
  return { ancestors: [...places.values()], externals, isIncomplete };
}

/** The type arguments that `value` has as an instance of `base`, or nothing if it is none. */
export function envAs(value: Instance, base: Decl): Env | undefined {
  if (value.decl === base) return value.env;
  const ancestor = lineageOf(value.decl).ancestors.find(({ decl }) => decl === base);
  return ancestor && substituteEnv(ancestor.env, value.env);
}

export const descendsFrom = (type: Decl, base: Decl): boolean =>
  type === base || lineageOf(type).ancestors.some(({ decl }) => decl === base);

export function isInterface({ label }: Decl): boolean {
  return label === 'Interface' || label === 'Trait';
}
