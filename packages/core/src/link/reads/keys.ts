/**
 * A key stands for one thing that the linker can look up: a name in a place. Keys are 32-bit hashes. Two that collide
 * cost a needless link or a needless doubt, and never an edge.
 */
import { hashOfWord } from '@gitnexus/snapshot';

export type Key = number;

export const hashOfText: (text: string) => Key = hashOfWord;

export function keyOf(place: Key, name: Key): Key {
  const mixed = Math.imul(Math.imul(place, 0x2c1b3c6d) ^ name ^ (name >>> 15), 0x297a2d39);
  return mixed ^ (mixed >>> 16);
}

const foldedCode = (code: number): number => String.fromCharCode(code).toLowerCase().charCodeAt(0);

/** The same in any letter case, since some languages find names so. */
export function hashOfName(name: string): Key {
  let hash = 0;
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    hash = Math.imul(hash ^ (code < 128 ? code | 32 : foldedCode(code)), 0x01000193) + 1;
  }
  return hash | 0;
}

/** What can be asked of a place, besides one name. */
export enum Ask {
  EveryName = 1,
  Wildcards,
  Constructors,
  /** Anything at all about a file, such as where something is written. */
  WholeFile,
  /** The calls of a node. */
  Callers,
}

export const keyOfWholeFile = (path: string): Key => keyOf(hashOfText(path), Ask.WholeFile);
export const keyOfCallers = (node: number): Key => keyOf(node, Ask.Callers);
