// Which bytes count as source. This also runs in a browser.
import type { Skip } from './survey.js';

const SNIFFED_BYTES = 8000;
const MINIFIED_LINE_BYTES = 500;
const MINIFIED_FILE_BYTES = 2048;
const NEWLINE = 10;

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

function count(bytes: Uint8Array, byte: number, enough: number): number {
  let found = 0;
  for (let at = bytes.indexOf(byte); at >= 0 && found < enough; at = bytes.indexOf(byte, at + 1)) found++;
  return found;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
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

export const tooLarge = (maxBytes: number): Skip => ({
  reason: 'oversized',
  detail: `larger than ${maxBytes / 1024} KB`,
});

export function notSource(path: string, bytes: Uint8Array): Skip | undefined {
  if (isBinary(bytes)) return { reason: 'binary', detail: 'not UTF-8 text: binary, or saved as UTF-16' };
  return isMinified(path, bytes) ? { reason: 'minified' } : undefined;
}

export const unreadable = (error: unknown): Skip => ({
  reason: 'unreadable',
  detail: (error as NodeJS.ErrnoException).code ?? (error as Error).message,
});
