import { EdgeList, type Graph, type GraphEdge, type GraphNode, type NodeIndex } from '@gitnexus/snapshot';
import { addTo } from '../base/grouping.js';
import { linkWithHandlers, type Additions, type LinkedGraph } from './additions.js';
import { EdgeSet } from './edge-set.js';
import { addCoverage, addFile, isHeritage, linkFile, OVERRIDING, prepareLinks, type CallSites } from './link-file.js';
import type { LinkedFile } from './linked-file.js';
import { numberNodes } from './nodes.js';
import type { Program } from './program.js';

const NO_EDGE = -1;

/** The graph of every file of a program. */
export class WholeGraph implements LinkedGraph {
  readonly graph: Required<Graph>;
  readonly folders = new Map<string, NodeIndex>();
  readonly callSites = new Map<LinkedFile, CallSites>();
  /** The edges that start in another file than the one that made them. */
  readonly foreignEdges = new Map<LinkedFile, GraphEdge[]>();
  private readonly references = new Map<LinkedFile, { start: number; end: number }>();
  private readonly overridden = new Map<NodeIndex, NodeIndex[]>();
  /** The CALLS edges into each node, as chains of positions. */
  private calls: { last: Int32Array; before: Int32Array } | undefined;

  constructor(
    readonly program: Program,
    onFile?: (done: number, total: number) => void,
  ) {
    program.solver.reads.summaries = [];
    const edges = new EdgeList();
    const nodes = numberNodes(program.files, this.folders, (edge) => edges.push(edge));
    const coverage = { languages: {}, unsupported: {}, skipped: [] };
    const reach = new Uint8Array(nodes.length);
    this.graph = { nodes, edges, reach, coverage, unresolved: [], files: [], texts: [], fileTerms: [] };
    // Two types that inherit a method both say that it implements another.
    const heritage = new EdgeSet();
    prepareLinks(program);
    program.files.forEach((file, done, { length }) => {
      onFile?.(done, length);
      program.solver.rest();
      this.addLinks(file, heritage);
    });
    edges.pushAll(heritage.list);
    for (const { type, from, to } of heritage.list) if (OVERRIDING.includes(type)) addTo(this.overridden, from, to);
  }

  node(index: NodeIndex): GraphNode {
    return this.graph.nodes[index]!;
  }

  pathOf(index: NodeIndex): string {
    return this.node(index).filePath;
  }

  add(node: GraphNode): NodeIndex {
    return this.graph.nodes.push(node) - 1;
  }

  callsTo(node: NodeIndex): GraphEdge[] {
    const { last, before } = (this.calls ??= this.chainCalls());
    const calls: GraphEdge[] = [];
    for (let at = last[node] ?? NO_EDGE; at !== NO_EDGE; at = before[at]!) calls.push(this.graph.edges.at(at));
    return calls;
  }

  declaredFor(node: NodeIndex): NodeIndex[] {
    return this.overridden.get(node) ?? [];
  }

  finish({ edges, handlers }: Additions): void {
    const { graph } = this;
    const files = [...handlers.keys()].sort((a, b) => a.position - b.position);
    if (files.length > 0) {
      const paths = new Set(files.map(({ path }) => path));
      graph.edges = graph.edges.without(files.map((file) => this.references.get(file)!));
      graph.unresolved = graph.unresolved.filter(({ from }) => !paths.has(this.node(from).filePath));
    }
    for (const file of files) {
      const { references, unresolved } = linkWithHandlers(file, handlers.get(file)!);
      graph.edges.pushAll(references);
      for (const site of unresolved) graph.unresolved.push(site);
    }
    graph.edges.pushAll(edges);
    for (const { decl, node } of [...handlers.values()].flat()) decl.node = node;
  }

  private addLinks(file: LinkedFile, heritage: EdgeSet): void {
    const { edges, nodes, reach, coverage } = this.graph;
    const links = linkFile(file);
    for (const edge of links.structure) {
      if (isHeritage(edge)) heritage.add(edge.type, edge.from, edge.to, edge.confidence, '');
      else edges.push(edge);
    }
    this.references.set(file, { start: edges.length, end: edges.length + links.references.length });
    edges.pushAll(links.references);
    const foreign = links.structure.filter(({ from }) => nodes[from]!.filePath !== file.path);
    if (foreign.length > 0) this.foreignEdges.set(file, foreign);
    this.callSites.set(file, links.callSites);
    addFile(this.graph, file, links, (node, value) => (reach[node] = value));
    addCoverage(coverage.languages, file.language.name, file.facts.hasSyntaxErrors, links.callSites);
  }

  private chainCalls() {
    const { edges, nodes } = this.graph;
    const { to } = edges.columns;
    const [last, before] = [new Int32Array(nodes.length).fill(NO_EDGE), new Int32Array(edges.length)];
    for (const at of edges.positionsOf(({ type }) => type === 'CALLS')) {
      before[at] = last[to[at]!]!;
      last[to[at]!] = at;
    }
    return { last, before };
  }
}
