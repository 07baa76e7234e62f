/** All that a snapshot needs of each node, in columns. A node that the last graph had too is not worked on again. */
import { ByteWriter } from './format/bytes.js';
import { hashOf } from './format/lookup.js';
import { writeNode } from './format/nodes.js';
import type { StringPool, TableData } from './format/table-writer.js';
import { traitsOf } from './format/traits.js';
import type { GraphNode } from './graph.js';
import type { TermCounter } from './search/term-counter.js';
import { baseImportanceOf } from './search/weights.js';

/** What numbers strings and terms. Digests pass only between graphs that share it. */
export interface Pools {
  names: StringPool;
  paths: StringPool;
  texts: StringPool;
  terms: TermCounter;
}

/** Appends the records from `start` up to `start + count` to a table that is being written, from its record `at` on. */
function copyRecords(
  source: TableData,
  start: number,
  count: number,
  out: ByteWriter,
  offsets: Uint32Array,
  at: number,
) {
  const shift = out.length - source.offsets[start]!;
  out.copy(source.bytes.subarray(source.offsets[start], source.offsets[start + count]));
  for (let record = 1; record <= count; record++) offsets[at + record] = source.offsets[start + record]! + shift;
}

const COLUMNS = ['nameIds', 'pathIds', 'idHashes', 'traits'] as const;

export class NodeDigests {
  readonly nameIds: Int32Array;
  readonly pathIds: Int32Array;
  readonly idHashes: Int32Array;
  readonly traits: Uint8Array;
  readonly records: TableData;
  /** See `TermCounter.takeNode`. */
  readonly terms: TableData;
  private readonly nodes: readonly GraphNode[];
  /** The position of each node that follows a File node. A run of unchanged nodes starts at one of them. */
  private readonly firstOfFile = new Map<GraphNode, number>();

  /** A node that is the same object as in `last` must not have been altered. */
  constructor(nodes: readonly GraphNode[], { names, paths, texts, terms }: Pools, last?: NodeDigests) {
    const { length } = (this.nodes = nodes.slice());
    this.nameIds = new Int32Array(length);
    this.pathIds = new Int32Array(length);
    this.idHashes = new Int32Array(length);
    this.traits = new Uint8Array(length);
    const records = new ByteWriter(last?.records.bytes.length);
    const termLists = new ByteWriter(last?.terms.bytes.length);
    const recordOffsets = new Uint32Array(length + 1);
    const termOffsets = new Uint32Array(length + 1);

    for (let at = 0; at < length;) {
      const node = nodes[at]!;
      if (at > 0 && nodes[at - 1]!.label === 'File') this.firstOfFile.set(node, at);
      const start = last?.firstOfFile.get(node);
      if (last && start !== undefined) {
        let count = 1;
        while (at + count < length && nodes[at + count] === last.nodes[start + count]) count++;
        for (const column of COLUMNS) this[column].set(last[column].subarray(start, start + count), at);
        copyRecords(last.records, start, count, records, recordOffsets, at);
        copyRecords(last.terms, start, count, termLists, termOffsets, at);
        at += count;
        continue;
      }
      const nameId = (this.nameIds[at] = names.idOf(node.name));
      const pathId = (this.pathIds[at] = paths.idOf(node.filePath));
      this.idHashes[at] = hashOf(node.id);
      writeNode(records, node, nameId, pathId, texts);
      if (baseImportanceOf((this.traits[at] = traitsOf(node))) > 0) terms.takeNode(node, termLists);
      recordOffsets[++at] = records.length;
      termOffsets[at] = termLists.length;
    }
    this.records = { offsets: recordOffsets, bytes: records.written };
    this.terms = { offsets: termOffsets, bytes: termLists.written };
  }
}
