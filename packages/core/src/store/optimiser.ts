import { setFlagsFromString } from 'node:v8';

/** Node 20's V8, and its default. Later versions name and count this otherwise. */
const TUNED_V8 = '11.';
const USUAL_BUDGET = 67_584;
const PATIENT_BUDGET = 1_000_000;

/**
 * Has V8 optimise only very hot functions, until the returned function is called. Each thread optimises its own copy of
 * the extractors in the background, and with no core to spare that costs more than most of it saves.
 */
export function restrainOptimiser(): () => void {
  if (!process.versions.v8.startsWith(TUNED_V8)) return () => {};
  setFlagsFromString(`--interrupt-budget=${PATIENT_BUDGET}`);
  return () => setFlagsFromString(`--interrupt-budget=${USUAL_BUDGET}`);
}
