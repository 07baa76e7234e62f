import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratchFolder = (): string => realpathSync(mkdtempSync(join(tmpdir(), 'tools-')));

/** A git repository in a folder of that name, with `files` as its first commit on `main`. */
export function checkout(name: string, files: Record<string, string>) {
  const path = join(scratchFolder(), name);
  mkdirSync(path);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: path, stdio: 'pipe' });
  const write = (changed: Record<string, string>) => {
    for (const [file, text] of Object.entries(changed)) writeFileSync(join(path, file), text);
  };
  const commit = (changed: Record<string, string>, ...flags: string[]) => {
    write(changed);
    git('add', '-A');
    git('commit', '-m', 'Change', ...flags);
  };
  git('init', '-b', 'main');
  commit(files);
  return { path, git, write, commit };
}
