import type { TextKind } from '@gitnexus/snapshot';
import type { FactsBuilder } from '../facts/builder.js';
import type { Operators } from '../facts/operators.js';
import type { Protocol, Space } from '../facts/vocabulary.js';
import type { Dialect } from '../syntax/dialect.js';
import type { SyntaxNode } from '../syntax/node.js';
import type { Patch } from '../syntax/patches.js';
import type { Conventions } from './conventions.js';
import type { Flow } from './kit/flow/flow.js';

/** Library files have paths under this folder, which no repository can hold. */
export const LIBRARY_ROOT = '<library>/';

export interface SourceText {
  path: string;
  /** The file as written, without a byte order mark. */
  text: string;
}

/**
 * Parses code that the grammar left as raw tokens, such as a macro's arguments. `text` stands for the file from `at` on
 * and keeps its offsets; nodes read their text from the file. Gives nothing for code that is nested too deeply.
 */
export type FragmentParser = (text: string, at: { start: number; line: number }) => SyntaxNode | undefined;

/** What a grammar is given in place of a file. */
export interface Prepared {
  /** It keeps every offset and line break, and nodes read from it. */
  text?: string;
  /** Changes to `text` that only the grammar sees. */
  patches?: readonly Patch[];
  grammar?: string;
}

/** What a module resolver may know of a repository. It never sees the disk. */
export interface Project {
  /** The source files of this language's family, library files included. Sorted. */
  sources: ReadonlySet<string>;
  /** The text of every file that some language calls a manifest, by path. */
  manifests: ReadonlyMap<string, string>;
  /** The namespace that a file's top-level scope joins. */
  namespaceOf(path: string): string | undefined;
  /** The specifiers that a file imports. */
  importsOf(path: string): readonly string[];
}

/** `name` is what the module calls itself, for `BindingFlag.SelfNamed`. */
export type ModuleTarget =
  /** The top-level scope of one file. */
  | { file: string; name?: string }
  /** Any of these files: one for each platform, or all that a pattern matches. The importer depends on each. */
  | { oneOf: readonly string[]; name?: string }
  /** A shared namespace. The importer gets IMPORTS edges to `files`. */
  | { namespace: string; files?: readonly string[]; name?: string }
  /**
   * Not in this repository. Frameworks match this name. With `mayBeOurs`, a search path or alias that is not read could
   * lead to a file of ours, so its uses stay unresolved.
   */
  | { external: string; name?: string; mayBeOurs?: true }
  /** A folder that is a module without a file, as a Python namespace package is. */
  | { folder: string; name?: string };

/** The members of a namespace or type, by its dotted name. With an `alias`, that namespace or type itself. */
export interface ImplicitImport {
  name: string;
  alias?: string;
  /** `name` is the path of a file. The import is of its exports, or with an `alias` of its default one. */
  isFile?: boolean;
}

export interface ModuleResolver {
  /** Gives nothing for a module that should be in the repository and is not: uses of it stay unresolved. */
  resolve(specifier: string, importer: string): ModuleTarget | undefined;
  /** A module reached as a member of the file or folder at `parent`, where that declares no such name. */
  submodule?(parent: string, name: string): ModuleTarget | undefined;
  /** What a name means when no scope declares it, such as another crate. Tried after the prelude. */
  global?(name: string, importer: string): ModuleTarget | undefined;
  /** What a file's project imports for it. Tried before the prelude. */
  implicitImports?(importer: string): readonly ImplicitImport[];
  /**
   * How closely `user` is tied to `file`: by an include, or as its child module. Below 1 it does not see the file's
   * `Restricted` bindings. Among rival definitions, the highest wins.
   */
  reach?(user: string, file: string): number;
  /** `reach` follows from the two paths and from what `user` imports, directly or not. Its answers are then not stored. */
  reachesByImports?: true;
  /** False only where no change of that file, nor its coming or going, can alter what the specifier resolves to. */
  mayMean?(specifier: string, path: string): boolean;
}

export interface AccessorNames {
  /** The methods that may stand for a property. */
  gettersOf(property: string): string[];
  setterOf(property: string): string;
  /** The properties that a method may stand for. */
  propertiesOf(method: string): string[];
  /** A setter makes a property without a getter. */
  hasLoneSetters?: boolean;
}

