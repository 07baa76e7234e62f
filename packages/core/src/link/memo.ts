/** Memoisation for questions that may depend on themselves. Linking is synchronous, so one stack serves all of it. */

/** Each level costs several JavaScript frames. Real chains of inference stay under a hundred. */
const MAX_DEPTH = 350;

/** An answer still being worked out, or one that was cut short by the open question numbered `dependsOn`. */
class Unsettled<T> {
  constructor(
    readonly value: T,
    readonly dependsOn: number,
  ) {}
}

export type Slots<T> = (T | Unsettled<T> | undefined)[];

let questions = 0;
let depth = 0;
/** The earliest open question that the current answer leans on. */
let earliest = Infinity;
/** Answers to forget once the cycle around them closes. Until then they keep it from going exponential. */
const provisional: { slots: Slots<unknown>; key: number }[] = [];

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
    earliest = Math.min(earliest, known.dependsOn);
    return known.value;
  }
  if (depth >= MAX_DEPTH) {
    earliest = 0;
    return cut;
  }

  const question = ++questions;
  const outer = earliest;
  const mark = provisional.length;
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
  slots[key] = settled ? value : undefined;
  earliest = outer;
  return value;
}

/** Starts afresh, in case an earlier link ended in an exception. */
export function resetMemo(): void {
  questions = depth = provisional.length = 0;
  earliest = Infinity;
}

/** Whether what has been found so far leans on no open question, and so may be kept outside `remember`. */
export const isSettled = (): boolean => earliest === Infinity;
