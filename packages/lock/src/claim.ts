// A claim is a folder that holds one file, named after its owner. It appears by one rename, which fails while the
// folder has a file in it. It is broken by deleting that very file, so nobody can remove a newer owner's claim.
import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, newOwnerName, parseOwner, type Owner } from './owner.js';

export interface Claim {
  /** Gives the claim up. It does nothing when called again, or after another process has taken over. */
  release(): void;
}

/** Whether a claim has lapsed although its owner may be running. */
export type Expiry = (owner: Owner, ageMs: number) => boolean;

const DRAFT = 'draft.';
/** Windows answers EPERM where the others say that the target exists. */
const TAKEN = new Set(['ENOTEMPTY', 'EEXIST', 'ENOTDIR', 'EPERM', 'EBUSY']);

/** For removals that another process may have made first. */
function attempt(remove: (path: string) => void, path: string): void {
  try {
    remove(path);
  } catch {
    // It is gone, or it is someone else's by now.
  }
}

function remove(path: string, ownerName: string): void {
  attempt(unlinkSync, join(path, ownerName));
  attempt(rmdirSync, path);
}

function isHeld(path: string, ownerName: string, hasExpired: Expiry): boolean {
  const owner = parseOwner(ownerName);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!owner || !stats || (owner.isLocal && !isAlive(owner))) return false;
  return !hasExpired(owner, Math.abs(Date.now() - stats.mtimeMs));
}

/** Clears the way at `path`, unless a valid claim is there. */
function vacate(path: string, hasExpired: Expiry): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isDirectory()) {
    attempt(unlinkSync, path);
    return true;
  }
  let names: string[];
  try {
    names = readdirSync(path);
  } catch {
    return true;
  }
  if (names.some((name) => isHeld(join(path, name), name, hasExpired))) return false;
  for (const name of names) attempt(unlinkSync, join(path, name));
  attempt(rmdirSync, path);
  return true;
}

/** Creates the folder of claims, and removes the drafts that killed processes left in it. */
export function prepareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (lstatSync(folder).isSymbolicLink()) throw new Error(`${folder} is a symbolic link, so it cannot hold locks.`);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.name.startsWith(DRAFT) || !entry.isDirectory()) continue;
    const ownerName = entry.name.slice(DRAFT.length);
    const owner = parseOwner(ownerName);
    if (owner?.isLocal && !isAlive(owner)) remove(join(folder, entry.name), ownerName);
  }
}

export function tryClaim(folder: string, name: string, hasExpired: Expiry): (Claim & { file: string }) | undefined {
  const path = join(folder, name);
  if (!vacate(path, hasExpired)) return undefined;
  const ownerName = newOwnerName();
  const draft = join(folder, DRAFT + ownerName);
  mkdirSync(draft);
  try {
    writeFileSync(join(draft, ownerName), '');
    renameSync(draft, path);
  } catch (error) {
    remove(draft, ownerName);
    if (TAKEN.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
  return { file: join(path, ownerName), release: () => remove(path, ownerName) };
}
