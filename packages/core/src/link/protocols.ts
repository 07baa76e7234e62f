/** Reaching inside a value: awaiting, unwrapping, iterating, indexing. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Space, type Protocol } from '../facts/vocabulary.js';
import { valueOfHits } from './bindings.js';
import { resultWithoutArguments } from './calls.js';
import { constantText } from './evaluate.js';
import { applyTypeArguments, boundOf } from './generics.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import { memberTable } from './table.js';
import {
  asType,
  behindPointers,
  Exposure,
  external,
  inside,
  Kind,
  pointersOf,
  same,
  union,
  UNKNOWN,
  type Value,
} from './values.js';

/** A promise of a promise is awaited to the end. */
const MAX_AWAITS = 3;

const parsedPaths = new Map<string, { name: string; isCall: boolean }[]>();

function segmentsOf(path: string): { name: string; isCall: boolean }[] {
  let segments = parsedPaths.get(path);
  if (!segments) {
    segments = path
      .split(/\.(?![^[]*\])/)
      .map((text) => ({ name: text.replace(/\(\)$/, ''), isCall: text.endsWith('()') }));
    parsedPaths.set(path, segments);
  }
  return segments;
}

function followPath(start: Value, path: string, user: LinkedFile): Value | undefined {
  let value = start;
  for (const { name, isCall } of segmentsOf(path)) {
    const hits = findDeclaredMember(value, name, Space.Any, user);
    if (hits.length === 0) return undefined;
    value = valueOfHits(hits);
    if (isCall) value = resultWithoutArguments(value, user);
    else if (hits[0]!.members[0]?.binding.decl?.kind === DeclKind.Alias) value = asType(value);
  }
  return value;
}

/** What the language's member paths for `protocol` lead to, if the value has one of them. */
export function followProtocol(value: Value, protocol: Protocol, user: LinkedFile): Value | undefined {
  if (value.kind !== Kind.Instance && value.kind !== Kind.Parameter && value.kind !== Kind.Intersection)
    return undefined;
  for (const path of user.semantics.protocols?.[protocol] ?? []) {
    const found = followPath(value, path, user);
    if (found) return found;
  }
  return undefined;
}

export function step(value: Value, protocol: Protocol, user: LinkedFile): Value {
  if (protocol !== 'element' && pointersOf(value) > 0) return behindPointers(value, -1);
  const keepsValue = protocol === 'await' || protocol === 'unwrap' || protocol === 'deref';
  switch (value.kind) {
    case Kind.Union:
      return union(value.parts.map((part) => step(part, protocol, user)));
    case Kind.Tuple:
      return keepsValue ? value : union(value.parts);
    case Kind.External:
      // Without declared types, anything may have been put into a container since it was made.
      if (!keepsValue && user.semantics.guessByName) return external(`${value.path}[]`, Exposure.MayBe, value.origin);
      return keepsValue && value.exposure === Exposure.None ? value : inside(value, keepsValue ? '' : '[]');
    case Kind.Nothing:
      return value;
  }
  let found = followProtocol(value, protocol, user);
  for (let hop = 1; found && protocol === 'await' && hop < MAX_AWAITS; hop++) {
    const inner = followProtocol(found, protocol, user);
    if (!inner) break;
    found = inner;
  }
  if (found || keepsValue) return found ?? value;
  return value.kind === Kind.Parameter ? step(boundOf(value.binding), protocol, user) : UNKNOWN;
}

/** `value[key]`, on a value or a type. */
export function indexInto(value: Value, key: ExprId, user: LinkedFile): Value {
  if (value.kind === Kind.Union) return union(value.parts.map((part) => indexInto(part, key, user)));
  const text = constantText(user, key);
  if (value.kind === Kind.Tuple) return (text ? value.parts.at(Number(text)) : undefined) ?? union(value.parts);
  if (value.kind === Kind.Type) {
    if (user.semantics.subscriptedGenerics) return applyTypeArguments(value, user, [key]);
    // `Registry[name]` picks a static member, and is never the class itself.
    const statics = text ? findDeclaredMember(value, text, Space.Value, user) : [];
    return statics.length > 0 ? valueOfHits(statics) : UNKNOWN;
  }
  const isRecord = value.kind === Kind.Instance ? !value.decl.file.isLibrary : value.kind !== Kind.External;
  const hits =
    text && isRecord && !user.semantics.subscriptedGenerics ? findDeclaredMember(value, text, Space.Value, user) : [];
  if (hits.length > 0) return valueOfHits(hits);
  const entry = step(value, 'index', user);
  return entry.kind === Kind.Unknown && !text && user.semantics.jointFields ? commonFieldType(value, user) : entry;
}

/** `sizes[breakpoint]`, where each field of `sizes` is declared with the same type. */
function commonFieldType(value: Value, user: LinkedFile): Value {
  if (value.kind !== Kind.Instance || value.decl.file.isLibrary || value.decl.supertypes.length > 0) return UNKNOWN;
  let common: Value | undefined;
  for (const [name, [field]] of memberTable(value.decl).byName) {
    const type = field!.type ? valueOfHits(findDeclaredMember(value, name, Space.Value, user)) : UNKNOWN;
    if (type.kind !== Kind.Instance || !same((common ??= type), type)) return UNKNOWN;
  }
  return common ?? UNKNOWN;
}

/** What destructuring finds at a position. */
export function itemOf(value: Value, position: number, user: LinkedFile): Value {
  if (value.kind === Kind.Union) return union(value.parts.map((part) => itemOf(part, position, user)));
  if (value.kind === Kind.Tuple) return value.parts.at(position) ?? UNKNOWN;
  const numbered = value.kind === Kind.Instance ? findDeclaredMember(value, String(position), Space.Value, user) : [];
  return numbered.length > 0 ? valueOfHits(numbered) : step(value, 'element', user);
}
