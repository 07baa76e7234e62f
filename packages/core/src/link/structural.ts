/** Interfaces that a type implements by having their methods, without saying so. */
import { DeclKind } from '../facts/vocabulary.js';
import { BY_INFERENCE, ONE_OF_SEVERAL, type EdgeSet } from './edge-set.js';
import { addEdge } from './heritage.js';
import { isInterface, lineageOf } from './lineage.js';
import type { LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { isNode } from './nodes.js';
import { defineListing } from './reads/directory.js';
import { hashOfText } from './reads/keys.js';
import { outlineOfDecl } from './reads/outline.js';
import { signaturesDiffer } from './signatures.js';
import { memberTable } from './table.js';

/** Every method of a type, its own before those that it inherits. */
export function methodsByName(type: Decl): Map<string, Decl> {
  const methods = new Map<string, Decl>();
  for (const { decl } of [{ decl: type }, ...lineageOf(type).ancestors]) {
    for (const [name, [first]] of memberTable(decl).byName) {
      if (first!.decl?.kind === DeclKind.Function && !methods.has(name)) methods.set(name, first!.decl);
    }
  }
  return methods;
}

const structuralTypesIn = (file: LinkedFile): Decl[] =>
  file.semantics.structuralInterfaces && !file.isLibrary
    ? file.decls.filter((decl) => decl.kind === DeclKind.Type && isNode(decl))
    : [];

/** Each interface, under the longest name among its methods: that is likely the rarest. */
export const CONTRACTS = defineListing({
  name: 'structural interfaces',
  isDerived: true,
  list(file, add) {
    for (const contract of structuralTypesIn(file).filter(isInterface)) {
      const [longest] = [...methodsByName(contract).keys()].sort((a, b) => b.length - a.length);
      if (longest !== undefined) add(hashOfText(longest), contract.id);
    }
  },
  promise: (file, id) => outlineOfDecl(file.decl(id)!),
});

function addMatch(type: Decl, methods: ReadonlyMap<string, Decl>, contract: Decl, edges: EdgeSet): void {
  const { solver, sharedAnswers } = contract.file;
  const wanted = solver.keep(sharedAnswers.methods, contract.id, contract, methodsOf);
  if (!wanted.every(({ name }) => methods.has(name))) return;
  if (wanted.some((method) => signaturesDiffer(methods.get(method.name)!, method))) return;
  const confidence = lineageOf(contract).externals.length > 0 ? ONE_OF_SEVERAL : BY_INFERENCE;
  addEdge(edges, 'IMPLEMENTS', type, contract, confidence);
  for (const method of wanted) addEdge(edges, 'METHOD_IMPLEMENTS', methods.get(method.name)!, method, confidence);
}

const methodsOf = (contract: Decl): readonly Decl[] => [...methodsByName(contract).values()];

export function addStructuralHeritage(file: LinkedFile, edges: EdgeSet): void {
  for (const type of structuralTypesIn(file)) {
    const methods = methodsByName(type);
    for (const name of isInterface(type) ? [] : methods.keys()) {
      const contracts = file.family.directory.rows(CONTRACTS, hashOfText(name), (other, id) => other.decl(id)!);
      for (const contract of contracts) addMatch(type, methods, contract, edges);
    }
  }
}
