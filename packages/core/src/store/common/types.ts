import type { Coverage, Snapshot } from '@gitnexus/snapshot';
import type { IndexMeta, IndexStats } from '@gitnexus/snapshot/disk';
import type { Staleness } from '../../base/staleness.js';
import type { DataflowLayer } from '../../dataflow/layer.js';
import type { SkippedFolder } from '../../discover/default-skips.js';

export interface AnalyzeOptions {
  /** Rebuild everything, without the fact cache. */
  force?: boolean;
  /** Extract every file again, if anything changed. */
  noParseCache?: boolean;
  /** The registry name. By default the remote's base name, else the folder's. */
  name?: string;
  allowDuplicateName?: boolean;
  /** Treat the folder as plain files, and never run git. */
  skipGit?: boolean;
  /** Pin an index of this branch's committed files, without checking it out. */
  branch?: string;
  /** In KB. */
  maxFileSize?: number;
  /** The number of threads that parse. */
  workers?: number;
  /** Index control flow, data flow and taint. Later runs keep them until this is false. */
  pdg?: boolean;
  /** Also build the database now, which the first `cypher` would otherwise do. */
  cypher?: boolean;
  /** Keep a block about GitNexus in AGENTS.md. */
  agentsMd?: boolean;
  /** Leave the counts out of that block. */
  noStats?: boolean;
  /** The script that `.gitnexus/run.cjs` starts. */
  cliPath?: string;
  onProgress?: (progress: AnalyzeProgress) => void;
  /** Stops the run, which rejects with its reason. The last index stays whole. */
  signal?: AbortSignal;
}

/** `wait` is time spent behind another writer. */
export type AnalyzeStage = 'wait' | 'discover' | 'extract' | 'link' | 'snapshot' | 'publish' | 'database';

export interface AnalyzeProgress {
  stage: AnalyzeStage;
  /** Files during `extract` and `link`; nodes and edges during `database`. */
  done?: number;
  total?: number;
}

export type OnProgress = (progress: AnalyzeProgress) => void;

export interface AnalyzeResult {
  name: string;
  repoPath: string;
  storagePath: string;
  /** True when the graph was already right, and was kept. */
  upToDate: boolean;
  meta: IndexMeta;
  coverage: Coverage;
  skippedFolders: SkippedFolder[];
  /** Source files that were parsed, and those whose facts came from the cache. */
  parsedFiles: number;
  cachedFiles: number;
  /** Things that the user should know, one sentence each. */
  notes: string[];
  /** Wall milliseconds of each stage that ran, in order. */
  timings: Partial<Record<AnalyzeStage, number>>;
  elapsedMs: number;
}

/** A checkout that can be opened. */
export interface Repository {
  name: string;
  path: string;
  storagePath: string;
  /** The main checkout, for a linked worktree that is indexed by use. */
  worktreeOf?: string;
}

export interface PinnedBranch {
  branch: string;
  indexedAt: string;
  lastCommit: string;
  stats: IndexStats;
}

export interface RepositoryInfo extends Repository {
  indexedAt: string;
  lastCommit: string;
  stats: IndexStats;
  branch?: string;
  remoteUrl?: string;
  branches?: PinnedBranch[];
  contentRetention: IndexMeta['contentRetention'];
  /** Whether the checkout is still there. */
  sourceAvailable: boolean;
  /** Why it cannot answer, and what to run. */
  problem?: string;
}

/** One generation. It stays valid for as long as it is held, and needs no closing. */
export interface IndexView {
  snapshot: Snapshot;
  meta: IndexMeta;
  staleness: Staleness;
  /** An indexed file's text, without a byte order mark. Nothing if it no longer is what was indexed. */
  readSource(path: string): string | undefined;
  /** Whether `.gitnexusignore` names a file that the index lags behind on. */
  isIgnored(path: string): boolean;
  /** The LadybugDB file, which is built when it is first asked for. */
  databaseFile(onProgress?: OnProgress, signal?: AbortSignal): Promise<string>;
  /** Absent without `--pdg`. Gives nothing if the layer cannot be read. */
  dataflow?(): Promise<DataflowLayer | undefined>;
}

export interface ViewOptions {
  /** Whether to bring the index up to date first. True unless `GITNEXUS_AUTO_REFRESH=0`. */
  refresh?: boolean;
  /** Whether its areas and flows must be up to date too, however long that takes. */
  whole?: boolean;
  /** How long to wait for that, before answering from the last generation. */
  deadlineMs?: number;
  onProgress?: OnProgress;
  /** Stops the refresh, and throws its reason. */
  signal?: AbortSignal;
}

/** Keep it between calls: it remembers the loaded graph. It never keeps the process alive. */
export interface OpenedIndex {
  readonly repository: Repository;
  view(options?: ViewOptions): Promise<IndexView>;
  /** Has a process get ready for the next refresh, where that is worth it. Call it after `view`. */
  expectEdits(): void;
  close(): void;
}

export interface IndexStatus {
  schemaVersion: 1;
  /** The checkout's path. */
  repository: string;
  name: string;
  storagePath: string;
  branch?: string;
  index: { indexedAt: string; commit: string };
  current: { commit: string };
  /** Whether files differ from what was indexed. */
  contentDrift: boolean;
  status: Staleness['status'];
  staleness: Staleness;
  stats: IndexStats;
  coverage: Coverage;
  /** The files in which some statement does not parse. */
  filesWithSyntaxErrors: string[];
  branches: PinnedBranch[];
}

export interface WatchOptions extends AnalyzeOptions {
  debounceMs?: number;
  /** Called after the first run, and after each later one that changed the graph. */
  onResult?: (result: AnalyzeResult) => void;
  /** A later run failed. Watching goes on. */
  onError?: (error: Error) => void;
}

export interface Watcher {
  close(): Promise<void>;
}

export interface Removal {
  name: string;
  repoPath: string;
  storagePath: string;
  branch?: string;
}
