import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { finishJob, startJob, takeJob, type JobQueue, type JobResult, type ParsedJob } from './extract-job.js';
import { startThread, type Thread } from './head-start.js';
import { restrainOptimiser } from './optimiser.js';

/** A thread must load and warm up its own parser, which pays only for about this much source. */
const BYTES_PER_THREAD = 300_000;
/** How many times faster a file is searched than parsed. */
const SEARCH_SPEED = 20;
const MAX_THREADS = 8;
/** Parsed source that may wait for this thread. It is shared out, since at the end the workers wait for it in turn. */
const MAX_WAITING_BYTES = 1_000_000;

type Work = Omit<JobQueue, 'next' | 'room'>;

export interface Threads {
  /** How many, this one included. By default, as many as pay off. */
  wanted?: number;
  /** One that waits for jobs already. */
  started?: Thread;
}

const sharedCounter = (value: number): Int32Array => new Int32Array(new SharedArrayBuffer(4)).fill(value);

function threadCount({ jobs }: Work, wanted: number | undefined): number {
  const bytes = jobs.reduce((sum, { size, isSource }) => sum + (isSource ? size : size / SEARCH_SPEED), 0);
  return Math.min(
    jobs.length,
    wanted ?? Math.min(availableParallelism(), MAX_THREADS, Math.floor(bytes / BYTES_PER_THREAD)),
  );
}

/** This thread's stack is too small for the deepest trees, and a file's facts must not depend on who reads it. */
async function retryInWorker(work: Work, results: JobResult[]): Promise<void> {
  const failed = results.filter(({ skip }) => skip?.reason === 'extractor-error').map(({ job }) => job);
  if (failed.length === 0) return;
  const { worker, ended } = startThread();
  const jobs = failed.map((job) => work.jobs[job]!);
  worker.postMessage({ ...work, jobs, next: sharedCounter(0), room: sharedCounter(0) } satisfies JobQueue);
  worker.on('message', (result: JobResult) => {
    const job = failed[result.job]!;
    results[job] = { ...result, job };
  });
  await ended;
}

/** Runs every job, on this thread and in workers. Results come in the jobs' order. */
export async function runJobs(
  work: Work,
  { wanted, started }: Threads,
  onDone: (result: JobResult, count: number) => void,
): Promise<JobResult[]> {
  const count = threadCount(work, wanted);
  const room = sharedCounter(MAX_WAITING_BYTES / Math.max(1, count - 1));
  const queue: JobQueue = { next: sharedCounter(0), room, ...work };
  const results = new Array<JobResult>(work.jobs.length);
  let done = 0;
  const finish = async (half: ParsedJob | JobResult): Promise<void> => {
    onDone((results[half.job] = await finishJob(queue, half)), ++done);
  };

  const inbox: (ParsedJob | JobResult)[] = [];
  let running = count - 1;
  let wake = (): void => {};
  const freeOptimiser = count >= availableParallelism() ? restrainOptimiser() : undefined;
  const threads = Array.from({ length: running }, (_, at) => (at === 0 && started) || startThread());
  for (const { worker, ended } of threads) {
    worker.postMessage(queue);
    worker.on('message', (message: ParsedJob | JobResult) => {
      inbox.push(message);
      wake();
    });
    void ended.then(() => {
      running--;
      wake();
    });
  }
  try {
    while (done < results.length) {
      if (inbox.length === 0) await yieldToEvents();
      const message = inbox.shift();
      if (message) {
        if ('parsed' in message) Atomics.add(room, 0, work.jobs[message.job]!.size);
        await finish(message);
        continue;
      }
      // Once no worker is left, a job without a result is one that a failed worker took.
      const job = takeJob(queue) ?? (running === 0 ? results.findIndex((result) => !result) : undefined);
      if (job === undefined) await new Promise<void>((resolve) => (wake = resolve));
      else await finish(await startJob(queue, job));
    }
    await retryInWorker(work, results);
    return results;
  } finally {
    freeOptimiser?.();
    for (const { worker } of threads) void worker.terminate();
  }
}
