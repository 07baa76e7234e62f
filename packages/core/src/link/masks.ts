/** Types that have only some of another's members, `Pick<User, 'id'>` and `Omit<User, 'id'>`, or require none of them. */
import { alternatives, compound, Kind, type Mask, type Value } from './values.js';

export const hides = (mask: Mask | undefined, name: string): boolean =>
  mask !== undefined && (mask.names.includes(name) !== mask.keeps || hides(mask.inner, name));

const over = (mask: Mask, inner: Mask | undefined): Mask => ({
  ...mask,
  inner: mask.inner ? over(mask.inner, inner) : inner,
});

/** The masks of an ancestor that is reached through a supertype with `mask`. */
export function masksThrough(mask: Mask | undefined, above?: readonly Mask[]): readonly Mask[] | undefined {
  return mask ? (above?.map((inner) => over(mask, inner)) ?? [mask]) : above;
}

/** Diamonds double the ways to an ancestor. Past this many, it hides nothing. */
const MAX_WAYS = 16;

export const masksOfEither = (one: readonly Mask[], other: readonly Mask[] | undefined): readonly Mask[] | undefined =>
  other && one.length + other.length <= MAX_WAYS ? [...one, ...other] : undefined;

/** A type parameter keeps the mask for what fills it in. */
export function withMask(value: Value, mask: Mask | undefined): Value {
  if (!mask) return value;
  if (value.kind === Kind.Instance || value.kind === Kind.Parameter) return { ...value, mask: over(mask, value.mask) };
  if (value.kind !== Kind.Union && value.kind !== Kind.Intersection) return value;
  return compound(
    value.kind,
    value.parts.map((part) => withMask(part, mask)),
  );
}

const PARTIAL: Mask = { names: [], keeps: false, isPartial: true, inner: undefined };

/** Unless every key is known, nothing is hidden and nothing is required. */
export function masked(value: Value, keys: Value, keeps: boolean): Value {
  const names = alternatives(keys).map((key) => (key.kind === Kind.Instance ? key.literal : undefined));
  return withMask(value, names.every((name) => name !== undefined) ? { names, keeps, inner: undefined } : PARTIAL);
}

export function isPartial(value: Value): boolean {
  if (value.kind === Kind.Union || value.kind === Kind.Intersection) return value.parts.some(isPartial);
  let mask = value.kind === Kind.Instance ? value.mask : undefined;
  while (mask && !mask.isPartial) mask = mask.inner;
  return mask !== undefined;
}
