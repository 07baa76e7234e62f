import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import type { Skip } from './survey.js';

export type Content = { bytes: Uint8Array; hash: string; skip?: undefined } | { skip: Skip; hash?: undefined };

const SNIFFED_BYTES = 8000;
const MINIFIED_LINE_BYTES = 500;
const MINIFIED_FILE_BYTES = 2048;
const NEWLINE = 10;

export const hashOf = (data: Uint8Array | string): string => hash('sha256', data).slice(0, 32);

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

function count(bytes: Uint8Array, byte: number, enough: number): number {
  let found = 0;
  for (let at = bytes.indexOf(byte); at >= 0 && found < enough; at = bytes.indexOf(byte, at + 1)) found++;
  return found;
}

/** A few NUL bytes may stand in the string literals of real source. */
function isBinary(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const zeros = count(head, 0, Infinity);
  return zeros > 0 && (zeros > head.length / 50 || !isUtf8(bytes));
}

/** Only JavaScript gets minified. Elsewhere a long line is data, in a file that is still worth reading. */
function isMinified(path: string, bytes: Uint8Array): boolean {
  if (!/\.[cm]?js$/i.test(path)) return false;
  if (/\.min\.[cm]?js$/i.test(path)) return true;
  const fewestLines = bytes.length / MINIFIED_LINE_BYTES;
  return bytes.length > MINIFIED_FILE_BYTES && count(bytes, NEWLINE, fewestLines) + 1 < fewestLines;
}

export const oversized = (maxBytes: number): Content => ({
  skip: { reason: 'oversized', detail: `larger than ${maxBytes / 1024} KB` },
});

export function inspectContent(path: string, bytes: Uint8Array): Content {
  if (isBinary(bytes)) return { skip: { reason: 'binary', detail: 'not UTF-8 text: binary, or saved as UTF-16' } };
  if (isMinified(path, bytes)) return { skip: { reason: 'minified' } };
  return { bytes, hash: hashOf(bytes) };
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

export const unreadable = (error: unknown): Skip => ({
  reason: 'unreadable',
  detail: (error as NodeJS.ErrnoException).code ?? (error as Error).message,
});

export function readContent(file: string, maxBytes: number): Content {
  try {
    const bytes = readRegularFile(file, maxBytes);
    return bytes ? inspectContent(file, bytes) : oversized(maxBytes);
  } catch (error) {
    return { skip: unreadable(error) };
  }
}
