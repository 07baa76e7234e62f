import { join } from 'node:path';
import { encodeSnapshot, SnapshotEncoder, type Graph, type NodeLabel } from '@gitnexus/snapshot';
import type { IndexStats, StoredFile } from '@gitnexus/snapshot/disk';
import type { PendingDatabase } from '../database/index.js';
import type { Report } from '../dataflow/layer.js';
import { buildGraph, type GraphInput } from '../engine/build-graph.js';
import type { LinkMemory } from '../link/incremental/memory.js';
import { Caches, type CacheFiles, type Seed } from './caches.js';
import { flowReader, writeDataflow, type DataflowFiles } from './dataflow-files.js';
import { readFactCache, type FactCache } from './fact-cache.js';
import { newId, sealStored, writeStored } from './files.js';
import { gather } from './gather.js';
import type { State } from './generation.js';
import type { HeadStart } from './head-start.js';
import { fingerprintWith, type Observation } from './observe.js';
import { tuneOptimiser } from './optimiser.js';
import type { Place } from './place.js';
import type { StageClock } from './stage-clock.js';

export interface BuildOptions {
  /** The caches to start from. */
  seed?: Seed & { dataflow?: DataflowFiles };
  withDatabase: boolean;
  headStart?: HeadStart;
  /** Where a process that refreshes again and again keeps the last facts and edges, so as not to redo them. */
  memory?: { caches?: Caches; encoder?: SnapshotEncoder };
  clock: StageClock;
}

export interface Build extends State {
  files: CacheFiles & { snapshot: StoredFile; database?: StoredFile; dataflow?: DataflowFiles };
  stats: IndexStats;
  parsedFiles: number;
  cachedFiles: number;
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
async function buildWithDataflow(
  input: GraphInput,
  links: LinkMemory,
  flows: FactCache,
  { rules, withText }: NonNullable<Observation['pdg']>,
  database?: PendingDatabase,
) {
  const { analyzeTaint, DataflowRows } = await import('../dataflow/index.js');
  const flowOf = flowReader(flows);
  let report!: Report;
  let rows: InstanceType<typeof DataflowRows> | undefined;
  const onBuilt: GraphInput['onBuilt'] = (built, program) => {
    // The other core loads the basic blocks during the taint analysis.
    if (database) {
      rows = new DataflowRows(built, flowOf, withText);
      database.begin(rows.graph);
    }
    report = analyzeTaint(built, program, flowOf, rules);
    rows?.addTaint(report);
  };
  const graph = buildGraph({ ...input, onBuilt }, links);
  return { graph, report, rows: rows?.graph };
}

/** A function of its own, so that the facts can be collected before the database is loaded. */
async function linkFiles(
  { entry, folder }: Place,
  observation: Observation,
  { clock, memory, seed, headStart }: BuildOptions,
  database?: PendingDatabase,
) {
  const { pdg } = observation;
  const flows: FactCache | undefined =
    pdg && (seed?.dataflow ? readFactCache(seed.folder, seed.dataflow.flows) : new Map());
  const caches = (memory ? (memory.caches ??= new Caches()) : new Caches()).read(seed);
  const {
    input: gathered,
    cache,
    ...rest
  } = await gather(entry.path, observation, caches.facts, clock, { flows, thread: headStart?.thread });
  clock.enter('link');
  // The other core loads what is ready while this one goes on.
  const input = { ...gathered, onGrown: database?.begin };
  const layered = pdg && flows && (await buildWithDataflow(input, caches.links, flows, pdg, database));
  const graph = layered?.graph ?? buildGraph(input, caches.links);
  const dataflow = layered && writeDataflow(folder, flows, layered.report);
  return { ...rest, graph, rows: layered?.rows, files: { ...caches.write(folder, cache, rest.parsedFiles), dataflow } };
}

/** Writes the files of a new generation. Nothing points to them yet. */
export async function buildGeneration(place: Place, observation: Observation, options: BuildOptions): Promise<Build> {
  const { clock, memory, headStart } = options;
  clock.enter('extract');
  const databaseName = `${newId()}.lbug`;
  const sourceBytes = observation.survey.files.reduce((sum, { size }) => sum + size, 0);
  // The database creates its tables while files are parsed, and loads each part of the graph as it is ready.
  const database = options.withDatabase
    ? (await import('../database/index.js')).startDatabase(
        join(place.folder, databaseName),
        sourceBytes,
        headStart?.database,
      )
    : undefined;
  const freeOptimiser = tuneOptimiser(memory ? Infinity : sourceBytes);
  try {
    const { graph, rows = graph, files, survey, ...counts } = await linkFiles(place, observation, options, database);
    clock.enter('snapshot');
    const writeSnapshot = async (): Promise<StoredFile> => {
      const bytes = memory ? (memory.encoder ??= new SnapshotEncoder()).encode(graph) : encodeSnapshot(graph);
      const file = writeStored(place.folder, 'graph', [bytes]);
      if (database) clock.enter('database');
      return file;
    };
    const [loaded, written] = await Promise.allSettled([database?.load(rows), writeSnapshot()]);
    if (written.status === 'rejected') throw written.reason;
    if (loaded.status === 'rejected') throw loaded.reason;
    return {
      ...counts,
      files: { ...files, snapshot: written.value, database: database && sealStored(place.folder, databaseName) },
      stats: statsOf(graph),
      coverage: graph.coverage,
      observation: { ...observation, survey, fingerprint: fingerprintWith(survey, observation.pdg) },
    };
  } catch (error) {
    await database?.abort();
    throw error;
  } finally {
    freeOptimiser();
  }
}
