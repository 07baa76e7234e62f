export type { IndexMeta, IndexStats } from '@gitnexus/snapshot/disk';
export { StoreError, type StoreErrorCode } from './errors.js';
export type * from './types.js';
