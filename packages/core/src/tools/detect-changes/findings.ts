import { standingOf, type GraphNode, type NodeIndex, type Snapshot } from '@gitnexus/snapshot';
import { findBreakages, type Breakage } from '../../changes/broken/broken.js';
import { compare, type Comparison, type SymbolChange } from '../../changes/compare.js';
import { mayAlterContracts } from '../../changes/contracts.js';
import type { Diff } from '../../changes/sources.js';
import { isGuess, membersOf, qualifiedName } from '../../query/relations.js';
import { unexplainedUsesOf } from '../../query/unexplained-uses.js';
import type { RepoView } from '../host.js';
import { symbolRow } from '../shared/symbol-row.js';
import { affectedFlows } from './affected.js';
import { contractFindings } from './contracts.js';
import { reachOf, usesOf } from './reach.js';
import type { BrokenCaller, ChangedSymbol, Findings } from './result.js';
import { affectedRoutes, registersRoutes } from './routes.js';
import { testCommands } from './tests/commands.js';
import { Requests } from './tests/requests.js';
import { selectTests } from './tests/select.js';
import { unexplainedBreakages } from './unexplained.js';

const locate = (snapshot: Snapshot, ids: string[]): NodeIndex[] => ids.flatMap((id) => snapshot.findById(id) ?? []);

function describeChange({ type, before, after, parts }: SymbolChange, snapshot: Snapshot): ChangedSymbol {
  const { node: symbol } = (after ?? before)!;
  const { id, signature, isTest } = symbol;
  const isResigned = parts.includes('signature');
  const differing = (['name', 'owner', 'filePath', 'signature'] as const).filter(
    (key) => before && after && before.node[key] !== after.node[key] && (key !== 'signature' || isResigned),
  );
  const nodes = type === 'added' || isTest ? [] : locate(snapshot, [id]);
  const unexplained = type === 'touched' ? unexplainedUsesOf(snapshot, nodes).doubts.length : 0;
  const users = nodes
    .flatMap((node) => usesOf(snapshot, node))
    .filter((edge) => !isGuess(edge) && !snapshot.isTest(edge.from));
  return {
    ...symbolRow(symbol),
    change_type: type,
    ...(parts.length > 0 && { changed: parts }),
    ...(isResigned && { signature }),
    ...(differing.length > 0 && { previous: Object.fromEntries(differing.map((key) => [key, before!.node[key]])) }),
    ...(users.length > 0 && { dependants: new Set(users.map(({ from }) => from)).size }),
    ...(unexplained > 0 && { unexplained }),
  };
}

/** What can break others comes first, then tests, and marked code last. */
function urgencyOf({ type, before, after, parts }: SymbolChange): number {
  const rank = type === 'added' ? 2 : type === 'touched' && !parts.includes('signature') ? 1 : 0;
  return rank + standingOf((after ?? before)!.node) * 3;
}

const nameOf = (node: GraphNode): string => (node.label === 'File' ? node.filePath : qualifiedName(node));

const describeBreakage = ({ holder, line, use, target, reason }: Breakage): BrokenCaller => ({
  name: nameOf(holder),
  filePath: holder.filePath,
  line,
  location: `${holder.filePath}:${line}`,
  use,
  symbol: nameOf(target),
  reason: `${nameOf(target)} ${reason}`,
});

/** A new import alone changes what the file's code means. Beside a changed symbol, it is there for that symbol. */
function changedFileIds({ topLevel, symbols }: Comparison): string[] {
  const explained = new Set(symbols.flatMap(({ before, after }) => [before?.node.filePath, after?.node.filePath]));
  return [...topLevel]
    .filter(([path, part]) => part === 'code' || !explained.has(path))
    .map(([path]) => `File:${path}`);
}

/** The findings, with what a review needs to look further. */
export interface Examination extends Findings {
  graph: Snapshot;
  oldGraph(): Snapshot;
  /** The changed nodes from which no way leads to a test case. */
  untested: NodeIndex[];
}

