// How a file's bytes are read: as source, as text to search, or not at all. This also runs in a browser.
import type { SkippedFile } from '@gitnexus/snapshot';
import { encodingOf, textOf } from '../base/decode.js';
import { isManifest, isToldByText, languageOf } from '../languages/registry.js';
import { isMinified, textKindOf } from '../text/kinds.js';

export type Skip = Omit<SkippedFile, 'path'>;

/** What becomes of a text file. Without a language it is only searched. */
export interface Reading {
  /** The name of the language that it is parsed as. */
  language?: string;
  /** Why a source file or a manifest is not parsed. */
  skip?: Skip;
  isMisencoded?: true;
}

const KB = 1024;
/** Past this a file is data, and is not even searched. */
export const MAX_SEARCHED_BYTES = 32 * KB * KB;
/** A manifest that is left out would break every import. */
const MAX_MANIFEST_BYTES = 8 * KB * KB;
/** Without a chosen limit: for what people write, and for what tools generate. */
const MAX_WRITTEN_BYTES = 4 * KB * KB;
const MAX_GENERATED_BYTES = 512 * KB;

const SNIFFED_BYTES = 8000;
const GENERATED =
  /@generated|\bdo not edit\b|\bauto-?generated\b|\b(?:code|file|was|automatically) generated\b|\bgenerated (?:by|from)\b/i;
const WRITTEN_LINE_BYTES = 200;

function isWellEncoded(bytes: Uint8Array): boolean {
  try {
    new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

const countOf = (character: string, text: string): number => text.split(character).length - 1;

/** A few NUL bytes may stand in the string literals of real source. */
function isBinary(bytes: Uint8Array, head: string): boolean {
  const zeros = countOf('\0', head);
  return zeros > 0 && (zeros > head.length / 50 || !isWellEncoded(bytes));
}

/** Nobody writes a map of ten thousand registers by hand, though few of them say so. */
function isTableOfConstants(head: string): boolean {
  const lines = head
    .slice(head.length / 2)
    .split('\n')
    .filter((line) => !/^\s*(?:$|\/[/*]|\*)/.test(line));
  return lines.filter((line) => /^#\s*define\s/.test(line)).length > lines.length * 0.9;
}

const isGenerated = (head: string): boolean =>
  GENERATED.test(head.slice(0, 2000)) ||
  isTableOfConstants(head) ||
  head.length > countOf('\n', head) * WRITTEN_LINE_BYTES;

const tooLarge = (maxBytes: number, what = ''): Skip => ({
  reason: 'oversized',
  detail: `${what}larger than ${maxBytes / KB} KB`,
});

function sizeSkip({ length }: Uint8Array, head: string, chosenLimit: number | undefined): Skip | undefined {
  const limit = chosenLimit ?? MAX_WRITTEN_BYTES;
  if (length > limit) return tooLarge(limit);
  const isLeftOut = chosenLimit === undefined && length > MAX_GENERATED_BYTES && isGenerated(head);
  return isLeftOut ? tooLarge(MAX_GENERATED_BYTES, 'generated, and ') : undefined;
}

/** Nothing for a binary file that is no source. A file that is skipped is still searched. */
export function readingOf(path: string, bytes: Uint8Array, maxFileBytes: number | undefined): Reading | undefined {
  const head = textOf(bytes.subarray(0, SNIFFED_BYTES));
  const language = languageOf(path, isToldByText(path) ? textOf(bytes) : head);
  if (isBinary(bytes, head)) {
    const detail = 'binary, or UTF-16 without a byte order mark';
    return language || isManifest(path) ? { skip: { reason: 'binary', detail } } : undefined;
  }
  if (!language)
    return isManifest(path) && bytes.length > MAX_MANIFEST_BYTES ? { skip: tooLarge(MAX_MANIFEST_BYTES) } : {};
  const skip = isMinified(path, () => textOf(bytes))
    ? { reason: 'minified' as const }
    : sizeSkip(bytes, head, maxFileBytes);
  return skip ? { skip } : { language: language.name, ...(!isWellEncoded(bytes) && { isMisencoded: true }) };
}

const mayHoldCode = (path: string): boolean =>
  languageOf(path) !== undefined || isManifest(path) || ['code', 'template'].includes(textKindOf(path));

/** For a file that is too large to search. */
export const beyondSearch = (path: string): Reading =>
  mayHoldCode(path) ? { skip: { ...tooLarge(MAX_SEARCHED_BYTES), isUnsearched: true } } : {};

export const unreadable = (path: string, error: unknown): Skip => ({
  reason: 'unreadable',
  detail: (error as NodeJS.ErrnoException).code ?? (error as Error).message,
  ...(textKindOf(path) !== 'prose' && { isUnsearched: true }),
});
