import * as z from 'zod';
import { integer, offset } from '../shared/arguments.js';
import { pageOf, paginationOf, type Pagination } from '../shared/paging.js';
import { perSnapshot } from '../shared/per-snapshot.js';
import { defineRepoTool, type Failure } from '../tool.js';
import { isSimpleCycle, shortestCycle, tangles } from './cycles.js';

export interface ImportCycle {
  /** The first file is repeated last. */
  files: string[];
  /** The line on which each file imports the next. */
  lines: number[];
  /** How many files are tangled with these. */
  componentSize: number;
}

export interface CycleReport {
  status: 'clean' | 'cycles_found';
  /** `component-representatives`: some component holds more cycles than the shortest one, which is shown. */
  enumeration: 'complete' | 'component-representatives';
  cycleCount: number | null;
  componentCount: number;
  truncated?: true;
  cycles: ImportCycle[];
  pagination: Pagination;
}

const importCycles = perSnapshot((snapshot) => {
  const files = snapshot
    .nodesWithLabel('File')
    .map((node) => ({ node, path: snapshot.node(node).filePath }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const vertexOf = new Map(files.map(({ node }, vertex) => [node, vertex]));
  const imports = files.map(({ node }) =>
    snapshot
      .outgoing(node, ['IMPORTS'])
      .filter(({ to, reason }) => reason === 'static' && to !== node && vertexOf.has(to)),
  );
  const successors = imports.map((edges) => edges.map(({ to }) => vertexOf.get(to)!));
  const components = tangles(successors).sort((a, b) => b.length - a.length || a[0]! - b[0]!);
  const cycles = components.map((component): ImportCycle => {
    const cycle = shortestCycle(successors, component);
    const closed = [...cycle, cycle[0]!];
    const lineOf = (vertex: number, at: number) =>
      imports[vertex]![successors[vertex]!.indexOf(closed[at + 1]!)]!.lines?.[0] ?? 0;
    return {
      files: closed.map((vertex) => files[vertex]!.path),
      lines: cycle.map(lineOf),
      componentSize: component.length,
    };
  });
  return { cycles, isComplete: components.every((component) => isSimpleCycle(successors, component)) };
});

export const check = defineRepoTool({
  name: 'check',
  description: 'Import cycles: the shortest of each tangle of files. Type-only and lazy imports do not count.',
  input: z.strictObject({ cycles: z.boolean().default(true), limit: integer(1, 1000).default(50), offset }),
  run(args, { snapshot }): CycleReport | Failure {
    if (!args.cycles) return { error: 'No check was chosen. Set "cycles" to true.' };
    const { cycles, isComplete } = importCycles(snapshot);
    return {
      status: cycles.length === 0 ? 'clean' : 'cycles_found',
      enumeration: isComplete ? 'complete' : 'component-representatives',
      cycleCount: isComplete ? cycles.length : null,
      componentCount: cycles.length,
      ...(!isComplete && { truncated: true }),
      cycles: pageOf(cycles, args),
      pagination: paginationOf(cycles.length, args),
    };
  },
});