/** Compares the two sides of a diff, and follows the changes through the graph. An index may spare linking one side. */
export async function findingsOf(diff: Diff, sides: NonNullable<Diff['sides']>, view?: RepoView): Promise<Examination> {
  const comparison = await compare(diff.files, sides);
  const { before, after, symbols, topLevel, unread } = comparison;
  const breakages = findBreakages(comparison);

  const isIndexed =
    view && sides.after.isWorkingTree && !view.staleness.pendingCount && after.isIndexedIn(view.snapshot);
  const graph = isIndexed ? view.snapshot : after.buildSnapshot();
  const changed = locate(
    graph,
    symbols.flatMap((change) => change.after?.node.id ?? []),
  );
  const removals = symbols.flatMap((change) =>
    change.after || change.before!.node.isTest ? [] : change.before!.node.id,
  );
  const mayRewire =
    mayAlterContracts(comparison, graph) ||
    registersRoutes(graph, new Set(diff.files.map(({ path }) => path))) ||
    (topLevel.size > 0 && graph.nodesWithLabel('Route').length > 0);
  const oldGraph = removals.length > 0 || mayRewire ? before.buildSnapshot() : graph;
  const removed = locate(oldGraph, removals);
  const contracts = contractFindings(comparison, oldGraph, graph);
  const judged = [...breakages.map(describeBreakage), ...contracts.broken, ...contracts.possiblyBroken];

  // A class that has moved has taken its members along.
  const carried = symbols.flatMap(({ type, after: now }) =>
    type === 'moved' || type === 'renamed' ? now!.node.id : [],
  );
  const orphans = removed.flatMap((node) => usesOf(oldGraph, node)).map(({ from }) => oldGraph.node(from).id);
  const holders = breakages.filter(({ use }) => use !== 'import').map(({ holder }) => holder.id);
  const reach = reachOf({ snapshot: graph, version: after, readSource: sides.after.readSource }, [
    ...changed,
    ...locate(graph, carried).flatMap((node) => membersOf(graph, node)),
    ...locate(graph, [...orphans, ...holders, ...changedFileIds(comparison)]),
  ]);
  const { reached, untested } = reach;
  const tests = selectTests(graph, reach, new Requests(graph, sides.after.readSource));
  const routes = [...reached].flatMap(([node, { isGuessed }]) =>
    graph.label(node) === 'Route' && !isGuessed && !graph.isTest(node) ? node : [],
  );

  return {
    graph,
    oldGraph: () => (oldGraph === graph ? before.buildSnapshot() : oldGraph),
    untested: untested.filter((node) => changed.includes(node)),
    changed_symbols: [
      ...contracts.changed.filter(({ change_type }) => change_type !== 'added'),
      ...symbols
        .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
        .map((change) => describeChange(change, change.after ? graph : oldGraph)),
      ...contracts.changed.filter(({ change_type }) => change_type === 'added'),
    ],
    broken_callers: [...breakages.filter(({ isCertain }) => isCertain).map(describeBreakage), ...contracts.broken],
    possibly_broken: [
      ...breakages.filter(({ isCertain }) => !isCertain).map(describeBreakage),
      ...contracts.possiblyBroken,
      ...unexplainedBreakages(graph, comparison, judged, contracts.harmed),
    ],
    affected_processes: affectedFlows([
      [graph, changed],
      [oldGraph, removed],
    ]),
    affected_routes: affectedRoutes(oldGraph, graph, routes),
    tests,
    test_commands: testCommands(graph, tests, sides.after),
    files: diff.files.map((file) => ({
      ...file,
      top_level: file.status === 'modified' ? topLevel.get(file.path) : undefined,
    })),
    warnings: [...unread].map(([path, { reason }]) => `${path} was not fully compared: ${reason}.`),
    ...([...unread.values()].some(({ mayBreak }) => mayBreak) && { partial: true }),
  };
}
