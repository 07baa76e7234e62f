/** Compares two versions of a file, as other files see them. */
import type { Decl, LinkedFile } from '../model.js';
import { globalNamesOf, namesakesOf, surfaceOf, type Part } from './surface.js';

export interface Edit {
  /** The names whose meaning has changed, for every file and for this one alone. */
  offered: string[];
  own: string[];
  /** The names that belong to other symbols than before. A guess by name may change, but no type does. */
  namesakes: string[];
  /** What each unchanged declaration has become, by its old id. */
  successors: Map<number, Decl>;
}

/** Nothing where the edit reaches further than names can tell. */
export function editBetween(before: LinkedFile, after: LinkedFile): Edit | undefined {
  const [old, fresh] = [surfaceOf(before), surfaceOf(after)];
  if (old.frame.text !== fresh.frame.text) return undefined;

  const successors = new Map<number, Decl>();
  const pair = (from: Part, to: Part): void => from.decls.forEach(({ id }, at) => successors.set(id, to.decls[at]!));
  const changedNames = (from: Map<string, Part[]>, to: Map<string, Part[]>): string[] =>
    [...new Set([...from.keys(), ...to.keys()])].filter((name) => {
      const [was = [], is = []] = [from.get(name), to.get(name)];
      const isSame = was.length === is.length && was.every(({ text }, at) => text === is[at]!.text);
      if (isSame) was.forEach((part, at) => pair(part, is[at]!));
      return !isSame;
    });

  // Outlines say more than namesakes do, so they pair declarations last.
  const namesakes = changedNames(namesakesOf(before), namesakesOf(after));
  pair(old.frame, fresh.frame);
  const own = changedNames(old.own, fresh.own);
  const offered = changedNames(old.offered, fresh.offered);
  const [wasGlobal, isGlobal] = [globalNamesOf(before), globalNamesOf(after)];
  offered.push(...[...wasGlobal, ...isGlobal].filter((name) => wasGlobal.has(name) !== isGlobal.has(name)));
  return { offered, own, namesakes, successors };
}
