import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SAMPLE_EVERY_MS = 25;

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

export function folderBytes(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((entry) => statSync(join(folder, entry)));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

/** The resident bytes, now and at their highest, of a process and each descendant. Linux only. */
function memoryOfTree(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const bytes = (key) => Number(new RegExp(`${key}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [{ now: bytes('VmRSS'), highest: bytes('VmHWM') }, ...children.flatMap(memoryOfTree)];
  } catch {
    // A process or thread ended while it was being read.
    return [];
  }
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
    const tree = memoryOfTree(pid);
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
