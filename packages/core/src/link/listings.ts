/** What a family knows of all its files. Each reads the facts' tables itself, and so makes no objects. */
import { BindingColumn, DeclColumn } from '../facts/layout.js';
import { BindingFlag, DeclKind, ScopeKind, Space, WILDCARD } from '../facts/vocabulary.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import { defineListing, type AddRow } from './reads/directory.js';
import { Ask, hashOfName, hashOfText, keyOf, type Key } from './reads/keys.js';
import { twinsIn } from './reads/outline.js';

type Test = (file: LinkedFile, id: number) => boolean;

const declsWhere =
  (test: Test, hashOf = hashOfText) =>
  (file: LinkedFile, add: AddRow): void => {
    const { decls } = file.facts;
    for (let id = 1; id <= decls.count; id++)
      if (test(file, id)) add(hashOf(file.facts.string(decls.get(id, DeclColumn.Name))), id);
  };

const bindingsWhere =
  (test: Test) =>
  (file: LinkedFile, add: AddRow): void => {
    const { bindings } = file.facts;
    for (let id = 1; id <= bindings.count; id++)
      if (test(file, id)) add(hashOfText(file.facts.string(bindings.get(id, BindingColumn.Name))), id);
  };

const isSymbol: Test = ({ isLibrary, facts: { decls } }, id) =>
  !isLibrary && decls.get(id, DeclColumn.Label) >= 0 && decls.get(id, DeclColumn.Kind) !== DeclKind.Extension;

/** The repository's symbols. */
export const SYMBOLS = defineListing({
  name: 'symbols',
  list: declsWhere(isSymbol),
  promise: (file, id) => `${twinsIn(file)[id - 1]}`,
});

const listInLowerCase = declsWhere(isSymbol, (name) => hashOfText(name.toLowerCase()));

/** Those of an outline that ignores letter case. Other languages have tables for that. */
export const SYMBOLS_BY_LOWER_CASE = defineListing({
  name: 'symbols by lower case',
  list: (file, add) => (file.semantics.linksByName && file.semantics.caseless ? listInLowerCase(file, add) : undefined),
  promise: (file, id) => `${file.decl(id)!.name} ${twinsIn(file)[id - 1]}`,
});

/** Those that a bare name could reach. */
export const GLOBALS = defineListing({
  name: 'globals',
  list: declsWhere(
    (file, id) => isSymbol(file, id) && file.scopeKind(file.facts.decls.get(id, DeclColumn.Outer)) === ScopeKind.Module,
  ),
});

const listAll = declsWhere(() => true);

export const LIBRARY_NAMES = defineListing({
  name: 'library names',
  list: (file, add) => (file.isLibrary ? listAll(file, add) : undefined),
});

/** The paths of dependencies' exports that the repository declares too, in `declare module`. */
export const AUGMENTED = defineListing({
  name: 'augmented',
  list(file, add) {
    const { decls } = file.facts;
    for (let id = 1; id <= decls.count; id++) {
      const parent = isSymbol(file, id) ? file.decl(decls.get(id, DeclColumn.Parent)) : undefined;
      if (parent?.label === 'Module') add(hashOfText(`${parent.name}.${file.decl(id)!.name}`), id);
    }
  },
});

export const EXTENSION_FUNCTIONS = defineListing({
  name: 'extension functions',
  list: bindingsWhere(({ facts }, id) => (facts.bindings.get(id, BindingColumn.Spaces) & Space.Extension) !== 0),
});

/** The bindings of the repository's functions and methods, in any scope, and of their aliases. */
export const FUNCTIONS = defineListing({
  name: 'functions',
  list: bindingsWhere(({ isLibrary, facts: { bindings, decls } }, id) => {
    const decl = bindings.get(id, BindingColumn.Decl);
    const isFunction = decl !== 0 && decls.get(decl, DeclColumn.Kind) === DeclKind.Function;
    return !isLibrary && (isFunction || bindings.get(id, BindingColumn.Spaces) === Space.Callable);
  }),
  promise: (file, id) => file.binding(id).name,
});

export const placeOfNamespace = (name: string): Key => hashOfText(`namespace ${name}`);

function forEachNamespace(file: LinkedFile, visit: (name: string, scope: number) => void): void {
  for (let scope = FILE_SCOPE; scope <= file.facts.scopes.count; scope++) {
    const name = file.namespaceOf(scope);
    if (name !== undefined) visit(name, scope);
  }
}

/** The bindings that namespaces offer, under the keys that their tables record. */
export const EXPORTS = defineListing({
  name: 'exports',
  list(file, add) {
    const { bindings } = file.facts;
    forEachNamespace(file, (namespace, scope) => {
      const place = placeOfNamespace(namespace);
      for (let id = file.firstBindingIn(scope), end = id + file.bindingCountIn(scope); id < end; id++) {
        if (!(bindings.get(id, BindingColumn.Flags) & BindingFlag.Exported)) continue;
        const name = file.facts.string(bindings.get(id, BindingColumn.Name));
        const isWildcard = name === WILDCARD && bindings.get(id, BindingColumn.Decl) === 0;
        add(keyOf(place, isWildcard ? Ask.Wildcards : hashOfName(name)), id);
      }
    });
  },
});

/** Each namespace, and those around it. */
export const NAMESPACES = defineListing({
  name: 'namespaces',
  list: (file, add) =>
    forEachNamespace(file, (name, scope) => {
      for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1))
        add(hashOfText(name.slice(0, end)), scope);
    }),
});

/** The namespaces to which the repository adds a name. */
export const OWN_NAMESPACES = defineListing({
  name: 'own namespaces',
  list: (file, add) =>
    forEachNamespace(file, (name, scope) => {
      const isOffered = file.bindingsIn(scope).some((one) => one.is(BindingFlag.Exported) && !one.isWildcard);
      if (isOffered && !file.isLibrary) add(hashOfText(name), scope);
    }),
});
