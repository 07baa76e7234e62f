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

/** `return function next() {}` or `socket.onopen = () => {}`: it has a name, but is handed on where it is written. */
function isHandedOn({ parent, binding, outer, label }: Decl): boolean {
  if (parent?.kind === DeclKind.Shape) return true;
  return (label === 'Function' || parent?.kind === DeclKind.Function) && binding?.scope !== outer;
}

/** Whether it is run without being named: as a value, by a foreign supertype or by the language itself. */
export function isCalledUnnamed(decl: Decl): boolean {
  if (decl.kind !== DeclKind.Function) return false;
  if (isHandedOn(decl)) return true;
  if (!decl.parent) return /^__(getattr|dir)__$/.test(decl.name);
  if (decl.label === 'Constructor') return false;
  const overrides = (): boolean => /\boverride\b/.test(decl.signature) || mayOverrideForeign(decl);
  return PROTOCOL_NAME.test(decl.name) || (!decl.is(DeclFlag.Static) && overrides());
}

/** Whether code that the graph does not hold may run it. A decorator may hand it to a framework. */
export const mayRunImplicitly = (decl: Decl): boolean => decl.decorators.length > 0 || isCalledUnnamed(decl);
