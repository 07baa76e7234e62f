import type { NodeIndex, NodeLabel } from '@gitnexus/snapshot';
import * as z from 'zod';
import type { Change } from '../../history/history.js';
import type { RepoView } from '../host.js';
import { entriesOf, type RouteReference, type ToolReference } from '../route-map/entries.js';
import { ambiguity, asCandidate, type Ambiguous } from '../../query/ambiguity.js';
import { filePath, flag, help, kind, limit, maxTokens, offset, service, text, uid } from '../shared/arguments.js';
import { chainDepth, chainOf, type Chain } from '../shared/chain.js';
import {
  completenessOf,
  gapsInUsesOf,
  pageOfSites,
  SITES_PER_PAGE,
  type Completeness,
} from '../../query/completeness.js';
import { contentAvailability, contentOf, type Content, type ContentAvailability } from '../../query/content.js';
import { findSymbol } from '../../query/find-symbol.js';
import { matchesOfName, otherMatchesOf, type OtherMatches } from '../../query/other-matches.js';
import { listsPagination, pageOf, type ListsPagination, type Page } from '../../base/paging.js';
import { keepSections, type ResponseFilter } from '../shared/response-filter.js';
import { doubtOfSite } from '../../query/unexplained.js';
import { conventionalUserOf } from '../../query/unnamed-uses.js';
import { defineRepoTool, type Failure } from '../tool.js';
import {
  describeReference,
  FRAMEWORK_TYPES,
  REFERENCE_TYPES,
  referencesOf,
  type Category,
  type Reference,
  type Side,
} from './references.js';
import { lastChangesOf, processesOf, typedPropertiesOf, type ProcessStep, type TypedProperty } from './sections.js';
import { contextText } from './text.js';
import { quoter, testUsesOf, type TestUses } from '../../query/use-lines.js';
import { once, type RunOptions } from '../bounds/run-options.js';

/** A use takes a line of text, and several times as much in JSON. */
const DEFAULT_LIMIT = { json: 30, text: 100 };
/** In an answer that is too large, source shrinks along with the lists. */
const CONTENT_LINES_PER_ITEM = 10;
const DEFAULT_CHAIN_DEPTH = 2;

const input = z.strictObject({
  name: text.describe('A name, Class.method or a path'),
  uid,
  file_path: filePath,
  kind: kind.describe('Function, Class, Method…'),
  include_content: help('Include its source', flag),
  includeTests: help('List the uses in tests, as JSON does by default', z.boolean().optional()),
  all_matches: flag.describe('Also list the matches that are no use of it'),
  response_sections: help(
    'Only these sections',
    z
      .array(z.enum(['incoming', 'outgoing', 'processes', 'chain', 'routes', 'tools', 'typed_properties', 'history']))
      .optional(),
  ),
  relationTypes: help(
    'Only these edge types',
    z.array(z.enum([...REFERENCE_TYPES, ...FRAMEWORK_TYPES]).meta({ enum: REFERENCE_TYPES })).optional(),
  ),
  chain_depth: chainDepth,
  limit: limit(10_000).optional().describe('Per list'),
  offset,
  maxTokens,
  service,
});

interface Sections {
  incoming: Partial<Record<Category, Reference[]>>;
  outgoing: Partial<Record<Category, Reference[]>>;
  processes: ProcessStep[];
  chain?: Chain;
  routes?: RouteReference[];
  tools?: ToolReference[];
  typed_properties?: TypedProperty[];
  /** The last commits that changed its lines, newest first. */
  history?: Change[];
}

export interface SymbolContext extends Completeness, Partial<Sections> {
  status: 'found';
  symbol: Content & {
    uid: string;
    name: string;
    kind: NodeLabel;
    filePath: string;
    startLine: number;
    endLine: number;
    signature?: string;
    description?: string;
  };
  /** The framework that is known to use it by a convention, which leaves no site in the code. */
  usedBy?: string;
  /** Its users in tests, where `incoming` leaves them out. */
  tests?: TestUses;
  /** The matches of its name that are proven to be something else, or are prose. */
  otherMatches: OtherMatches;
  /** Calls in the symbol's own body that `outgoing` lacks, because their target is unknown. */
  unresolvedOutgoing?: Completeness['unresolved'];
  /** The true length of each list that is not whole, under keys such as `incoming.calls`. */
  totals?: Record<string, number>;
  pagination?: ListsPagination;
  contentAvailability?: ContentAvailability;
  response_filter?: ResponseFilter;
}

/** A name that no symbol has may still stand in the text. */
type NoSymbol = Failure & Partial<Completeness> & { suggestions?: string[]; otherMatches?: OtherMatches };

type Arguments = z.output<typeof input>;

const pageFor = ({ limit, offset }: Arguments, { form = 'json', most = Infinity }: RunOptions): Page => ({
  limit: limit ?? Math.min(DEFAULT_LIMIT[form], most),
  offset,
});

