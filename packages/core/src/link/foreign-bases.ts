/** A call on a dependency's type may run a method of ours, where one of our types extends or implements it. */
import { DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import type { Family } from './family.js';
import { isInterface, lineageOf } from './lineage.js';
import type { Decl, LinkedFile } from './model.js';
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

/** For each name of an instance method, the foreign types through which it can be called. */
export function foreignBasesOf({ files }: Family): Map<string, Set<string>> {
  const byMethod = new Map<string, Set<string>>();
  for (const { isLibrary, decls } of files.values()) {
    for (const type of isLibrary ? [] : decls) {
      const bases = type.kind === DeclKind.Type && type.canonical === type ? basesOf(type) : [];
      if (bases.length === 0) continue;
      for (const [name, [first]] of memberTable(type).byName) {
        const { decl } = first!;
        if (!isCallable(decl) || decl!.is(DeclFlag.Static | DeclFlag.Private) || decl!.label === 'Constructor')
          continue;
        if (!byMethod.has(name)) byMethod.set(name, new Set());
        for (const base of bases) byMethod.get(name)!.add(base);
      }
    }
  }
  return byMethod;
}

export function mayDispatchToOurs({ value, members }: Hit, name: string, { family, semantics }: LinkedFile): boolean {
  const bases = family.foreignBases.get(name);
  if (!bases) return false;
  const owner = members[0]?.binding.decl?.parent;
  if (owner?.file.isLibrary) return bases.has(owner.name) || (bases.has(ANY_INTERFACE) && isInterface(owner));
  if (value?.kind !== Kind.External) return false;
  const type = value.path.slice(0, -name.length - 1);
  return bases.has(type) || (bases.has(ANY_INTERFACE) && semantics.interfaceNames?.test(type) === true);
}
