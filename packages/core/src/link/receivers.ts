/** A bare name where several receivers are in scope. See `Semantics.triesEachReceiver`. */
import { Space } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { findExtensions, isCommonplace } from './extensions.js';
import { findDeclaredMember } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import { implicitReceiver } from './names.js';
import { isKnown, Kind, memberHit, UNKNOWN_HITS, type Hit, type Member, type Value } from './values.js';

const isFunction = ({ binding }: Member): boolean => isCallable(binding.decl);

/** The functions of that name on each receiver, nearest first, or the nearest property. */
export function findOnReceivers(file: LinkedFile, start: number, name: string, spaces: Space): Hit | undefined {
  if (!(spaces & (Space.Value | Space.Callable)) || !file.family.extensionNames.has(name)) return undefined;
  const found: Member[] = [];
  let nearest: Value | undefined;
  for (let scope = start; scope !== FILE_SCOPE; scope = file.outerScope(scope)) {
    const receiver = implicitReceiver(file, scope, true);
    if (!receiver || !isKnown(receiver) || (receiver.kind === Kind.External && receiver.origin)) continue;
    const hits = findDeclaredMember(receiver, name, spaces, file);
    const members = hits.flatMap((hit) => hit.members).filter(({ binding }) => !binding.decl?.receiver);
    const extensions = findExtensions(receiver, name, file).filter(({ binding }) => binding.spaces & spaces);
    const all = [...members, ...extensions];
    const first = (spaces & Space.Callable ? all.find(isFunction) : undefined) ?? all[0];
    if (!first) continue;
    if (!nearest && (hits[0]?.via || !isFunction(first)))
      return members.length > 0 ? hits[0] : memberHit([first], receiver);
    nearest ??= receiver;
    found.push(...all.filter((one) => isFunction(one) && found.every(({ binding }) => binding !== one.binding)));
  }
  return nearest && memberHit(found, nearest);
}

/** Top-level functions come last, for arguments that no receiver's function takes. */
export function withFreeFunctions(hit: Hit, atTop: readonly Hit[]): Hit {
  if (hit.via || !isFunction(hit.members[0]!)) return hit;
  const free = atTop.flatMap(({ members }) => members).filter((one) => isFunction(one) && !one.binding.decl!.receiver);
  return { ...hit, members: [...hit.members, ...free] };
}

/** For a name that no known receiver has. An extension of it fits only a receiver that is not known. */
export function withoutStrayExtensions(atTop: readonly Hit[]): readonly Hit[] {
  const isStray = ({ members }: Hit) => members.length > 0 && members.every(({ binding }) => isCommonplace(binding));
  return atTop.every(isStray) ? UNKNOWN_HITS : atTop;
}
