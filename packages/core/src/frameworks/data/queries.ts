import type { NodeIndex } from '@gitnexus/snapshot';
import { BY_TYPE } from '../../link/edge-set.js';
import type { Ref } from '../../link/model.js';
import { sourceOf } from '../../link/references.js';
import type { GraphWriter } from '../kit/graph-writer.js';

export interface Query {
  ref: Ref;
  model: NodeIndex;
  isWrite: boolean;
}

/** One edge for each symbol and model. Its reason is `write` if any of its queries writes. */
export function addQueries(graph: GraphWriter, queries: readonly Query[]): void {
  const pairOf = ({ ref, model }: Query): string => `${sourceOf(ref)} ${model}`;
  const written = new Set(queries.filter(({ isWrite }) => isWrite).map(pairOf));
  for (const query of queries) {
    const reason = written.has(pairOf(query)) ? 'write' : 'read';
    graph.edges.add('QUERIES', sourceOf(query.ref), query.model, BY_TYPE, reason, query.ref.line);
  }
}
