/** Declarations: where they stand, and which one a value is. */
import { DeclKind } from '../facts/vocabulary.js';
import { FILE_SCOPE, NO_NODE, type LinkedFile } from '../link/linked-file.js';
import { Decl, type Binding } from '../link/rows.js';
import { namespaceAt, ownTable } from '../link/names.js';
import { nodeOf } from '../link/nodes.js';
import { scopeTable } from '../link/table.js';
import { Expression } from './expression.js';
import { functionsCalledBy, sourcesOf } from './sources.js';
import type { Term } from './term.js';

/** A declaration, or a name that is bound without one, such as an object literal's key. */
export type Named = Decl | Binding;

export const namedBy = (binding: Binding): Named => binding.decl ?? binding;

export const isDecl = (named: Named): named is Decl => named instanceof Decl;

/** The type or object that a declaration is a member of. */
export function holderOf({ file, outer }: Decl): Decl | undefined {
  const holder = file.scopeDecl(outer);
  return holder?.kind === DeclKind.Function || holder?.kind === DeclKind.Namespace ? undefined : holder?.canonical;
}

/** The symbol whose text holds a declaration. */
export function symbolAround(decl: Decl): Decl | undefined {
  let holder = decl.parent;
  while (holder?.node === NO_NODE) holder = holder.parent;
  return holder;
}

export const packageOf = ({ file }: { file: LinkedFile }): string | undefined => file.namespaceOf(FILE_SCOPE);

/** Whether a modifier or an annotation says that it overrides something. */
export function saysOverride({ file, signature, decorators, name }: Decl): boolean {
  if (/\boverride\b/.test(signature.split(name)[0]!) || /\)[\w\s&]*\boverride\b/.test(signature)) return true;
  return decorators.some((expr) => /^override$/i.test(new Expression(file, expr).name ?? ''));
}

/** The bindings of a name in the scope of `binding`. */
export const namesakesInScope = ({ file, scope, spaces }: Binding, name: string): readonly Binding[] =>
  scopeTable(file, scope).find(name, spaces);

/** The same in every file that exports into its namespace. */
export const namesakesInNamespace = ({ file, scope, spaces }: Binding, name: string): readonly Binding[] =>
  namespaceAt(file, scope)?.table.find(name, spaces) ?? [];

/** What `binding` would meet if it took this name: in its scope or its namespace, and in any space or letter case. */
export const rivalsOf = ({ file, scope }: Binding, name: string): Binding[] =>
  [ownTable(file, scope), namespaceAt(file, scope)?.table].flatMap((table) => table?.named(name) ?? []);

/** The functions, classes and object literals that a value may be. */
export const declsOf = (term: Term | undefined): Decl[] =>
  term ? sourcesOf(term, { intoCalls: false }).flatMap(({ decl }) => decl?.canonical ?? []) : [];

/** The repository's function or class that a call runs. */
export const calledDecl = (call: Term): Decl | undefined => functionsCalledBy(call)[0] ?? symbolOf(call.callee);

/** The graph's symbol that a name stands for. It may be a variable. */
export function symbolOf(term: Term): Decl | undefined {
  const named = term.bindings.flatMap(({ decl }) => decl ?? []);
  const decls = [...declsOf(term).filter(({ kind }) => kind !== DeclKind.Shape), ...named];
  return decls.find((decl) => nodeOf(decl) !== NO_NODE && !decl.file.isLibrary);
}
