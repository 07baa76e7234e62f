/** Everything that may run the changed code. */
import { USING_EDGES, type GraphEdge, type NodeIndex, type Snapshot } from '@gitnexus/snapshot';
import { addTo } from '../../base/grouping.js';
import type { Version } from '../../changes/version.js';
import { kindOfFile } from '../../query/content.js';
import { isHub } from '../../query/hubs.js';
import { indirectUses, isGuess, overridersOf } from '../../query/relations.js';
import { renderersOf, type ReadSource } from './renderers.js';
import { routesServedBy } from './routes.js';
import { likelyCallers, possibleCallers, type Guess } from './unseen-callers.js';

/** The code after the change. */
interface Changed {
  snapshot: Snapshot;
  version: Version;
  readSource: ReadSource;
}

export interface Reach {
  /** The changed symbol that it leads to, and in how many steps. */
  seed: NodeIndex;
  distance: number;
  /** Some step is a match by name, an implicit call or the loading of a file. */
  isGuessed: boolean;
}

/** `doubt` is how many times the chance is halved that running `node` runs what the step came from. */
export type Step = [node: NodeIndex, isGuess: boolean, doubt: number];

const DOUBT = { call: 1, value: 2, unseen: 2, name: 2, type: 4, loading: 10 };

/** One in `count` candidates is the one. */
const doubtAmong = (count: number): number => Math.round(Math.log2(Math.max(1, count)));

export const isTestCase = (snapshot: Snapshot, node: NodeIndex): boolean =>
  snapshot.isTest(node) && snapshot.node(node).properties?.isTestCase === true;

export const usesOf = (snapshot: Snapshot, node: NodeIndex): GraphEdge[] =>
  [...snapshot.incoming(node, USING_EDGES), ...indirectUses(snapshot, node)].filter(({ from }) => from !== node);

/** Code outside any symbol runs for every test in its file, and for whatever loads the file. */
function stepsFromFile({ snapshot, readSource }: Changed, file: NodeIndex): Step[] {
  const { filePath } = snapshot.node(file);
  const renderers = kindOfFile(snapshot, filePath) === 'template' ? renderersOf(snapshot, readSource, filePath) : [];
  const tests = snapshot.nodesInFile(filePath).filter((node) => isTestCase(snapshot, node));
  const importers = snapshot.incoming(file, ['IMPORTS']).filter(({ reason }) => reason !== 'type');
  return [
    ...tests.map((test): Step => [test, !snapshot.isTest(file), snapshot.isTest(file) ? DOUBT.call : DOUBT.loading]),
    ...snapshot.incoming(file, ['CALLS']).map(({ from }): Step => [from, false, DOUBT.call]),
    ...renderers.map((renderer): Step => [renderer, true, DOUBT.unseen]),
    ...importers.map(({ from }): Step => [from, true, DOUBT.loading]),
  ];
}

function stepsFromSymbol({ snapshot, version }: Changed, node: NodeIndex, isSeed: boolean, guess: Guess): Step[] {
  const { name, filePath, isExported } = snapshot.node(node);
  // Naming a type runs nothing, and neither does listing an export.
  const runs = ({ type, reason, from }: GraphEdge): boolean =>
    type !== 'USES' || (reason === 'type' ? isSeed : !(isExported && snapshot.node(from).id === `File:${filePath}`));
  const uses = usesOf(snapshot, node).filter(runs);
  const family = snapshot.file(filePath)?.family;
  // A request may be a test's. Its other senders run in another process, so they are no proven way on.
  const requests = snapshot.incoming(node, ['FETCHES']);
  const byName = DOUBT.name + doubtAmong(snapshot.findByName(name).length);
  const doubtOf = (edge: GraphEdge): number =>
    (isGuess(edge) ? byName : edge.type !== 'USES' ? DOUBT.call : edge.reason === 'type' ? DOUBT.type : DOUBT.value) +
    (edge.to === node ? 0 : doubtAmong(overridersOf(snapshot, edge.to).length));
  const steps = [
    ...requests.map((edge): Step => [
      edge.from,
      isGuess(edge) || !snapshot.isTest(edge.from),
      snapshot.isTest(edge.from) ? DOUBT.call : DOUBT.loading,
    ]),
    ...uses.map((edge): Step => [
      edge.from,
      isGuess(edge) || (edge.to !== node && isHub(snapshot, edge.to)),
      doubtOf(edge),
    ]),
    ...snapshot
      .unresolved(name)
      .flatMap((site): Step[] => (site.name === name && site.family === family ? [[site.from, true, byName]] : [])),
  ];
  const routes = routesServedBy(snapshot, node).map((route): Step => [route, false, 0]);
  const unseen = guess(snapshot, version, node, steps.length > 0).map((from): Step => [from, true, DOUBT.unseen]);
  return [...steps, ...routes, ...unseen];
}

/** Breadth first and to any depth: all that is proven, and then what is guessed. */
function search(code: Changed, seeds: NodeIndex[], guess: Guess) {
  const { snapshot } = code;
  const cameFrom = new Map<NodeIndex, NodeIndex[]>();
  const stepsFrom = new Map<NodeIndex, Step[]>();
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
        const steps = isFile ? stepsFromFile(code, node) : stepsFromSymbol(code, node, distance === 0, guess);
        stepsFrom.set(node, steps);
        for (const [next, isDoubtful] of steps) {
          addTo(cameFrom, next, node);
          if (!reached.has(next)) ((isDoubtful ? guessed : levels)[distance + 1] ??= []).push([next, seed]);
        }
      }
    }
  }
  return { reached, cameFrom, stepsFrom };
}

function seedsWithoutTest(snapshot: Snapshot, seeds: NodeIndex[], { reached, cameFrom }: ReturnType<typeof search>) {
  const tested = new Set([...reached.keys()].filter((node) => isTestCase(snapshot, node)));
  for (const node of tested) for (const earlier of cameFrom.get(node) ?? []) tested.add(earlier);
  return seeds.filter((seed) => !tested.has(seed));
}

/** The wider guesses are made only for the seeds that would otherwise have no test. `untested` have none even then. */
export function reachOf(code: Changed, seeds: NodeIndex[]) {
  const { snapshot } = code;
  const likely = search(code, seeds, likelyCallers);
  const doubtful = seedsWithoutTest(snapshot, seeds, likely);
  const possible = search(code, doubtful, possibleCallers);
  const { reached } = likely;
  for (const [node, reach] of possible.reached) if (!reached.has(node)) reached.set(node, reach);
  const stepsFrom = (node: NodeIndex) => [likely, possible].flatMap((found) => found.stepsFrom.get(node) ?? []);
  return { seeds, reached, stepsFrom, untested: seedsWithoutTest(snapshot, doubtful, possible) };
}

export type Reached = ReturnType<typeof reachOf>;
