import { remembered } from '../base/memoized.js';
import type { Language, ModuleTarget } from '../languages/language.js';
import type { Joins } from './joins.js';
import {
  AUGMENTED,
  EXPORTS,
  EXTENSION_FUNCTIONS,
  FUNCTIONS,
  GLOBALS,
  LIBRARY_NAMES,
  NAMESPACES,
  OWN_NAMESPACES,
  placeOfNamespace,
  SYMBOLS,
  SYMBOLS_BY_LOWER_CASE,
} from './listings.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { Directory, type Listing, type StoredListings } from './reads/directory.js';
import { hashOfText } from './reads/keys.js';
import { RecordedResolver } from './reads/resolver.js';
import type { Kept, Solver } from './solver.js';
import { Table } from './table.js';
import {
  Exposure,
  external,
  Kind,
  Provenance,
  union,
  UNKNOWN,
  type External,
  type Module,
  type Value,
} from './values.js';

const bindingAt = (file: LinkedFile, id: number): Binding => file.binding(id);

/** The exported bindings of every scope that joins one dotted name. */
export class Namespace {
  readonly table: Table;
  readonly module: Module = { kind: Kind.Module, namespace: this };

  constructor(
    readonly name: string,
    private readonly family: Family,
  ) {
    const isOwn = ({ file, scope }: Binding): boolean => file.namespaceOf(scope) === name;
    this.table = new Table(family.solver.reads, undefined, (key) =>
      family.directory.rows(EXPORTS, key, bindingAt).filter(isOwn),
    );
    this.table.places.push(placeOfNamespace(name));
  }

  child(name: string): Namespace | undefined {
    return name === '' || name.includes('.')
      ? undefined
      : this.family.declared(this.name ? `${this.name}.${name}` : name);
  }

  /** Whether the repository adds a name to it. */
  get isOurs(): boolean {
    return this.family.directory.has(OWN_NAMESPACES, hashOfText(this.name));
  }
}

const dependency = (path: string): External => external(path, Exposure.None, undefined, Provenance.Module);

export interface Surroundings {
  manifests: ReadonlyMap<string, string>;
  solver: Solver;
  /** Every file of the program, by position. */
  allFiles: readonly LinkedFile[];
  /** Every family of the program, by name. */
  families: ReadonlyMap<string, Family>;
  listingsOf?(family: string, files: ReadonlyMap<string, LinkedFile>): StoredListings;
  joinsOf(family: Family): Joins;
}

/** The files of languages that can see each other, and what they share. */
export class Family {
  readonly files = new Map<string, LinkedFile>();
  readonly manifests: ReadonlyMap<string, string>;
  readonly others: ReadonlyMap<string, Family>;
  readonly solver: Solver;
  readonly directory: Directory;
  readonly joins: Joins;
  /** The names of the repository's symbols: all of them, and those that a bare name could reach. */
  readonly symbolNames = this.namesIn(SYMBOLS);
  readonly globalNames = this.namesIn(GLOBALS);
  readonly functionNames = this.namesIn(FUNCTIONS);
  readonly libraryNames = this.namesIn(LIBRARY_NAMES);
  readonly augmented = this.namesIn(AUGMENTED);
  readonly extensionNames = this.namesIn(EXTENSION_FUNCTIONS);
  readonly resolvers = new Map<Language['modules'], RecordedResolver>();
  /** Whether any of the repository's files has `Semantics.hasProperties`. */
  hasProperties = false;
  private readonly symbols: Kept<string, readonly Decl[]>;
  private readonly functions: Kept<string, readonly Binding[]>;
  private readonly namespaces: Map<string, Namespace>;

  constructor(
    readonly name: string,
    { manifests, solver, allFiles, families, listingsOf, joinsOf }: Surroundings,
  ) {
    this.manifests = manifests;
    this.others = families;
    this.solver = solver;
    this.directory = new Directory(this.files, allFiles, solver, listingsOf?.(name, this.files));
    this.joins = joinsOf(this);
    this.symbols = solver.cache();
    this.functions = solver.cache();
    this.namespaces = solver.cache();
  }

  get root(): Namespace {
    return this.namespace('');
  }

  add(file: LinkedFile): void {
    this.files.set(file.path, file);
    if (file.semantics.hasProperties && !file.isLibrary && !file.language.embeddedIn) this.hasProperties = true;
  }

  namespace(name: string): Namespace {
    return this.namespaces.get(name) ?? remembered(this.namespaces, name, () => new Namespace(name, this));
  }

  /** The namespace, if any file joins it or one inside it. */
  declared(name: string): Namespace | undefined {
    return name === '' || this.directory.has(NAMESPACES, hashOfText(name)) ? this.namespace(name) : undefined;
  }

  symbolsNamed(name: string): readonly Decl[] {
    return this.solver.keep(this.symbols, name, this.directory, (directory) =>
      directory
        .rows(SYMBOLS, hashOfText(name), (file, id) => file.decl(id)!.read())
        .filter((decl) => decl.name === name),
    );
  }

  symbolsInAnyCase(name: string): readonly Decl[] {
    const lower = name.toLowerCase();
    return this.directory
      .rows(SYMBOLS_BY_LOWER_CASE, hashOfText(lower), (file, id) => file.decl(id)!.read())
      .filter((decl) => decl.name.toLowerCase() === lower);
  }

  /** The repository's functions and methods that are bound under a name, in any scope, and their aliases. */
  functionsNamed(name: string): readonly Binding[] {
    return this.solver.keep(this.functions, name, this.directory, (directory) =>
      directory
        .rows(FUNCTIONS, hashOfText(name), (file, id) => file.binding(id).read())
        .filter((binding) => binding.name === name),
    );
  }

  resolver(language: Language): RecordedResolver {
    const { resolvers } = this;
    return (
      resolvers.get(language.modules) ??
      remembered(resolvers, language.modules, () => new RecordedResolver(language, this))
    );
  }

  module(target: ModuleTarget | undefined): Value {
    if (!target) return UNKNOWN;
    const { name } = target;
    if ('external' in target)
      return { ...(target.mayBeOurs ? external(target.external, Exposure.MayBe) : dependency(target.external)), name };
    if ('oneOf' in target)
      return target.oneOf.length > 0 ? union(target.oneOf.map((file) => this.module({ file }))) : UNKNOWN;
    if ('folder' in target) return { kind: Kind.Module, folder: target.folder, name };
    if ('file' in target) {
      const file = this.files.get(target.file);
      return file ? { kind: Kind.Module, file, name } : UNKNOWN;
    }
    const namespace = this.declared(target.namespace);
    return namespace
      ? { kind: Kind.Module, namespace, files: target.files, name }
      : { ...dependency(target.namespace), name };
  }

  private namesIn(listing: Listing): { has(name: string): boolean } {
    return { has: (name) => this.directory.has(listing, hashOfText(name)) };
  }
}
