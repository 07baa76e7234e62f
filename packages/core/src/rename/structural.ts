/** The interfaces that a type implements without saying so. */
import { DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { lineageOf } from '../link/lineage.js';
import type { Decl } from '../link/model.js';
import { signaturesDiffer } from '../link/signatures.js';
import { memberTable } from '../link/table.js';
import { Kind, type Value } from '../link/values.js';
import { handoffsIn } from './handoffs.js';
import { chainOf, isContract, isTypeLike, packageOf, type Tie } from './overriding.js';

/** Every method of a type, its own before those that it inherits. */
export function methodsOf(type: Decl): Map<string, Decl> {
  const methods = new Map<string, Decl>();
  for (const { decl } of chainOf(type)) {
    for (const [name, [first]] of memberTable(decl).byName)
      if (first!.decl?.kind === DeclKind.Function && !methods.has(name)) methods.set(name, first!.decl);
  }
  return methods;
}

function suits(offered: Decl | undefined, wanted: Decl): boolean {
  if (!offered || signaturesDiffer(offered, wanted)) return false;
  // An unexported method is another in each package.
  return wanted.is(DeclFlag.Exported) || packageOf(wanted) === packageOf(offered);
}

export const embedsForeign = (type: Decl): boolean => lineageOf(type).externals.length > 0;

export function* structuralTies(target: Decl, decls: readonly Decl[]): Generator<Tie> {
  const { name, file } = target;
  if (!file.semantics.structuralInterfaces) return;
  const holders = new Map(
    decls
      .filter((type) => isTypeLike(type) && chainOf(type).some(({ decl }) => memberTable(decl).byName.has(name)))
      .map((type) => [type, methodsOf(type)] as const)
      .filter(([, methods]) => methods.has(name)),
  );
  const tie = (a: Decl, b: Decl): Tie => [holders.get(a)!.get(name)!, holders.get(b)!.get(name)!];
  for (const [contract, wanted] of [...holders].filter(([type]) => isContract(type))) {
    for (const [type, offered] of holders)
      if ([...wanted.values()].every((method) => suits(offered.get(method.name), method))) yield tie(type, contract);
  }

  // The methods that come from an embedded foreign type are not known, so only a use shows what it implements.
  const opaque = new Set([...holders.keys()].filter(embedsForeign));
  if (opaque.size === 0) return;
  const isOpaque = (value: Value): boolean => value.kind === Kind.Instance && opaque.has(value.decl);
  for (const { given, expected } of handoffsIn(file.family, isOpaque)) {
    if (given.kind !== Kind.Instance || expected.kind !== Kind.Instance) continue;
    if (holders.has(expected.decl) && isContract(expected.decl)) yield tie(given.decl, expected.decl);
  }
}
