// What the explorer needs of the engine. It runs in a browser, and behind `gitnexus serve`.
export { NEVER_ENTERED, SKIPPED_BY_NAME } from '../discover/default-skips.js';
export { OWN_IGNORE_FILE } from '../discover/walk.js';
export { textOf } from '../base/decode.js';
export { indexFiles, type IndexProgress } from './indexing/index-files.js';
export { MAX_SOURCE_MB, MAX_TEXT_MB } from './indexing/limits.js';
export type { GivenFile } from './indexing/listing.js';
export { memoryHost, type MemoryHost } from './indexing/memory-host.js';
export type { Item, Link, Listed } from './views/items.js';
export { IndexBehindError, showView, type ViewArgs, type ViewName, type ViewResult } from './views/registry.js';
export type { Site } from './views/sites.js';
export { jsonLinesOf } from './json-lines.js';
export type { ToolHost } from '../tools/host.js';
