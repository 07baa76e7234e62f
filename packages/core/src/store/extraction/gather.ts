import type { SkippedFile } from '@gitnexus/snapshot';
import type { Skip } from '../../discover/content-rules.js';
import { readBlobs } from '../../discover/disk/branch-tree.js';
import { textOf } from '../../base/decode.js';
import { hashOf } from '../../discover/disk/bytes.js';
import { inspectContent, readContent } from '../../discover/disk/content.js';
import { UNSETTLED } from '../../discover/disk/stamps.js';
import type { Survey, SurveyedFile } from '../../discover/disk/survey.js';
import type { GraphInput } from '../../engine/build-graph.js';
import { librarySources, readManifests } from '../../languages/registry.js';
import type { ExtractJob, JobResult } from './extract-job.js';
import { factsOf, type CachedFacts, type FactCache } from './fact-cache.js';
import type { Thread } from './head-start.js';
import type { Observation } from './observe.js';
import type { Spill } from './spill.js';
import type { StageClock } from '../common/stage-clock.js';

export interface Gathered {
  input: GraphInput;
  /** The facts of exactly these files. */
  cache: FactCache;
  /** Corrected for files that changed while they were read. */
  survey: Survey;
  parsedFiles: number;
  cachedFiles: number;
}

interface Extras {
  /** The committed files' bytes, where they have been read already. */
  blobs?: ReadonlyMap<string, Uint8Array>;
  /** Each file's control flow, with `--pdg`. It is brought up to date in place. */
  flows?: FactCache;
  thread?: Thread;
  spill?: Spill;
}

/** The cache keeps the words of a file that is only searched apart from facts, since a setting decides which it gets. */
const WORDS = '<words>/';

const keyOf = (path: string, isSource: unknown): string => (isSource ? path : WORDS + path);

/** Its facts are unpacked only if the engine asks for them. */
class CachedFile {
  readonly hash: string;

  constructor(
    readonly path: string,
    private readonly cached: CachedFacts,
  ) {
    this.hash = cached.hash;
  }

  get facts(): Uint8Array {
    return factsOf(this.cached);
  }
}

function inputOf(cache: FactCache): Pick<GraphInput, 'files' | 'texts'> {
  const [files, texts]: [CachedFile[], CachedFile[]] = [[], []];
  for (const key of [...cache.keys()].sort()) {
    if (key.startsWith(WORDS)) texts.push(new CachedFile(key.slice(WORDS.length), cache.get(key)!));
    else files.push(new CachedFile(key, cache.get(key)!));
  }
  return { files, texts };
}

/** Collects what the engine needs: facts and words from the cache or the files, and the text of manifests. */
export async function gather(
  root: string,
  { survey, workers }: Observation,
  known: FactCache,
  clock: StageClock,
  { blobs, flows, thread, spill }: Extras = {},
): Promise<Gathered> {
  const surveyed = new Map<string, SurveyedFile>();
  for (const file of survey.files) surveyed.set(file.path, file);
  let hasDrifted = false;
  const noteRead = (path: string, hash: string | undefined, skip: Skip | undefined): void => {
    const file = surveyed.get(path);
    if (!file || file.hash === hash) return;
    surveyed.set(path, { ...file, stamp: UNSETTLED, hash, skip: hash ? file.skip : skip });
    hasDrifted = true;
  };

  const readable = survey.files.filter(({ hash }) => hash);
  const sources = readable.filter(({ language }) => language);

  const cache: FactCache = new Map();
  const takeCached = (path: string, hash: string | undefined, isSource: boolean): boolean => {
    const cached = known.get(keyOf(path, isSource));
    if (isSource && flows && flows.get(path)?.hash !== hash) return false;
    return cached !== undefined && cached.hash === hash && Boolean(cache.set(keyOf(path, isSource), cached));
  };
  const changed = readable.filter(({ path, hash, language }) => !takeCached(path, hash, language !== undefined));
  const parsedFiles = changed.filter(({ language }) => language).length;
  const fetched = await readBlobs(
    root,
    changed.flatMap(({ blob }) => (blob && !blobs?.has(blob) ? blob : [])),
  );
  const bytesOf = ({ blob }: SurveyedFile): Uint8Array | undefined =>
    blob === undefined ? undefined : (blobs?.get(blob) ?? fetched.get(blob));

  const jobs = changed.map((file): ExtractJob => ({
    path: file.path,
    size: file.size,
    isSource: file.language !== undefined,
    bytes: bytesOf(file),
  }));
  for (const { path, text } of librarySources(sources.map(({ language }) => language!))) {
    if (!takeCached(path, hashOf(text), true))
      jobs.push({ path, size: text.length, isSource: true, bytes: new TextEncoder().encode(text) });
  }
  // Small files last, so that the threads finish together.
  jobs.sort((a, b) => b.size - a.size);

  const skipped = new Map<string, SkippedFile>();
  if (jobs.length > 0) {
    const { runJobs } = await import('./extract-pool.js');
    const onDone = (result: JobResult, count: number): void => {
      if (spill && result.cached) result.cached = spill.take(result.cached);
      clock.progress(Math.floor((count / jobs.length) * parsedFiles), parsedFiles);
    };
    const work = { root, jobs, withFlow: flows !== undefined };
    const results = await runJobs(work, { wanted: workers, started: thread }, onDone);
    for (const { job, cached, isSource, flow, skip } of results) {
      const { path } = jobs[job]!;
      noteRead(path, cached?.hash, skip);
      if (skip) skipped.set(path, { path, ...skip });
      if (cached) cache.set(keyOf(path, isSource), cached);
      if (flow) flows?.set(path, flow);
    }
  }
  for (const path of flows?.keys() ?? []) if (!cache.has(path)) flows?.delete(path);

  const readTexts = async (paths: string[]): Promise<[string, string][]> => {
    const committed = await readBlobs(
      root,
      paths.flatMap((path) => surveyed.get(path)!.blob ?? []),
    );
    return paths.flatMap((path): [string, string][] => {
      const given = committed.get(surveyed.get(path)!.blob ?? '');
      const { bytes, hash, skip } = given ? inspectContent(path, given) : readContent(root, path);
      noteRead(path, hash, skip);
      return bytes ? [[path, textOf(bytes)]] : [];
    });
  };
  const manifests = await readManifests(
    readable.flatMap(({ path, skip, leftOut }) => (skip || leftOut ? [] : path)),
    readTexts,
  );
  for (const { path, skip } of surveyed.values()) if (skip) skipped.set(path, { path, ...skip });

  return {
    input: {
      ...inputOf(cache),
      manifests,
      skipped: [...survey.skipped, ...skipped.values()],
      misencoded: sources.flatMap(({ path, isMisencoded }) => (isMisencoded ? path : [])),
    },
    cache,
    survey: hasDrifted ? { ...survey, files: [...surveyed.values()] } : survey,
    parsedFiles,
    cachedFiles: sources.length - parsedFiles,
  };
}
