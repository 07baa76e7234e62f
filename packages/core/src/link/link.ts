import type { Graph } from '@gitnexus/snapshot';
import { EdgeSet } from './edge-set.js';
import { Guesser } from './guesses.js';
import { addHeritage } from './heritage.js';
import { addNodes } from './nodes.js';
import { loadProgram, type ExtractedFile, type Program } from './program.js';
import { ReferenceLinker } from './references.js';

export type { ExtractedFile };

/** Joins the facts of all files into a graph. `program` answers further questions about the same code. */
export function link(
  extracted: readonly ExtractedFile[],
  manifests: ReadonlyMap<string, string>,
): { graph: Graph; program: Program } {
  const program = loadProgram(extracted, manifests);
  const graph: Graph = {
    nodes: [],
    edges: [],
    unresolved: [],
    files: [],
    coverage: { languages: {}, unsupported: {}, skipped: [] },
  };
  addNodes(program.files, graph);
  // Copies, so that the graph does not keep all facts in memory.
  graph.fileTerms = program.files.map(({ node, facts }) => ({ node, terms: facts.terms.slice() }));
  addHeritage(
    program.files.flatMap((file) => file.decls),
    new EdgeSet(graph.edges),
  );

  const guesser = new Guesser();
  for (const file of program.files) {
    const { path, hash, language, family, facts } = file;
    graph.files.push({
      path,
      hash,
      language: language.name,
      family: family.name,
      hasSyntaxErrors: facts.hasSyntaxErrors,
    });
    const coverage = (graph.coverage.languages[language.name] ??= {
      files: 0,
      filesWithSyntaxErrors: 0,
      callSites: { resolved: 0, external: 0, indirect: 0, unresolved: 0 },
    });
    coverage.files++;
    if (facts.hasSyntaxErrors) coverage.filesWithSyntaxErrors++;
    new ReferenceLinker(file, graph, guesser).run(coverage.callSites);
  }
  return { graph, program };
}
