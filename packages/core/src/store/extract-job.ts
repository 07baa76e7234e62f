import { readFile } from 'node:fs/promises';
import { sep } from 'node:path';
import { assetUrl } from '../assets.js';
import { inspectContent, readContent, textOf } from '../discover/content.js';
import type { Skip } from '../discover/survey.js';
import { extractParsed, parseFile, type ParsedFile } from '../engine/extract.js';
import { SourceParser } from '../syntax/parser.js';
import { compressFacts, type CachedFacts } from './fact-cache.js';

export interface ExtractJob {
  path: string;
  size: number;
  /** Given for a file that is not in the working tree. */
  bytes?: Uint8Array;
}

/** What all threads share. Each takes the next job by counting `next` up, so none waits to be fed. */
export interface JobQueue {
  root: string;
  maxFileBytes: number;
  withFlow?: boolean;
  jobs: ExtractJob[];
  next: Int32Array;
  /** How many more bytes of source may wait, parsed, for the main thread. */
  room: Int32Array;
}

/** `hash` is that of the bytes as this job read them, which may be newer than the survey. */
export type JobResult = { job: number; hash?: string } & (
  { cached: CachedFacts; flow?: CachedFacts; skip?: undefined } | { skip: Skip }
);

export interface ParsedJob {
  job: number;
  hash: string;
  parsed: ParsedFile;
}

const parser = new SourceParser((grammar) => readFile(assetUrl(`grammars/${grammar}.wasm`)));

export function takeJob({ jobs, next }: JobQueue): number | undefined {
  const job = Atomics.add(next, 0, 1);
  return job < jobs.length ? job : undefined;
}

/** The first half of a job, or the result of one that ends there. */
export async function startJob({ root, maxFileBytes, jobs }: JobQueue, job: number): Promise<ParsedJob | JobResult> {
  const { path, bytes } = jobs[job]!;
  const content = bytes ? inspectContent(path, bytes) : readContent(root + sep + path, maxFileBytes);
  if (content.skip) return { job, skip: content.skip };
  const { hash } = content;
  const parsed = await parseFile(parser, { path, text: textOf(content.bytes) });
  return 'skipped' in parsed ? { job, hash, skip: parsed.skipped } : { job, hash, parsed };
}

export async function finishJob({ withFlow }: JobQueue, started: ParsedJob | JobResult): Promise<JobResult> {
  if (!('parsed' in started)) return started;
  const { job, hash, parsed } = started;
  const lower = withFlow ? (await import('../dataflow/lower/lower-file.js')).lowerFile : undefined;
  const extraction = await extractParsed(parser, parsed, lower);
  return 'facts' in extraction
    ? {
        job,
        hash,
        cached: compressFacts(hash, extraction.facts),
        flow: extraction.flow && compressFacts(hash, extraction.flow),
      }
    : { job, hash, skip: extraction.skipped };
}
