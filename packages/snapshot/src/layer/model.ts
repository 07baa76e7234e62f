/**
 * A layer is a small snapshot that lies on a whole one, its base. It states some nodes anew, each with all the edges
 * that start at it and its unresolved sites, and it states the words of some files anew. For the rest the base holds.
 * Its other nodes are blanks, which stand for the base's nodes at the ends of edges that came or went. An edge that
 * starts at a blank is added to those of the base.
 */
import type { Coverage, FileTerms, GraphEdge, GraphNode, SourceFileRecord, UnresolvedSite } from '../graph.js';
import type { FileWords } from '../matches/model.js';

/** As the engine hands it over. Nodes are named by their ids: see numbering.ts. */
export interface Layer {
  /** Every node of the layered graph, as pairs: a first id, and how many follow it. */
  order: number[];
  nodes: Map<number, GraphNode>;
  reach: Map<number, number>;
  edges: GraphEdge[];
  unresolved: UnresolvedSite[];
  /** Each is sorted by path. */
  files: SourceFileRecord[];
  texts: FileWords[];
  fileTerms: FileTerms[];
  /** The text files of the base that are gone. */
  removedPaths: string[];
  coverage: Coverage;
}

/** The one record of a layer's `layer` table. */
export interface LayerHead {
  order: number[];
  /** Of each stored node. The blanks come last. */
  ids: number[];
  statedCount: number;
  /** The files whose records in the base no longer hold. */
  hiddenPaths: string[];
  edgeCount: number;
}
