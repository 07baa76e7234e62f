import { join } from 'node:path';
import { encodeSnapshot, LastingVocabulary, type Graph, type NodeLabel } from '@gitnexus/snapshot';
import type { IndexStats, StoredFile } from '@gitnexus/snapshot/disk';
import type { PendingDatabase } from '../database/index.js';
import type { Report } from '../dataflow/layer.js';
import { buildGraph, type GraphInput } from '../engine/build-graph.js';
import { LinkMemory } from '../link/incremental/memory.js';
import { flowReader, writeDataflow, type DataflowFiles } from './dataflow-files.js';
import { readFactCache, writeFactCache, type FactCache } from './fact-cache.js';
import { newId, sealStored, writeStored } from './files.js';
import { gather } from './gather.js';
import type { State } from './generation.js';
import { fingerprintWith, type Observation } from './observe.js';
import { tuneOptimiser } from './optimiser.js';
import type { Place } from './place.js';
import type { StageClock } from './stage-clock.js';

export interface BuildOptions {
  /** The fact cache to start from. */
  seed?: { folder: string; facts: StoredFile; dataflow?: DataflowFiles };
  withDatabase: boolean;
  /** Where a process that refreshes again and again keeps the last facts and edges, so as not to redo them. */
  memory?: { name?: string; cache?: FactCache; links?: LinkMemory; vocabulary?: LastingVocabulary; builds?: number };
  clock: StageClock;
}

export interface Build extends State {
  files: { snapshot: StoredFile; facts: StoredFile; database?: StoredFile; dataflow?: DataflowFiles };
  stats: IndexStats;
  parsedFiles: number;
  cachedFiles: number;
}

function statsOf({ files, nodes, edges }: Graph): IndexStats {
  const count = (label: NodeLabel): number => nodes.reduce((sum, node) => sum + Number(node.label === label), 0);
  return {
    files: files.length,
    nodes: nodes.length,
    edges: edges.length,
    communities: count('Community'),
    processes: count('Process'),
    embeddings: 0,
  };
}

function seedCache({ seed, memory }: BuildOptions): FactCache {
  if (!seed) return new Map();
  return memory?.cache && memory.name === seed.facts.name ? memory.cache : readFactCache(seed.folder, seed.facts);
}

/** A vocabulary keeps alive the texts of every version of a file that it has read, so it is renewed now and then. */
const BUILDS_PER_VOCABULARY = 50;

function vocabularyIn(memory: NonNullable<BuildOptions['memory']>): LastingVocabulary {
  memory.builds = (memory.builds ?? 0) + 1;
  if (memory.builds % BUILDS_PER_VOCABULARY === 0) memory.vocabulary = undefined;
  return (memory.vocabulary ??= new LastingVocabulary());
}

/** A function of its own, so that the facts can be collected before the database is loaded. */
async function linkFiles(
  { entry, folder }: Place,
  observation: Observation,
  options: BuildOptions,
  database?: PendingDatabase,
) {
  const { clock, memory, seed } = options;
  const { pdg } = observation;
  const flows: FactCache | undefined =
    pdg && (seed?.dataflow ? readFactCache(seed.folder, seed.dataflow.flows) : new Map());
  const { input, cache, ...rest } = await gather(entry.path, observation, seedCache(options), clock, flows);
  const facts = writeFactCache(folder, cache);
  if (memory) Object.assign(memory, { name: facts.name, cache });
  clock.enter('link');
  const links = memory && (memory.links ??= new LinkMemory());
  if (!pdg || !flows) return { ...rest, facts, graph: buildGraph(input, links), rows: undefined, dataflow: undefined };

  const { analyzeTaint, withDataflow } = await import('../dataflow/index.js');
  const flowOf = flowReader(flows);
  let report!: Report;
  const onBuilt: GraphInput['onBuilt'] = (built, program) => {
    // The other core loads the call graph while this one follows the data.
    database?.begin(built);
    report = analyzeTaint(built, program, flowOf, pdg.rules);
  };
  const graph = buildGraph({ ...input, onBuilt }, links);
  const rows = options.withDatabase ? withDataflow(graph, { report, flowOf }, pdg.withText) : undefined;
  return { ...rest, facts, graph, rows, dataflow: writeDataflow(folder, flows, report) };
}

/** Writes the files of a new generation. Nothing points to them yet. */
export async function buildGeneration(place: Place, observation: Observation, options: BuildOptions): Promise<Build> {
  const { clock, memory } = options;
  clock.enter('extract');
  const databaseName = `${newId()}.lbug`;
  const sourceBytes = observation.survey.files.reduce((sum, { size }) => sum + size, 0);
  // The database creates its tables while files are parsed, and loads them while the snapshot is written.
  const database = options.withDatabase
    ? (await import('../database/index.js')).startDatabase(join(place.folder, databaseName), sourceBytes)
    : undefined;
  const freeOptimiser = tuneOptimiser(memory ? Infinity : sourceBytes);
  try {
    const {
      graph,
      rows = graph,
      facts,
      dataflow,
      survey,
      ...counts
    } = await linkFiles(place, observation, options, database);
    clock.enter('snapshot');
    const writeSnapshot = async (): Promise<StoredFile> => {
      const file = writeStored(place.folder, 'graph', [encodeSnapshot(graph, memory && vocabularyIn(memory))]);
      if (database) clock.enter('database');
      return file;
    };
    const [loaded, written] = await Promise.allSettled([database?.load(rows), writeSnapshot()]);
    if (written.status === 'rejected') throw written.reason;
    if (loaded.status === 'rejected') throw loaded.reason;
    return {
      ...counts,
      files: { snapshot: written.value, facts, dataflow, database: database && sealStored(place.folder, databaseName) },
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
