/**
 * The record of a rename that is being written. Until it says that the rename is committed, whoever next holds the
 * lock undoes it. It lies in the home folder, since a repository could bring a forged one along.
 */
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { acquireLock } from '@gitnexus/lock';
import { homeFolder, PRIVATE_FOLDER } from '@gitnexus/snapshot/disk';
import { hashOf } from '../../discover/disk/bytes.js';
import { renamePatiently, replaceFile } from '../common/files.js';

const FORMAT = 1;

/** Absolute paths. `draft` and `backup` lie beside `file`, so that either takes its place in one step. */
export interface Entry {
  file: string;
  movedTo?: string;
  draft: string;
  backup: string;
  /** Of the new content. */
  hash: string;
}

interface Journal {
  format: number;
  /** Every file has its new content, and only backups are left to remove. */
  isCommitted: boolean;
  entries: Entry[];
}

const journalOf = (root: string): string => join(homeFolder(), 'renames', `${hashOf(root)}.json`);

export function writeJournal(root: string, entries: Entry[], isCommitted: boolean): void {
  const file = journalOf(root);
  const journal: Journal = { format: FORMAT, isCommitted, entries };
  replaceFile(file, JSON.stringify(journal), { draft: `${file}.draft`, durable: true });
}

/** No folder on the way to it is a link. */
export const isReachedDirectly = (file: string): boolean =>
  existsSync(dirname(file)) && realpathSync.native(dirname(file)) === dirname(file);

const holds = (file: string, hash: string): boolean =>
  lstatSync(file, { throwIfNoEntry: false })?.isFile() === true && hashOf(readFileSync(file)) === hash;

/** A file that someone has edited since is theirs, and stays. */
function restore({ file, movedTo, backup, hash }: Entry): void {
  if (!existsSync(backup)) return;
  const isFree = !existsSync(file) || holds(file, hash);
  if (movedTo && isFree && holds(movedTo, hash)) renamePatiently(movedTo, file);
  if (holds(file, hash)) renamePatiently(backup, file);
}

/** Ends the recorded rename: undone unless it was committed, and with nothing left over. The caller holds the lock. */
export function settle(root: string): void {
  const file = journalOf(root);
  if (!existsSync(file)) return;
  const { format, isCommitted, entries } = JSON.parse(readFileSync(file, 'utf8')) as Journal;
  if (format !== FORMAT) throw new Error(`A newer GitNexus left a rename unfinished (${file}). Run that version.`);
  for (const entry of entries.filter((one) => isReachedDirectly(one.file))) {
    if (!isCommitted) restore(entry);
    for (const spare of [entry.draft, entry.backup]) rmSync(spare, { force: true });
  }
  rmSync(file);
}

/** Runs `write` as the only one that renames in this checkout, after settling what an earlier one left. */
export async function asRenamer(root: string, write: () => void): Promise<void> {
  const file = journalOf(root);
  mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  const lock = await acquireLock(`${file}.lock`, { waitMs: Infinity });
  try {
    settle(root);
    write();
  } finally {
    lock?.release();
  }
}

/** Waits for a rename that is being written, and undoes one whose writer died. */
export async function settleRename(root: string): Promise<void> {
  if (existsSync(journalOf(root))) await asRenamer(root, () => {});
}
