// One file: the length of a JSON table of contents, that table, then each file's compressed facts in its order.
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { ByteSource } from '@gitnexus/snapshot';
import type { StoredFile } from '@gitnexus/snapshot/disk';
import { engineBuild } from '../common/engine-build.js';
import { readStored, writeStored } from '../common/files.js';

export interface CachedFacts {
  /** Of the source file's bytes. */
  hash: string;
  /** It may be read from a file each time. */
  readonly compressed: Uint8Array;
  compressedSize: number;
  size: number;
  facts?: Uint8Array;
}

/** By path. An entry holds only for the same hash. */
export type FactCache = Map<string, CachedFacts>;

interface TableOfContents {
  extractor: string;
  files: [path: string, hash: string, size: number, compressedSize: number][];
}

const LENGTH_BYTES = 4;
const WRITE_BATCH = 256;

export function compressFacts(hash: string, facts: Uint8Array): CachedFacts {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_SIZE_HINT]: facts.length };
  // The copy lets go of the larger buffer that zlib wrote into.
  const compressed = new Uint8Array(brotliCompressSync(facts, { params }));
  return { hash, facts, size: facts.length, compressed, compressedSize: compressed.length };
}

export const factsOf = (cached: CachedFacts): Uint8Array =>
  (cached.facts ??= brotliDecompressSync(cached.compressed, { chunkSize: Math.max(cached.size + 1, Buffer.poolSize) }));

/** A generation's facts: those of its base, and those of the files that have changed since. */
export interface FactFiles {
  facts: StoredFile;
  layerFacts?: StoredFile;
}

export class StoredFacts implements CachedFacts {
  facts: Uint8Array | undefined;

  constructor(
    readonly hash: string,
    readonly size: number,
    private readonly source: Pick<ByteSource, 'read'>,
    private readonly offset: number,
    readonly compressedSize: number,
  ) {}

  get compressed(): Uint8Array {
    return this.source.read(this.offset, this.compressedSize);
  }
}

/** Reads a file's facts when they are first asked for. Empty for a cache that another extractor wrote. */
export function openFactCache(source: Pick<ByteSource, 'read'>): FactCache {
  const cache: FactCache = new Map();
  let at = LENGTH_BYTES + Buffer.from(source.read(0, LENGTH_BYTES)).readUInt32LE(0);
  const table = new TextDecoder().decode(source.read(LENGTH_BYTES, at - LENGTH_BYTES));
  const { extractor, files } = JSON.parse(table) as TableOfContents;
  if (extractor !== engineBuild().extractor) return cache;
  for (const [path, hash, size, length] of files) {
    cache.set(path, new StoredFacts(hash, size, source, at, length));
    at += length;
  }
  return cache;
}

/** Empty for a cache that is damaged. */
export function readFactCache(folder: string, file: StoredFile): FactCache {
  const bytes = readStored(folder, file);
  return bytes ? openFactCache({ read: (offset, length) => bytes.subarray(offset, offset + length) }) : new Map();
}

export const readFactFiles = (folder: string, { facts, layerFacts }: FactFiles): FactCache =>
  new Map([facts, layerFacts].flatMap((file) => (file ? [...readFactCache(folder, file)] : [])));

function* partsOf(cache: FactCache): Generator<Uint8Array> {
  const table: TableOfContents = {
    extractor: engineBuild().extractor,
    files: Array.from(cache, ([path, { hash, size, compressedSize }]) => [path, hash, size, compressedSize]),
  };
  const json = Buffer.from(JSON.stringify(table));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(json.length);
  yield Buffer.concat([length, json]);
  const entries = [...cache.values()];
  for (let at = 0; at < entries.length; at += WRITE_BATCH)
    yield Buffer.concat(entries.slice(at, at + WRITE_BATCH).map(({ compressed }) => compressed));
}

export const writeFactCache = (folder: string, cache: FactCache, { durable = false } = {}): StoredFile =>
  writeStored(folder, 'facts', partsOf(cache), { durable });
