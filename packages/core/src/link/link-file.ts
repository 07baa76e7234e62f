/** All that linking makes of one file. It follows from that file's facts and its recorded reads. */
import type {
  Coverage,
  EdgeType,
  FileWords,
  Graph,
  GraphEdge,
  LanguageCoverage,
  SourceFileRecord,
  UnresolvedSite,
} from '@gitnexus/snapshot';
import { languageNamed } from '../languages/registry.js';
import { linkByName } from './by-name.js';
import { EdgeSet } from './edge-set.js';
import { FOREIGN_BASES } from './foreign-bases.js';
import { addHeritage } from './heritage.js';
import { NO_NODE, type LinkedFile } from './linked-file.js';
import { containmentOf } from './nodes.js';
import type { Program } from './program.js';
import { reachOf } from './reach.js';
import { ReferenceLinker } from './references.js';
import { addStructuralHeritage, CONTRACTS } from './structural.js';

export type CallSites = LanguageCoverage['callSites'];

export const OUTCOMES = ['resolved', 'external', 'indirect', 'unresolved'] as const;
export const noCallSites = (): CallSites => ({ resolved: 0, external: 0, indirect: 0, unresolved: 0 });

export const OVERRIDING: readonly EdgeType[] = ['METHOD_IMPLEMENTS', 'METHOD_OVERRIDES'];

export const isHeritage = ({ type }: GraphEdge): boolean => type !== 'DEFINES' && !type.startsWith('HAS_');

export interface FileLinks {
  /** Containment and heritage. One may start in another file, and other files may make it too. */
  structure: GraphEdge[];
  references: GraphEdge[];
  unresolved: UnresolvedSite[];
  callSites: CallSites;
  words: FileWords;
  /** The `Reach` of each declaration. */
  reach: number[];
}

/** What files' links ask of the whole program. Call it before the first. */
export function prepareLinks({ families }: Program): void {
  for (const { directory } of families) for (const listing of [FOREIGN_BASES, CONTRACTS]) directory.prepare(listing);
}

export function linkFile(file: LinkedFile): FileLinks {
  return file.solver.link(file, () => {
    const { path, family, facts, decls, isTest } = file;
    const heritage = new EdgeSet();
    addHeritage(file, heritage);
    addStructuralHeritage(file, heritage);
    const [unresolved, callSites] = [[], noCallSites()];
    const linker = file.semantics.linksByName ? undefined : new ReferenceLinker(file, unresolved);
    linker?.run(callSites);
    const references = linker ? linker.edges.list : linkByName(file, unresolved, callSites);
    const { kind, mark, words, loose } = facts;
    const doubts = linker?.doubts;
    return {
      structure: [...decls.flatMap((decl) => containmentOf(decl) ?? []), ...heritage.list],
      references,
      unresolved,
      callSites,
      words: {
        path,
        kind,
        family: family.name,
        isTest,
        mark,
        words,
        unexplained: [loose, Int32Array.from(doubts?.unproven.pairs ?? [])],
      },
      reach: decls.map((decl) => (decl.label ? reachOf(decl) | (doubts?.reachOf(decl) ?? 0) : 0)),
    };
  });
}

const recordOf = ({ path, hash, language, family, facts }: LinkedFile): SourceFileRecord => ({
  path,
  hash,
  language: language.name,
  family: family.name,
  hasSyntaxErrors: facts.hasSyntaxErrors,
});

/** Adds all but the edges. `reach` is by node. */
export function addFile(
  graph: Required<Pick<Graph, 'files' | 'texts' | 'fileTerms' | 'unresolved'>>,
  file: LinkedFile,
  links: FileLinks,
  setReach: (node: number, reach: number) => void,
): void {
  graph.files.push(recordOf(file));
  graph.texts.push(links.words);
  graph.fileTerms.push({ node: file.node, terms: file.facts.terms });
  for (const site of links.unresolved) graph.unresolved.push(site);
  for (const { node, id } of file.decls) if (node !== NO_NODE) setReach(node, links.reach[id - 1]!);
}

export function addCoverage(
  languages: Coverage['languages'],
  language: string,
  hasSyntaxErrors: boolean,
  callSites: CallSites,
): void {
  const coverage = (languages[language] ??= { files: 0, filesWithSyntaxErrors: 0, callSites: noCallSites() });
  if (languageNamed(language).semantics.linksByName) coverage.isOutline = true;
  coverage.files++;
  if (hasSyntaxErrors) coverage.filesWithSyntaxErrors++;
  for (const outcome of OUTCOMES) coverage.callSites[outcome] += callSites[outcome];
}
