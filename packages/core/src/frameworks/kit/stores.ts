import type { Role } from '../../facts/vocabulary.js';
import type { Binding, Ref } from '../../link/model.js';
import { hitsAt } from '../../link/targets.js';
import type { Term } from './term.js';

const writesTo = new WeakMap<Binding, Ref[]>();

/** What `=` (`Role.Write`) or `+=` (`Role.ReadWrite`) puts into a field or a module's variable. */
export function storedValues(use: Term, binding: Binding, role: Role): Term[] {
  let writes = writesTo.get(binding);
  if (!writes) {
    writes = use.code
      .writesNamed(binding.name)
      .filter((ref) => hitsAt(ref).some(({ members }) => members.some((member) => member.binding === binding)));
    writesTo.set(binding, writes);
  }
  return writes.filter((ref) => ref.role === role).map((ref) => use.at(ref.call, ref.file));
}
