/** Everything that the facts say about each place where one name stands. */
import { DeclKind } from '../facts/vocabulary.js';
import type { Decl, LinkedFile, Ref } from '../link/model.js';
import { meaningOf, type Meaning } from './meaning.js';

export interface Use {
  ref: Ref;
  meaning: Meaning;
}

/** One place may declare and refer at once, as an embedded field or a shorthand property does. */
export interface NameToken {
  file: LinkedFile;
  start: number;
  decls: Decl[];
  uses: Use[];
}

export const isDestructorOf = (decl: Decl, name: string): boolean => decl.name === `~${name}`;

export function usesOf(file: LinkedFile, name: string): Use[] {
  const uses: Use[] = [];
  if (!file.facts.strings.includes(name)) return uses;
  for (const ref of file.refs()) if (ref.name === name) uses.push({ ref, meaning: meaningOf(ref) });
  return uses;
}

/** In the order of the file. */
export function tokensOf(file: LinkedFile, name: string, text: string): NameToken[] {
  const tokens = new Map<number, NameToken>();
  const at = (start: number): NameToken =>
    tokens.get(start) ?? tokens.set(start, { file, start, decls: [], uses: [] }).get(start)!;
  for (const decl of file.decls) {
    // An extension's name is a use of its type.
    if (decl.kind === DeclKind.Extension) continue;
    if (decl.name === name && decl.nameStart >= 0) at(decl.nameStart).decls.push(decl);
    else if (isDestructorOf(decl, name)) at(text.indexOf(name, text.indexOf('~', decl.start))).decls.push(decl);
  }
  for (const use of usesOf(file, name)) at(use.ref.start).uses.push(use);
  return [...tokens.values()].sort((a, b) => a.start - b.start);
}
