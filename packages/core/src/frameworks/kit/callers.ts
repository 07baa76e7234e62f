import type { Graph, GraphEdge, NodeIndex } from '@gitnexus/snapshot';
import { Role } from '../../facts/vocabulary.js';
import { BY_INFERENCE } from '../../link/edge-set.js';
import type { Decl, LinkedFile, Ref } from '../../link/model.js';
import { nodeOf } from '../../link/nodes.js';
import type { Program } from '../../link/program.js';
import { addTo } from '../../link/table.js';
import { calleesAt, hitsAt } from '../../link/targets.js';

interface Edges {
  callsTo: Map<NodeIndex, GraphEdge[]>;
  declaredBy: Map<NodeIndex, NodeIndex[]>;
  files: Map<string, LinkedFile>;
}

/** Finds a function's call sites from the graph's edges. It is built when the first one is asked for. */
export class CallerIndex {
  private edges: Edges | undefined;
  private readonly known = new Map<Decl, Ref[]>();
  private readonly callsByLine = new Map<LinkedFile, Map<number, Ref[]>>();

  constructor(
    private readonly graph: Graph,
    private readonly program: Program,
  ) {}

  callsTo(decl: Decl): Ref[] {
    let refs = this.known.get(decl);
    if (!refs) this.known.set(decl, (refs = this.find(decl)));
    return refs;
  }

  private find(decl: Decl): Ref[] {
    const { callsTo, declaredBy, files } = (this.edges ??= this.index());
    const node = nodeOf(decl.label === 'Constructor' && decl.parent ? decl.parent : decl);
    const targets = [node, ...(declaredBy.get(node) ?? [])];
    const runsTarget = (ref: Ref): boolean =>
      hitsAt(ref).some((hit) => calleesAt(hit, ref).some((callee) => targets.includes(nodeOf(callee.decl))));
    const refs = targets
      .flatMap((target) => callsTo.get(target) ?? [])
      .flatMap(({ from, lines = [] }) => {
        const file = files.get(this.graph.nodes[from]!.filePath);
        return file && !file.isTest ? lines.flatMap((line) => this.callsAt(file, line)) : [];
      });
    return [...new Set(refs)].filter(runsTarget);
  }

  private callsAt(file: LinkedFile, line: number): Ref[] {
    let lines = this.callsByLine.get(file);
    if (!lines) {
      this.callsByLine.set(file, (lines = new Map()));
      for (const ref of file.refs()) if (ref.role === Role.Call) addTo(lines, ref.line, ref);
    }
    return lines.get(line) ?? [];
  }

  private index(): Edges {
    const files = new Map(this.program.files.map((file) => [file.path, file]));
    const edges: Edges = { callsTo: new Map(), declaredBy: new Map(), files };
    for (const edge of this.graph.edges) {
      if (edge.type === 'CALLS' && edge.confidence >= BY_INFERENCE) addTo(edges.callsTo, edge.to, edge);
      if (edge.type === 'METHOD_IMPLEMENTS' || edge.type === 'METHOD_OVERRIDES')
        addTo(edges.declaredBy, edge.from, edge.to);
    }
    return edges;
  }
}