async function contextOf(
  view: RepoView,
  symbol: NodeIndex,
  args: Arguments,
  options: RunOptions,
): Promise<SymbolContext> {
  const { snapshot } = view;
  const { response_sections, relationTypes } = args;
  const page = pageFor(args, options);
  const sitePage = { ...page, limit: args.limit ?? Math.min(SITES_PER_PAGE, page.limit) };
  const wants = (section: keyof Sections) => response_sections?.includes(section) ?? true;

  const totals: Record<string, number> = {};
  const paged = <Item>(section: keyof Sections, items: Item[], key: string = section): Item[] => {
    if (!wants(section)) return items.slice(0, 1);
    const shown = pageOf(items, page);
    if (shown.length < items.length) totals[key] = items.length;
    return shown;
  };
  const optional = <Item>(section: keyof Sections, items: Item[]) =>
    items.length > 0 || response_sections?.includes(section) ? paged(section, items) : undefined;

  const references = referencesOf(snapshot, symbol);
  const uses = references.filter(({ side }) => side === 'incoming').flatMap(({ edges }) => edges);
  const listsTests = args.includeTests ?? (options.form !== 'text' || snapshot.isTest(symbol));
  const testers = new Set(listsTests ? [] : uses.map(({ from }) => from).filter((user) => snapshot.isTest(user)));
  const lists = references
    .map((list) => ({
      ...list,
      edges: list.edges.filter(({ from }) => list.side === 'outgoing' || !testers.has(from)),
    }))
    .filter(({ edges }) => edges.length > 0);
  const quote = quoter(view);
  const hidden = lists.filter(({ type }) => relationTypes && !relationTypes.some((wanted) => wanted === type));
  const categories = (side: Side) =>
    Object.fromEntries(
      lists
        .filter((list) => list.side === side && !(hidden.includes(list) && wants(side)))
        .map(({ category, edges }) => [
          category,
          paged(side, edges, `${side}.${category}`).map((edge) =>
            describeReference(snapshot, symbol, side, edge, quote),
          ),
        ]),
    );
  const depth = args.chain_depth ?? (response_sections?.includes('chain') ? DEFAULT_CHAIN_DEPTH : 0);
  const { routes, tools } = entriesOf(snapshot, [symbol]);
  const changes = wants('history')
    ? await once(options, 'history', () => lastChangesOf(view, symbol, response_sections !== undefined))
    : [];
  const { kept, omitted } = keepSections<Sections>(
    {
      incoming: categories('incoming'),
      outgoing: categories('outgoing'),
      processes: paged('processes', processesOf(snapshot, symbol)),
      chain: depth > 0 ? chainOf(snapshot, symbol, depth, page) : undefined,
      routes: optional('routes', routes),
      tools: optional('tools', tools),
      typed_properties: optional('typed_properties', typedPropertiesOf(snapshot, symbol)),
      history: changes.length > 0 || response_sections?.includes('history') ? changes : undefined,
    },
    response_sections,
  );
  omitted.push(...hidden.filter(({ side }) => wants(side)).map(({ side, category }) => `${side}.${category}`));

  const node = snapshot.node(symbol);
  const { id, name, label, filePath, startLine, endLine, signature, description } = node;
  const content = args.include_content
    ? contentOf(view, node, (options.most ?? Infinity) * CONTENT_LINES_PER_ITEM)
    : undefined;
  const unknownCallees = snapshot
    .unresolvedIn(symbol)
    .flatMap((site) => (site.isCall ? doubtOfSite(snapshot, site) : []));
  const gaps = once(options, 'gaps', () => gapsInUsesOf(view, [symbol]));
  const chainSizes = kept.chain ? [kept.chain.totalCallers, kept.chain.totalCallees] : [];
  return {
    status: 'found',
    symbol: { uid: id, name, kind: label, filePath, startLine, endLine, signature, description, ...content },
    ...completenessOf(view, gaps, { edges: uses, page: sitePage }),
    usedBy: conventionalUserOf(snapshot, symbol),
    tests: testUsesOf(snapshot, testers),
    otherMatches: otherMatchesOf(view, symbol, gaps.doubts, args.all_matches ? page : undefined),
    ...kept,
    ...(unknownCallees.length > 0 && { unresolvedOutgoing: pageOfSites(view, unknownCallees, sitePage) }),
    ...(Object.keys(totals).length > 0 && { totals }),
    ...listsPagination([...Object.values(totals), ...chainSizes], page),
    ...(content && { contentAvailability: contentAvailability(view, [{ ...content, filePath }]) }),
    ...((response_sections || relationTypes) && { response_filter: { response_sections, relationTypes, omitted } }),
  };
}

export const context = defineRepoTool({
  name: 'context',
  description: 'One symbol or file: its callers with call-site lines, callees, members and flows. Give name or uid.',
  input,
  aliases: { file_path: ['file'] },
  unadvertised: ['service'],
  async run(args, view, options): Promise<SymbolContext | Ambiguous | NoSymbol> {
    const { name, uid, kind } = args;
    // A path alone asks about that file.
    const request = name || uid ? { name, uid, kind, filePath: args.file_path } : { name: args.file_path };
    if (!request.name && !uid) return { error: 'context needs "name" or "uid".' };
    const match = findSymbol(view, request);
    if (match.status === 'found') return contextOf(view, match.symbol, args, options);
    if (match.status === 'not_found') {
      const page = pageFor(args, options);
      const matches = name && !uid ? matchesOfName(view, name, page, args.all_matches) : undefined;
      return { error: match.error, suggestions: match.suggestions, ...matches };
    }
    return ambiguity(view.snapshot, match.matches, {
      name: request.name,
      remedy: 'uid, file_path or kind',
      offset: args.offset,
      describe: asCandidate,
    });
  },
  text: contextText,
});
