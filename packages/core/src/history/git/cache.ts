/** The history behind a commit, read once. The cache holds paths and hashes of words, and no message. */
import { join } from 'node:path';
import { SNAPSHOT_VERSION } from '@gitnexus/snapshot';
import { readRegularFile } from '../../discover/disk/bytes.js';
import { newId, replaceFile } from '../../store/common/files.js';
import { HISTORY_FILE } from '../../store/common/place.js';
import type { History } from '../history.js';
import { readCommits, recentHashes, withPresentPaths, type LoggedCommit } from './log.js';

const MAX_COMMITS = 4000;
/** The deadline is looked at between batches. */
const COMMITS_PER_BATCH = 500;
const MAX_CACHE_BYTES = 64 << 20;
/** Words are hashed as a snapshot's are. */
const VERSION = `1.${SNAPSHOT_VERSION}`;

interface Cache {
  version: string;
  /** What `commits` are the history of. Absent if a deadline cut it short. */
  tip?: string;
  commits: LoggedCommit[];
}

export interface HistoryRequest {
  root: string;
  tip: string;
  /** Where the cache lies. Without it, nothing is kept. */
  folder?: string;
  count?: number;
  /** A `Date.now()`. */
  deadline?: number;
}

function readCache(folder: string): Cache | undefined {
  try {
    const cache = JSON.parse(String(readRegularFile(join(folder, HISTORY_FILE), MAX_CACHE_BYTES))) as Cache;
    const isSound = ({ terms, paths, moves = [] }: LoggedCommit) => [terms, paths, ...moves].every(Array.isArray);
    return cache.version === VERSION && cache.commits.every(isSound) ? cache : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(folder: string, cache: Cache): void {
  try {
    replaceFile(join(folder, HISTORY_FILE), JSON.stringify(cache), { draft: join(folder, `${newId()}.draft`) });
  } catch {
    // An index may be read-only.
  }
}

/** Git lists the commits of each new tip, so none from another branch or a later time is taken from the cache. */
async function updated(cached: LoggedCommit[], request: HistoryRequest): Promise<Cache> {
  const { root, tip, count = MAX_COMMITS, deadline = Infinity } = request;
  const known = new Map(cached.map((commit) => [commit.hash, commit]));
  const hashes = await recentHashes(root, tip, count);
  const missing = hashes.filter((hash) => !known.has(hash));
  while (missing.length > 0 && Date.now() < deadline)
    for (const commit of await readCommits(root, missing.splice(0, COMMITS_PER_BATCH))) known.set(commit.hash, commit);
  const commits = hashes.flatMap((hash) => known.get(hash) ?? []);
  return { version: VERSION, tip: missing.length === 0 ? tip : undefined, commits };
}

/** A request for another `count` than the usual one reads the cache, and leaves it as it is. */
export async function readHistory(request: HistoryRequest): Promise<{ history: History; isWhole: boolean }> {
  const { folder, tip, count } = request;
  const cached = folder === undefined ? undefined : readCache(folder);
  const cache = cached?.tip === tip ? cached : await updated(cached?.commits ?? [], request).catch(() => undefined);
  if (cache && cache !== cached && folder !== undefined && count === undefined) writeCache(folder, cache);
  return { history: withPresentPaths(cache?.commits ?? []), isWhole: cache?.tip !== undefined };
}
