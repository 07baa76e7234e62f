import { Role } from '../facts/vocabulary.js';
import type { Binding } from '../link/rows.js';
import { hitsAt } from '../link/targets.js';
import { bindingsFound } from './expression.js';
import { shared } from './shared.js';
import type { Term } from './term.js';

const writesTo = shared((code, binding: Binding) =>
  code.writesNamed(binding.name).filter((ref) => bindingsFound(hitsAt(ref)).includes(binding)),
);

/** What `=` (`Role.Write`) or `+=` (`Role.ReadWrite`) puts into a field or a module's variable. */
export const storedValues = (use: Term, binding: Binding, role: Role): Term[] =>
  writesTo(use.code, binding).flatMap((ref) => (ref.role === role ? use.at(ref.call, ref.file) : []));

const GROWERS = ['append', 'extend', 'insert'];

const growthOf = shared((code, binding: Binding) => {
  const isOnIt = ({ receiver }: Term): boolean =>
    receiver?.name === binding.name && receiver.bindings.includes(binding);
  const calls = code.callsNamed(GROWERS, [binding.file]).filter(isOnIt);
  const stored = storedValues(code.term(binding.file, 0), binding, Role.ReadWrite);
  return [...stored, ...calls.flatMap(({ args }) => args.slice(-1))];
});

/** What `+=` and, in the variable's own file, `append`, `extend` and `insert` add to a list. Each is an item or a list. */
export const addedValues = (use: Term, binding: Binding): Term[] =>
  growthOf(use.code, binding).map((value) => value.under(use));
