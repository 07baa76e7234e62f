/** One file of a program: its facts, read on demand, with room for what linking finds out about them. */
import type { NodeIndex } from '@gitnexus/snapshot';
import type { ExprId, FileFacts } from '../facts/file-facts.js';
import { BindingColumn, RefColumn, ScopeColumn } from '../facts/layout.js';
import { DeclKind, Role, ScopeKind } from '../facts/vocabulary.js';
import { LIBRARY_ROOT, type Language, type Semantics } from '../languages/language.js';
import type { Crowd } from './crowds.js';
import type { Family } from './family.js';
import type { Lineage } from './lineage.js';
import type { Memo, Slots } from './memo.js';
import { Ask, hashOfText, keyOf, type Key } from './reads/keys.js';
import { Binding, Decl, Ref } from './rows.js';
import type { Kept, Solver } from './solver.js';
import type { Table } from './table.js';
import type { Hit, Value } from './values.js';

export const FILE_SCOPE = 1;
export const NO_NODE = -1;

const NO_ROWS: never[] = [];

/** A file of a program, before its facts are read. */
export interface FileSource {
  path: string;
  hash: string;
  language: string;
  /** That of its top-level scope. */
  namespace: string | undefined;
  specifiers(): readonly string[];
  facts(): FileFacts;
  /** In the graph that a layer lies on: the node of the file (0), or of a declaration. */
  nodeAt?(id: number): NodeIndex;
}

/** What has been worked out about one file, by the id of the expression, binding, declaration or scope. */
export class Answers {
  readonly exprs: Slots<Value>;
  readonly bindings: Slots<Value>;
  /** Indexed by binding and then by the spaces asked for. */
  readonly aliases: Slots<readonly Hit[]>[] = [];
  readonly results: Slots<Value> = [];
  readonly lineages: Slots<Lineage> = [];
  readonly typeParameters: Slots<readonly Binding[]> = [];
  readonly memberTables: Kept<number, Table> = new Map();
  readonly methods: Kept<number, readonly Decl[]> = new Map();
  readonly crowds: Kept<string, Crowd> = new Map();
  readonly builtins: Kept<string, Value> = new Map();
  readonly passed: Kept<number, Map<Binding, Value>> = new Map();
  readonly names: Kept<number, readonly Hit[]> = new Map();

  /** With `facts` it has room for every answer. Other files ask for few. */
  constructor(facts?: FileFacts) {
    this.exprs = facts ? new Array(facts.exprs.count + 1) : [];
    this.bindings = facts ? new Array(facts.bindings.count + 1) : [];
  }
}

/**
 * A row that a look-up has found can be followed freely: see reads/outline.ts. The accessors that give more than that
 * record a read of their own.
 */
export class LinkedFile {
  /** So that a file, a declaration and a binding can all say whose they are. */
  readonly file: LinkedFile = this;
  readonly path: string;
  readonly hash: string;
  readonly isLibrary: boolean;
  readonly semantics: Semantics;
  /** Its program's. */
  readonly solver: Solver;
  private loaded: FileFacts | undefined = undefined;
  private declRows: Decl[] = NO_ROWS;
  private hasEveryDecl = false;
  private bindingRows: Binding[] = NO_ROWS;
  /** As `FileSource.nodeAt` gives them, once the file is numbered. */
  private nodes: Int32Array | undefined = undefined;
  private shared: (Answers | undefined)[] | undefined = undefined;
  private tables: Map<number, Table> | undefined = undefined;
  private wildcardScopes: Set<number> | undefined = undefined;
  private pathHash: Key | undefined = undefined;
  private isTestFile: boolean | undefined = undefined;

  constructor(
    readonly source: FileSource,
    readonly position: number,
    readonly language: Language,
    readonly family: Family,
  ) {
    this.path = source.path;
    this.hash = source.hash;
    this.isLibrary = source.path.startsWith(LIBRARY_ROOT);
    this.semantics = language.semantics;
    this.solver = family.solver;
  }

  get facts(): FileFacts {
    return this.loaded ?? this.load();
  }
  get isTest(): boolean {
    return (this.isTestFile ??= !this.isLibrary && this.language.isTestFile(this.path));
  }
  get node(): NodeIndex {
    return this.nodeAt(0);
  }

  get memo(): Memo {
    return this.solver.memo;
  }
  get answers(): Answers {
    return this.solver.reads.own === this ? this.solver.ownAnswers! : this.sharedAnswers;
  }
  /** Those that every file may reuse. */
  get sharedAnswers(): Answers {
    return ((this.shared ??= [])[this.solver.phase] ??= new Answers());
  }
  get scopeTables(): Map<number, Table> {
    return (this.tables ??= new Map());
  }

