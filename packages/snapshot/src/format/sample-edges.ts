import type { NodeIndex } from '../graph.js';
import type { EdgeSample } from '../snapshot.js';
import { KEPT_PER_KIND } from './abridged-edges.js';
import { HAS_LINES, HAS_STEP, type EdgeKind } from './edge-kinds.js';
import { readKind } from './edges.js';
import { DamagedIndexError } from './errors.js';
import type { Tables } from './table.js';

export function sampleEdges(
  tables: Tables,
  direction: 'outgoing' | 'incoming',
  node: NodeIndex,
  limit: number,
): EdgeSample[] {
  const samples: (EdgeKind & EdgeSample)[] = [];
  const abridged = direction === 'incoming' && limit <= KEPT_PER_KIND ? tables.abridged.record(node) : undefined;
  const record = abridged?.hasMore ? abridged : tables[direction].record(node);
  const totals = new Map<number, number>();
  for (let count = record === abridged ? record.uint() : 0; count > 0; count--)
    totals.set(record.uint(), record.uint());
  while (record.hasMore) {
    const code = record.uint();
    const sample = (samples[code] ??= { ...readKind(tables, code), total: 0, first: [] });
    const { shape } = sample;
    if (++sample.total > limit) {
      record.skipNumbers(shape & HAS_STEP ? 2 : 1);
      if (shape & HAS_LINES) record.skipNumbers(record.uint());
      continue;
    }
    const other = direction === 'outgoing' ? node + record.int() : node - record.int();
    if (other < 0 || other >= tables.nodes.count) throw new DamagedIndexError('an edge leaves the graph');
    const step = shape & HAS_STEP ? record.uint() : undefined;
    const lineCount = shape & HAS_LINES ? record.uint() : 0;
    sample.first.push({ other, step, line: lineCount > 0 ? record.int() : undefined });
    record.skipNumbers(lineCount - 1);
  }
  for (const [code, total] of totals) if (samples[code]) samples[code].total = total;
  return samples.filter(Boolean);
}
