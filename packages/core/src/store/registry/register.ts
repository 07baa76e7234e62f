import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { acquireLock } from '@gitnexus/lock';
import {
  DamagedRegistryError,
  homeFolder,
  makeHome,
  readRegistry,
  realPath,
  REGISTRY_FORMAT,
  registryFile,
  type RegistryEntry,
} from '@gitnexus/snapshot/disk';
import { textOf } from '../../base/decode.js';
import { withoutCredentials } from '../../discover/remote-url.js';
import { errorCode, StoreError } from '../../base/errors.js';
import { newId, replaceFile } from '../common/files.js';
import { describeEntry } from './repositories.js';

/** Marks what we wrote in the files that another program of the same name writes too. */
export const PRODUCER = '@gitnexus/core';

const LOCK_WAIT_MS = 60_000;

const sharedFile = (): string => join(homeFolder(), 'registry.json');

/** A damaged registry counts as empty here. It is set aside when it is next written. */
export function salvageRegistry(): { entries: RegistryEntry[]; isDamaged: boolean } {
  try {
    return { entries: readRegistry(), isDamaged: false };
  } catch (error) {
    if (error instanceof DamagedRegistryError) return { entries: [], isDamaged: true };
    throw error;
  }
}

function write(file: string, value: unknown, options: { durable?: boolean } = {}): void {
  const target = realPath(file);
  replaceFile(target, `${JSON.stringify(value, null, 2)}\n`, { ...options, draft: `${target}.draft` });
}

type SharedEntry = { path?: unknown; remoteUrl?: unknown; producer?: unknown } | null;

function readShared(): SharedEntry[] | undefined {
  try {
    const entries: unknown = JSON.parse(textOf(readFileSync(sharedFile())).trim() || '[]');
    return Array.isArray(entries) ? entries : undefined;
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? [] : undefined;
  }
}

function sharedEntryOf(entry: RegistryEntry): SharedEntry {
  const { name, path, storagePath, indexedAt, lastCommit, stats, branch, remoteUrl, branches } = describeEntry(entry);
  const shared = {
    name,
    path,
    storagePath,
    indexedAt,
    lastCommit,
    stats,
    branch,
    remoteUrl,
    branches,
    producer: PRODUCER,
  };
  return shared;
}

/** `registry.json` as it should be. Entries that are not ours stay as they are, and get no twin. */
function sharedWith(shared: SharedEntry[], entries: RegistryEntry[], changedPath: string): SharedEntry[] {
  const listed = new Map(
    entries.filter(({ worktreeOf }) => !worktreeOf).map((entry) => [entry.path as unknown, entry]),
  );
  const kept = shared.flatMap((old) => {
    if (old?.producer !== PRODUCER) return [old];
    const entry = listed.get(old.path);
    return entry ? [old.path === changedPath || old.remoteUrl !== entry.remoteUrl ? sharedEntryOf(entry) : old] : [];
  });
  for (const old of shared) listed.delete(old?.path);
  return [...kept, ...Array.from(listed.values(), sharedEntryOf)];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Changes the registry without losing another process's change, and gives notes for the user. */
export async function editRegistry(
  changedPath: string,
  edit: (entries: RegistryEntry[]) => RegistryEntry[],
): Promise<string[]> {
  const plan = () => {
    const { entries, isDamaged } = salvageRegistry();
    const edited = edit(entries)
      .filter(({ worktreeOf, path }) => !worktreeOf || existsSync(path))
      .map((entry) => ({ ...entry, remoteUrl: entry.remoteUrl && withoutCredentials(entry.remoteUrl) }));
    const before = readShared();
    const shared = before && sharedWith(before, edited, changedPath);
    const notes = before
      ? []
      : [`${sharedFile()} is not a JSON list, and was left as it is. Delete it to have it written again.`];
    return {
      edited,
      shared,
      notes,
      isDamaged,
      ownChanges: isDamaged || !isSame(entries, edited),
      sharedChanges: !isSame(before, shared),
    };
  };
  const glance = plan();
  if (!glance.ownChanges && !glance.sharedChanges) return glance.notes;

  const lock = await acquireLock(join(makeHome(), 'locks', 'registry'), { waitMs: LOCK_WAIT_MS });
  if (!lock)
    throw new StoreError('cannot-write', `Another process keeps ${registryFile()} locked. End it, and try again.`);
  try {
    const { edited, shared, notes, isDamaged, ownChanges, sharedChanges } = plan();
    if (isDamaged) {
      const copy = `${registryFile()}.damaged-${newId()}`;
      copyFileSync(registryFile(), copy);
      notes.push(
        `The registry was damaged, and is kept as ${copy}. Run \`gitnexus analyze\` in your other repositories.`,
      );
    }
    if (ownChanges) write(registryFile(), { format: REGISTRY_FORMAT, repositories: edited }, { durable: true });
    if (sharedChanges) write(sharedFile(), shared);
    return notes;
  } finally {
    lock.release();
  }
}

/** The list with `entry` in the place of the one with its path. */
export const withEntry = (entries: RegistryEntry[], entry: RegistryEntry): RegistryEntry[] =>
  entries.some(({ path }) => path === entry.path)
    ? entries.map((old) => (old.path === entry.path ? entry : old))
    : [...entries, entry];
