// The writer's steps. Every function here is called with the writer's lock held.
import { join } from 'node:path';
import { readRegistry, type IndexMeta } from '@gitnexus/snapshot/disk';
import type { BuildOptions } from './build.js';
import { engineBuild } from './engine-build.js';
import { StoreError } from './errors.js';
import { isIntact, newId, readStored, sealStored } from './files.js';
import { publish, readFullPointer, readGeneration, sweep, type Generation } from './generation.js';
import type { HeadStart } from './head-start.js';
import { observe, type Observation } from './observe.js';
import { placeOf, type Place } from './place.js';
import type { IndexSettings } from './settings.js';

export interface UpdateOptions extends Omit<BuildOptions, 'seed' | 'headStart'> {
  /** By default, those that the index was built with. */
  settings?: IndexSettings;
  force?: boolean;
  noParseCache?: boolean;
  /** A recent look at the files, which saves another. */
  observation?: Observation;
  /** The main checkout, whose facts a worktree starts from. */
  mainPath?: string;
}

export interface Update {
  generation: Generation;
  upToDate: boolean;
  parsedFiles: number;
  cachedFiles: number;
}

function metaOf(
  base: Pick<IndexMeta, 'generation' | 'stats'>,
  { survey }: Observation,
  settings: IndexSettings,
): IndexMeta {
  const { commit, branch } = survey.revision;
  return {
    generation: base.generation,
    lastCommit: commit,
    indexedAt: new Date().toISOString(),
    ...(branch !== undefined && { branch }),
    stats: base.stats,
    contentRetention: settings.contentRetention ?? 'full',
  };
}

/** The meta of a graph that is still right for `observation`, perhaps at another commit. */
export function carriedMeta({ pointer }: Generation, observation: Observation, settings = pointer.settings): IndexMeta {
  const meta = metaOf(pointer.meta, observation, settings);
  return meta.lastCommit === pointer.meta.lastCommit ? { ...meta, indexedAt: pointer.meta.indexedAt } : meta;
}

/** Keeps the graph, and records the files' new stamps and commit. */
export function carryOver(
  place: Place,
  last: Generation,
  observation: Observation,
  settings = last.pointer.settings,
): Generation {
  if (observation === last.observation) return last;
  return publish(
    place,
    { ...last.pointer, settings, meta: carriedMeta(last, observation, settings) },
    { ...last, observation },
  );
}

/** Builds the database that a refresh left out, from the snapshot. */
export async function addDatabase(place: Place, generation: Generation): Promise<Generation> {
  const { pointer } = generation;
  if (isIntact(place.folder, pointer.database)) return generation;
  const bytes = readStored(place.folder, pointer.snapshot);
  if (!bytes)
    throw new StoreError(
      'damaged-index',
      `The index of ${place.entry.path} is damaged. Run \`gitnexus analyze\` there.`,
    );
  const [{ graphOfSnapshot, readSnapshot }, { buildDatabase }] = await Promise.all([
    import('@gitnexus/snapshot'),
    import('../database/index.js'),
  ]);
  const name = `${newId()}.lbug`;
  let graph = graphOfSnapshot(readSnapshot(bytes));
  const layer = pointer.dataflow && (await import('./dataflow-files.js')).readDataflow(place.folder, pointer.dataflow);
  if (layer)
    graph = (await import('../dataflow/index.js')).withDataflow(graph, layer, pointer.meta.contentRetention !== 'none');
  await buildDatabase(graph, join(place.folder, name));
  return publish(place, { ...pointer, database: sealStored(place.folder, name) }, generation);
}

/** This place's own last generation, or else the nearest that has seen the same files. */
function nearestPointer(place: Place, mainPath = place.entry.worktreeOf) {
  const main = mainPath === undefined ? undefined : readRegistry().find(({ path }) => path === mainPath);
  for (const candidate of [place, placeOf(place.entry), ...(main ? [placeOf(main)] : [])]) {
    const pointer = readFullPointer(candidate);
    if (pointer) return { ...pointer, folder: candidate.folder };
  }
  return undefined;
}

function isReusable({ folder }: Place, { pointer }: Generation, observation: Observation): boolean {
  const isSame = pointer.engine === observation.engine && pointer.fingerprint === observation.fingerprint;
  const files = [
    pointer.snapshot,
    pointer.facts,
    ...(pointer.dataflow ? [pointer.dataflow.flows, pointer.dataflow.report] : []),
  ];
  return isSame && files.every((file) => isIntact(folder, file));
}

/** Makes the index at `place` match its files, with as little work as that takes. */
export async function updateIndex(place: Place, options: UpdateOptions): Promise<Update> {
  const { clock, force, withDatabase } = options;
  sweep(place);
  let headStart: HeadStart | undefined;
  try {
    clock.enter('discover');
    const nearest = nearestPointer(place, options.mainPath);
    const settings = options.settings ?? nearest?.settings ?? {};
    const last = force ? undefined : readGeneration(place);
    const seed = force || options.noParseCache ? undefined : nearest;
    if (withDatabase && !last && !seed)
      headStart = (await import('./head-start.js')).startHelpers(place.entry.path, settings.workers);
    const observation = await observe(place, settings, options.observation ?? last?.observation);

    // A time-out says more about the machine than about the file, so a full run tries again.
    const shouldRetry = withDatabase && last?.coverage.skipped.some(({ reason }) => reason === 'timeout');
    if (last && !shouldRetry && isReusable(place, last, observation)) {
      let generation = carryOver(place, last, observation, settings);
      if (withDatabase && !isIntact(place.folder, generation.pointer.database)) {
        clock.enter('database');
        generation = await addDatabase(place, generation);
      }
      return { generation, upToDate: true, parsedFiles: 0, cachedFiles: last.pointer.meta.stats.files };
    }

    const { buildGeneration } = await import('./build.js');
    const build = await buildGeneration(place, observation, { ...options, seed, headStart });
    clock.enter('publish');
    const meta = metaOf({ generation: newId(), stats: build.stats }, observation, settings);
    const contents = {
      ...build.files,
      meta,
      settings,
      engine: engineBuild().engine,
      fingerprint: build.observation.fingerprint,
    };
    return {
      generation: publish(place, contents, build),
      upToDate: false,
      parsedFiles: build.parsedFiles,
      cachedFiles: build.cachedFiles,
    };
  } catch (error) {
    sweep(place);
    throw error;
  } finally {
    headStart?.end();
  }
}
