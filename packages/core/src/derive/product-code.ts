import type { EdgeType, Graph, GraphEdge, GraphNode } from '@gitnexus/snapshot';

/** An edge under this is a guess by name. */
const MIN_CONFIDENCE = 0.8;

/** What areas and flows are made of: the proven edges, by type, between nodes that are not tests. */
export interface ProductCode {
  nodes: readonly GraphNode[];
  edgesOf(type: EdgeType): readonly GraphEdge[];
}

export function productCodeOf({ nodes, edges }: Graph): ProductCode {
  const isTest = new Uint8Array(nodes.length);
  nodes.forEach((node, index) => (isTest[index] = node.isTest ? 1 : 0));
  const byType = new Map<EdgeType, GraphEdge[]>();
  for (const edge of edges) {
    if (isTest[edge.from] || isTest[edge.to] || edge.confidence < MIN_CONFIDENCE || edge.from === edge.to) continue;
    const list = byType.get(edge.type);
    if (list) list.push(edge);
    else byType.set(edge.type, [edge]);
  }
  return { nodes, edgesOf: (type) => byType.get(type) ?? [] };
}
