import type { Graph } from '@gitnexus/snapshot';
import { EdgeSet } from './edge-set.js';
import { foreignBasesOf } from './foreign-bases.js';
import { Guesser } from './guesses.js';
import { addHeritage } from './heritage.js';
import type { FileLinks, LinkMemory } from './incremental/memory.js';
import { forgetCycles } from './memo.js';
import type { LinkedFile } from './model.js';
import { addNodes } from './nodes.js';
import { loadProgram, type ExtractedFile, type Program } from './program.js';
import { ReferenceLinker } from './references.js';

export type { ExtractedFile };

const OUTCOMES = ['resolved', 'external', 'indirect', 'unresolved'] as const;

function linkFile(file: LinkedFile, guesser: Guesser): FileLinks {
  const found = { edges: [], unresolved: [], callSites: { resolved: 0, external: 0, indirect: 0, unresolved: 0 } };
  const linker = new ReferenceLinker(file, found, guesser);
  linker.run(found.callSites);
  return { ...found, listsMembers: linker.doubts.listsMembers };
}

/**
 * Joins the facts of all files into a graph. `program` answers further questions about the same code. With `memory`,
 * only the files that an edit can affect are linked again, and the last graph must no longer be used.
 */
export function link(
  extracted: readonly ExtractedFile[],
  manifests: ReadonlyMap<string, string>,
  memory?: LinkMemory,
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
  for (const family of program.families) family.foreignBases = foreignBasesOf(family);

  const guesser = new Guesser();
  const links = memory?.recall(program, manifests) ?? new Map<LinkedFile, FileLinks>();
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
    if (!links.has(file)) links.set(file, linkFile(file, guesser));
    const { edges, unresolved, callSites } = links.get(file)!;
    for (const edge of edges) graph.edges.push(edge);
    for (const site of unresolved) graph.unresolved.push(site);
    for (const outcome of OUTCOMES) coverage.callSites[outcome] += callSites[outcome];
  }
  forgetCycles();
  memory?.keep(program, manifests, links);
  return { graph, program };
}
