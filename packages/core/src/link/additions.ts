/** What later stages, such as frameworks, see of a linked graph, and what they add to it. */
import type { GraphEdge, GraphNode, NodeIndex, UnresolvedSite } from '@gitnexus/snapshot';
import { CERTAIN } from './edge-set.js';
import { noCallSites } from './link-file.js';
import { NO_NODE, type LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { holderOf } from './nodes.js';
import { hashOfText, keyOf, type Key } from './reads/keys.js';
import { ReferenceLinker } from './references.js';

/** A whole graph, or a base with the files that are linked anew. */
export interface LinkedGraph {
  /** The same object each time. */
  node(index: NodeIndex): GraphNode;
  pathOf(index: NodeIndex): string;
  add(node: GraphNode): NodeIndex;
  /** The linker's CALLS edges into a node. */
  callsTo(node: NodeIndex): GraphEdge[];
  /** The methods that a method overrides or implements. */
  declaredFor(node: NodeIndex): NodeIndex[];
}

/** A lambda that was given a node. */
export interface Handler {
  decl: Decl;
  node: NodeIndex;
}

export interface Additions {
  nodes: NodeIndex[];
  edges: GraphEdge[];
  /** The linker's nodes that were altered, as they were before. */
  unaltered: Map<NodeIndex, GraphNode>;
  /** Their declarations have no node when they are handed over. */
  handlers: Map<LinkedFile, Handler[]>;
}

/** Links a file's references again, so that each of its handlers owns those in its body. Other files do not see them. */
export function linkWithHandlers(file: LinkedFile, handlers: readonly Handler[]) {
  for (const { decl, node } of handlers) decl.node = node;
  const unresolved: UnresolvedSite[] = [];
  const linker = new ReferenceLinker(file, unresolved);
  file.solver.link(file, () => linker.run(noCallSites()));
  for (const { decl, node } of handlers) linker.edges.add('USES', holderOf(decl), node, CERTAIN, 'value', decl.line);
  for (const { decl } of handlers) decl.node = NO_NODE;
  return { references: linker.edges.list, unresolved };
}

/** For each path, a hash of all that was added at its nodes. A node has one index in a base and its layers. */
export function digestsByPath(
  { nodes, edges, unaltered, handlers }: Additions,
  graph: LinkedGraph,
): Map<string, number> {
  const digests = new Map<string, number>();
  const fold = (path: string, ...keys: Key[]): void =>
    void digests.set(path, keys.reduce(keyOf, digests.get(path) ?? 1));
  const mix = (path: string, ...items: unknown[]): void => fold(path, hashOfText(JSON.stringify(items)));
  for (const node of nodes.map((index) => graph.node(index))) mix(node.filePath, node);
  for (const index of unaltered.keys()) {
    const { id, filePath, properties, isEntryPoint } = graph.node(index);
    mix(filePath, id, properties, isEntryPoint);
  }
  for (const { type, from, to, confidence, reason, lines, step } of edges)
    fold(graph.pathOf(from), from, to, hashOfText(`${type} ${confidence} ${reason} ${lines} ${step}`));
  for (const [{ path }, own] of handlers)
    mix(
      path,
      own.map(({ decl }) => decl.id),
    );
  return digests;
}