/** How a language's names and types behave. The linker reads this, and never a language's name. */
export interface Semantics {
  /**
   * The outline tier: uses are matched by name, and only `caseless` applies too. A file sees the top-level names of `all`
   * files, of its `imports`, or only what its `folder` declares.
   */
  linksByName?: 'all' | 'imports' | 'folder';
  /** Which bare names find a type's members: those in its methods (`this`), or only those directly in its `body`. */
  implicitMembers?: 'this' | 'body';
  /** The order of supertypes in member lookup. By default depth first, with a shared ancestor last, as in C3. */
  memberOrder?: 'breadth-first';
  /** Same-named functions are distinct symbols, gathered across supertypes and chosen by their arguments. */
  overloading?: boolean;
  /** Files whose calls have no overloads. What they find of one name are twins, as for several platforms. */
  withoutOverloads?: RegExp;
  /** A name that more included files than this define, all as near, stays unresolved. Otherwise a use is of each. */
  maxTwins?: number;
  /**
   * A type's same-named methods come from separate extensions. Those for other type arguments do not count, the type's own
   * or a `Private` one hides the rest, and then the arguments choose.
   */
  extensionOverloads?: boolean;
  /** Parameters are named by their labels (`_` for none), which a call repeats in order or it means another function. */
  argumentLabels?: boolean;
  /** What an extension adds to a dependency's type reaches our subtypes of it, and perhaps any value from a dependency. */
  foreignExtensions?: boolean;
  /** Whether a value of one builtin or external type is accepted for another, by bare name: `int` for `long`. */
  converts?(from: string, to: string): boolean;
  /** A bare call goes to the nearest function that takes its arguments: a member or extension of any receiver in scope. */
  triesEachReceiver?: boolean;
  /** An extension function is called either on a type, if it is static, or else on an instance. */
  staticExtensions?: boolean;
  /** A type implements every interface whose methods it has. */
  structuralInterfaces?: boolean;
  /** Which of a dependency's types to take for such interfaces, by their paths. */
  interfaceNames?: RegExp;
  /** A field that several parts of an intersection declare is all of those fields at once. */
  jointFields?: boolean;
  /** The type that is expected of a call's result says what its type parameters are. */
  infersFromResult?: boolean;
  /** The library function that gives the types of a call of the external value at `path`. */
  outlineOf?(path: string, hasTypeArguments: boolean): { file: string; name: string } | undefined;
  /** A lambda can stand for a type with one abstract method. */
  functionalInterfaces?: boolean;
  /** Calling a type converts a value instead of constructing one, and so is a use and not a call. */
  callConverts?: boolean;
  /** Methods hide those of their supertypes without overriding them. */
  noOverriding?: boolean;
  /** `Type[Argument]` applies a generic type, and a subscript never names a member. */
  subscriptedGenerics?: boolean;
  /** An import names a whole namespace, so a file imports the files whose top-level names it uses. */
  importsByUse?: boolean;
  /** A class's static methods and its instance methods never answer for each other. With `members`, nor do its fields. */
  separateStatics?: 'methods' | 'members';
  /** A member that a value lacks is looked for behind its `deref` protocol. */
  autoDeref?: boolean;
  /** Parameters are often untyped. So they take what callers pass, and a method that only one type declares is worth a guess. */
  guessByName?: boolean;
  /**
   * The member paths that lead inside a value, tried in order: `__iter__().__next__()`, `Item`. A path that ends at a
   * type yields its instances. Without a match, `await`, `unwrap` and `deref` yield the value itself.
   */
  protocols?: Partial<Record<Protocol, readonly string[]>>;
  /** The methods that operators, subscripts and loops call. */
  operators?: Operators;
  /** Names in these spaces are the same in any letter case. */
  caseless?: Space;
  /** How the family's languages name each other's properties and accessors. */
  accessors?: AccessorNames;
  /** This one has the properties: it reads the others' getters as properties, and they call its properties as getters. */
  hasProperties?: boolean;
  /** Builtin types: of what an async function returns, of tuples, and the ancestor of every type. */
  promiseType?: string;
  tupleType?: string;
  rootType?: string;
  /** The members that run a function: `f.call(…)` is a call of `f`. */
  invokers?: readonly string[];
  /** The member that gives the type of every name that a dictionary does not declare. */
  fallbackMember?: string;
  /** Reading a member runs it if it is a function, so each read is lowered as a call, which gives any other value back. */
  callsOnRead?: boolean;
  /** A file is a component, which other files call. */
  callableFiles?: boolean;
  /** The export that stands for its whole module, as `module.exports = …` does. */
  wholeExport?: string;
  /** The export that, when a module lacks it, is the module itself. Wildcards leave it out. */
  defaultExport?: string;
}

export interface Language {
  /** As `status` shows it. */
  name: string;
  /** Languages of one family share namespaces and import each other. The language's name by default. */
  family?: string;
  /** The grammar for each file extension, dot included. Grammars are named in the folder's `grammars.json`. */
  extensions: Readonly<Record<string, string>>;
  /** The programs that a script of this language names after `#!`. Such a file gets the first of the grammars. */
  interpreters?: RegExp;
  /** Takes a file that no extension gives to a language, by its path or by how it starts. */
  claims?(path: string, head: string): boolean;
  /** Takes a file with such a path by its whole text, as one of the dialects that are all saved as `.html`. */
  recognises?: { path: RegExp; text(text: string, path: string): boolean };
  /** Its code lies within a file of this kind, and whatever its facts do not explain counts as it does there. */
  embeddedIn?: TextKind;
  /** The outline tier proves no use, so its files' words are judged and shown as in a file of this kind. */
  outlinedAs?: TextKind;
  /** Picks another grammar by content, or blanks what the grammar should not see. */
  prepare?(source: SourceText): Prepared;
  /** How to find statements in a file with errors, and which errors are only gaps in the grammar. An outline has none. */
  dialect?: Dialect;
  /** Describes one file. It must cope with missing children and names of no width, and read nothing else. */
  extract(root: SyntaxNode, facts: FactsBuilder, source: SourceText, parseFragment: FragmentParser): void;
  /** By the offset of a name that is both an attribute and its value: the text that keeps the one and changes the other. */
  shorthandsIn?(text: string): ReadonlyMap<number, (attribute: string, value: string) => string>;
  isTestFile(path: string): boolean;
  isManifest?(path: string): boolean;
  /** The paths that these manifests name for further ones, which `isManifest` cannot tell. They need not exist. */
  namedManifests?(manifests: ReadonlyMap<string, string>): Iterable<string>;
  modules?(project: Project): ModuleResolver;
  /**
   * Outlines of standard types, written in the language itself, by path under `LIBRARY_ROOT`. They carry types through
   * containers and callbacks. What they declare, and any member that they leave out, is external.
   */
  library?: Readonly<Record<string, string>>;
  /** The modules whose exports every file sees, and where builtin types are found. */
  prelude?: readonly ModuleTarget[];
  /** Words that cannot name a symbol. */
  keywords: ReadonlySet<string>;
  conventions: Conventions;
  /** Its control flow and what it knows of taint. Only `analyze --pdg` loads them. */
  flow: (() => Promise<{ flow: Flow }>) | 'none';
  semantics: Semantics;
}
