import { join } from 'node:path';
import { beyondSearch, MAX_SEARCHED_BYTES, readingOf, unreadable, type Reading } from '../content-rules.js';
import { hashOf, readRegularFile } from './bytes.js';
import type { SurveyedFile } from './survey.js';

/** It has bytes and a hash if it is text that can be searched. */
export interface Content extends Reading {
  bytes?: Uint8Array;
  hash?: string;
}

/** Without bytes, the file is too large to search. */
export function inspectContent(path: string, bytes: Uint8Array | undefined, maxFileBytes?: number): Content {
  if (!bytes || bytes.length > MAX_SEARCHED_BYTES) return beyondSearch(path);
  const reading = readingOf(path, bytes, maxFileBytes);
  return reading ? { ...reading, bytes, hash: hashOf(bytes) } : {};
}

/** What a survey keeps of a file's content. */
export const surveyed = (path: string, { bytes, ...rest }: Content): SurveyedFile => ({
  path,
  size: bytes?.length ?? 0,
  ...rest,
});

export function readContent(root: string, path: string, maxFileBytes?: number): Content {
  try {
    return inspectContent(path, readRegularFile(join(root, path), MAX_SEARCHED_BYTES), maxFileBytes);
  } catch (error) {
    return { skip: unreadable(path, error) };
  }
}
