import { DeclFlag, Op } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { callAt } from './calls.js';
import type { Decl, Ref } from './rows.js';
import { isNode } from './nodes.js';
import { acceptsCount } from './overloads.js';
import { UNKNOWN } from './values.js';

/** One plain word, such as `write` or `close`, is as likely to be some dependency's method. */
const DISTINCTIVE = /[a-z\d][A-Z]|[a-z\d]_[a-z]/;

/**
 * Without declared types, an object that looks external may have been given one of ours, or have our metaclass. A
 * distinctive member name of ours is reason enough to doubt it.
 */
export const looksLikeOurs = ({ file: { semantics, family }, name }: Ref): boolean =>
  semantics.guessByName === true && DISTINCTIVE.test(name) && !family.libraryNames.has(name);

const OWN_SCOPE = new Set([Op.Offered, Op.Intersection, Op.This]);

/** Guesses a method by its name, for a receiver of unknown type, when the repository has just one that it can be. */
export function guessAt(ref: Ref): Decl | undefined {
  if (!looksLikeOurs(ref)) return undefined;
  const { file, name, call, expr } = ref;
  // A template's own variable is no member of anything.
  if (file.semantics.callsOnRead && OWN_SCOPE.has(file.facts.op(file.facts.a(expr)))) return undefined;
  const candidates = file.family
    .symbolsNamed(name)
    .filter((decl) => (!decl.file.isTest || decl.file === file) && isNode(decl));
  const [only] = candidates;
  const isRead = only?.label === 'Property' || only?.is(DeclFlag.Getter);
  if (candidates.length === 1 && isRead && file.semantics.callsOnRead) return only;
  if (candidates.length !== 1 || only!.label !== 'Method' || !isCallable(only)) return undefined;
  return !call || acceptsCount(only!, callAt(file, call, UNKNOWN)) ? only : undefined;
}
