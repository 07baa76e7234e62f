/** The two ends that a scope compares, and the files in which they differ. */
import { askGit } from '../../discover/git.js';
import type { DiffRequest, FileChange } from '../sources.js';
import { isUnstored, treeAfterStaging, treeOfCommit, type Checkout, type Tree } from './trees.js';

export interface Ends {
  before: Tree;
  /** Absent for the working tree. */
  after?: Tree;
  baseCommit?: string;
  warnings: string[];
}

/** As a base: the last commit that a remote already has. */
const UNPUSHED = '@{unpushed}';
/** Where no remote has any of the history, this much of it counts. */
const MAX_UNPUSHED_COMMITS = 100;

async function commitOf(root: string, ref: string): Promise<string | undefined> {
  if (ref.startsWith('-') || ref.includes('\0')) return undefined;
  const answer = await askGit(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  return /^\w+$/.exec(answer?.trim() ?? '')?.[0];
}

async function requireCommit(root: string, ref: string): Promise<string> {
  const commit = await commitOf(root, ref);
  if (!commit) throw new Error(`Git knows no commit "${ref}". Check the name; in a shallow clone, fetch it first.`);
  return commit;
}

async function lastPushed(root: string, head: string): Promise<string> {
  const limits = ['--first-parent', `--max-count=${MAX_UNPUSHED_COMMITS}`];
  const oldest = (await askGit(root, ['rev-list', ...limits, head, '--not', '--remotes']))?.trim().split('\n').at(-1);
  return oldest ? ((await commitOf(root, `${oldest}^`)) ?? oldest) : head;
}

/** From where the two parted, so that what the base has gained since does not count as removed. */
async function comparedEnds(root: string, baseRef: string, headRef: string | undefined): Promise<Ends> {
  const head = await requireCommit(root, headRef ?? 'HEAD');
  const base = baseRef === UNPUSHED ? await lastPushed(root, head) : await requireCommit(root, baseRef);
  const fork = /^\^(\w+)$/m.exec((await askGit(root, ['rev-parse', `${base}...${head}`])) ?? '')?.[1];
  const baseCommit = fork ?? base;
  return {
    before: await treeOfCommit(root, baseCommit),
    after: headRef === undefined ? undefined : await treeOfCommit(root, head),
    baseCommit,
    warnings: fork ? [] : [`No common history with "${baseRef}", as in a shallow clone: compared with its tip.`],
  };
}

async function endsOfScope(
  root: string,
  { scope, baseRef, headRef }: DiffRequest,
  { staged }: Checkout,
): Promise<Ends> {
  if (scope === 'compare') return comparedEnds(root, baseRef!, headRef);
  if (scope === 'unstaged') return { before: staged, warnings: [] };
  const baseCommit = await commitOf(root, 'HEAD');
  const before = baseCommit ? await treeOfCommit(root, baseCommit) : new Map();
  return { before, after: scope === 'staged' ? staged : undefined, baseCommit, warnings: [] };
}

export async function endsOf(root: string, request: DiffRequest, checkout: Checkout): Promise<Ends> {
  const ends = await endsOfScope(root, request, checkout);
  return request.staging ? { ...ends, after: await treeAfterStaging(root, checkout, request.staging) } : ends;
}

export function changedFiles({ before, after }: Ends, checkout: Checkout): FileChange[] {
  const now = after ?? checkout.paths;
  return [...new Set([...before.keys(), ...now.keys()])].sort().flatMap((path): FileChange[] => {
    const old = before.get(path)?.blob;
    if (old === undefined) return [{ path, status: 'added' }];
    if (!now.has(path)) return [{ path, status: 'deleted' }];
    const entry = after?.get(path);
    const isSame = entry && !isUnstored(entry) ? entry.blob === old : checkout.holds(path, old);
    return isSame ? [] : [{ path, status: 'modified' }];
  });
}
