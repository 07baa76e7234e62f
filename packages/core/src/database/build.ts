import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Graph, NodeLabel } from '@gitnexus/snapshot';
import { startProcess, type DatabaseProcess } from './child-process.js';
import { CREATE_NODE_TABLES, LoadPlan, type LoadStep } from './load-plan.js';

export interface PendingDatabase {
  /** Starts on a graph that later ones extend: by edges, new labels and, while it has no edges, the `growing` labels. */
  begin(graph: Graph, growing?: readonly NodeLabel[]): void;
  /** Hands the graph over before it returns, so the caller may block while the other process loads it. */
  load(graph: Graph): Promise<void>;
  /** Call this instead of `load`, or the waiting process keeps the caller alive. After a load it does nothing. */
  abort(): Promise<void>;
}

/** A ceiling, several times what real code needs. The pool takes only what it uses. */
const poolBytesFor = (sourceBytes: number): number => 512 * 2 ** 20 + sourceBytes * 32;
/** The least source that an edge stands for. */
const BYTES_PER_EDGE = 20;

/**
 * Starts the process that will write `file`, so that it makes its tables while the caller works. The file appears
 * whole or not at all; until then there is only a folder named `${file}.load-…`.
 */
export function startDatabase(file: string, sourceBytes: number, started?: DatabaseProcess): PendingDatabase {
  const folder = resolve(`${file}.load-${randomUUID().slice(0, 8)}`);
  const draft = join(folder, 'draft');
  mkdirSync(folder);
  const child = started ?? startProcess();
  child.send({ kind: 'create', file: draft, folder, poolBytes: poolBytesFor(sourceBytes) });
  child.send({ kind: 'run', statement: CREATE_NODE_TABLES });

  async function cleanUp(): Promise<void> {
    child.kill();
    await child.ended;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const plan = new LoadPlan();
  function handOver(steps: Iterable<LoadStep>): void {
    for (const step of steps) {
      if ('file' in step) appendFileSync(join(folder, step.file), step.text);
      else child.send({ kind: 'run', statement: step.statement });
    }
  }

  return {
    begin: (graph, growing) => handOver(plan.extend(graph, growing)),
    async load(graph) {
      try {
        handOver(plan.finish(graph));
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

export async function buildDatabase(graph: Graph, file: string): Promise<void> {
  return startDatabase(file, graph.edges.length * BYTES_PER_EDGE).load(graph);
}
