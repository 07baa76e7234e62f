/** Memos for code that runs inside `Code.keep`. A plain one would hide what it read from all but its first caller. */
import { memoized } from '../base/memoized.js';
import type { Shared } from '../link/incremental/results.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Code } from './code.js';

/** For what follows from the facts of the subject's file alone. */
export function ofOneFile<Subject extends { file: LinkedFile }, Value>(compute: (subject: Subject) => Value) {
  const known = memoized(compute);
  return (subject: Subject): Value => (subject.file.readWhole(), known(subject));
}

/** For what may read anything. Further arguments must not alter it. */
export function shared<Subject extends { file: LinkedFile } | void, Rest extends unknown[], Value>(
  compute: (code: Code, subject: Subject, ...rest: Rest) => Value,
) {
  const knownIn = memoized<Code, [], Shared<Subject, Value>>(() => new Map());
  return (code: Code, subject: Subject, ...rest: Rest): Value =>
    code.results.share(knownIn(code), subject, () => (subject?.file.readWhole(), compute(code, subject, ...rest)));
}

/** For one answer about all of a family's code. */
export const ofAllCode = <Value>(compute: (code: Code) => Value): ((code: Code) => Value) =>
  shared<void, [], Value>(compute);
