import type { Graph } from '@gitnexus/snapshot';
import type { Notes } from '../link/incremental/notes.js';
import type { Program } from '../link/program.js';
import { CallerIndex } from './kit/callers.js';
import { Code } from './kit/code.js';
import { GraphWriter } from './kit/graph-writer.js';
import { FRAMEWORKS } from './registry.js';
import { RouteTable } from './routes/table.js';

/** Adds what frameworks wire up at run time, such as routes and injected providers, to a linked graph. */
export function applyFrameworks(linked: Graph, program: Program, notes: Notes): void {
  const graph = new GraphWriter(linked);
  const routes = new RouteTable(graph);
  const callers = new CallerIndex(linked, program);
  const codeOf = new Map(program.families.map((family) => [family.name, new Code(family, callers, notes)]));
  for (const framework of FRAMEWORKS) {
    const code = codeOf.get(framework.family);
    if (code && framework.isUsed(code)) framework.read({ code, graph, routes });
  }
  graph.finish();
}
