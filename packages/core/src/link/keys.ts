/** The key in `T{key: …}`, which only the declaration of `T` shows to be a field or a value. See `Space.Key`. */
import { DeclKind, Space } from '../facts/vocabulary.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import { findName } from './names.js';
import { followProtocol } from './protocols.js';
import { Kind, UNKNOWN_HITS, Via, type Hit, type Value } from './values.js';

/** Named types may be made of each other in a ring. */
const MAX_UNDERLYING = 6;

function isContainer(start: Value, user: LinkedFile): boolean {
  let type: Value | undefined = start;
  for (let hop = 0; type?.kind === Kind.Instance && hop < MAX_UNDERLYING; hop++) {
    if (type.decl.file.isLibrary) return followProtocol(type, 'element', user) !== undefined;
    type = followProtocol(type, 'deref', user);
  }
  return false;
}

const isVariable = (hits: readonly Hit[]): boolean => hits[0]?.members[0]?.binding.decl?.kind === DeclKind.Variable;

/** `members` are what the name finds on `literal`. */
export function findKey(literal: Value, nameId: number, members: readonly Hit[], user: LinkedFile): readonly Hit[] {
  if (isVariable(members)) return members;
  const values = () => findName(user, FILE_SCOPE, nameId, Space.Value);
  if (isContainer(literal, user)) return values().map((hit) => ({ ...hit, via: Via.Key }));
  // A key never names a method. A dependency's type may be a map, and the key a constant of ours.
  const isInDoubt = members[0]?.members.length || (literal.kind === Kind.External && isVariable(values()));
  return isInDoubt ? UNKNOWN_HITS : members;
}
