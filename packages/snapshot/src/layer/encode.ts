import { EdgeList } from '../edge-list.js';
import { encodeSnapshot } from '../encode.js';
import type { GraphNode } from '../graph.js';
import type { Snapshot } from '../snapshot.js';
import type { Layer, LayerHead } from './model.js';
import { Numbering } from './numbering.js';

/** Its label keeps it out of searches. */
const BLANK: GraphNode = { id: '', label: 'Folder', name: '', filePath: '', startLine: 0, endLine: 0 };

export function encodeLayer(base: Snapshot, layer: Layer): { bytes: Uint8Array; nodeCount: number; edgeCount: number } {
  const { order, files, texts, coverage } = layer;
  const numbering = new Numbering(order);
  const stated = [...layer.nodes.keys()].sort((a, b) => numbering.indexOf(a) - numbering.indexOf(b));
  const positions = new Map(stated.map((id, position) => [id, position]));
  const positionOf = (id: number): number => positions.get(id) ?? positions.set(id, positions.size).size - 1;

  const edges = new EdgeList();
  for (const edge of layer.edges) edges.push({ ...edge, from: positionOf(edge.from), to: positionOf(edge.to) });
  const gone = [...numbering.gone(base.nodeCount)];
  const hidden = new Set([...stated.filter((id) => id < base.nodeCount), ...gone]);
  const lost = [
    ...[...hidden].flatMap((id) => base.outgoing(id).map(({ to }) => to)),
    ...gone.flatMap((id) => base.incoming(id).flatMap(({ from }) => (hidden.has(from) ? [] : from))),
  ];
  lost.forEach(positionOf);
  const edgeCount = base.edgeCount + edges.length - lost.length;

  const ids = [...positions.keys()];
  const hiddenPaths = [...texts.map(({ path }) => path), ...layer.removedPaths];
  const head: LayerHead = { order, ids, statedCount: stated.length, hiddenPaths, edgeCount };
  const graph = {
    nodes: ids.map((id, position) => layer.nodes.get(id) ?? { ...BLANK, id: `${position}` }),
    edges,
    unresolved: layer.unresolved.map((site) => ({ ...site, from: positionOf(site.from) })),
    fileTerms: layer.fileTerms.map(({ node, terms }) => ({ node: positionOf(node), terms })),
    reach: Uint8Array.from(stated, (id) => layer.reach.get(id) ?? 0),
    files,
    texts,
    coverage,
  };
  return { bytes: encodeSnapshot(graph, head), nodeCount: numbering.count, edgeCount };
}
