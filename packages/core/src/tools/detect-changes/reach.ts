/** Everything that may run the changed code. */
import type { GraphEdge, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { targetOf } from '../../changes/broken/lost.js';
import { isCalledUnnamed, mayRunImplicitly } from '../../changes/implicit.js';
import type { Version } from '../../changes/version.js';
import { Op, Role } from '../../facts/vocabulary.js';
import { sourceOf } from '../../link/references.js';
import { isHub } from '../shared/hubs.js';
import { indirectUses, isGuess, OWNING, typesBuiltBy } from '../shared/relations.js';
import { routesServedBy } from './routes.js';

export interface Reach {
  /** The changed symbol that it leads to, and in how many steps. */
  seed: NodeIndex;
  distance: number;
  /** Some step is a match by name, an implicit call or the loading of a file. */
  isGuessed: boolean;
}

type Step = [node: NodeIndex, isGuess: boolean];

export const isTestCase = (snapshot: Snapshot, node: NodeIndex): boolean =>
  snapshot.isTest(node) && snapshot.node(node).properties?.isTestCase === true;

export const usesOf = (snapshot: Snapshot, node: NodeIndex): GraphEdge[] =>
  [
    ...snapshot.incoming(node, ['CALLS', 'USES', 'ACCESSES', 'EXTENDS', 'IMPLEMENTS']),
    ...indirectUses(snapshot, node),
  ].filter(({ from }) => from !== node);

/** Code outside any symbol runs for every test in its file, and for whatever loads the file. */
function stepsFromFile(snapshot: Snapshot, file: NodeIndex): Step[] {
  const tests = snapshot.nodesInFile(snapshot.node(file).filePath).filter((node) => isTestCase(snapshot, node));
  const importers = snapshot.incoming(file, ['IMPORTS']).filter(({ reason }) => reason !== 'type');
  return [
    ...tests.map((test): Step => [test, !snapshot.isTest(file)]),
    ...snapshot.incoming(file, ['CALLS']).map(({ from }): Step => [from, false]),
    ...importers.map(({ from }): Step => [from, true]),
  ];
}

/** The code that takes a whole module as a value, as in `tags[name]` or `getattr(tags, name)`. */
function holdersOfModule(snapshot: Snapshot, version: Version, path: string): NodeIndex[] {
  const id = `File:${path}`;
  return snapshot.incoming(snapshot.findById(id)!, ['IMPORTS']).flatMap(({ from }) => {
    const file = version.files.get(snapshot.node(from).filePath);
    if (!file) return [];
    const refs = [...file.refs()];
    const receivers = new Set(refs.map(({ expr }) => file.facts.op(expr) === Op.Member && file.facts.a(expr)));
    return refs
      .filter((ref) => ref.role === Role.Read && !receivers.has(ref.expr) && targetOf(version, ref)?.node.id === id)
      .flatMap((ref) => snapshot.findById(version.nodes[sourceOf(ref)]!.id) ?? []);
  });
}

/** What stands for the calls that the graph cannot hold: the symbol's class, or the code around it. */
function unseenCallersOf(snapshot: Snapshot, version: Version, node: NodeIndex, hasUses: boolean): NodeIndex[] {
  const { id, label, filePath, isTest } = snapshot.node(node);
  // A class that is passed as a value is built somewhere.
  if (label === 'Constructor') return typesBuiltBy(snapshot, node);
  const decl = version.declOf(id);
  // Without a known use, a fixture is the test runner's to call, and a method any holder's of its object.
  const isLeftToOthers = decl && !hasUses && (isTest || label === 'Method' || mayRunImplicitly(decl));
  if (decl && !decl.parent && !hasUses && !isLeftToOthers) return holdersOfModule(snapshot, version, filePath);
  if (!decl || !(isLeftToOthers || isCalledUnnamed(decl))) return [];
  const owner = snapshot.incoming(node, OWNING)[0]?.from;
  const holder = version.holderOf(decl);
  const around = owner ?? snapshot.findById(holder ? version.nodeOf(holder)!.id : `File:${filePath}`);
  return around === undefined ? [] : [around];
}

function stepsFromSymbol(snapshot: Snapshot, version: Version, node: NodeIndex, isSeed: boolean): Step[] {
  const { name, filePath, isExported } = snapshot.node(node);
  // Naming a type runs nothing, and neither does listing an export.
  const runs = ({ type, reason, from }: GraphEdge): boolean =>
    type !== 'USES' || (reason === 'type' ? isSeed : !(isExported && snapshot.node(from).id === `File:${filePath}`));
  const uses = usesOf(snapshot, node).filter(runs);
  const family = snapshot.file(filePath)?.family;
  // A request may be a test's. Its other senders run in another process, so they are no proven way on.
  const requests = snapshot.incoming(node, ['FETCHES']);
  const steps = [
    ...requests.map((edge): Step => [edge.from, isGuess(edge) || !snapshot.isTest(edge.from)]),
    ...uses.map((edge): Step => [edge.from, isGuess(edge) || (edge.to !== node && isHub(snapshot, edge.to))]),
    ...snapshot
      .unresolved(name)
      .flatMap((site): Step[] => (site.name === name && site.family === family ? [[site.from, true]] : [])),
  ];
  const routes = routesServedBy(snapshot, node).map((route): Step => [route, false]);
  const unseen = unseenCallersOf(snapshot, version, node, steps.length > 0).map((from): Step => [from, true]);
  return [...steps, ...routes, ...unseen];
}

/** Breadth first and to any depth: all that is proven, and then what is guessed. */
export function reachOf(snapshot: Snapshot, version: Version, seeds: NodeIndex[]): Map<NodeIndex, Reach> {
  const reached = new Map<NodeIndex, Reach>();
  const proven = [seeds.map((seed) => [seed, seed] as const)];
  const guessed: typeof proven = [];
  for (const levels of [proven, guessed]) {
    const isGuessed = levels === guessed;
    for (let distance = 0; distance < levels.length; distance++) {
      for (const [node, seed] of levels[distance] ?? []) {
        if (reached.has(node)) continue;
        reached.set(node, { seed, distance, isGuessed });
        if (isTestCase(snapshot, node)) continue;
        const isFile = snapshot.label(node) === 'File';
        const steps = isFile ? stepsFromFile(snapshot, node) : stepsFromSymbol(snapshot, version, node, distance === 0);
        for (const [next, isDoubtful] of steps) {
          if (!reached.has(next)) ((isDoubtful ? guessed : levels)[distance + 1] ??= []).push([next, seed]);
        }
      }
    }
  }
  return reached;
}
