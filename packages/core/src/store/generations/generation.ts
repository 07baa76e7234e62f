import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Coverage } from '@gitnexus/snapshot';
import {
  INDEX_FORMAT,
  POINTER_FILE,
  readPointer,
  type IndexStats,
  type Pointer,
  type StoredFile,
} from '@gitnexus/snapshot/disk';
import { readRegularFile } from '../../discover/disk/bytes.js';
import type { DataflowFiles } from './dataflow-files.js';
import type { FactFiles } from '../extraction/fact-cache.js';
import { patched, patchOf, type ObservationPatch } from '../extraction/observation-patch.js';
import type { Observation } from '../extraction/observe.js';
import { newId, readStored, replaceFile, writeStored } from '../common/files.js';
import { HISTORY_FILE, type Place } from '../common/place.js';
import type { IndexSettings } from '../common/settings.js';

/** The files of a whole build. One without a ledger takes no layer. */
export interface BaseFiles {
  snapshot: StoredFile;
  facts: StoredFile;
  ledger?: StoredFile;
}

interface GraphFiles extends BaseFiles, FactFiles {
  layer?: StoredFile;
  /** How many source files the layer holds. */
  layerSize?: number;
  dataflow?: DataflowFiles;
}

export interface Written {
  files: GraphFiles;
  stats: IndexStats;
  coverage: Coverage;
}

/** What a writer hands over to be published. */
export interface Contents extends Pick<Pointer, 'meta'>, GraphFiles {
  engine: string;
  /** Of the survey that the graph was built from. */
  fingerprint: string;
  settings: IndexSettings;
  database?: StoredFile;
}

/** The pointer in full. Hooks know only its `Pointer` part. */
export interface FullPointer extends Pointer, Contents {
  state: StoredFile;
  /** While a base stays, so does its state, and this says what differs from it. */
  statePatch?: StoredFile;
  /** The graph files of the generation before, which a reader may be about to open. */
  previous: string[];
  checksum: number;
}

/** What is too long for the pointer. */
export interface State {
  observation: Observation;
  coverage: Coverage;
}

export interface Generation extends State {
  pointer: FullPointer;
  /** What `pointer.state` holds. */
  stored: State;
}

interface StatePatch {
  observation: ObservationPatch;
  coverage: Coverage;
}

const MAX_POINTER_BYTES = 1 << 20;
const OUR_FILE = /^[0-9a-f]{16}\./;

const checksumOf = (pointer: object): number => crc32(JSON.stringify({ ...pointer, checksum: undefined }));

export function readFullPointer({ folder, entry }: Place): FullPointer | undefined {
  const pointer = readPointer(folder, entry.token) as FullPointer | undefined;
  return pointer && pointer.checksum === checksumOf(pointer) ? pointer : undefined;
}

function readUnverified(folder: string): Partial<FullPointer> | undefined {
  try {
    return JSON.parse(String(readRegularFile(join(folder, POINTER_FILE), MAX_POINTER_BYTES))) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Unlike the rest of a pointer, its settings outlive its format. */
export function readSettings({ folder, entry }: Place): IndexSettings | undefined {
  const pointer = readUnverified(folder);
  return pointer?.token === entry.token && pointer.checksum === checksumOf(pointer) ? pointer.settings : undefined;
}

/** This much is believed of an index that the registry no longer vouches for, since it only withholds. */
export const wasWithoutText = ({ folder }: Place): boolean => readUnverified(folder)?.meta?.contentRetention === 'none';

function readJson<Value>({ folder }: Place, file: StoredFile): Value | undefined {
  const bytes = readStored(folder, file);
  return bytes && (JSON.parse(String(bytes)) as Value);
}

const writeJson = ({ folder }: Place, value: State | StatePatch): StoredFile =>
  writeStored(folder, 'state', [Buffer.from(JSON.stringify(value))]);

/** Nothing where the index is missing, damaged or of another format. `known` is returned if it is still the latest. */
export function readGeneration(place: Place, known?: Generation): Generation | undefined {
  for (let pointer = readFullPointer(place); pointer;) {
    if (pointer.checksum === known?.pointer.checksum) return known;
    const { state, statePatch } = pointer;
    const stored = state.name === known?.pointer.state.name ? known.stored : readJson<State>(place, state);
    const patch = statePatch && readJson<StatePatch>(place, statePatch);
    if (stored && !statePatch) return { ...stored, stored, pointer };
    if (stored && patch)
      return { ...patch, observation: patched(stored.observation, patch.observation), stored, pointer };
    // A writer may have moved on, and swept the file away.
    const latest = readFullPointer(place);
    pointer = latest?.checksum === pointer.checksum ? undefined : latest;
  }
  return undefined;
}

const graphFilesOf = ({ snapshot, layer, database, dataflow }: FullPointer): string[] => [
  snapshot.name,
  ...(layer ? [layer.name] : []),
  ...(database ? [database.name] : []),
  ...(dataflow ? [dataflow.flows.name, dataflow.report.name] : []),
];

/** Removes what no reader needs: older generations, and whatever a killed or failed writer left. */
export function sweep(place: Place): void {
  const pointer = readFullPointer(place);
  const kept = new Set(
    pointer && [
      ...graphFilesOf(pointer),
      pointer.state.name,
      pointer.statePatch?.name,
      pointer.facts.name,
      pointer.layerFacts?.name,
      pointer.ledger?.name,
      ...pointer.previous,
    ],
  );
  for (const name of readdirSync(place.folder)) {
    const isNeeded =
      name === HISTORY_FILE ? pointer?.meta.contentRetention !== 'none' : kept.has(name) || !OUR_FILE.test(name);
    if (isNeeded) continue;
    try {
      rmSync(join(place.folder, name), { recursive: true, force: true });
    } catch {
      // Windows keeps a file that is open. A later sweep gets it.
    }
  }
}

/** A path for a file on its way to another name. The sweep knows it. */
export const draftIn = ({ folder }: Place): string => join(folder, `${newId()}.draft`);

function previousFiles(last: FullPointer | undefined, { snapshot, layer, meta, engine }: Contents): string[] {
  if (!last) return [];
  if (last.snapshot.name === snapshot.name && last.layer?.name === layer?.name) return last.previous;
  // Source text goes at once. A reader that misses a file reads the pointer again.
  const mayHoldText = last.meta.contentRetention !== 'none' || last.engine !== engine;
  return meta.contentRetention === 'none' && mayHoldText ? [] : graphFilesOf(last);
}

/** Switches the pointer from `last` to files that are already on disk. The caller holds the writer's lock. */
export function publish(
  place: Place,
  contents: Contents,
  { observation, coverage }: State,
  last?: Generation,
): Generation {
  const previous = previousFiles(readFullPointer(place), contents);
  const kept = contents.ledger && last?.pointer.snapshot.name === contents.snapshot.name ? last : undefined;
  const stored = kept?.stored ?? { observation, coverage };
  const state = kept?.pointer.state ?? writeJson(place, stored);
  const statePatch = kept && writeJson(place, { observation: patchOf(stored.observation, observation), coverage });
  const unsigned = { ...contents, format: INDEX_FORMAT, token: place.entry.token, state, statePatch, previous };
  const pointer = { ...unsigned, checksum: checksumOf(unsigned) };
  replaceFile(join(place.folder, POINTER_FILE), JSON.stringify(pointer), { draft: draftIn(place), durable: true });
  sweep(place);
  return { pointer, observation, coverage, stored };
}
