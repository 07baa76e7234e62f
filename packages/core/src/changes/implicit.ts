import { DeclFlag, DeclKind, Space } from '../facts/vocabulary.js';
import { lineageOf } from '../link/lineage.js';
import type { Decl } from '../link/model.js';
import { memberTable } from '../link/table.js';

/** What languages and their standard libraries call: operators, destructors, conversions, iterators. */
const PROTOCOL_NAME =
  /^(__\w+|operator\b.*|[^\p{L}_$#].*|to(String|JSON|_s|_str)|valueOf|then|inspect|(read|write)(Object|Resolve|Replace)|method_missing|respond_to_missing\?|initialize_copy|included|extended|inherited)$/u;

function mayOverrideForeign({ parent, name }: Decl): boolean {
  if (parent?.kind !== DeclKind.Type && parent?.kind !== DeclKind.Extension) return false;
  const { ancestors, externals, isIncomplete } = lineageOf(parent.canonical);
  // A library's outline lists only some of a type's members.
  const mayDeclare = (type: Decl): boolean =>
    type.name !== type.file.semantics.rootType || memberTable(type).find(name, Space.Any).length > 0;
  return isIncomplete || externals.length > 0 || ancestors.some(({ decl }) => decl.file.isLibrary && mayDeclare(decl));
}

/** Whether code that the graph does not hold may run it: a framework, a foreign supertype or the language itself. */
export function mayRunImplicitly(decl: Decl): boolean {
  if (decl.decorators.length > 0) return true;
  if (decl.kind !== DeclKind.Function || !decl.parent) return false;
  const isOverridable = decl.label !== 'Constructor' && !decl.is(DeclFlag.Static);
  return (
    decl.parent.kind === DeclKind.Shape ||
    (isOverridable &&
      (PROTOCOL_NAME.test(decl.name) || /\boverride\b/.test(decl.signature) || mayOverrideForeign(decl)))
  );
}
