/** Memoisation for questions that may depend on themselves. Linking is synchronous, so one stack serves all of it. */

/** Each level costs several JavaScript frames. Real chains of inference stay under a hundred. */
const MAX_DEPTH = 350;

/**
 * An answer still being worked out, or one that a cycle has touched. `dependsOn` numbers the open question that cut it
 * short, and is infinite once the cycle has closed.
 */
class Unsettled<T> {
  constructor(
    readonly value: T,
    readonly dependsOn: number,
  ) {}
}

export type Slots<T> = (T | Unsettled<T> | undefined)[];

interface Place {
  slots: Slots<unknown>;
  key: number;
}

let questions = 0;
let depth = 0;
/** The earliest open question that the current answer leans on. */
let earliest = Infinity;
/** Answers to forget once the cycle around them closes. Until then they keep it from going exponential. */
const provisional: Place[] = [];
/** Answers that depend on where their cycle was entered. They last until `forgetCycles`. */
const circular: Place[] = [];
let cycleReads = 0;

/** `compute(subject, key)`, once. A question that meets itself gets `cut`, and what leaned on that is not kept. */
export function remember<Subject, T>(
  slots: Slots<T>,
  key: number,
  subject: Subject,
  compute: (subject: Subject, key: number) => T,
  cut: T,
): T {
  const known = slots[key];
  if (known !== undefined) {
    if (!(known instanceof Unsettled)) return known;
    cycleReads++;
    earliest = Math.min(earliest, known.dependsOn);
    return known.value;
  }
  if (depth >= MAX_DEPTH) {
    cycleReads++;
    earliest = 0;
    return cut;
  }

  const question = ++questions;
  const outer = earliest;
  const mark = provisional.length;
  const readsBefore = cycleReads;
  slots[key] = new Unsettled(cut, question);
  earliest = Infinity;
  depth++;
  const value = compute(subject, key);
  depth--;

  const settled = earliest >= question;
  if (!settled && depth > 0) {
    slots[key] = new Unsettled(value, earliest);
    provisional.push({ slots, key });
    earliest = Math.min(outer, earliest);
    return value;
  }
  while (provisional.length > mark) {
    const answer = provisional.pop()!;
    answer.slots[answer.key] = undefined;
  }
  if (!settled) slots[key] = undefined;
  else if (cycleReads === readsBefore) slots[key] = value;
  else {
    slots[key] = new Unsettled(value, Infinity);
    circular.push({ slots, key });
  }
  earliest = outer;
  return value;
}

/** Starts afresh, in case an earlier link ended in an exception. */
export function resetMemo(): void {
  questions = depth = provisional.length = circular.length = 0;
  earliest = Infinity;
}

/** Makes the answers that follow independent of the questions before them. */
export function forgetCycles(): void {
  for (const { slots, key } of circular) slots[key] = undefined;
  circular.length = 0;
}

/** What was found while this count stood still may be kept outside `remember`. */
export const cyclesMet = (): number => cycleReads;