  get place(): Key {
    return (this.pathHash ??= hashOfText(this.path));
  }
  get wholeKey(): Key {
    return keyOf(this.place, Ask.WholeFile);
  }

  /** Records that any edit of this file matters to the reader. */
  readWhole(): void {
    const { reads } = this.solver;
    if (reads.own !== this && !this.isLibrary) reads.note(this.wholeKey);
  }

  /** What look-ups in this scope are recorded under. A function, a block and an object literal are no place. */
  placeOf(scope: number): Key | undefined {
    const [kind, decl] = [this.scopeKind(scope), this.scopeDecl(scope)];
    const isPlace = kind === ScopeKind.Module || (kind === ScopeKind.Type && decl && decl.kind !== DeclKind.Shape);
    if (!isPlace || this.isLibrary) return undefined;
    return decl ? hashOfText(decl.name) : this.place;
  }

  get decls(): readonly Decl[] {
    this.readWhole();
    if (!this.hasEveryDecl) for (let id = 1; id <= this.facts.decls.count; id++) this.decl(id);
    this.hasEveryDecl = true;
    return this.declRows;
  }

  decl(id: number): Decl | undefined {
    if (id === 0) return undefined;
    if (!this.loaded) this.load();
    return (this.declRows[id - 1] ??= new Decl(this, id));
  }

  binding(id: number): Binding {
    if (!this.loaded) this.load();
    return (this.bindingRows[id] ??= new Binding(this, id));
  }

  bindingsIn(scope: number): Binding[] {
    const { reads } = this.solver;
    if (reads.own !== this) {
      const place = this.placeOf(scope);
      if (place !== undefined) reads.note(keyOf(place, Ask.EveryName));
      else if (this.scopeKind(scope) !== ScopeKind.Type) this.readWhole();
    }
    const found: Binding[] = [];
    for (let id = this.firstBindingIn(scope), end = id + this.bindingCountIn(scope); id < end; id++)
      found.push(this.binding(id));
    return found;
  }

  /** For tables and listings, which record their own reads. */
  firstBindingIn(scope: number): number {
    return this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.FirstBinding]!;
  }
  bindingCountIn(scope: number): number {
    return this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.BindingCount]!;
  }

  hasWildcardIn(scope: number): boolean {
    if (!this.wildcardScopes) {
      const { wildcard, bindings } = this.facts;
      this.wildcardScopes = new Set();
      for (let id = 1; wildcard > 0 && id <= bindings.count; id++) {
        if (bindings.get(id, BindingColumn.Name) === wildcard)
          this.wildcardScopes.add(bindings.get(id, BindingColumn.Scope));
      }
    }
    return this.wildcardScopes.has(scope);
  }
  scopeKind(scope: number): ScopeKind {
    return this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.Kind]!;
  }
  /** 0 above the file's own scope. */
  outerScope(scope: number): number {
    return this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.Parent]!;
  }
  scopeDecl(scope: number): Decl | undefined {
    return this.decl(this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.Decl]!);
  }
  scopeSelf(scope: number): ExprId {
    return this.facts.scopes.ints[scope * ScopeColumn.Width + ScopeColumn.Self]!;
  }
  namespaceOf(scope: number): string | undefined {
    return this.facts.namespaceOf(scope);
  }

  specifiers(): readonly string[] {
    this.readWhole();
    return this.source.specifiers();
  }

  *refs(): Generator<Ref> {
    for (let id = 1, end = this.firstOperator(); id < end; id++) yield new Ref(this, id);
  }

  *operators(): Generator<Ref> {
    for (let id = this.firstOperator(); id <= this.facts.refs.count; id++) yield new Ref(this, id);
  }

  /** The node that the linker gave the file (0) or a declaration. */
  nodeAt(id: number): NodeIndex {
    return this.nodes?.[id] ?? this.source.nodeAt?.(id) ?? NO_NODE;
  }

  number(nodes: Int32Array): void {
    this.nodes = nodes;
    for (const decl of this.decls) decl.node = nodes[decl.id]!;
  }

  /** Only for the solver. */
  unload(): void {
    this.loaded!.dropStrings();
    this.loaded = this.shared = this.tables = this.wildcardScopes = undefined;
    this.declRows = this.bindingRows = NO_ROWS;
    this.hasEveryDecl = false;
  }

  private load(): FileFacts {
    const facts = (this.loaded = this.source.facts());
    this.solver.onLoad(this, facts);
    this.declRows = new Array(facts.decls.count);
    this.bindingRows = new Array(facts.bindings.count + 1);
    return facts;
  }

  /** Operators follow the names in their table. */
  private firstOperator(): number {
    this.readWhole();
    const { refs } = this.facts;
    let id = refs.count + 1;
    while (refs.get(id - 1, RefColumn.RoleAndFlags) === Role.Operator) id--;
    return id;
  }
}
