import { parentPort, workerData } from 'node:worker_threads';
import { runJob, takeJob, type JobQueue } from './extract-job.js';

const queue = workerData as JobQueue;

for (let job; (job = takeJob(queue)) !== undefined;) {
  const result = await runJob(queue, job);
  const arrays = result.skip ? [] : [result.cached.facts!, result.cached.compressed];
  parentPort!.postMessage(
    result,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}
