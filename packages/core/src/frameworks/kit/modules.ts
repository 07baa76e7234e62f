/** What a file exports, for frameworks that load files by their place or name. */
import { Space } from '../../facts/vocabulary.js';
import { FILE_SCOPE, NO_NODE, type Decl, type LinkedFile } from '../../link/model.js';
import { findModuleMember } from '../../link/modules.js';
import { nodeOf } from '../../link/nodes.js';
import { Kind, type Hit } from '../../link/values.js';
import type { Code } from './code.js';
import { heldBy, itemsOf } from './sources.js';
import { addedValues } from './stores.js';
import type { Term } from './term.js';

const exportHits = (file: LinkedFile, name: string): readonly Hit[] =>
  findModuleMember({ kind: Kind.Module, file }, name, Space.Value, file);

export const exportedBy = (code: Code, file: LinkedFile, name: string): Term | undefined =>
  heldBy(code.term(file, 0), exportHits(file, name))[0];

/** The graph's symbol for an export. It may be a variable. */
export const exportedSymbol = (file: LinkedFile, name: string): Decl | undefined =>
  exportHits(file, name)
    .flatMap(({ members }) => members.flatMap(({ binding }) => binding.decl ?? []))
    .find((decl) => nodeOf(decl) !== NO_NODE);

/** The items that a file's own statements put into one of its variables. */
export function itemsOfVariable(code: Code, file: LinkedFile, name: string): Term[] {
  const start = code.term(file, 0);
  const [binding] = file.bindingsIn(FILE_SCOPE).filter((one) => one.name === name);
  const added = binding ? addedValues(start, binding) : [];
  return [...heldBy(start, exportHits(file, name)), ...added].flatMap((list) => itemsOf(list));
}
