/** The heritage of a whole program. */
import type { EdgeList } from '@gitnexus/snapshot';
import { EdgeSet } from './edge-set.js';
import { addForeignBases } from './foreign-bases.js';
import { heritageOf, type FileHeritage } from './heritage.js';
import type { Recollection } from './incremental/recollection.js';
import type { LinkedFile } from './model.js';
import { matchesAmong, structuralTypesOf, type Match } from './structural.js';

export interface Hierarchy {
  byFile: Map<LinkedFile, FileHeritage>;
  matches: Match[];
}

/** Adds its edges, and fills each family's `foreignBases`. */
export function linkHierarchy(files: readonly LinkedFile[], edges: EdgeList, last?: Recollection): Hierarchy {
  const byFile = new Map<LinkedFile, FileHeritage>();
  const settled: LinkedFile[] = [];
  const fresh: LinkedFile[] = [];
  for (const file of files) {
    const { heritage, isNew } = last?.heritageOf(file, heritageOf) ?? { heritage: heritageOf(file), isNew: true };
    (isNew ? fresh : settled).push(file);
    byFile.set(file, heritage);
    addForeignBases(file.family, heritage.foreignBases);
  }

  const [old, changed] = [structuralTypesOf(settled), structuralTypesOf(fresh)];
  const matches = [
    ...(last?.matchesAmong([...old.types, ...old.contracts]) ?? []),
    ...matchesAmong(changed.types, [...old.contracts, ...changed.contracts]),
    ...matchesAmong(old.types, changed.contracts),
  ].sort(([a], [b]) => a!.to - b!.to || a!.from - b!.from);

  // Two types that inherit a method both say that it implements another.
  const merged = new EdgeSet();
  for (const list of [...Array.from(byFile.values(), (heritage) => heritage.edges), ...matches])
    for (const { type, from, to, confidence } of list) merged.add(type, from, to, confidence, '');
  edges.pushAll(merged.list);
  return { byFile, matches };
}
