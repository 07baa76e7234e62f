/** Writes all of a rename or none of it. */
import { spawn } from 'node:child_process';
import { chmodSync, chownSync, lstatSync, utimesSync, writeFileSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { homeFolder } from '@gitnexus/snapshot/disk';
import { assetUrl } from '../../assets.js';
import { encodingOf } from '../../base/decode.js';
import { textOf } from '../../base/decode.js';
import { hashOf, readRegularFile } from '../../discover/disk/bytes.js';
import { messageOf } from '../../base/errors.js';
import { newId, renamePatiently } from '../../store/common/files.js';
import { Refusal } from '../refusal.js';
import { offsetsOf } from '../../base/text.js';
import type { FileChange, Replacement } from '../workspace.js';
import { asRenamer, isReachedDirectly, settle, writeJournal, type Entry } from '../../store/refresh/rename-journal.js';

/** Edits the bytes themselves, so that a byte order mark, line ends and even invalid UTF-8 stay as they are. */
function replacedBytes(bytes: Buffer, oldName: string, replacements: readonly Replacement[]): Buffer {
  const encoding = encodingOf(bytes);
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return encoding === 'utf-16be' ? encoded.swap16() : encoded;
  };
  const placesOf = (word: string): Map<number, number> => {
    const inBytes = offsetsOf(word, { indexOf: (_, from) => bytes.indexOf(encode(word), from) }).filter(
      (at) => encoding === 'utf-8' || at % 2 === 0,
    );
    return new Map(offsetsOf(word, textOf(bytes)).map((offset, at) => [offset, inBytes[at]!]));
  };
  const words = new Set(replacements.map(({ old = oldName }) => old));
  const places = new Map([...words].flatMap((word) => [...placesOf(word)]));
  const parts: Buffer[] = [];
  let done = 0;
  for (const { start, text, old = oldName } of replacements) {
    parts.push(bytes.subarray(done, places.get(start)), encode(text));
    done = places.get(start)! + encode(old).length;
  }
  return Buffer.concat([...parts, bytes.subarray(done)]);
}

function readUnchanged(root: string, { path, hash }: FileChange): Buffer {
  const file = join(root, path);
  if (!isReachedDirectly(file)) throw new Error(`${path} lies behind a link`);
  const bytes = readRegularFile(file, Infinity)!;
  if (hashOf(bytes) !== hash) throw new Refusal('stale', `${path} has changed since the preview. Preview again.`);
  return bytes;
}

function writeLike(file: string, bytes: Buffer, { mode, uid, gid }: Stats): void {
  writeFileSync(file, bytes, { flag: 'wx', mode: 0o600, flush: true });
  try {
    chownSync(file, uid, gid);
  } catch {
    // Only root may give a file away.
  }
  chmodSync(file, mode);
}

function prepare(root: string, oldName: string, change: FileChange) {
  const file = join(root, change.path);
  const before = readUnchanged(root, change);
  const after = replacedBytes(before, oldName, change.replacements);
  const spare = join(dirname(file), `.gitnexus-${newId()}`);
  const movedTo = change.movedTo && join(root, change.movedTo);
  const entry: Entry = { file, movedTo, draft: `${spare}.new`, backup: `${spare}.old`, hash: hashOf(after) };
  return { entry, before, after };
}

function write(root: string, oldName: string, changes: readonly FileChange[]): void {
  const prepared = changes.map((change) => prepare(root, oldName, change));
  const entries = prepared.map(({ entry }) => entry);
  writeJournal(root, entries, false);
  for (const { entry, before, after } of prepared) {
    const stats = lstatSync(entry.file);
    writeLike(entry.backup, before, stats);
    utimesSync(entry.backup, stats.atime, stats.mtime);
    writeLike(entry.draft, after, stats);
  }
  // Flushing takes a while, and an editor may have saved meanwhile.
  for (const change of changes) readUnchanged(root, change);
  for (const { file, draft, movedTo } of entries) {
    renamePatiently(draft, file);
    if (movedTo) renamePatiently(file, movedTo);
  }
  writeJournal(root, entries, true);
}

/** A process that settles the journal as soon as this one dies, since its input then closes. */
function startWatchdog(root: string): { kill(): void } {
  return spawn(process.execPath, [fileURLToPath(assetUrl('rename-watchdog.js')), root], {
    cwd: dirname(process.execPath),
    env: { ...process.env, GITNEXUS_HOME: homeFolder() },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  }).on('error', () => {});
}

export async function applyChanges(root: string, oldName: string, changes: readonly FileChange[]): Promise<void> {
  await asRenamer(root, () => {
    const watchdog = startWatchdog(root);
    try {
      write(root, oldName, changes);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
        'write-failed',
        `The rename could not be written, and no file has changed: ${messageOf(error)}.`,
      );
    } finally {
      settle(root);
      watchdog.kill();
    }
  });
}
