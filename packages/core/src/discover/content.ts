import { hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { notSource, tooLarge, unreadable } from './content-rules.js';
import type { Skip } from './survey.js';

export { textOf } from './content-rules.js';

export type Content = { bytes: Uint8Array; hash: string; skip?: undefined } | { skip: Skip; hash?: undefined };

export const hashOf = (data: Uint8Array | string): string => hash('sha256', data).slice(0, 32);

export const oversized = (maxBytes: number): Content => ({ skip: tooLarge(maxBytes) });

export function inspectContent(path: string, bytes: Uint8Array): Content {
  const skip = notSource(path, bytes);
  return skip ? { skip } : { bytes, hash: hashOf(bytes) };
}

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

export function readContent(file: string, maxBytes: number): Content {
  try {
    const bytes = readRegularFile(file, maxBytes);
    return bytes ? inspectContent(file, bytes) : oversized(maxBytes);
  } catch (error) {
    return { skip: unreadable(error) };
  }
}
