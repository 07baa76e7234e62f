/** A browser tab has a few gigabytes, and indexing takes about twenty times the source. */
export const MAX_SOURCE_MB = 120;
