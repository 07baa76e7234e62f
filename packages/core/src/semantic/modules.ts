/** What a file holds, imports and exports. */
import { ImportColumn } from '../facts/layout.js';
import { Space } from '../facts/vocabulary.js';
import type { Family } from '../link/family.js';
import { FILE_SCOPE, NO_NODE, type LinkedFile } from '../link/linked-file.js';
import type { Binding, Decl } from '../link/rows.js';
import { findInModule, findModuleMember } from '../link/modules.js';
import { nodeOf } from '../link/nodes.js';
import { Kind, type Hit, type Value } from '../link/values.js';
import type { Code } from './code.js';
import { bindingsFound } from './expression.js';
import { heldBy, itemsOf } from './sources.js';
import { addedValues } from './stores.js';
import type { Term } from './term.js';

const exportHits = (file: LinkedFile, name: string): readonly Hit[] =>
  findModuleMember({ kind: Kind.Module, file }, name, Space.Value, file);

export const exportedBy = (code: Code, file: LinkedFile, name: string): Term | undefined =>
  heldBy(code.term(file, 0), exportHits(file, name))[0];

/** The graph's symbol for an export. It may be a variable. */
export const exportedSymbol = (file: LinkedFile, name: string): Decl | undefined =>
  bindingsFound(exportHits(file, name))
    .flatMap(({ decl }) => decl ?? [])
    .find((decl) => nodeOf(decl) !== NO_NODE);

/** The items that a file's own statements put into one of its variables. */
export function itemsOfVariable(code: Code, file: LinkedFile, name: string): Term[] {
  const start = code.term(file, 0);
  const [binding] = file.bindingsIn(FILE_SCOPE).filter((one) => one.name === name);
  const added = binding ? addedValues(start, binding) : [];
  return [...heldBy(start, exportHits(file, name)), ...added].flatMap((list) => itemsOf(list));
}

/** In any space, and with those that its wildcards pass on. */
export const exportsNamed = (file: LinkedFile, name: string): Binding[] =>
  bindingsFound(findInModule({ kind: Kind.Module, file }, name, Space.Any, file));

export const importsOf = (file: LinkedFile): { specifier: string; line: number }[] =>
  file.specifiers().map((specifier, at) => ({ specifier, line: file.facts.imports.get(at + 1, ImportColumn.Line) }));

/** What a file would get by importing `specifier`. `family` may be that of another state of the code. */
export const moduleImportedBy = (file: LinkedFile, specifier: string, family = file.family): Value =>
  family.module(family.resolver(file.language).resolve(specifier, file.path));

export const namespaceNamed = (family: Family, namespace: string): Value => family.module({ namespace });

/** Whether the language gives this name a meaning where no scope does. */
export const isGlobalName = ({ family, language, path }: LinkedFile, name: string): boolean =>
  family.resolver(language).global(name, path) !== undefined;

export function isOurModule(value: Value): boolean {
  if (value.kind !== Kind.Module) return false;
  return value.namespace ? value.namespace.isOurs : !value.file?.isLibrary;
}

export const bindingsOf = (file: LinkedFile): Binding[] =>
  Array.from({ length: file.facts.bindings.count }, (_, at) => file.binding(at + 1));

export const scopesOf = ({ facts }: LinkedFile): number[] =>
  Array.from({ length: facts.scopes.count }, (_, at) => FILE_SCOPE + at);

/** Each name and each whole string in a file, once. */
export const vocabularyOf = (file: LinkedFile): readonly string[] => (file.readWhole(), file.facts.strings);

export const hasSyntaxErrors = ({ facts }: LinkedFile): boolean => facts.hasSyntaxErrors;

export const isGenerated = ({ file }: { file: LinkedFile }): boolean => (
  file.readWhole(),
  file.facts.mark === 'generated'
);
