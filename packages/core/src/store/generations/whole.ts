/** A graph of every file, with its areas and flows. It is made in memory, and so needs the writer's lock only to be written. */
import { encodeSnapshotInParts, type Graph, type NodeLabel } from '@gitnexus/snapshot';
import type { IndexStats } from '@gitnexus/snapshot/disk';
import type { Report } from '../../dataflow/layer.js';
import { buildGraph, type GraphInput } from '../../engine/build-graph.js';
import { writeStored } from '../common/files.js';
import type { StageClock } from '../common/stage-clock.js';
import { writeFactCache, type FactCache } from '../extraction/fact-cache.js';
import type { Gathered } from '../extraction/gather.js';
import { takesLayers, type Observation } from '../extraction/observe.js';
import { flowReader, writeDataflow } from './dataflow-files.js';
import type { Written } from './generation.js';
import { flowsWithoutText, graphWithoutText } from './without-text.js';

export interface Whole extends Omit<Written, 'files'> {
  snapshot: Uint8Array[];
  facts: FactCache;
  ledger?: Uint8Array[];
  dataflow?: { flows: FactCache; report: Report };
}

function statsOf({ files, nodes, edges }: Graph): IndexStats {
  // Areas and flows come last.
  const derived = nodes.slice(nodes.findLastIndex(({ filePath }) => filePath !== '') + 1);
  const count = (label: NodeLabel): number => derived.filter((node) => node.label === label).length;
  return {
    files: files.length,
    nodes: nodes.length,
    edges: edges.length,
    communities: count('Community'),
    processes: count('Process'),
    embeddings: 0,
  };
}

/** Follows data through the graph as it is built, for `--pdg`. */
async function buildWithDataflow(input: GraphInput, flows: FactCache, { rules }: NonNullable<Observation['pdg']>) {
  const { analyzeTaint, loadRules } = await import('../../dataflow/index.js');
  const loaded = await loadRules(rules);
  let report!: Report;
  const onBuilt: GraphInput['onBuilt'] = (built, program) => {
    report = analyzeTaint(built, program, flowReader(flows), loaded);
  };
  return { graph: buildGraph({ ...input, onBuilt }), flows, report };
}

/** Facts are the largest thing in memory, and encoding reads only their words. The graph gets copies of those. */
function releaseFacts(graph: Graph, cache: FactCache): void {
  for (const file of graph.fileTerms ?? []) file.terms = file.terms.slice();
  for (const text of graph.texts ?? []) {
    text.words = text.words.slice();
    text.terms &&= text.terms.slice();
    text.unexplained = text.unexplained.map((pairs) => Int32Array.from(pairs));
  }
  for (const cached of cache.values()) cached.facts = undefined;
}

export async function linkWhole(
  gathered: Gathered,
  observation: Observation,
  flows: FactCache | undefined,
  clock: StageClock,
): Promise<Whole> {
  const { pdg, isWithoutText } = observation;
  const input: GraphInput = { ...gathered.input, onFile: (done, total) => clock.progress(done, total) };
  const followed = pdg && flows && (await buildWithDataflow(input, flows, pdg));
  let ledger: Uint8Array[] | undefined;
  const graph =
    followed?.graph ?? buildGraph(input, takesLayers(observation) ? (parts) => (ledger = parts) : undefined);
  clock.enter('snapshot');
  // Without a ledger, the next refresh links all of them again.
  if (ledger) releaseFacts(graph, gathered.cache);
  return {
    snapshot: encodeSnapshotInParts(isWithoutText ? graphWithoutText(graph) : graph),
    // Facts hold every string.
    facts: isWithoutText ? new Map() : gathered.cache,
    ledger,
    dataflow: followed && { flows: isWithoutText ? flowsWithoutText(flows) : flows, report: followed.report },
    stats: statsOf(graph),
    coverage: graph.coverage,
  };
}

/** A layer reads a base's files in part, with no checksum, so they must all have reached the disk. */
export function writeWhole(folder: string, { snapshot, facts, ledger, dataflow, stats, coverage }: Whole): Written {
  const files = {
    snapshot: writeStored(folder, 'graph', snapshot),
    facts: writeFactCache(folder, facts, { durable: ledger !== undefined }),
    ledger: ledger && writeStored(folder, 'ledger', ledger),
    dataflow: dataflow && writeDataflow(folder, dataflow.flows, dataflow.report),
  };
  return { files, stats, coverage };
}
