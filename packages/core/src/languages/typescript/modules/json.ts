import { parse } from 'jsonc-parser';

export type JsonObject = Record<string, unknown>;

export const asObject = (value: unknown): JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** One string or several. */
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

/** What can be read of a manifest, which may have comments, trailing commas or mistakes. */
export const readManifest = (text: string): JsonObject =>
  asObject(parse(text.replace(/^\uFEFF/, ''), [], { allowTrailingComma: true }));
