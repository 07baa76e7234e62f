import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { DamagedIndexError, readSnapshot, type ByteSource, type Snapshot } from '../index.js';
import type { LocatedIndex } from './locate.js';
import { readPointer, storeFolder, type StoredFile } from './meta.js';

function openFile(folder: string, { name, size }: StoredFile): ByteSource {
  const fd = openSync(join(folder, name), 'r');
  if (fstatSync(fd).size !== size) {
    closeSync(fd);
    throw new DamagedIndexError('the graph file has the wrong size');
  }
  return {
    size,
    read(offset, length) {
      if (offset < 0 || length < 0 || offset + length > size) throw new DamagedIndexError('a read lies past its end');
      const bytes = new Uint8Array(length);
      if (readSync(fd, bytes, 0, length, offset) < length) throw new DamagedIndexError('the graph file is cut short');
      return bytes;
    },
    close: () => closeSync(fd),
  };
}

/** Opens the graph for positioned reads, without a lock. The caller closes it. */
export function openSnapshot({ storagePath, token, snapshot }: LocatedIndex): Snapshot {
  const folder = storeFolder(storagePath);
  let source: ByteSource;
  try {
    source = openFile(folder, snapshot);
  } catch (error) {
    // Writers may have moved on since the pointer was read.
    const latest = readPointer(folder, token)?.snapshot;
    if (!latest || latest.name === snapshot.name) throw error;
    source = openFile(folder, latest);
  }
  try {
    return readSnapshot(source);
  } catch (error) {
    source.close();
    throw error;
  }
}
