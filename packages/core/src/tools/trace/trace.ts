import type { EdgeType, NodeIndex, NodeLabel, Snapshot } from '@gitnexus/snapshot';
import * as z from 'zod';
import type { RepoView } from '../host.js';
import { ambiguity, type Ambiguous } from '../shared/ambiguity.js';
import { flag, integer, service, text } from '../shared/arguments.js';
import { describeSites, SITES_PER_PAGE, type Completeness } from '../shared/completeness.js';
import { findSymbol, type SymbolRequest } from '../shared/find-symbol.js';
import { isGuess, OVERRIDING } from '../shared/relations.js';
import { walk } from '../shared/walk.js';
import { defineRepoTool } from '../tool.js';
import { findPath, type Hop, type PathOptions, type PathSearch } from './find-path.js';

const MAX_DEPTH = 30;

const input = z.strictObject({
  from: text,
  from_uid: text,
  from_file: text,
  to: text,
  to_uid: text,
  to_file: text,
  maxDepth: integer(1, MAX_DEPTH).default(10),
  includeTests: flag,
  pdg: flag,
  crossDepth: integer(1, 1).optional(),
  limit: integer(1, 200).optional(),
  service,
});

export interface TraceSymbol {
  uid: string;
  name: string;
  filePath: string;
  startLine: number;
}

export interface TraceEdge {
  relType: EdgeType;
  confidence: number;
  /** Where the hop before it makes the call. */
  lines?: number[];
  guessed?: true;
}

export interface TracePath {
  status: 'ok';
  from: TraceSymbol;
  to: TraceSymbol;
  hopCount: number;
  hops: TraceSymbol[];
  edges: TraceEdge[];
  note?: string;
}

export interface NoPath {
  status: 'no_path';
  from: TraceSymbol;
  to: TraceSymbol;
  furthest: (TraceSymbol & { depth: number }) | null;
  suggestion: string;
  truncated?: true;
  /** Calls on the way whose target is unknown, and that bear the name of something that leads to `to`. */
  unresolved?: Completeness['unresolved'];
}

interface TraceCandidate {
  id: string;
  name: string;
  type: NodeLabel;
  filePath: string;
  startLine: number;
  endLine: number;
  score: number;
}

type Role = 'from' | 'to';
type TraceFailure = { status: 'not_found' | 'error'; error: string; suggestion: string; suggestions?: string[] };
type Unsettled = TraceFailure | (Ambiguous<TraceCandidate> & { role: Role });

const fail = (error: string): TraceFailure => ({
  status: 'error',
  error,
  suggestion: 'Give from (or from_uid) and to (or to_uid), each once.',
});

function endpoint(view: RepoView, role: Role, request: SymbolRequest): NodeIndex | Unsettled {
  if (!request.name && !request.uid) return fail(`trace needs "${role}" or "${role}_uid".`);
  const match = findSymbol(view, request);
  if (match.status === 'found') return match.symbol;
  if (match.status === 'not_found') {
    return { ...match, suggestion: `Correct "${role}", or find the symbol with query and pass ${role}_uid.` };
  }
  const answer = ambiguity(view.snapshot, match.matches, {
    name: request.name,
    remedy: `${role}_uid or ${role}_file`,
    describe: ({ node: { id, name, label, filePath, startLine, endLine }, score }) => ({
      id,
      name,
      type: label,
      filePath,
      startLine,
      endLine,
      score,
    }),
  });
  return { ...answer, role };
}

function symbolAt(snapshot: Snapshot, index: NodeIndex): TraceSymbol {
  const { id, name, filePath, startLine } = snapshot.node(index);
  return { uid: id, name, filePath, startLine };
}

function describePath(snapshot: Snapshot, last: Hop): Pick<TracePath, 'hopCount' | 'hops' | 'edges'> {
  const path = [last];
  while (path[0]!.arrival) path.unshift(path[0]!.arrival.from);
  const edges = path.flatMap(({ arrival }) => arrival?.edge ?? []);
  return {
    hopCount: edges.length,
    hops: path.map(({ node }) => symbolAt(snapshot, node)),
    edges: edges.map((edge) => ({
      relType: edge.type,
      confidence: edge.confidence,
      ...(edge.lines?.length && !OVERRIDING.includes(edge.type) && { lines: edge.lines }),
      ...(isGuess(edge) && { guessed: true }),
    })),
  };
}

/** The unresolved calls that, were they known, could join what `from` reaches to what reaches `to`. */
function missingLinks(snapshot: Snapshot, search: PathSearch, to: NodeIndex, includeTests: boolean) {
  const { reached } = walk(snapshot, [to], {
    direction: 'upstream',
    types: ['CALLS'],
    maxDepth: 2,
    includeTests,
    minConfidence: 0,
    deadline: Infinity,
  });
  const names = new Set([to, ...reached.map(({ node }) => node)].map((node) => snapshot.node(node).name));
  const visited = new Set(search.visited.map(({ node }) => node));
  return [...names].flatMap((name) => snapshot.unresolved(name)).filter(({ from }) => visited.has(from));
}

function traceBetween(snapshot: Snapshot, from: NodeIndex, to: NodeIndex, options: Omit<PathOptions, 'lenient'>) {
  const ends = { from: symbolAt(snapshot, from), to: symbolAt(snapshot, to) };
  const proven = findPath(snapshot, from, to, { ...options, lenient: false });
  if (proven.found) return { status: 'ok', ...ends, ...describePath(snapshot, proven.found) } satisfies TracePath;

  const search = findPath(snapshot, from, to, { ...options, lenient: true });
  if (search.found) {
    const note = 'No proven call path. This one takes a guessed call, or a method of a class that is only constructed.';
    return { status: 'ok', ...ends, ...describePath(snapshot, search.found), note } satisfies TracePath;
  }

  const last = proven.visited.at(-1)!;
  const sites = missingLinks(snapshot, search, to, options.includeTests);
  const isReversed = findPath(snapshot, to, from, { ...options, lenient: false }).found;
  const advice = [
    isReversed && 'A path runs the other way: swap from and to.',
    search.truncated && `Stopped at depth ${options.maxDepth}; maxDepth goes up to ${MAX_DEPTH}.`,
    search.skippedTests && 'Test code was not crossed; see includeTests.',
    sites.length > 0 && 'A call under unresolved may be the missing link.',
    'Events, callbacks held in data and external code are not followed.',
  ];
  return {
    status: 'no_path',
    ...ends,
    furthest: last.depth > 0 ? { ...symbolAt(snapshot, last.node), depth: last.depth } : null,
    suggestion: advice.filter(Boolean).join(' '),
    ...(search.truncated && { truncated: true }),
    ...(sites.length > 0 && { unresolved: describeSites(snapshot, sites, { limit: SITES_PER_PAGE, offset: 0 }) }),
  } satisfies NoPath;
}

export const trace = defineRepoTool({
  name: 'trace',
  description: 'The shortest call path from one symbol to another, through interfaces and callbacks.',
  input,
  aliases: { from_file: ['file'], maxDepth: ['depth'] },
  unadvertised: ['pdg', 'crossDepth', 'limit', 'service'],
  fail,
  run(args, view): TracePath | NoPath | Unsettled {
    const from = endpoint(view, 'from', { name: args.from, uid: args.from_uid, filePath: args.from_file });
    if (typeof from !== 'number') return from;
    const to = endpoint(view, 'to', { name: args.to, uid: args.to_uid, filePath: args.to_file });
    return typeof to === 'number' ? traceBetween(view.snapshot, from, to, args) : to;
  },
});
