/** A call on a dependency's type may run a method of ours, where one of our types extends or implements it. */
import { DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { isInterface, lineageOf } from './lineage.js';
import type { LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { defineListing } from './reads/directory.js';
import { hashOfText, keyOf, type Key } from './reads/keys.js';
import { memberTable } from './table.js';
import { Kind, type Hit } from './values.js';

/** Stands for every interface, where types implement them without saying so. */
const ANY_INTERFACE = '*';

function basesOf(type: Decl): string[] {
  const { ancestors, externals } = lineageOf(type);
  return [
    ...externals.map(({ path }) => path),
    ...ancestors.filter(({ decl }) => decl.file.isLibrary).map(({ decl }) => decl.name),
    ...(type.file.semantics.structuralInterfaces ? [ANY_INTERFACE] : []),
  ];
}

const keyOfMethod = (name: string, base: string): Key => keyOf(hashOfText(base), hashOfText(name));

const isDispatched = (decl: Decl | undefined): boolean =>
  isCallable(decl) && !decl!.is(DeclFlag.Static | DeclFlag.Private) && decl!.label !== 'Constructor';

/** Each instance method, under every foreign type through which it can be called. */
export const FOREIGN_BASES = defineListing({
  name: 'foreign bases',
  isDerived: true,
  list(file, add) {
    for (const type of file.isLibrary ? [] : file.decls) {
      const bases = type.kind === DeclKind.Type && type.canonical === type ? basesOf(type) : [];
      for (const [name, [first]] of bases.length > 0 ? memberTable(type).byName : []) {
        if (isDispatched(first!.decl)) for (const base of bases) add(keyOfMethod(name, base), type.id);
      }
    }
  },
});

export function mayDispatchToOurs({ value, members }: Hit, name: string, { family, semantics }: LinkedFile): boolean {
  const has = (base: string): boolean => family.directory.has(FOREIGN_BASES, keyOfMethod(name, base));
  const owner = members[0]?.binding.decl?.parent;
  if (owner?.file.isLibrary) return has(owner.name) || (isInterface(owner) && has(ANY_INTERFACE));
  if (value?.kind !== Kind.External) return false;
  const type = value.path.slice(0, -name.length - 1);
  return has(type) || (semantics.interfaceNames?.test(type) === true && has(ANY_INTERFACE));
}
