/**
 * How edges are stored. An edge holds the distance between its ends, so the same bytes serve in the record of either
 * end. What many edges share (type, confidence, reason) is one numbered kind.
 */
import { EDGE_TYPES, type EdgeType, type GraphEdge, type NodeIndex } from '../graph.js';
import { abridge } from './abridged-edges.js';
import { ByteWriter, entryOf } from './bytes.js';
import { DamagedIndexError } from './errors.js';
import { gather, tableOf, type TableData } from './table-writer.js';
import type { Tables } from './table.js';

const TYPE_CODES = new Map<EdgeType, number>(EDGE_TYPES.map((type, code) => [type, code]));
export const HAS_LINES = 1;
export const HAS_STEP = 2;

/** Everything of a kind but its reason, as one integer. */
const shapeOf = (edge: GraphEdge): number =>
  (TYPE_CODES.get(edge.type)! << 9) |
  (Math.round(edge.confidence * 100) << 2) |
  (edge.lines === undefined ? 0 : HAS_LINES) |
  (edge.step === undefined ? 0 : HAS_STEP);

export function encodeEdges(
  edges: readonly GraphEdge[],
  nodeCount: number,
): Record<'outgoing' | 'incoming' | 'abridged' | 'edgeKinds', TableData> {
  const kinds: { reason: string; shape: number }[] = [];
  const kindsByReason = new Map<string, Map<number, number>>();
  const out = new ByteWriter();
  const ends = new Uint32Array(edges.length);
  const codes = new Uint32Array(edges.length);
  const sources = new Uint32Array(edges.length);
  const targets = new Uint32Array(edges.length);

  for (let index = 0; index < edges.length; index++) {
    const edge = edges[index]!;
    const { from, to, reason, lines, step } = edge;
    if (!(from >= 0 && from < nodeCount && to >= 0 && to < nodeCount)) {
      throw new RangeError(`The ${edge.type} edge from node ${from} to node ${to} leaves the graph.`);
    }
    let kindsByShape = kindsByReason.get(reason);
    if (!kindsByShape) kindsByReason.set(reason, (kindsByShape = new Map()));
    const shape = shapeOf(edge);
    let kind = kindsByShape.get(shape);
    if (kind === undefined) kindsByShape.set(shape, (kind = kinds.push({ reason, shape }) - 1));

    out.uint(kind);
    out.int(to - from);
    if (step !== undefined) out.uint(step);
    if (lines !== undefined) {
      out.uint(lines.length);
      for (let at = 0, previous = 0; at < lines.length; previous = lines[at++]!) out.int(lines[at]! - previous);
    }
    ends[index] = out.length;
    codes[index] = kind;
    sources[index] = from;
    targets[index] = to;
  }

  return {
    outgoing: gather(out.bytes, ends, sources, nodeCount),
    incoming: gather(out.bytes, ends, targets, nodeCount),
    abridged: abridge({ bytes: out.bytes, ends, codes, targets }, nodeCount),
    edgeKinds: tableOf(kinds, (record, { reason, shape }) => {
      record.uint(shape);
      record.text(reason);
    }),
  };
}

export interface EdgeKind extends Pick<GraphEdge, 'type' | 'confidence' | 'reason'> {
  shape: number;
}

type EdgeReader = (direction: 'outgoing' | 'incoming', node: NodeIndex, types?: readonly EdgeType[]) => GraphEdge[];

export function readKind(tables: Tables, code: number): EdgeKind {
  const record = tables.edgeKinds.record(code);
  const shape = record.uint();
  const confidence = ((shape >>> 2) & 0x7f) / 100;
  return { shape, type: entryOf(EDGE_TYPES, shape >>> 9), confidence, reason: record.text() };
}

export function edgeReader(tables: Tables): EdgeReader {
  const kinds: EdgeKind[] = [];
  return (direction, node, types) => {
    const edges: GraphEdge[] = [];
    const isOutgoing = direction === 'outgoing';
    for (const record = tables[direction].record(node); record.hasMore;) {
      const code = record.uint();
      const { shape, type, confidence, reason } = (kinds[code] ??= readKind(tables, code));
      const other = isOutgoing ? node + record.int() : node - record.int();
      const step = shape & HAS_STEP ? record.uint() : undefined;
      const lineCount = shape & HAS_LINES ? record.uint() : 0;
      if (types && !types.includes(type)) {
        for (let at = 0; at < lineCount; at++) record.uint();
        continue;
      }
      if (other < 0 || other >= tables.nodes.count) throw new DamagedIndexError('an edge leaves the graph');

      const edge: GraphEdge = {
        type,
        from: isOutgoing ? node : other,
        to: isOutgoing ? other : node,
        confidence,
        reason,
      };
      if (shape & HAS_LINES) {
        edge.lines = [];
        for (let at = 0, line = 0; at < lineCount; at++) edge.lines.push((line += record.int()));
      }
      if (step !== undefined) edge.step = step;
      edges.push(edge);
    }
    return edges;
  };
}
