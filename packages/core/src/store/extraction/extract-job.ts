import { loadGrammar } from '../../assets.js';
import type { Skip } from '../../discover/content-rules.js';
import { textOf } from '../../base/decode.js';
import { inspectContent, readContent } from '../../discover/disk/content.js';
import { extractParsed, parseFile, type ParsedFile } from '../../engine/extract.js';
import { extractWords } from '../../engine/words.js';
import type { SourceText } from '../../languages/language.js';
import { SourceParser } from '../../syntax/parser.js';
import { compressFacts, type CachedFacts } from './fact-cache.js';

export interface ExtractJob {
  path: string;
  size: number;
  /** Otherwise it is only searched. */
  isSource: boolean;
  /** Given for a file that is not in the working tree. */
  bytes?: Uint8Array;
}

/** What all threads share. Each takes the next job by counting `next` up, so none waits to be fed. */
export interface JobQueue {
  root: string;
  withFlow?: boolean;
  jobs: ExtractJob[];
  next: Int32Array;
  /** How many more bytes of source may wait, parsed, for the main thread. */
  room: Int32Array;
}

export interface JobResult {
  job: number;
  /** Its hash is that of the bytes as this job read them, which may be newer than the survey. */
  cached?: CachedFacts;
  /** Whether those are facts, and not only words. */
  isSource?: true;
  flow?: CachedFacts;
  skip?: Skip;
}

export interface ParsedJob {
  job: number;
  hash: string;
  parsed: ParsedFile;
}

const parser = new SourceParser(loadGrammar);

export function takeJob({ jobs, next }: JobQueue): number | undefined {
  const job = Atomics.add(next, 0, 1);
  return job < jobs.length ? job : undefined;
}

const searched = (job: number, hash: string, source: SourceText, skip: Skip | undefined): JobResult => ({
  job,
  skip,
  cached: compressFacts(hash, extractWords(source)),
});

/** The first half of a job, or the result of one that ends there. */
export async function startJob({ root, jobs }: JobQueue, job: number): Promise<ParsedJob | JobResult> {
  const { path, isSource, bytes: given } = jobs[job]!;
  // The survey has applied the size limit.
  const content = given ? inspectContent(path, given, Infinity) : readContent(root, path, Infinity);
  const { bytes, hash, language, skip } = content;
  if (!bytes || !hash) return { job, skip };
  const source = { path, text: textOf(bytes) };
  if (!isSource || !language) return searched(job, hash, source, isSource ? skip : undefined);
  const parsed = await parseFile(parser, source);
  return 'skipped' in parsed ? searched(job, hash, source, parsed.skipped) : { job, hash, parsed };
}

export async function finishJob({ withFlow }: JobQueue, started: ParsedJob | JobResult): Promise<JobResult> {
  if (!('parsed' in started)) return started;
  const { job, hash, parsed } = started;
  const extraction = await extractParsed(parser, parsed, withFlow);
  if ('skipped' in extraction) return searched(job, hash, parsed.source, extraction.skipped);
  const flow = extraction.flow && compressFacts(hash, extraction.flow);
  return { job, isSource: true, cached: compressFacts(hash, extraction.facts), flow };
}
