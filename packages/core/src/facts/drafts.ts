/** Facts as plain objects, while one file is being extracted. `pack` turns them into integers. */
import type { NodeLabel } from '@gitnexus/snapshot';
import type { Span, Token } from '../syntax/node.js';
import type { BindingFlag, CastKind, DeclFlag, DeclKind, Op, RefFlag, Role, ScopeKind, Space } from './vocabulary.js';

export type Operand = number | string | Expr | readonly Operand[] | { id: number };

/** `undefined` is an expression too: a value of which nothing is known. */
export type Expr = ExprDraft | undefined;

export class ExprDraft {
  /** Its place in the packed facts, once it has one. */
  packed = 0;
  ref: RefDraft | undefined = undefined;

  constructor(
    public op: Op,
    public a?: Operand,
    public b?: Operand,
    public c?: Operand,
  ) {}
}

export interface ScopeDraft {
  id: number;
  kind: ScopeKind;
  parent: ScopeDraft | undefined;
  decl: DeclDraft | undefined;
  /** The dotted name under which scopes in other files share its exported bindings. */
  namespace: string | undefined;
  /** What `This` means inside it, where that is not the enclosing type. */
  self: Expr;
  bindings: Map<string, BindingDraft[]> | undefined;
}

/** Code that may not run. What it assigns holds until `end`, and may hold again from `joinsAt`. */
export interface Branch {
  end: number;
  joinsAt: number;
  parent: Branch | undefined;
}

export interface BindingDraft {
  id: number;
  scope: ScopeDraft;
  name: string;
  spaces: Space;
  flags: BindingFlag;
  decl: DeclDraft | undefined;
  /** The written type; for a type parameter, its bound. */
  type: Expr;
  /** The initial value; for a parameter or type parameter, its default. */
  value: Expr;
  /** The offset from which it is visible; 0 when hoisted. */
  from: number;
  branch: Branch | undefined;
}

/** An extractor fills in the fields after `binding` while the declaration is open. */
export interface DeclDraft {
  readonly id: number;
  readonly kind: DeclKind;
  readonly label: NodeLabel | undefined;
  readonly name: string;
  readonly nameToken: Token | undefined;
  readonly span: Span;
  readonly parent: DeclDraft | undefined;
  /** The scope that it is written in. */
  readonly outer: ScopeDraft;
  /** The scope of its members or parameters. A variable has none. */
  body: ScopeDraft | undefined;
  binding: BindingDraft | undefined;
  flags: DeclFlag;
  signature: string;
  doc: string;
  /** The result type of a function, or the type of a variable, as written. */
  typeText: string;
  /** A function's result type, an alias's meaning, an extension's target. */
  type: Expr;
  /** What its surroundings expect of a lambda or object literal. Calls fill it in for their arguments. */
  context: Expr;
  /** An extension function's receiver type. */
  receiver: Expr;
  /** The type that a true result proves of the parameter at `position` (-1 for the receiver). */
  asserts: { type: Expr; position: number } | undefined;
  typeParameters: Expr[];
  parameters: BindingDraft[];
  /** What a function's body returns. */
  results: Expr[];
  /** In member lookup order. On an object literal: the objects spread into it, as `TypeOf`. */
  supertypes: Expr[];
  decorators: Expr[];
}

export interface RefDraft {
  expr: ExprDraft;
  name: string;
  role: Role;
  flags: RefFlag;
  call: Expr;
  /** The innermost open declaration. */
  within: DeclDraft | undefined;
  scope: ScopeDraft;
  start: number;
  end: number;
  line: number;
}

export interface ImportDraft {
  id: number;
  specifier: string;
  flags: RefFlag;
  line: number;
}

/** A name that waits until the whole file is read, since what it means may be declared further down. */
export interface PendingName {
  expr: ExprDraft;
  scope: ScopeDraft;
  position: number;
}

export interface PendingAssignment {
  binding: BindingDraft;
  /** A written type stays, unless this is `Refining`. With `Reassigning`, so does the type of the first value. */
  cast: CastKind;
}

export interface FileDraft {
  scopes: ScopeDraft[];
  decls: DeclDraft[];
  refs: RefDraft[];
  /** `keepOperators` moves those that may run the repository's code to the end of `refs`. */
  operators: RefDraft[];
  imports: ImportDraft[];
  names: PendingName[];
  assignments: PendingAssignment[];
}
