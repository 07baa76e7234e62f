import { join } from 'node:path';
import type { Checkout } from '@gitnexus/snapshot/disk';
import { readRegularFile } from './bytes.js';
import { askGit, git } from './git.js';
import { withoutCredentials } from '../remote-url.js';
import type { Stamper } from './stamps.js';
import type { Revision } from './survey.js';

const BRANCHES = 'refs/heads/';

/** Stamps every file that git writes when HEAD, or one of `refs`, moves. */
export function watchRefs({ gitDir, commonDir }: Checkout, stamper: Stamper, refs: string[] = []): void {
  stamper.watch(join(gitDir, 'HEAD'));
  stamper.watch(join(gitDir, 'reftable/tables.list'));
  let current: string[] = [];
  try {
    current = /(?<=^ref: ).+/.exec(String(readRegularFile(join(gitDir, 'HEAD'), 4096))) ?? [];
  } catch {
    // Git will say what is wrong with it.
  }
  for (const file of [...current, ...refs, 'packed-refs', 'reftable/tables.list']) stamper.watch(join(commonDir, file));
}

export async function readHead(folder: string): Promise<{ head: Revision; gitProblem?: string }> {
  try {
    const answer = await git(folder, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
    const [commit = '', ref = ''] = String(answer).split('\n');
    return { head: { commit, ...(ref.startsWith(BRANCHES) && { branch: ref.slice(BRANCHES.length) }) } };
  } catch {
    // Having no commit yet is no problem. A git that is missing, or refuses the folder, is.
    const head = { commit: '' };
    return git(folder, ['rev-parse', '--git-dir']).then(
      () => ({ head }),
      (error: Error) => ({ head, gitProblem: error.message }),
    );
  }
}

/** The refs that a branch name may mean, best first. */
export const refsOfBranch = (branch: string): string[] =>
  [BRANCHES, 'refs/remotes/', 'refs/remotes/origin/'].map((prefix) => prefix + branch);

export async function tipOfBranch(folder: string, branch: string): Promise<string | undefined> {
  for (const ref of refsOfBranch(branch)) {
    const commit = await askGit(folder, ['show-ref', '--verify', '--hash', ref]);
    if (commit) return commit.trim();
  }
  return undefined;
}

export async function localBranches(folder: string): Promise<string[]> {
  return (await askGit(folder, ['show-ref', '--heads']))?.match(/(?<= )refs\/heads\/.+/g) ?? [];
}

export interface GitConfig {
  ignoreCase: boolean;
  excludesFile?: string;
  remoteUrl?: string;
}

export async function readGitConfig(folder: string): Promise<GitConfig> {
  const keys = '^(core\\.(ignorecase|excludesfile)|remote\\.origin\\.url)$';
  const answer = (await askGit(folder, ['config', '-z', '--get-regexp', keys])) ?? '';
  const values = new Map(answer.split('\0').map((entry) => entry.split('\n') as [string, string | undefined]));
  const remoteUrl = values.get('remote.origin.url');
  return {
    ignoreCase: /^(true|yes|on|1)$/i.test(values.get('core.ignorecase') ?? ''),
    excludesFile: values.get('core.excludesfile'),
    // The address is shown to agents, and may hold a password.
    remoteUrl: remoteUrl && withoutCredentials(remoteUrl),
  };
}
