import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** Claude Code keeps its history in its settings, which reach some megabytes. */
const MAX_CONFIG_BYTES = 64 * 2 ** 20;

export const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Where a write to `path` ends up, also when it or a link's target does not exist yet. */
export function realTarget(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const parent = realTarget(dirname(path));
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    return realTarget(resolve(parent, readlinkSync(path)));
  return join(parent, basename(path));
}

export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest.split(sep)[0] !== '..' && !isAbsolute(rest);
}

/** The text with its BOM, or nothing for a missing file. */
export function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > MAX_CONFIG_BYTES) throw new Error('it is larger than 64 MB');
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text');
  }
}

/** Atomic. An existing file keeps its mode, its owner and the links that point at it. */
export function writeFile(path: string, content: string | Uint8Array, mode?: number): void {
  const target = realTarget(path);
  // A rename would get past a file's write protection.
  if (existsSync(target)) accessSync(target, constants.W_OK);
  mkdirSync(dirname(target), { recursive: true });
  writeFileAtomic.sync(target, Buffer.from(content), { mode });
}

/** The folders that a write to `path` has to create, innermost first. */
export function missingFolders(path: string): string[] {
  const parent = dirname(path);
  return existsSync(parent) || parent === path ? [] : [parent, ...missingFolders(parent)];
}

export function removeIfEmpty(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0)
    rmdirSync(folder);
}
