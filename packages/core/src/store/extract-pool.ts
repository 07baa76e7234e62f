import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { assetUrl } from '../assets.js';
import { runJob, takeJob, type JobQueue, type JobResult } from './extract-job.js';
import { restrainOptimiser } from './optimiser.js';

/** A thread must load and warm up its own parser, which pays only for about this much source. */
const BYTES_PER_THREAD = 300_000;
const MAX_THREADS = 8;
const YIELD_MS = 50;

function threadCount({ jobs }: Omit<JobQueue, 'next'>, wanted: number | undefined): number {
  const bytes = jobs.reduce((sum, { size }) => sum + size, 0);
  return Math.min(
    jobs.length,
    wanted ?? Math.min(availableParallelism(), MAX_THREADS, Math.floor(bytes / BYTES_PER_THREAD)),
  );
}

/** Runs every job, on this thread and on as many more as pay off. Results come in the jobs' order. */
export async function runJobs(
  work: Omit<JobQueue, 'next'>,
  threads: number | undefined,
  onDone: (count: number) => void,
): Promise<JobResult[]> {
  const queue: JobQueue = { ...work, next: new Int32Array(new SharedArrayBuffer(4)) };
  const results = new Array<JobResult>(work.jobs.length);
  let done = 0;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const accept = (result: JobResult): void => {
    results[result.job] = result;
    onDone(++done);
    if (done === results.length) finish();
  };

  const count = threadCount(work, threads);
  const freeOptimiser = count >= availableParallelism() ? restrainOptimiser() : undefined;
  const workers = Array.from({ length: count - 1 }, () =>
    // A worker that fails leaves its job undone, and this thread then does it.
    new Worker(assetUrl('extract-worker.js'), { workerData: queue, execArgv: [] })
      .on('message', accept)
      .on('error', () => {}),
  );
  const exits = workers.map((worker) => new Promise((resolve) => worker.once('exit', resolve)));
  try {
    let yieldAt = performance.now() + YIELD_MS;
    for (let job; (job = takeJob(queue)) !== undefined;) {
      accept(await runJob(queue, job));
      if (performance.now() < yieldAt) continue;
      await yieldToEvents();
      yieldAt = performance.now() + YIELD_MS;
    }
    await Promise.race([finished, Promise.all(exits)]);
    for (let job = 0; job < results.length; job++) if (!results[job]) accept(await runJob(queue, job));
    return results;
  } finally {
    freeOptimiser?.();
    for (const worker of workers) void worker.terminate();
  }
}
