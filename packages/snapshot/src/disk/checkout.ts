import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export interface Checkout {
  kind: 'clone' | 'submodule' | 'worktree';
  /** Holds this checkout's HEAD and index. */
  gitDir: string;
  /** Holds the refs and configuration that worktrees share. */
  commonDir: string;
}

const MAX_LINK_BYTES = 8192;

function readLink(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_LINK_BYTES) return undefined;
  return readFileSync(file, 'utf8')
    .replace(/^gitdir: /, '')
    .trim();
}

/** Says what kind of git checkout starts at `folder`, if any, without running git. */
export function checkoutAt(folder: string): Checkout | undefined {
  try {
    const dotGit = join(folder, '.git');
    const link = readLink(dotGit);
    const gitDir = link === undefined ? dotGit : resolve(folder, link);
    if (!statSync(join(gitDir, 'HEAD'), { throwIfNoEntry: false })) return undefined;
    if (link === undefined) return { kind: 'clone', gitDir, commonDir: gitDir };
    const common = readLink(join(gitDir, 'commondir'));
    if (common === undefined) return { kind: 'submodule', gitDir, commonDir: gitDir };
    return { kind: 'worktree', gitDir, commonDir: realpathSync.native(resolve(gitDir, common)) };
  } catch {
    return undefined;
  }
}

/** The folder that a linked worktree was made from. A bare repository has none. */
export function mainCheckoutOf(worktree: string, { gitDir, commonDir }: Checkout): string | undefined {
  // Any folder can claim to be a worktree. Only the repository's own record of it counts.
  try {
    const recorded = realpathSync.native(resolve(gitDir, readLink(join(gitDir, 'gitdir')) ?? ''));
    const isRecorded =
      recorded === join(worktree, '.git') && dirname(dirname(realpathSync.native(gitDir))) === commonDir;
    return isRecorded && basename(commonDir) === '.git' ? dirname(commonDir) : undefined;
  } catch {
    return undefined;
  }
}
