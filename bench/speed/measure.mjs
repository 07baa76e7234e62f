import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_EVERY_MS = 25;
const MAX_LINGER_MS = 60_000;

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

export function folderBytes(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((entry) => statSync(join(folder, entry)));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

/** A process and its descendants. Linux only. */
function treeOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [pid, ...children.flatMap(treeOf)];
  } catch {
    // A process or thread ended while it was being read.
    return [];
  }
}

/** The resident bytes, now and at their highest. Both are 0 once the process has ended. */
function memoryOf(pid) {
  let status = '';
  try {
    status = readFileSync(`/proc/${pid}/status`, 'utf8');
  } catch {
    // It is gone.
  }
  const bytes = (key) => Number(new RegExp(`${key}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 1024;
  return { now: bytes('VmRSS'), highest: bytes('VmHWM') };
}

/** Runs `close`, and waits for the process's descendants too: one that lingers may hold a lock, or a core. */
export async function closeTree(pid, close) {
  const tree = treeOf(pid);
  await close();
  const deadline = Date.now() + MAX_LINGER_MS;
  while (tree.some((one) => memoryOf(one).now > 0) && Date.now() < deadline) await sleep(SAMPLE_EVERY_MS);
}

/** Runs a whole process and gives its wall time. `onStart` gets its id. */
export async function timeProcess({ command, args, cwd, env }, onStart) {
  const start = performance.now();
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
  onStart?.(child.pid);
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`\`${[command, ...args].join(' ')}\` failed.\n${said}`);
  return performance.now() - start;
}

/** Wall time, and the peak memory of the whole process tree. */
export async function profileProcess(launch) {
  let peakBytes = 0;
  let sampler;
  const sample = (pid) => {
    const tree = treeOf(pid).map(memoryOf);
    // A process's own high-water mark catches a spike between two samples.
    const total = tree.reduce((sum, { now }) => sum + now, 0);
    peakBytes = Math.max(peakBytes, total, ...tree.map(({ highest }) => highest));
  };
  try {
    const ms = await timeProcess(launch, (pid) => (sampler = setInterval(sample, SAMPLE_EVERY_MS, pid)));
    return { ms, peakBytes: peakBytes || NaN };
  } finally {
    clearInterval(sampler);
  }
}

export async function medianTime(launch, runs) {
  const times = [];
  while (times.length < runs) times.push(await timeProcess(launch));
  return median(times);
}
