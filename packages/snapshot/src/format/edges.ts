/**
 * How edges are stored: the number of a kind, the distance between the ends, and the details. So the same bytes serve
 * in the record of either end.
 */
import type { EdgeList } from '../edge-list.js';
import type { EdgeType, GraphEdge, NodeIndex } from '../graph.js';
import { abridge } from './abridged-edges.js';
import { putUint, zigzag } from './bytes.js';
import { kindOf, readDetails, skipDetails, type EdgeKind } from './edge-kinds.js';
import { DamagedIndexError } from './errors.js';
import { gather, tableOf, type TableData } from './table-writer.js';
import type { Tables } from './table.js';

const MAX_HEAD_BYTES = 10;

export function encodeEdges(
  edges: EdgeList,
  nodeCount: number,
): Record<'outgoing' | 'incoming' | 'abridged' | 'edgeKinds', TableData> {
  const { from, to, codes: listed, detailEnds, details } = edges.columns;
  // The list may have met its kinds in another order, or in an earlier graph.
  const kinds: EdgeKind[] = [];
  const storedCodes = new Int32Array(edges.kinds.list.length).fill(-1);
  const bytes = new Uint8Array(from.length * MAX_HEAD_BYTES + details.length);
  const ends = new Int32Array(from.length);
  const codes = new Int32Array(from.length);

  for (let index = 0, length = 0, detail = 0; index < from.length; index++) {
    const source = from[index]!;
    const target = to[index]!;
    if (source >>> 0 >= nodeCount || target >>> 0 >= nodeCount) {
      throw new RangeError(`The ${edges.at(index).type} edge from node ${source} to node ${target} leaves the graph.`);
    }
    const kind = listed[index]!;
    if (storedCodes[kind]! < 0) storedCodes[kind] = kinds.push(edges.kinds.list[kind]!) - 1;
    length = putUint(bytes, putUint(bytes, length, (codes[index] = storedCodes[kind]!)), zigzag(target - source));
    for (const end = detailEnds[index]!; detail < end;) bytes[length++] = details[detail++]!;
    ends[index] = length;
  }

  return {
    outgoing: gather(bytes, ends, from, nodeCount),
    incoming: gather(bytes, ends, to, nodeCount),
    abridged: abridge({ bytes, ends, codes, targets: to }, nodeCount),
    edgeKinds: tableOf(kinds, (record, { reason, shape }) => {
      record.uint(shape);
      record.text(reason);
    }),
  };
}

type EdgeReader = (direction: 'outgoing' | 'incoming', node: NodeIndex, types?: readonly EdgeType[]) => GraphEdge[];

export function readKind(tables: Tables, code: number): EdgeKind {
  const record = tables.edgeKinds.record(code);
  return kindOf(record.uint(), record.text());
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
      if (types && !types.includes(type)) {
        skipDetails(record, shape);
        continue;
      }
      if (other < 0 || other >= tables.nodes.count) throw new DamagedIndexError('an edge leaves the graph');
      const edge = { type, from: isOutgoing ? node : other, to: isOutgoing ? other : node, confidence, reason };
      edges.push(readDetails(record, shape, edge));
    }
    return edges;
  };
}
