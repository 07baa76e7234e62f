import { readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { hashOf } from './bytes.js';

/**
 * What `stat` says of a path: size, change time, modification time and inode. Empty where there is nothing.
 * A listed folder has a digest of its entries instead, since some file systems keep no times for folders.
 */
export type Stamp = readonly number[];

/** Matches no file, so the path is looked at again. */
export const UNSETTLED: Stamp = [-1];

const LISTING = -2;

/** File systems take their time from a coarse clock: two writes within one tick leave one stamp. */
const TICK_MS = 25;
const WHOLE_SECONDS_TICK_MS = 2000;
const PATIENCE_MS = 150;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const entriesOf = (folder: string): Dirent[] => readdirSync(folder, { withFileTypes: true });

function digestOf(entries: Dirent[]): number {
  let text = '';
  for (const entry of entries) text += `${entry.isFile() ? 'f' : entry.isDirectory() ? 'd' : 'o'}${entry.name}/`;
  return parseInt(hashOf(text).slice(0, 13), 16);
}

function hasListing(folder: string, digest: number | undefined): boolean {
  try {
    return digestOf(entriesOf(folder)) === digest;
  } catch {
    return false;
  }
}

export const isListing = (stamp: Stamp): boolean => stamp[0] === LISTING;

export function hasStamp(path: string, stamp: Stamp): boolean {
  if (isListing(stamp)) return hasListing(path, stamp[1]);
  const stats = statOf(path);
  if (!stats) return stamp.length === 0;
  return stats.size === stamp[0] && stats.ctimeMs === stamp[1] && stats.mtimeMs === stamp[2] && stats.ino === stamp[3];
}

/** Takes stamps that any later write is sure to change. Stamp a path first, and read it afterwards. */
export class Stamper {
  /** By absolute path: the folders, ignore files and git files that decide which files there are. */
  readonly watched: [path: string, stamp: Stamp][] = [];
  private patienceMs = PATIENCE_MS;

  stamp(path: string): Stamp {
    const stats = statOf(path);
    if (!stats) return [];
    const { size, ctimeMs, mtimeMs, ino } = stats;
    const restOfTick = ctimeMs + (ctimeMs % 1000 === 0 ? WHOLE_SECONDS_TICK_MS : TICK_MS) - Date.now();
    if (restOfTick > this.patienceMs) return UNSETTLED;
    if (restOfTick > 0) {
      this.patienceMs -= restOfTick;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, restOfTick);
    }
    return [size, ctimeMs, mtimeMs, ino];
  }

  /** A folder's entries, which are watched from now on. */
  list(folder: string): Dirent[] {
    try {
      const entries = entriesOf(folder);
      this.watched.push([folder, [LISTING, digestOf(entries)]]);
      return entries;
    } catch (error) {
      this.watch(folder);
      throw error;
    }
  }

  watch(path: string): void {
    this.watched.push([path, this.stamp(path)]);
  }
}
