/**
 * The files of a commit, of git's index and of the working tree, with a submodule as one entry. `git diff` is not
 * used: it runs the repository's filters.
 */
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readlinkSync, type BigIntStats } from 'node:fs';
import { join, resolve } from 'node:path';
import { readRegularFile } from '../../discover/disk/bytes.js';
import { git } from '../../discover/disk/git.js';
import { hookIndexOf } from './hook-index.js';

export interface Entry {
  /** Of a submodule, its commit. */
  blob: string;
  kind: 'file' | 'link' | 'submodule';
  /** The folder of the submodule that stores the blob. */
  store?: string;
}

/** By path from the indexed folder. */
export type Tree = ReadonlyMap<string, Entry>;

interface IndexEntry extends Entry {
  modifiedNs: bigint;
  size: bigint;
  flags: number;
}

const KINDS: Record<string, Entry['kind']> = { '160000': 'submodule', '120000': 'link' };
/** Stands for a working file that git has not stored yet. */
export const UNSTORED: Entry = { blob: 'working', kind: 'file' };
const INTENT_TO_ADD = 0x2000_0000;
const OUTSIDE_SPARSE_CHECKOUT = 0x4000_0000;
/** A larger file that git has not seen as it is now counts as changed, unread. */
const MAX_COMPARED_BYTES = 256 << 20;
const INDEX_RECORD = /(\d+) (\w+) (\d)\t([^\0]+)\0.*?mtime: (\d+):(\d+).*?size: (\d+)\s+flags: (\w+)\n/gs;

export async function treeOfCommit(root: string, commit: string): Promise<Tree> {
  const listing = String(await git(root, ['ls-tree', '-r', '-z', commit]));
  const tree = new Map<string, Entry>();
  for (const [, mode, blob, path] of listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)) {
    tree.set(path!, { blob: blob!, kind: KINDS[mode!] ?? 'file' });
  }
  return tree;
}

function parseIndex(listing: string): Map<string, IndexEntry> {
  const entries = new Map<string, IndexEntry>();
  for (const [, mode, blob, stage, path, seconds, nanoseconds, size, flags] of listing.matchAll(INDEX_RECORD)) {
    // Of a conflict's three versions, the checkout's own counts.
    if (stage === '3' && entries.has(path!)) continue;
    entries.set(path!, {
      blob: blob!,
      kind: KINDS[mode!] ?? 'file',
      modifiedNs: BigInt(seconds!) * 1_000_000_000n + BigInt(nanoseconds!),
      size: BigInt(size!),
      flags: parseInt(flags!, 16),
    });
  }
  if (listing && entries.size === 0) throw new Error("git's index cannot be read");
  return entries;
}

function statOf(file: string): BigIntStats | undefined {
  try {
    const stats = lstatSync(file, { bigint: true });
    return stats.isFile() || stats.isSymbolicLink() ? stats : undefined;
  } catch {
    return undefined;
  }
}

const isBlob = (bytes: Buffer, blob: string): boolean =>
  createHash(blob.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex') === blob;

function holdsBlob(file: string, stats: BigIntStats, blob: string): boolean {
  try {
    const bytes = stats.isSymbolicLink() ? readlinkSync(file, 'buffer') : readRegularFile(file, MAX_COMPARED_BYTES);
    // A checkout with CRLF is committed with LF.
    const withLf = () => Buffer.from(bytes!.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return bytes !== undefined && (isBlob(bytes, blob) || (bytes.includes('\r\n') && isBlob(withLf(), blob)));
  } catch {
    return false;
  }
}

export interface WorkingFiles {
  staged: Tree;
  /** The tracked files that are there, and the untracked ones that git does not ignore. */
  paths: ReadonlySet<string>;
  /** Whether the working file is that blob. */
  holds(path: string, blob: string): boolean;
}

export async function readWorkingFiles(root: string): Promise<WorkingFiles> {
  const options = { indexFile: hookIndexOf(root) };
  const [listing, others, indexFile] = await Promise.all([
    git(root, ['ls-files', '-z', '--stage', '--debug'], options),
    git(root, ['ls-files', '-z', '--others', '--exclude-standard'], options),
    git(root, ['rev-parse', '--git-path', 'index'], options),
  ]);
  const index = parseIndex(String(listing));
  const writtenNs = statOf(resolve(root, String(indexFile).trimEnd()))?.mtimeNs ?? 0n;
  const listed = [...index.keys(), ...String(others).split('\0').filter(Boolean)];
  const stats = new Map(listed.map((path) => [path, statOf(join(root, path))]));
  const isTakenAsStaged = (path: string): boolean => {
    const entry = stats.get(path) ? undefined : index.get(path);
    if (!entry) return false;
    return (
      Boolean(entry.flags & OUTSIDE_SPARSE_CHECKOUT) || (entry.kind === 'submodule' && existsSync(join(root, path)))
    );
  };
  const verdicts = new Map<string, boolean>();

  function compare(path: string, blob: string): boolean {
    const [entry, found] = [index.get(path), stats.get(path)];
    if (!found) return isTakenAsStaged(path) && entry!.blob === blob;
    // As in git, a file that was written as late as the index may have changed under the same stamp.
    const isAsStaged = entry?.modifiedNs === found.mtimeNs && entry.size === found.size && found.mtimeNs < writtenNs;
    return isAsStaged ? entry.blob === blob : holdsBlob(join(root, path), found, blob);
  }

  return {
    staged: new Map([...index].filter(([, { flags }]) => !(flags & INTENT_TO_ADD))),
    paths: new Set(listed.filter((path) => stats.get(path) || isTakenAsStaged(path))),
    holds(path, blob) {
      if (blob === UNSTORED.blob) return true;
      const key = blob + path;
      if (!verdicts.has(key)) verdicts.set(key, compare(path, blob));
      return verdicts.get(key)!;
    },
  };
}

export const isUnstored = ({ blob }: Entry): boolean => blob === UNSTORED.blob;
