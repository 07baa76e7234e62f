import { join, relative, sep } from 'node:path';
import { acquireSlot } from '@gitnexus/lock';
import type { Snapshot } from '@gitnexus/snapshot';
import { locateIndex, openSnapshot, realPath, type LocatedIndex } from '@gitnexus/snapshot/disk';
import { attempt, debug } from '../debug.js';

const SLOT_WAIT_MS = 2000;

/** A linked worktree answers from its main checkout's index until it has its own. */
export const rootOf = (index: LocatedIndex): string => index.worktreePath ?? index.repoPath;

/** As the graph spells it. It starts with `..` for a path outside. */
export const pathInRepository = (index: LocatedIndex, path: string): string =>
  relative(rootOf(index), realPath(path)).replaceAll(sep, '/');

export function firstIndex(places: string[]): LocatedIndex | undefined {
  for (const place of places) {
    const index = locateIndex(place);
    if (index) return index;
  }
  return debug(`no index covers ${places.join(', ') || 'an event without a folder'}`);
}

/** Reads the graph in one of the repository's few slots, so that a burst of hooks cannot swamp the machine. */
export function withSnapshot<T>(index: LocatedIndex, read: (snapshot: Snapshot) => T): T | undefined {
  // Where the index is read-only there are no slots, and reading is still right.
  const gate = attempt('no slots', () => ({
    slot: acquireSlot(join(index.storagePath, '.hook-locks'), { waitMs: SLOT_WAIT_MS }),
  }));
  if (gate && !gate.slot) return debug('every slot stayed busy');
  try {
    const snapshot = openSnapshot(index);
    try {
      return read(snapshot);
    } finally {
      snapshot.close();
    }
  } finally {
    gate?.slot?.release();
  }
}
