import { applyFrameworks } from '../frameworks/stage.js';
import type { Additions, LinkedGraph } from '../link/additions.js';
import type { Notes } from '../link/incremental/notes.js';
import { Results } from '../link/incremental/results.js';
import { readFacts, type ExtractedFile, type Program } from '../link/program.js';
import { GraphWriter, productCodeOf } from '../semantic/index.js';

export const hasOutline = ({ facts }: ExtractedFile): boolean => readFacts(facts).outlines !== '';

/** What frameworks add to a linked graph. `outlined` are the files of which `hasOutline` holds. */
export function readFrameworks(
  graph: LinkedGraph & { program: Program },
  notes: Notes,
  outlined: readonly ExtractedFile[],
  earlier?: Results['earlier'],
): { additions: Additions; results: Results } {
  const { program } = graph;
  const writer = new GraphWriter(graph);
  const results = new Results(program.solver, writer.inlineHandlers, earlier);
  const documents = outlined.map(({ path, facts }) => ({
    path,
    facts: readFacts(facts),
    source: program.families.flatMap(({ files }) => files.get(path) ?? [])[0],
  }));
  applyFrameworks(writer, productCodeOf(graph, program, notes, results), documents);
  return { additions: writer.finish(), results };
}
