/** How the symbols of an answer reach each other, and what reaches them. */
import { CONSUMING_EDGES, USING_EDGES, type GraphEdge, type NodeIndex, type Snapshot } from '@gitnexus/snapshot';
import { remembered } from '../../base/memoized.js';
import { clientsOf, consumersOf } from '../../query/contracts.js';
import { indirectUses, isCallable, isGuess, membersOf, OVERRIDING, qualifiedName } from '../../query/relations.js';
import { dependencies } from '../../query/walk.js';

export interface Dependants {
  /** Outside tests. */
  total: number;
  /** The first few, as `name file:line`. */
  first?: string[];
  tests?: number;
  testFiles?: string[];
  /** Places that use the same name and could not be resolved. Some may be dependants too. */
  unresolved?: number;
}

const DEPENDANTS_LISTED = 3;
const TEST_FILES_LISTED = 2;
export const MAX_PATH_ENDS = 10;
const MAX_PATH_CALLS = 6;
/** For each start. It bounds the time, and unlike a deadline gives the same answer every time. */
const MAX_VISITS = 1500;

function siteOf(snapshot: Snapshot, edge: GraphEdge): string {
  const node = snapshot.node(edge.from);
  const place = `${node.filePath}:${edge.lines?.[0] ?? node.startLine}${isGuess(edge) ? ' (guess)' : ''}`;
  return node.label === 'File' ? place : `${qualifiedName(node)} ${place}`;
}

export function dependantsOf(snapshot: Snapshot, symbol: NodeIndex): Dependants {
  const { name, filePath } = snapshot.node(symbol);
  const inside = new Set([symbol, ...membersOf(snapshot, symbol)]);
  const edges = [
    ...snapshot.incoming(symbol, [...USING_EDGES, 'IMPORTS', ...OVERRIDING]),
    ...indirectUses(snapshot, symbol),
    ...consumersOf(snapshot, symbol),
    ...clientsOf(snapshot, symbol),
  ].filter(({ from }) => !inside.has(from));
  const weakness = (edge: GraphEdge) => (isGuess(edge) ? 2 : 0) + (edge.type === 'CALLS' ? 0 : 1);
  const byUser = new Map<NodeIndex, GraphEdge>();
  for (const edge of edges.sort((a, b) => weakness(a) - weakness(b)))
    byUser.set(edge.from, byUser.get(edge.from) ?? edge);

  const users = [...byUser.values()].filter(({ from }) => !snapshot.isTest(from));
  const tests = [...byUser.keys()].filter((user) => snapshot.isTest(user));
  const testFiles = [...new Set(tests.map((test) => snapshot.node(test).filePath))].slice(0, TEST_FILES_LISTED);
  const family = snapshot.file(filePath)?.family;
  const unresolved = snapshot
    .unresolved(name)
    .filter((site) => site.family === family && site.cause !== 'computed').length;
  return {
    total: users.length,
    ...(users.length > 0 && { first: users.slice(0, DEPENDANTS_LISTED).map((edge) => siteOf(snapshot, edge)) }),
    ...(tests.length > 0 && { tests: tests.length, testFiles }),
    ...(unresolved > 0 && { unresolved }),
  };
}

const RUNNING_EDGES = ['CALLS', 'USES', ...CONSUMING_EDGES] as const;

interface Route {
  goal: NodeIndex;
  chain: GraphEdge[];
}

type Steps = (node: NodeIndex) => { node: NodeIndex; edge: GraphEdge }[];

/** The shortest chain to each goal that `start` reaches without passing another. */
function routesFrom(snapshot: Snapshot, start: NodeIndex, goals: Set<NodeIndex>, stepsFrom: Steps): Route[] {
  const members = isCallable(snapshot.label(start)) ? [] : membersOf(snapshot, start);
  const chains = new Map<NodeIndex, GraphEdge[]>([start, ...members].map((node) => [node, []]));
  const found: Route[] = [];
  for (const [node, chain] of chains) {
    if (node !== start && goals.has(node)) {
      if (chain.length > 0) found.push({ goal: node, chain });
    } else if (chain.length < MAX_PATH_CALLS && chains.size < MAX_VISITS) {
      for (const { node: next, edge } of stepsFrom(node)) if (!chains.has(next)) chains.set(next, [...chain, edge]);
    }
  }
  return found;
}

/** Over proven calls. The searches from each symbol mostly meet the same code, so they share their steps. */
function routesBetween(snapshot: Snapshot, symbols: NodeIndex[]): Route[] {
  const goals = new Set(symbols);
  if (goals.size < 2) return [];
  const known = new Map<NodeIndex, ReturnType<Steps>>();
  const stepsFrom: Steps = (from) =>
    remembered(known, from, () =>
      dependencies(snapshot, from, RUNNING_EDGES, { crossesHubs: false }).filter(({ node, edge }) => {
        // A function that is passed on will be called; a type that is named will not.
        const runs = edge.type === 'CALLS' || isCallable(snapshot.label(node));
        return runs && !isGuess(edge) && (!snapshot.isTest(node) || goals.has(node));
      }),
    );
  return symbols.flatMap((start) => routesFrom(snapshot, start, goals, stepsFrom));
}

/** The symbols that the paths between `symbols` pass through. */
export const stepsBetween = (snapshot: Snapshot, symbols: NodeIndex[]): NodeIndex[] =>
  routesBetween(snapshot, symbols).flatMap(({ chain }) => chain.map(({ from }) => from));

/** Shortest first, as `caller file:line → caller file:line → callee`. Each line is where the next is called. */
export function pathsBetween(snapshot: Snapshot, symbols: NodeIndex[]): string[] {
  const paths = routesBetween(snapshot, symbols)
    .sort((a, b) => a.chain.length - b.chain.length)
    .map(({ goal, chain }) => [...chain.map((edge) => siteOf(snapshot, edge)), qualifiedName(snapshot.node(goal))]);
  return [...new Set(paths.map((steps) => steps.join(' → ')))];
}
