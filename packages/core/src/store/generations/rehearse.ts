/**
 * A process's first refresh spends most of its time on loading code, a grammar and the base. So while a server waits,
 * its refresher makes a layer for one file as if that had been edited, and writes nothing.
 */
import { encodeLayer } from '@gitnexus/snapshot';
import { buildLayer } from '../../engine/build-layer.js';
import type { Place } from '../common/place.js';
import { engineBuild } from '../common/engine-build.js';
import { StageClock } from '../common/stage-clock.js';
import { gather } from '../extraction/gather.js';
import type { BuildOptions } from './build.js';
import { Caches } from './caches.js';
import { readGeneration } from './generation.js';

export async function rehearse(place: Place, memory: NonNullable<BuildOptions['memory']>): Promise<void> {
  const generation = (memory.generation = readGeneration(place));
  if (generation?.pointer.engine !== engineBuild().engine) return;
  const { pointer, observation, coverage } = generation;
  const caches = (memory.caches ??= new Caches());
  const opened = caches.openBase(place.folder, pointer);
  const [commonest] = Object.entries(coverage.languages).sort(([, a], [, b]) => b.files - a.files)[0] ?? [];
  const sources = observation.survey.files
    .filter(({ language }) => language === commonest)
    .sort((a, b) => a.size - b.size);
  const typical = sources[sources.length >> 1];
  if (!opened || !typical) return;

  const known = new Map(caches.factsFrom({ ...pointer, folder: place.folder }));
  known.delete(typical.path);
  const { input } = await gather(place.entry.path, observation, known, new StageClock());
  const files = input.files.map((file) =>
    file.path === typical.path ? { path: file.path, facts: file.facts, hash: '' } : file,
  );
  const layer = buildLayer(opened.base, { ...input, files });
  if (layer) encodeLayer(opened.base.snapshot, layer);
}
