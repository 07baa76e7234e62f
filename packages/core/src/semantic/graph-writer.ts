import type { EdgeType, GraphNode, NodeIndex } from '@gitnexus/snapshot';
import { grouped } from '../base/grouping.js';
import type { Additions, Handler, LinkedGraph } from '../link/additions.js';
import { CERTAIN, EdgeSet } from '../link/edge-set.js';
import { NO_NODE } from '../link/linked-file.js';
import type { Decl } from '../link/rows.js';
import { nodeOf } from '../link/nodes.js';

/** Collects frameworks' nodes and edges for a linked graph. */
export class GraphWriter {
  readonly edges = new EdgeSet();
  readonly inlineHandlers: Handler[] = [];
  private readonly ids = new Map<string, number>();
  private readonly added = new Set<NodeIndex>();
  /** The linker's nodes that were handed out, as JSON. */
  private readonly seen = new Map<NodeIndex, string>();

  constructor(private readonly graph: LinkedGraph) {}

  /** Of the linker's nodes, only `properties` and `isEntryPoint` may be altered. */
  node(index: NodeIndex): GraphNode {
    const node = this.graph.node(index);
    if (!this.added.has(index) && !this.seen.has(index)) this.seen.set(index, JSON.stringify(node));
    return node;
  }

  /** A uid that is taken gets `~2`, `~3`. */
  addNode(node: GraphNode): NodeIndex {
    const taken = (this.ids.get(node.id) ?? 0) + 1;
    this.ids.set(node.id, taken);
    const index = this.graph.add(taken > 1 ? { ...node, id: `${node.id}~${taken}` } : node);
    this.added.add(index);
    return index;
  }

  addStep(type: EdgeType, from: NodeIndex, to: NodeIndex, step: number): void {
    this.edges.list.push({ type, from, to, confidence: CERTAIN, reason: '', lines: undefined, step });
  }

  /**
   * The symbol of a handler that is registered inside `site`. A lambda goes by the variable or factory that holds it,
   * unless it is written in place: then it becomes a function called `title`.
   */
  handlerNode(decl: Decl, title: string, site?: Decl): NodeIndex {
    if (nodeOf(decl) !== NO_NODE) return nodeOf(decl);
    const { parent, file } = decl;
    let around = site;
    while (around && around !== parent) around = around.parent;
    if (parent && parent.node !== NO_NODE && !around) return parent.node;

    const name = decl.name || title;
    decl.node = this.addNode({
      id: `Function:${file.path}:<${name}>`,
      label: 'Function',
      name,
      filePath: file.path,
      startLine: decl.line,
      endLine: decl.endLine,
      mark: file.facts.mark,
    });
    this.edges.add('DEFINES', file.node, decl.node, CERTAIN, '');
    this.inlineHandlers.push({ decl, node: decl.node });
    return decl.node;
  }

  finish(): Additions {
    for (const { decl } of this.inlineHandlers) decl.node = NO_NODE;
    const altered = [...this.seen].filter(([index, before]) => JSON.stringify(this.graph.node(index)) !== before);
    return {
      nodes: [...this.added],
      edges: this.edges.list,
      unaltered: new Map(altered.map(([index, before]) => [index, JSON.parse(before) as GraphNode])),
      handlers: grouped(this.inlineHandlers, ({ decl }) => decl.file),
    };
  }
}
