import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Graph } from '@gitnexus/snapshot';
import { startProcess } from './child-process.js';
import { planLoad } from './load-plan.js';

export interface PendingDatabase {
  /** Hands the graph over before it returns, so the caller may block while the other process loads it. */
  load(graph: Graph): Promise<void>;
  /** Call this instead of `load`, or the waiting process keeps the caller alive. After a load it does nothing. */
  abort(): Promise<void>;
}

const poolBytesFor = ({ nodes, edges }: Graph): number => 256 * 2 ** 20 + nodes.length * 1000 + edges.length * 300;

/**
 * Starts the process that will write `file`, so that its start-up overlaps the caller's work. The file appears whole or
 * not at all; until then there is only a folder named `${file}.load-…`.
 */
export function startDatabase(file: string): PendingDatabase {
  const child = startProcess();
  const folder = resolve(`${file}.load-${randomUUID().slice(0, 8)}`);
  const draft = join(folder, 'draft');

  async function cleanUp(): Promise<void> {
    child.kill();
    await child.ended;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  return {
    async load(graph) {
      try {
        mkdirSync(folder);
        child.send({ kind: 'create', file: draft, folder, poolBytes: poolBytesFor(graph) });
        for (const step of planLoad(graph)) {
          if ('file' in step) appendFileSync(join(folder, step.file), step.text);
          else child.send({ kind: 'run', statement: step.statement });
        }
        child.send({ kind: 'close' });
        const outcome = await child.ended;
        const problem = 'crash' in outcome ? outcome.crash : 'failed' in outcome ? outcome.message : undefined;
        if (problem !== undefined) throw new Error(`The graph database could not be written: ${problem}`);
        await rename(draft, file);
      } finally {
        await cleanUp();
      }
    },
    abort: cleanUp,
  };
}

export function buildDatabase(graph: Graph, file: string): Promise<void> {
  return startDatabase(file).load(graph);
}
