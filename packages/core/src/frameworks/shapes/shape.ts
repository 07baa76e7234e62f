/** The form of a response's body, as a Route node keeps it in `responseShape`, and how keys that are read compare. */
import type { GraphNode } from '@gitnexus/snapshot';
import { addTo } from '../../link/table.js';
import { ITEM, type KeyRead } from '../consumers/http-call.js';

export type Shape = {
  keys?: { [key: string]: Shape };
  /** It is a list of these. */
  items?: Shape;
  /** It may have further keys. */
  isOpen?: true;
};

export type ResponseShape = { success?: Shape; error?: Shape };

export const OPEN: Shape = { isOpen: true };

/** Keys that middleware and frameworks answer with, out of a handler's sight. */
const USUAL_ERROR_KEYS = new Set(['error', 'errors', 'message', 'msg', 'detail']);

export const responseShapeOf = (route: GraphNode): ResponseShape =>
  (route.properties?.responseShape ?? {}) as ResponseShape;

/** The keys at the top, or those of the items of a list. */
export const keysOf = (shape: Shape | undefined): string[] =>
  shape ? [...new Set([...Object.keys(shape.keys ?? {}), ...keysOf(shape.items)])] : [];

export const isOpen = (shape: Shape): boolean => shape.isOpen ?? (shape.items !== undefined && isOpen(shape.items));

/** A value that is any one of `shapes`. */
export function merged(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1) return shapes[0]!;
  const objects = shapes.flatMap(({ keys }) => keys ?? []);
  const lists = shapes.flatMap(({ items }) => items ?? []);
  const entries = new Map<string, Shape[]>();
  for (const keys of objects) for (const [key, shape] of Object.entries(keys)) addTo(entries, key, shape);
  return {
    ...(objects.length > 0 && {
      keys: Object.fromEntries([...entries].map(([key, group]) => [key, merged(group)])),
    }),
    ...(lists.length > 0 && { items: merged(lists) }),
    ...(shapes.some((shape) => shape.isOpen) && OPEN),
  };
}

/** Whether the last key of `path` is surely absent. What is read below an absent key is not reported again. */
function lacks(shape: Shape | undefined, [key, ...rest]: readonly string[]): boolean {
  if (!shape || key === undefined || shape.isOpen) return false;
  if (key === ITEM) return lacks(shape.items, rest);
  if (shape.keys && Object.hasOwn(shape.keys, key)) return lacks(shape.keys[key], rest);
  return rest.length === 0 && (shape.keys ?? shape.items) !== undefined;
}

/** How sure it is that a read finds nothing, or `undefined` where the key is there or may be. */
export function mismatchOf({ success, error }: ResponseShape, { path, isShared }: KeyRead): 'high' | 'low' | undefined {
  if (!success || !lacks(success, path)) return undefined;
  const [first] = path as [string];
  const isUsual = USUAL_ERROR_KEYS.has(first);
  if (error && (isUsual || Object.hasOwn(error.keys ?? {}, first)) && !lacks(error, path)) return undefined;
  return isShared || isUsual ? 'low' : 'high';
}
