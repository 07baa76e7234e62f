import type { NodeIndex } from '@gitnexus/snapshot';
import { BY_TYPE, type GraphWriter } from '../../semantic/index.js';
import type { Site } from '../contracts/sites.js';

export interface Query {
  site: Site;
  model: NodeIndex;
  isWrite: boolean;
}

/** One edge for each symbol and model. Its reason is `write` if any of its queries writes. */
export function addQueries(graph: GraphWriter, queries: readonly Query[]): void {
  const pairOf = ({ site, model }: Query): string => `${site.node} ${model}`;
  const written = new Set(queries.filter(({ isWrite }) => isWrite).map(pairOf));
  for (const query of queries) {
    const reason = written.has(pairOf(query)) ? 'write' : 'read';
    graph.edges.add('QUERIES', query.site.node, query.model, BY_TYPE, reason, query.site.line);
  }
}
