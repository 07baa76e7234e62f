import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { RegistryEntry } from '@gitnexus/snapshot/disk';
import { StoreError } from './errors.js';

/** The remote's base name, else the folder's. A name that started with `@` would be read as a group's. */
export function defaultName(root: string, remoteUrl: string | undefined): string {
  const remoteName = remoteUrl
    ?.replace(/(\.git)?[\\/]*$/, '')
    .split(/[\\/:]/)
    .pop();
  return (
    [remoteName, basename(root)].map((name) => name?.replace(/^[@.]+$|^@+|\p{Cc}/gu, '')).find(Boolean) ?? 'repository'
  );
}

/** A repository may always keep the name that it has, and take one from a checkout that is gone. */
export function refuseTakenName(name: string, root: string, entries: readonly RegistryEntry[]): void {
  const holders = entries.filter((entry) => entry.name.toLowerCase() === name.toLowerCase() && !entry.worktreeOf);
  const rival = holders.find(({ path }) => existsSync(path));
  if (!rival || holders.some(({ path }) => path === root)) return;
  throw new StoreError(
    'bad-option',
    `"${name}" already names ${rival.path}. Choose another name, or add --allow-duplicate-name.`,
  );
}
