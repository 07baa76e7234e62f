export { encodeSnapshot } from './encode.js';
export { DamagedIndexError } from './format/errors.js';
export { SNAPSHOT_VERSION } from './format/layout.js';
export type { ByteSource } from './format/paged-file.js';
export * from './graph.js';
export { graphOfSnapshot, readSnapshot } from './read.js';
export { termsOfText } from './search/text-terms.js';
export { splitWords } from './search/words.js';
export type * from './snapshot.js';
