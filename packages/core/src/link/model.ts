/** Typed views of packed facts, with room for what linking finds out about them. */
import { NODE_LABELS, type NodeIndex, type NodeLabel } from '@gitnexus/snapshot';
import type { ExprId, FileFacts } from '../facts/file-facts.js';
import {
  BindingColumn,
  DeclColumn,
  ImportColumn,
  NO_NAMESPACE,
  RefColumn,
  ROLE_BITS,
  ScopeColumn,
} from '../facts/layout.js';
import {
  WILDCARD,
  type BindingFlag,
  type DeclFlag,
  type DeclKind,
  type RefFlag,
  type Role,
  type ScopeKind,
  type Space,
} from '../facts/vocabulary.js';
import { LIBRARY_ROOT, type Language, type Semantics } from '../languages/language.js';
import type { Family } from './family.js';
import type { Lineage } from './lineage.js';
import type { Slots } from './memo.js';
import type { Table } from './table.js';
import type { Hit, Value } from './values.js';

export const FILE_SCOPE = 1;
export const NO_NODE = -1;

/** What has been worked out about one file, by the id of the expression, binding, declaration or scope. */
export class Answers {
  readonly exprs: Slots<Value>;
  readonly bindings: Slots<Value>;
  /** Indexed by binding and then by the spaces asked for. */
  readonly aliases: Slots<readonly Hit[]>[] = [];
  readonly results: Slots<Value>;
  readonly lineages: Slots<Lineage>;
  readonly typeParameters: Slots<readonly Binding[]>;
  readonly memberTables: (Table | undefined)[];
  readonly scopeTables = new Map<number, Table>();
  readonly names = new Map<number, readonly Hit[]>();

  constructor({ exprs, bindings, decls }: FileFacts) {
    this.exprs = new Array(exprs.count + 1);
    this.bindings = new Array(bindings.count + 1);
    this.results = new Array(decls.count + 1);
    this.lineages = new Array(decls.count + 1);
    this.typeParameters = new Array(decls.count + 1);
    this.memberTables = new Array(decls.count + 1);
  }
}

export class LinkedFile {
  readonly isLibrary: boolean;
  readonly isTest: boolean;
  readonly semantics: Semantics;
  readonly decls: readonly Decl[];
  node: NodeIndex = NO_NODE;
  private readonly bindings: (Binding | undefined)[];
  private known: Answers | undefined;
  private readonly wildcardScopes = new Set<number>();

  constructor(
    readonly path: string,
    readonly hash: string,
    readonly language: Language,
    readonly family: Family,
    readonly facts: FileFacts,
  ) {
    this.isLibrary = path.startsWith(LIBRARY_ROOT);
    this.isTest = !this.isLibrary && language.isTestFile(path);
    this.semantics = language.semantics;
    this.bindings = new Array(facts.bindings.count + 1);
    this.decls = Array.from({ length: facts.decls.count }, (_, at) => new Decl(this, at + 1));
    const wildcard = facts.strings.indexOf(WILDCARD);
    for (let id = 1; wildcard > 0 && id <= facts.bindings.count; id++) {
      if (facts.bindings.get(id, BindingColumn.Name) === wildcard) this.wildcardScopes.add(this.binding(id).scope);
    }
  }

  get answers(): Answers {
    return (this.known ??= new Answers(this.facts));
  }

  forgetAnswers(): void {
    this.known = undefined;
  }

  decl(id: number): Decl | undefined {
    return id === 0 ? undefined : this.decls[id - 1];
  }

  binding(id: number): Binding {
    return (this.bindings[id] ??= new Binding(this, id));
  }

  bindingsIn(scope: number): Binding[] {
    const first = this.facts.scopes.get(scope, ScopeColumn.FirstBinding);
    const found: Binding[] = [];
    for (let at = 0; at < this.facts.scopes.get(scope, ScopeColumn.BindingCount); at++)
      found.push(this.binding(first + at));
    return found;
  }

  hasWildcardIn(scope: number): boolean {
    return this.wildcardScopes.has(scope);
  }
  scopeKind(scope: number): ScopeKind {
    return this.facts.scopes.get(scope, ScopeColumn.Kind);
  }
  /** 0 above the file's own scope. */
  outerScope(scope: number): number {
    return this.facts.scopes.get(scope, ScopeColumn.Parent);
  }
  scopeDecl(scope: number): Decl | undefined {
    return this.decl(this.facts.scopes.get(scope, ScopeColumn.Decl));
  }
  scopeSelf(scope: number): ExprId {
    return this.facts.scopes.get(scope, ScopeColumn.Self);
  }
  namespaceOf(scope: number): string | undefined {
    const name = this.facts.scopes.get(scope, ScopeColumn.Namespace);
    return name === NO_NAMESPACE ? undefined : this.facts.string(name);
  }

  specifiers(): string[] {
    const { facts } = this;
    return Array.from({ length: facts.imports.count }, (_, at) =>
      facts.string(facts.imports.get(at + 1, ImportColumn.Specifier)),
    );
  }

  *refs(): Generator<Ref> {
    for (let id = 1; id <= this.facts.refs.count; id++) yield new Ref(this, id);
  }
}

