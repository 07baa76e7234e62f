import { prepareFolder, tryClaim, type Claim } from './claim.js';

export interface SlotOptions {
  /** How many processes may run at once. */
  slots?: number;
  /** A slot older than this is taken over, even from a live owner. */
  maxAgeMs?: number;
  /** How long to block for a free slot. */
  waitMs?: number;
}

const POLL_MS = 5;

/** Takes one of a few slots in `folder`, or gives nothing if all stay taken. Throws if the folder cannot be written. */
export function acquireSlot(
  folder: string,
  { slots = 3, maxAgeMs = 30_000, waitMs = 0 }: SlotOptions = {},
): Claim | undefined {
  if (!Number.isInteger(slots) || slots < 1) throw new RangeError(`slots must be a positive integer, not ${slots}.`);
  prepareFolder(folder);
  const deadline = Date.now() + waitMs;
  for (;;) {
    for (let slot = 0; slot < slots; slot++) {
      const claim = tryClaim(folder, `slot-${slot}`, (_, ageMs) => ageMs > maxAgeMs);
      if (claim) return { release: claim.release };
    }
    if (!(Date.now() < deadline)) return undefined;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}
