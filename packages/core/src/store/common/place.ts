import { accessSync, constants, existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { acquireLock, type Claim, type LockOptions } from '@gitnexus/lock';
import {
  homeFolder,
  isHomeChosen,
  keepIndexPrivate,
  makeHome,
  PRIVATE_FOLDER,
  realPath,
  STORAGE_FOLDER,
  storeFolder,
  type RegistryEntry,
} from '@gitnexus/snapshot/disk';
import { hashOf } from '../../discover/disk/bytes.js';
import { errorCode, StoreError } from '../../base/errors.js';

/** Where one pointer lives: that of a working tree, or of a pinned branch. */
export interface Place {
  entry: RegistryEntry;
  branch?: string;
  folder: string;
}

const folderNameFor = (label: string, identity: string): string =>
  `${label
    .replace(/[^\w.-]+/g, '-')
    .replace(/^\.+/, '')
    .slice(0, 48)}-${hashOf(identity).slice(0, 12)}`;

/** Beside a working tree's pointer. No generation holds it. */
export const HISTORY_FILE = 'history.json';

export const branchesFolder = (storagePath: string): string => join(storeFolder(storagePath), 'branches');

export const folderOf = (storagePath: string, branch?: string): string =>
  branch === undefined ? storeFolder(storagePath) : join(branchesFolder(storagePath), folderNameFor(branch, branch));

export const placeOf = (entry: RegistryEntry, branch?: string): Place => ({
  entry,
  branch,
  folder: folderOf(entry.storagePath, branch),
});

const storageUnder = (root: string, repoPath: string): string =>
  join(realPath(root), folderNameFor(basename(repoPath), repoPath));

export const storageInHome = (repoPath: string): string => storageUnder(join(homeFolder(), 'indexes'), repoPath);

/** The folders from `storagePath` down to `folder`. A repository could have committed a link in the place of any. */
const chainTo = (folder: string, storagePath: string): string[] =>
  folder === storagePath ? [folder] : [...chainTo(dirname(folder), storagePath), folder];

/** The first thing on the way to `folder` that is there, and is not a real folder. */
export const impostorOnWayTo = (folder: string, storagePath: string): string | undefined =>
  chainTo(folder, storagePath).find((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false);

const locksFolder = (folder: string): string => join(folder, 'locks');

/** Why an index cannot be kept at `storagePath`, if it cannot. */
function obstacleAt(storagePath: string): string | undefined {
  if (storagePath === realPath(homeFolder())) return `${storagePath} is GitNexus's home folder`;
  const impostor = impostorOnWayTo(locksFolder(storeFolder(storagePath)), storagePath);
  if (impostor) return `${impostor} is a link or a file`;
  const deepest = [storeFolder(storagePath), storagePath].find(existsSync) ?? dirname(storagePath);
  try {
    accessSync(deepest, constants.W_OK);
    return undefined;
  } catch {
    return `${deepest} is read-only`;
  }
}

function storageFromVariables(repoPath: string, entries: readonly RegistryEntry[]): string | undefined {
  const { GITNEXUS_STORAGE_PATH: exact, GITNEXUS_STORAGE_ROOT: root } = process.env;
  if (!exact) return root ? storageUnder(root, repoPath) : undefined;
  const path = realPath(exact);
  const user = entries.find((entry) => entry.storagePath === path && entry.path !== repoPath && existsSync(entry.path));
  if (user) {
    throw new StoreError(
      'bad-option',
      `GITNEXUS_STORAGE_PATH names the index of ${user.path}. For several repositories, use GITNEXUS_STORAGE_ROOT.`,
    );
  }
  const isFree =
    !existsSync(path) || (lstatSync(path).isDirectory() && readdirSync(path).every((name) => name === 'lost+found'));
  if (isFree || ['gitnexus.json', 'store/locks'].some((name) => existsSync(join(path, name)))) return path;
  throw new StoreError(
    'bad-option',
    `GITNEXUS_STORAGE_PATH names ${path}, which holds other files. Choose a new or empty folder.`,
  );
}

/** The variables decide, then where the index already is, then the checkout. The home folder is the last resort. */
export function chooseStorage(
  repoPath: string,
  entries: readonly RegistryEntry[],
): { storagePath: string; note?: string } {
  const chosen = storageFromVariables(repoPath, entries);
  if (chosen) return { storagePath: chosen };
  const present = entries.find(({ path }) => path === repoPath)?.storagePath;
  if (present && existsSync(present) && !obstacleAt(present)) return { storagePath: present };
  // An index inside the repository may be that of the user's own home, which would lose it.
  if (isHomeChosen()) return { storagePath: storageInHome(repoPath) };
  const inside = join(repoPath, STORAGE_FOLDER);
  const obstacle = obstacleAt(inside);
  if (!obstacle) return { storagePath: inside };
  const storagePath = storageInHome(repoPath);
  return { storagePath, note: `${obstacle}, so the index is kept in ${storagePath}.` };
}

/** A worktree keeps its index the way its main checkout does: inside itself, or else in the home folder. */
export function storageForWorktree(path: string, main: RegistryEntry): string {
  const inside = join(path, STORAGE_FOLDER);
  return main.storagePath === join(main.path, STORAGE_FOLDER) && !obstacleAt(inside) ? inside : storageInHome(path);
}

/** Creates `folder`, and takes one of its locks. */
export function lockFolder(
  storagePath: string,
  folder: string,
  name: 'writer' | 'queue' | 'merge',
  options: LockOptions,
): Promise<Claim | undefined> {
  const impostor = impostorOnWayTo(locksFolder(folder), storagePath);
  if (impostor)
    throw new StoreError(
      'cannot-write',
      `${impostor} is a link or a file, and is left alone. Remove it, then run \`gitnexus analyze\`.`,
    );
  makeHome();
  mkdirSync(storagePath, { recursive: true });
  mkdirSync(locksFolder(folder), { recursive: true, mode: PRIVATE_FOLDER });
  keepIndexPrivate(storagePath);
  try {
    writeFileSync(join(storagePath, '.gitignore'), '*\n', { flag: 'wx' });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
  return acquireLock(join(locksFolder(folder), name), options);
}

const ADVICE = new Map([
  ['ENOSPC', 'the disk is full. Free some space, then run `gitnexus analyze`'],
  ['EDQUOT', 'the disk quota is used up. Free some space, then run `gitnexus analyze`'],
  ...['EACCES', 'EPERM', 'EROFS'].map((code): [string, string] => [
    code,
    'access is denied. Run `gitnexus analyze`, with GITNEXUS_STORAGE_ROOT and GITNEXUS_HOME set to writable folders if need be',
  ]),
]);

/** Runs `write` as the only writer of `folder`, and words the failures that a user can mend. */
export async function asWriter<Result>(
  storagePath: string,
  folder: string,
  write: () => Promise<Result>,
  waiting?: Pick<LockOptions, 'onWait' | 'signal'>,
): Promise<Result> {
  let lock: Claim | undefined;
  try {
    lock = await lockFolder(storagePath, folder, 'writer', { waitMs: Infinity, ...waiting });
    return await write();
  } catch (error) {
    const advice = ADVICE.get(errorCode(error));
    if (!advice) throw error;
    const { path = storagePath } = error as NodeJS.ErrnoException;
    throw new StoreError('cannot-write', `Cannot use ${path.startsWith(storagePath) ? storagePath : path}: ${advice}.`);
  } finally {
    lock?.release();
  }
}