/** See `DeclDraft` for what each field means. */
export class Decl {
  readonly kind: DeclKind;
  readonly flags: DeclFlag;
  readonly name: string;
  /** The declaration that stands for this one: a prototype's definition, a partial's first part, an extension's type. */
  canonical: Decl = this;
  /** The other declarations that add members to this one. */
  parts: Decl[] | undefined = undefined;
  node: NodeIndex = NO_NODE;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    this.kind = this.read(DeclColumn.Kind);
    this.flags = this.read(DeclColumn.Flags);
    this.name = this.text(DeclColumn.Name);
  }

  is(flags: DeclFlag): boolean {
    return (this.flags & flags) !== 0;
  }

  get label(): NodeLabel | undefined {
    const label = this.read(DeclColumn.Label);
    return label < 0 ? undefined : NODE_LABELS[label];
  }
  get parent(): Decl | undefined {
    return this.file.decl(this.read(DeclColumn.Parent));
  }
  get outer(): number {
    return this.read(DeclColumn.Outer);
  }
  get body(): number {
    return this.read(DeclColumn.Body);
  }
  get binding(): Binding | undefined {
    const id = this.read(DeclColumn.Binding);
    return id === 0 ? undefined : this.file.binding(id);
  }
  get start(): number {
    return this.read(DeclColumn.Start);
  }
  get end(): number {
    return this.read(DeclColumn.End);
  }
  get line(): number {
    return this.read(DeclColumn.Line);
  }
  get endLine(): number {
    return this.read(DeclColumn.EndLine);
  }
  /** -1 where the name is not written. */
  get nameStart(): number {
    return this.read(DeclColumn.NameStart);
  }
  get nameLine(): number {
    return this.read(DeclColumn.NameLine);
  }
  get signature(): string {
    return this.text(DeclColumn.Signature);
  }
  get doc(): string {
    return this.text(DeclColumn.Doc);
  }
  get typeText(): string {
    return this.text(DeclColumn.TypeText);
  }
  get type(): ExprId {
    return this.read(DeclColumn.Type);
  }
  get context(): ExprId {
    return this.read(DeclColumn.Context);
  }
  get receiver(): ExprId {
    return this.read(DeclColumn.Receiver);
  }
  get asserts(): ExprId {
    return this.read(DeclColumn.Asserts);
  }
  get assertedPosition(): number {
    return this.read(DeclColumn.AssertedPosition);
  }
  get typeParameters(): readonly ExprId[] {
    return this.list(DeclColumn.TypeParameters);
  }
  get parameters(): Binding[] {
    return this.list(DeclColumn.Parameters).map((id) => this.file.binding(id));
  }
  get results(): readonly ExprId[] {
    return this.list(DeclColumn.Results);
  }
  get supertypes(): readonly ExprId[] {
    return this.list(DeclColumn.Supertypes);
  }
  get decorators(): readonly ExprId[] {
    return this.list(DeclColumn.Decorators);
  }
  /** This declaration and its parts. */
  get whole(): readonly Decl[] {
    return this.parts ? [this, ...this.parts] : [this];
  }

  private read(column: DeclColumn): number {
    return this.file.facts.decls.get(this.id, column);
  }
  private text(column: DeclColumn): string {
    return this.file.facts.string(this.read(column));
  }
  private list(column: DeclColumn): readonly number[] {
    return this.file.facts.list(this.read(column));
  }
}

/** See `BindingDraft` for what each field means. */
export class Binding {
  readonly name: string;
  readonly spaces: Space;
  readonly flags: BindingFlag;
  readonly decl: Decl | undefined;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    this.name = file.facts.string(this.read(BindingColumn.Name));
    this.spaces = this.read(BindingColumn.Spaces);
    this.flags = this.read(BindingColumn.Flags);
    this.decl = file.decl(this.read(BindingColumn.Decl));
  }

  is(flags: BindingFlag): boolean {
    return (this.flags & flags) !== 0;
  }

  get scope(): number {
    return this.read(BindingColumn.Scope);
  }
  get type(): ExprId {
    return this.read(BindingColumn.Type);
  }
  get value(): ExprId {
    return this.read(BindingColumn.Value);
  }

  private read(column: BindingColumn): number {
    return this.file.facts.bindings.get(this.id, column);
  }
}

/** A name written somewhere. It covers `name.length` UTF-16 units from `start`. */
export class Ref {
  readonly role: Role;
  readonly flags: RefFlag;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    const packed = this.read(RefColumn.RoleAndFlags);
    this.role = packed & ((1 << ROLE_BITS) - 1);
    this.flags = packed >> ROLE_BITS;
  }

  get name(): string {
    return this.file.facts.string(this.read(RefColumn.Name));
  }
  get expr(): ExprId {
    return this.read(RefColumn.Expr);
  }
  /** The call that it is the callee of, the value that a write stores, or 0. */
  get call(): ExprId {
    return this.read(RefColumn.Call);
  }
  get within(): Decl | undefined {
    return this.file.decl(this.read(RefColumn.Within));
  }
  get scope(): number {
    return this.read(RefColumn.Scope);
  }
  get start(): number {
    return this.read(RefColumn.Start);
  }
  get line(): number {
    return this.read(RefColumn.Line);
  }

  private read(column: RefColumn): number {
    return this.file.facts.refs.get(this.id, column);
  }
}
