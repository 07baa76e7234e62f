/**
 * Typed views of the rows of packed facts. Each accessor reads its table itself: most of a link runs before V8 has
 * inlined anything.
 */
import { NODE_LABELS, type NodeIndex, type NodeLabel } from '@gitnexus/snapshot';
import type { ExprId } from '../facts/file-facts.js';
import { BindingColumn, DeclColumn, RefColumn, ROLE_BITS } from '../facts/layout.js';
import { DeclFlag, DeclKind, Role, WILDCARD, type BindingFlag, type RefFlag, type Space } from '../facts/vocabulary.js';
import type { LinkedFile } from './linked-file.js';
import { hashOfName, keyOf } from './reads/keys.js';

/** See `DeclDraft` for what each field means. */
export class Decl {
  readonly kind: DeclKind;
  readonly flags: DeclFlag;
  readonly name: string;
  node: NodeIndex;
  private readonly ints: Int32Array;
  private readonly row: number;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    this.ints = file.facts.decls.ints;
    this.row = id * DeclColumn.Width;
    this.kind = this.ints[this.row + DeclColumn.Kind]!;
    this.flags = this.ints[this.row + DeclColumn.Flags]!;
    this.name = this.text(DeclColumn.Name);
    this.node = file.nodeAt(id);
  }

  /** The declaration that stands for this one: a prototype's definition, a partial's first part, an extension's type. */
  get canonical(): Decl {
    const isJoined = this.kind === DeclKind.Extension || (this.flags & (DeclFlag.Partial | DeclFlag.Forward)) !== 0;
    return isJoined ? this.file.family.joins.canonicalOf(this) : this;
  }
  /** The other declarations that add members to this one. */
  get parts(): readonly Decl[] | undefined {
    const parts = this.file.family.joins.partsOf(this);
    return parts.length > 0 ? parts : undefined;
  }

  is(flags: DeclFlag): boolean {
    return (this.flags & flags) !== 0;
  }

  get label(): NodeLabel | undefined {
    const label = this.ints[this.row + DeclColumn.Label]!;
    return label < 0 ? undefined : NODE_LABELS[label];
  }
  get parent(): Decl | undefined {
    return this.file.decl(this.ints[this.row + DeclColumn.Parent]!);
  }
  get outer(): number {
    return this.ints[this.row + DeclColumn.Outer]!;
  }
  get body(): number {
    return this.ints[this.row + DeclColumn.Body]!;
  }
  get binding(): Binding | undefined {
    const id = this.ints[this.row + DeclColumn.Binding]!;
    return id === 0 ? undefined : this.file.binding(id);
  }
  get start(): number {
    return this.apart(DeclColumn.Start);
  }
  get end(): number {
    return this.apart(DeclColumn.End);
  }
  get line(): number {
    return this.apart(DeclColumn.Line);
  }
  get endLine(): number {
    return this.apart(DeclColumn.EndLine);
  }
  /** -1 where the name is not written. */
  get nameStart(): number {
    return this.apart(DeclColumn.NameStart);
  }
  get nameLine(): number {
    return this.apart(DeclColumn.NameLine);
  }
  get signature(): string {
    return this.text(DeclColumn.Signature);
  }
  get doc(): string {
    return this.file.facts.string(this.apart(DeclColumn.Doc));
  }
  get typeText(): string {
    return this.text(DeclColumn.TypeText);
  }
  get type(): ExprId {
    return this.ints[this.row + DeclColumn.Type]!;
  }
  get context(): ExprId {
    return this.ints[this.row + DeclColumn.Context]!;
  }
  get receiver(): ExprId {
    return this.ints[this.row + DeclColumn.Receiver]!;
  }
  get asserts(): ExprId {
    return this.ints[this.row + DeclColumn.Asserts]!;
  }
  get assertedPosition(): number {
    return this.ints[this.row + DeclColumn.AssertedPosition]!;
  }
  get typeParameters(): readonly ExprId[] {
    return this.list(DeclColumn.TypeParameters);
  }
  get parameters(): Binding[] {
    return this.list(DeclColumn.Parameters).map((id) => this.file.binding(id));
  }
  get results(): readonly ExprId[] {
    if (this.type !== 0) this.file.readWhole();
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
    const { parts } = this;
    return parts ? [this, ...parts] : [this];
  }

  /** Records a read of it, where no table found it. */
  read(): this {
    if (!this.binding?.read()) this.file.readWhole();
    return this;
  }

  private apart(column: DeclColumn): number {
    this.file.readWhole();
    return this.ints[this.row + column]!;
  }
  private text(column: DeclColumn): string {
    return this.file.facts.string(this.ints[this.row + column]!);
  }
  private list(column: DeclColumn): readonly number[] {
    return this.file.facts.list(this.ints[this.row + column]!);
  }
}

/** See `BindingDraft` for what each field means. */
export class Binding {
  readonly name: string;
  readonly spaces: Space;
  readonly flags: BindingFlag;
  readonly decl: Decl | undefined;
  private readonly ints: Int32Array;
  private readonly row: number;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    this.ints = file.facts.bindings.ints;
    this.row = id * BindingColumn.Width;
    this.name = file.facts.string(this.ints[this.row + BindingColumn.Name]!);
    this.spaces = this.ints[this.row + BindingColumn.Spaces]!;
    this.flags = this.ints[this.row + BindingColumn.Flags]!;
    this.decl = file.decl(this.ints[this.row + BindingColumn.Decl]!);
  }

  is(flags: BindingFlag): boolean {
    return (this.flags & flags) !== 0;
  }

  /** Records a read of it, where no table found it. */
  read(): this {
    const { file } = this;
    const place = file.placeOf(this.scope);
    if (place === undefined) file.readWhole();
    else file.solver.reads.note(keyOf(place, hashOfName(this.name)));
    return this;
  }

  get isWildcard(): boolean {
    return this.name === WILDCARD && !this.decl;
  }
  get scope(): number {
    return this.ints[this.row + BindingColumn.Scope]!;
  }
  get type(): ExprId {
    return this.ints[this.row + BindingColumn.Type]!;
  }
  get value(): ExprId {
    return this.ints[this.row + BindingColumn.Value]!;
  }
}

/** A name written somewhere. It covers `name.length` UTF-16 units from `start`. */
export class Ref {
  readonly role: Role;
  readonly flags: RefFlag;
  private readonly ints: Int32Array;
  private readonly row: number;

  constructor(
    readonly file: LinkedFile,
    readonly id: number,
  ) {
    this.ints = file.facts.refs.ints;
    this.row = id * RefColumn.Width;
    const packed = this.ints[this.row + RefColumn.RoleAndFlags]!;
    this.role = packed & ((1 << ROLE_BITS) - 1);
    this.flags = packed >> ROLE_BITS;
  }

  get name(): string {
    return this.file.facts.string(this.ints[this.row + RefColumn.Name]!);
  }
  get expr(): ExprId {
    return this.ints[this.row + RefColumn.Expr]!;
  }
  /** The call that it is the callee of, the value that a write stores, or 0. */
  get call(): ExprId {
    return this.ints[this.row + RefColumn.Call]!;
  }
  get within(): Decl | undefined {
    return this.file.decl(this.ints[this.row + RefColumn.Within]!);
  }
  get scope(): number {
    return this.ints[this.row + RefColumn.Scope]!;
  }
  get start(): number {
    return this.ints[this.row + RefColumn.Start]!;
  }
  get line(): number {
    return this.ints[this.row + RefColumn.Line]!;
  }
}
