export type { Claim } from './claim.js';
export { acquireLock, type LockOptions } from './lock.js';
export { acquireSlot, type SlotOptions } from './slots.js';
