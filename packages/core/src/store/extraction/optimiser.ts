// V8 optimises in background threads, which took a third of an index's processor time. Each function here changes that
// until the function that it returns is called.
import { setFlagsFromString } from 'node:v8';

/** Node 20's V8. Later versions name and count these flags otherwise. */
const TUNED_V8 = '11.';
/** Less source than this is indexed before any inlining would pay for itself. */
const SMALL_SOURCE_BYTES = 2_000_000;

let isAllowed = false;

/** A flag holds for the whole process, so only a process of our own may call this: never a program that imports us. */
export function allowTuningV8(): void {
  isAllowed = true;
}

function withFlag(flag: string, usual: string): () => void {
  if (!isAllowed || !process.versions.v8.startsWith(TUNED_V8)) return () => {};
  setFlagsFromString(flag);
  return () => setFlagsFromString(usual);
}

/** The engine is many small recursive functions, and inlining them into each other costs more than it saves. */
export const tuneOptimiser = (sourceBytes: number): (() => void) =>
  sourceBytes < SMALL_SOURCE_BYTES
    ? withFlag('--no-turbo-inlining', '--turbo-inlining')
    : withFlag('--max-inlined-bytecode-size-cumulative=100', '--max-inlined-bytecode-size-cumulative=920');

/** Optimises only very hot functions. Each thread optimises its own copy of the extractors, and no core is spare. */
export const restrainOptimiser = (): (() => void) => withFlag('--interrupt-budget=400000', '--interrupt-budget=67584');
