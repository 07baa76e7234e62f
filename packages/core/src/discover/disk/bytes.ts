// Apart from content.ts, which loads every language: a run that finds nothing changed needs only this.
import { hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';

export const hashOf = (data: Uint8Array | string): string => hash('sha256', data).slice(0, 32);

/** The bytes of a regular file, or nothing if there are too many. It follows no link, and waits on no pipe. */
export function readRegularFile(file: string, maxBytes: number): Buffer | undefined {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new Error('not a regular file');
    return stats.size > maxBytes ? undefined : readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}
