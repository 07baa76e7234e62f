/** Writes the files of a new generation: a layer on the last base where that can be, and otherwise a whole graph. */
import { encodeLayer } from '@gitnexus/snapshot';
import type { IndexStats } from '@gitnexus/snapshot/disk';
import { buildLayer } from '../../engine/build-layer.js';
import { writeStored } from '../common/files.js';
import type { Place } from '../common/place.js';
import type { StageClock } from '../common/stage-clock.js';
import { readFactCache, writeFactCache, type FactCache } from '../extraction/fact-cache.js';
import { gather, type Gathered } from '../extraction/gather.js';
import type { Thread } from '../extraction/head-start.js';
import { fingerprintWith, sourceBytesOf, takesLayers, type Observation } from '../extraction/observe.js';
import { tuneOptimiser } from '../extraction/optimiser.js';
import { Spill } from '../extraction/spill.js';
import { Caches, type Seed } from './caches.js';
import type { DataflowFiles } from './dataflow-files.js';
import { draftIn, type BaseFiles, type Generation, type State, type Written } from './generation.js';

export interface BuildOptions {
  /** The facts to start from. */
  seed?: Seed & { dataflow?: DataflowFiles };
  /** What a layer may lie on, in this place's folder. */
  base?: BaseFiles & { stats: IndexStats };
  /** A worker that has already started. */
  thread?: Thread;
  /** Where a process that refreshes again and again keeps what it has read. */
  memory?: { caches?: Caches; generation?: Generation };
  clock: StageClock;
}

export interface Build extends Written, Pick<State, 'observation'> {
  parsedFiles: number;
  cachedFiles: number;
}

function writeLayer(
  folder: string,
  { stats, snapshot, facts, ledger }: NonNullable<BuildOptions['base']>,
  opened: NonNullable<ReturnType<Caches['openBase']>>,
  { input, cache }: Gathered,
): Written | undefined {
  const layer = buildLayer(opened.base, input);
  if (!layer) return undefined;
  const { bytes, nodeCount, edgeCount } = encodeLayer(opened.base.snapshot, layer);
  const newFacts = new Map([...cache].filter(([key, { hash }]) => opened.facts.get(key)?.hash !== hash));
  const { coverage } = layer;
  const files = Object.values(coverage.languages).reduce((sum, language) => sum + language.files, 0);
  return {
    files: {
      snapshot,
      facts,
      ledger,
      layer: writeStored(folder, 'layer', [bytes]),
      layerSize: layer.files.length,
      layerFacts: writeFactCache(folder, newFacts),
    },
    stats: { ...stats, files, nodes: nodeCount, edges: edgeCount },
    coverage,
  };
}

/** Nothing points to the files yet. */
export async function buildGeneration(place: Place, observation: Observation, options: BuildOptions): Promise<Build> {
  const { clock, memory, seed, base, thread } = options;
  const { folder, entry } = place;
  const { pdg, isWithoutText } = observation;
  clock.enter('extract');
  const caches = memory ? (memory.caches ??= new Caches()) : new Caches();
  const freeOptimiser = tuneOptimiser(memory ? Infinity : sourceBytesOf(observation));
  let spill: Spill | undefined;
  try {
    const opened = base && !pdg && !isWithoutText ? caches.openBase(folder, base) : undefined;
    if (!opened) caches.close();
    // The facts of any other build are kept for the next.
    if (!opened && takesLayers(observation)) spill = new Spill(draftIn(place));
    const flows: FactCache | undefined =
      pdg && (caches.flows ?? (seed?.dataflow ? readFactCache(seed.folder, seed.dataflow.flows) : new Map()));
    caches.flows = isWithoutText && flows;
    const gathered = await gather(entry.path, observation, caches.factsFrom(seed), clock, { flows, thread, spill });
    const { cache, survey, parsedFiles, cachedFiles } = gathered;

    clock.enter('link');
    let written = opened && writeLayer(folder, base!, opened, gathered);
    if (!written) {
      const { linkWhole, writeWhole } = await import('./whole.js');
      written = writeWhole(folder, await linkWhole(gathered, observation, flows, clock));
      caches.close();
    }
    // The next refresh reads what it needs of a base by position, so the facts of all its files can go.
    if (written.files.layer || !written.files.ledger) caches.keep(cache, written.files);
    const fingerprint = survey === observation.survey ? observation.fingerprint : fingerprintWith(survey, observation);
    const seen = { ...observation, survey, fingerprint };
    return { ...written, parsedFiles, cachedFiles, observation: seen };
  } finally {
    freeOptimiser();
    spill?.close();
    if (!memory) caches.close();
  }
}
