import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { assetUrl } from '../assets.js';
import type { Reply, Request } from './protocol.js';

/** LadybugDB takes and frees megabytes for each pair of labels. With these, glibc reuses them instead of faulting anew. */
const ALLOCATOR = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '8388608', MALLOC_TRIM_THRESHOLD_: '134217728' };

export interface DatabaseProcess {
  send(request: Request): void;
  /** Settles once the process is gone and has let go of its files. Without a reply, it says how the process ended. */
  readonly ended: Promise<Reply | { crash: string }>;
  kill(): void;
}

export function startProcess(): DatabaseProcess {
  // The caller's debugger flags are not for this process, and reading extra certificates would double its start-up.
  const env = { ...ALLOCATOR, ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined };
  const child = fork(fileURLToPath(assetUrl('cypher-child.js')), {
    env,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let reply: Reply | undefined;
  let output = '';
  child.stderr?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(0, 500)));
  child.on('message', (message: Reply) => (reply = message));
  const ended = new Promise<Reply | { crash: string }>((resolve) => {
    child.on('error', (error) => resolve({ crash: error.message }));
    child.on('close', (code, signal) =>
      resolve(reply ?? { crash: `${signal ?? `exit code ${code}`} ${output}`.trim() }),
    );
  });
  return {
    // A message to a process that has died is lost, and `ended` tells why.
    send: (request) => void child.send?.(request, () => {}),
    ended,
    kill: () => void child.kill('SIGKILL'),
  };
}
