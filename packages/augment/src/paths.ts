import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Also understands `~`, and Windows drives as Cursor (`/C:/`) and Git Bash (`/c/`) write them. */
export function resolvePath(folder: string, path: string): string {
  if (/^~([\\/]|$)/.test(path)) return join(homedir(), path.slice(1));
  return resolve(folder, process.platform === 'win32' ? path.replace(/^\/([a-z]):?(?:\/|$)/i, '$1:/') : path);
}
