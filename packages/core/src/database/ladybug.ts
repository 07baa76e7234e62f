/** Opens LadybugDB. Only the child process imports this, so a native crash never reaches a caller. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { existsSync } from 'node:fs';
import type * as Ladybug from '@ladybugdb/core';

/** Its install script copies the binary out of a platform package. Where scripts are off, use that package itself. */
export function loadLadybug(): typeof Ladybug {
  const main = createRequire(import.meta.url).resolve('@ladybugdb/core');
  const isInstalled = existsSync(join(dirname(main), 'lbugjs.node'));
  try {
    return createRequire(main)(
      isInstalled ? main : `@ladybugdb/core-${process.platform}-${process.arch}`,
    ) as typeof Ladybug;
  } catch (error) {
    const [problem] = (error as Error).message.split('\n');
    throw new Error(
      `LadybugDB does not load on ${process.platform}-${process.arch} (${problem}). ` +
        'Install GitNexus with its optional dependencies. On Linux it needs glibc 2.34 and libssl 3.',
      { cause: error },
    );
  }
}

export interface OpenOptions {
  file: string;
  isReadOnly: boolean;
  /** The most that the buffer pool may hold. It takes only what it uses. */
  poolBytes: number;
}

export function openDatabase(ladybug: typeof Ladybug, { file, isReadOnly, poolBytes }: OpenOptions): Ladybug.Database {
  // The default reserves 8 TB of address space, which fails under `ulimit -v`. It must be a power of two.
  const maxBytes = 2 ** Math.ceil(Math.log2(Math.max(poolBytes * 2, 2 ** 30)));
  const [compress, autoCheckpoint, checkpointThreshold, strictReplay, checksums] = [true, false, -1, true, true];
  // A hash index costs most of a megabyte for each table, even an empty one, and no query looks up the key.
  const indexKeys = false;
  const database = new ladybug.Database(
    file,
    poolBytes,
    compress,
    isReadOnly,
    maxBytes,
    autoCheckpoint,
    checkpointThreshold,
    strictReplay,
    checksums,
    indexKeys,
  );
  database.initSync();
  return database;
}
