import type { ChildProcess } from 'node:child_process';
import { StoreError, type StoreErrorCode } from '../../base/errors.js';
import type { Look } from '../generations/update.js';
import type { Observation } from '../extraction/observe.js';
import { isOutOfMemory, OUT_OF_MEMORY } from './room.js';
import { startChild } from './children.js';
import type { Target } from './refresh.js';
import type { AnalyzeOptions, AnalyzeProgress, OnProgress } from '../common/types.js';

/** Options that can be sent to another process. */
type PlainOptions = Omit<AnalyzeOptions, 'onProgress' | 'signal'>;

type Task =
  /** `whole` leaves no layer. Each gives the generation's id, or the database's name. */
  | { task: 'refresh' | 'whole' | 'database'; target: Target; look?: Look }
  | { task: 'rehearse'; target: Target }
  /** Gives the result as JSON. */
  | { task: 'analyze'; root: string; options: PlainOptions; isRefresh?: boolean; earlier: Observation };

export type Request = Task & { id: number };

export type Reply = { id: number; result: string } | { id: number; error: string; code?: StoreErrorCode };

/** What the child says: first that it listens, then for each request any progress, and the reply. */
export type Message = 'listening' | { id: number; progress: AnalyzeProgress } | Reply;

interface Waiting {
  deadlineMs?: number;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** Edits come in bursts, and a warm process relinks faster. Between bursts its memory is given back. */
const IDLE_MS = 300_000;

/**
 * Writes the index from another process. That leaves this one free to answer when a deadline passes, lets the work
 * outlive a short command, and keeps the engine's memory and crashes out of a server.
 */
export class Refresher {
  private child: ChildProcess | undefined;
  private readonly waiting = new Map<number, { onReply(reply: Reply): void; onProgress?: OnProgress }>();
  private idle: NodeJS.Timeout | undefined;
  private nextId = 0;

  /** Gives nothing if `deadlineMs` passes first, and the work then goes on. If `signal` aborts, it stops and throws. */
  ask(request: Task, { deadlineMs = Infinity, onProgress, signal }: Waiting = {}): Promise<string | undefined> {
    signal?.throwIfAborted();
    const child = this.start(request);
    const id = this.nextId++;
    let stopWaiting!: () => void;
    return new Promise<string | undefined>((resolve, reject) => {
      // Once the child listens, only this timer keeps the process alive, and only while someone waits.
      const timer = setTimeout(() => resolve(undefined), Math.min(deadlineMs, 2 ** 31 - 1));
      const onAbort = (): void => {
        reject(signal!.reason);
        if (this.waiting.delete(id) && this.waiting.size === 0) this.kill();
      };
      signal?.addEventListener('abort', onAbort);
      stopWaiting = () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
      };
      const onReply = (reply: Reply): void => {
        if ('result' in reply) resolve(reply.result);
        else reject(reply.code ? new StoreError(reply.code, reply.error) : new Error(reply.error));
      };
      this.waiting.set(id, { onReply, onProgress });
      child.send({ ...request, id }, () => {});
    }).finally(() => stopWaiting());
  }

  /** Starts the process ahead of need, or keeps it from ending. */
  prepare(target: Target): void {
    if (this.child) return this.restartIdleTimer();
    // Whatever goes wrong will do so again in a refresh, which reports it.
    this.ask({ task: 'rehearse', target }, { deadlineMs: 0 }).catch(() => {});
  }

  close(): void {
    clearTimeout(this.idle);
    if (this.waiting.size > 0) return;
    if (this.child?.connected) this.child.disconnect();
    this.child = undefined;
  }

  /** Linking cannot be interrupted, and an index survives the death of its writer. */
  private kill(): void {
    const { child } = this;
    this.child = undefined;
    try {
      // Its group holds the process that loads the database.
      process.kill(-child!.pid!, 'SIGKILL');
    } catch {
      child?.kill('SIGKILL');
    }
  }

  private start({ task }: Task): ChildProcess {
    this.restartIdleTimer();
    if (this.child) return this.child;
    const child = startChild('refresh-child.js', [], ['ignore', 'ignore', 'ignore', 'ipc'], task === 'analyze');
    const fail = (cause: unknown): void => {
      if (this.child !== child) return;
      this.child = undefined;
      const error = isOutOfMemory(cause)
        ? OUT_OF_MEMORY
        : `The indexing process ended (${cause}). Run \`gitnexus analyze\` to see why.`;
      for (const id of this.waiting.keys()) this.settle({ id, error, code: 'cannot-write' });
    };
    // Node drops the requests of a parent that leaves before the child listens, so this process stays until then.
    child.on('message', (message: Message) => {
      if (message === 'listening') child.channel?.unref();
      else if ('progress' in message) this.waiting.get(message.id)?.onProgress?.(message.progress);
      else this.settle(message);
    });
    child.on('error', fail).on('exit', (code, signal) => fail(signal ?? `exit code ${code}`));
    return (this.child = child);
  }

  private settle(reply: Reply): void {
    this.waiting.get(reply.id)?.onReply(reply);
    this.waiting.delete(reply.id);
    this.restartIdleTimer();
  }

  private restartIdleTimer(): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.close(), IDLE_MS).unref();
  }
}
