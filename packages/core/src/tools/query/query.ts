import type { NodeLabel } from '@gitnexus/snapshot';
import * as z from 'zod';
import type { RepoView } from '../host.js';
import { flag, help, integer, maxTokens, offset, service, text } from '../shared/arguments.js';
import { chainDepth, chainOf, type Chain } from '../shared/chain.js';
import {
  contentAvailability,
  contentOf,
  type Content,
  type ContentAvailability,
  type PlacedContent,
} from '../../query/content.js';
import { areaOf, flowOf, titleOf } from '../../query/flows.js';
import { paginationOf, type Pagination } from '../../base/paging.js';
import { keepSections, type ResponseFilter } from '../shared/response-filter.js';
import { suggestNames } from '../../query/symbol-names.js';
import { defineRepoTool, type Failure } from '../tool.js';
import { placeOfDocument, type DocumentPlace } from './documents.js';
import { findMatches, rankFlows, type Match } from './rank.js';
import { warningOfDoubts, type Doubts } from './relevance.js';
import { queryText } from './text.js';

const MAX_CONTENT_LINES = 120;
const MAX_DOCUMENTS = 5;
const MATCHES_WITH_CHAIN = 3;
const CHAIN_PAGE = { limit: 10, offset: 0 };

const input = z.strictObject({
  search_query: z.string().max(4096).describe('Words that the code would use, or a name'),
  task_context: text.describe('What you are working on; aids ranking'),
  goal: help('What you hope to find; aids ranking', text),
  limit: help('The most flows', integer(1, 100).default(5).describe('Flows')),
  max_symbols: help('The most symbols in a flow', integer(1, 200).default(10)),
  offset,
  include_content: help('Include the source of each symbol', flag),
  chain_depth: chainDepth,
  response_sections: help(
    'Only these sections',
    z.array(z.enum(['processes', 'process_symbols', 'definitions', 'documents'])).optional(),
  ),
  maxTokens,
  service,
});

export interface QuerySymbol extends Content {
  /** Its place among all matches, from 1, whichever list it is in. */
  rank: number;
  id: string;
  name: string;
  type: NodeLabel;
  filePath: string;
  startLine: number;
  endLine: number;
  module?: string;
  chain?: Chain;
}

export interface QueryProcess {
  id: string;
  summary: string;
  priority: number;
  /** How many of this page's matches it holds. */
  symbol_count: number;
  process_type: string;
  step_count: number;
}

interface Sections {
  processes: QueryProcess[];
  process_symbols: (QuerySymbol & { process_id: string; step_index: number })[];
  /** The matches that are in none of `processes`. */
  definitions: QuerySymbol[];
  /** On the first page: the best matches in files that have no symbols. */
  documents?: DocumentPlace[];
}

export interface QueryAnswer extends Partial<Sections>, Doubts {
  /** The flows through this page's matches, of which `limit` are listed. */
  totalProcesses: number;
  /** Counts matching symbols. */
  pagination: Pagination;
  warning?: string;
  contentAvailability?: ContentAvailability;
  response_filter?: ResponseFilter;
}

function noMatchWarning({ snapshot }: RepoView, search: string): string {
  const near = suggestNames(snapshot, search);
  return `Nothing matches. ${near.length > 0 ? `Did you mean ${near.join(', ')}?` : 'Try words that the code would use.'}`;
}

async function answer(view: RepoView, search: string, args: z.output<typeof input>): Promise<QueryAnswer> {
  const { snapshot } = view;
  const { response_sections, max_symbols, chain_depth = 0 } = args;
  const page = { limit: Math.max(2 * max_symbols, args.limit), offset: args.offset };
  const task = `${args.task_context ?? ''} ${args.goal ?? ''}`.trim();
  const { matches, total, documents = [], doubts = {} } = await findMatches(view, search, task, page);
  const { flows, total: totalProcesses } = rankFlows(snapshot, matches, args.limit);

  const contents: PlacedContent[] = [];
  const described = new Set<number>();
  const describe = ({ symbol, rank }: Match): QuerySymbol => {
    const node = snapshot.node(symbol);
    const { id, name, label, filePath, startLine, endLine } = node;
    const area = areaOf(snapshot, symbol);
    const module = area === undefined ? undefined : titleOf(snapshot.node(area));
    const brief = { rank, id, name, type: label, filePath, startLine, endLine, module };
    // A symbol in several flows brings its source and its chain once.
    if (described.has(symbol)) return brief;
    described.add(symbol);
    const content = args.include_content ? contentOf(view, node, MAX_CONTENT_LINES) : undefined;
    if (content) contents.push({ ...content, filePath: node.filePath });
    const hasChain = chain_depth > 0 && rank - page.offset <= MATCHES_WITH_CHAIN;
    return { ...brief, ...content, ...(hasChain && { chain: chainOf(snapshot, symbol, chain_depth, CHAIN_PAGE) }) };
  };

  const { kept, omitted } = keepSections<Sections>(
    {
      processes: flows.map(({ flow, priority, steps }) => {
        const { id, name, type, stepCount } = flowOf(snapshot, flow);
        return {
          id,
          summary: name,
          priority: Math.round(priority * 1000) / 1000,
          symbol_count: steps.length,
          process_type: type,
          step_count: stepCount,
        };
      }),
      process_symbols: flows.flatMap(({ flow, steps }) =>
        steps
          .slice(0, max_symbols)
          .map((match) => ({ ...describe(match), process_id: snapshot.node(flow).id, step_index: match.step })),
      ),
      definitions: matches.filter(({ symbol }) => !described.has(symbol)).map(describe),
      documents:
        documents.length > 0 && page.offset === 0 ? documents.slice(0, MAX_DOCUMENTS).map(placeOfDocument) : undefined,
    },
    response_sections,
  );
  return {
    ...kept,
    totalProcesses,
    pagination: paginationOf(total, page),
    ...doubts,
    warning: total + documents.length === 0 ? noMatchWarning(view, search) : warningOfDoubts(doubts),
    ...(args.include_content && { contentAvailability: contentAvailability(view, contents) }),
    ...(response_sections && { response_filter: { response_sections, omitted } }),
  };
}

export const query = defineRepoTool({
  name: 'query',
  description: 'Find code by concept or name: ranked symbols, grouped by the execution flows they are in.',
  input,
  aliases: { search_query: ['query'] },
  unadvertised: ['service'],
  pageSizes: ['limit', 'max_symbols'],
  async run(args, view): Promise<QueryAnswer | Failure> {
    return args.search_query.trim() ? answer(view, args.search_query, args) : { error: '"search_query" is blank.' };
  },
  text: queryText,
});
