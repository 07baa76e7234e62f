import { codeOfMark, NODE_LABELS, TEXT_KINDS, type Mark, type TextKind } from '@gitnexus/snapshot';
import {
  ExprDraft,
  type BindingDraft,
  type DeclDraft,
  type Expr,
  type FileDraft,
  type ImportDraft,
  type Operand,
  type RefDraft,
  type ScopeDraft,
} from './drafts.js';
import {
  BindingColumn,
  DeclColumn,
  ExprColumn,
  Header,
  ImportColumn,
  NO_NAMESPACE,
  RefColumn,
  ROLE_BITS,
  ScopeColumn,
} from './layout.js';
import { Op, WILDCARD } from './vocabulary.js';

interface Outline {
  kind: TextKind;
  mark?: Mark;
  words: Uint8Array;
  loose: readonly number[];
  outlines?: string;
  /** A file that is only searched has none of the rest. */
  language?: string;
  hasSyntaxErrors?: boolean;
  lineCount?: number;
  terms?: Int32Array;
}

/** Readers recurse over expressions, on the main thread's stack. In a longer chain, the value at this link is unknown. */
const MAX_HEIGHT = 2500;

/** A table whose row 0 is blank. */
const tableOf = (rows: readonly unknown[], width: number): Int32Array => new Int32Array((rows.length + 1) * width);

const idOf = (draft: { id: number } | undefined): number => (draft === undefined ? 0 : draft.id);

/** Numbers strings, lists and the expressions that something refers to. The rest are dropped. */
class Operands {
  readonly strings = [''];
  readonly exprs = new Array<number>(ExprColumn.Width).fill(0);
  readonly lists = [0];
  private readonly stringIds = new Map<string, number>();
  /** Equal literals and uses of one local share a row, and with it the linker's memo. By type and text, and by binding. */
  private readonly literals = new Map<number, Map<number, number>>();
  private readonly locals: Int32Array;
  /** How many rows lie below each row, and below the one that is being written. */
  private readonly heights: number[] = [];
  private height = 0;

  constructor(bindingCount: number) {
    this.locals = new Int32Array(bindingCount + 1);
  }

  string(text: string): number {
    if (text === '') return 0;
    let id = this.stringIds.get(text);
    if (id === undefined) {
      id = this.strings.push(text.includes('\0') ? text.replaceAll('\0', '\uFFFD') : text) - 1;
      this.stringIds.set(text, id);
    }
    return id;
  }

  expr(expr: Expr): number {
    if (expr === undefined) return 0;
    expr.packed ||= this.sharedRow(expr);
    this.height = Math.max(this.height, this.heights[expr.packed] ?? 0);
    return expr.packed;
  }

  list(items: readonly Operand[]): number {
    if (items.length === 0) return 0;
    // Lists inside this one are written first.
    const packed = items.map(this.operand, this);
    const { lists } = this;
    const id = lists.push(packed.length) - 1;
    for (let at = 0; at < packed.length; at++) lists.push(packed[at]!);
    return id;
  }

  private operand(operand: Operand): number {
    if (operand === undefined) return 0;
    if (typeof operand === 'number') return operand;
    if (typeof operand === 'string') return this.string(operand);
    if (Array.isArray(operand)) return this.list(operand);
    return operand instanceof ExprDraft ? this.expr(operand) : (operand as { id: number }).id;
  }

  private sharedRow(expr: ExprDraft): number {
    if (expr.op === Op.Literal) return this.literal(expr);
    const bindings = expr.a as BindingDraft[];
    if (expr.op === Op.Local && bindings.length === 1) return (this.locals[bindings[0]!.id] ||= this.row(expr));
    return this.row(expr);
  }

  private literal(expr: ExprDraft): number {
    const type = this.operand(expr.a);
    const text = this.operand(expr.b);
    let rows = this.literals.get(type);
    if (!rows) this.literals.set(type, (rows = new Map<number, number>()));
    let id = rows.get(text);
    if (id === undefined) rows.set(text, (id = this.add(Op.Literal, type, text, 0)));
    return id;
  }

  private row({ op, a, b, c }: ExprDraft): number {
    const outer = this.height;
    this.height = 0;
    const [first, second, third] = [this.operand(a), this.operand(b), this.operand(c)];
    const isCut = this.height >= MAX_HEIGHT && op !== Op.Call && op !== Op.New;
    const isLost = isCut && op !== Op.Member;
    const id = isLost ? this.add(Op.Unknown, 0, 0, 0) : this.add(op, isCut ? 0 : first, second, third);
    this.heights[id] = isCut ? 1 : this.height + 1;
    this.height = outer;
    return id;
  }

  private add(op: Op, a: number, b: number, c: number): number {
    return this.exprs.push(op, a, b, c) / ExprColumn.Width - 1;
  }
}

/** Numbers the bindings scope by scope, and notes each scope's range in its row. */
function orderBindings(scopes: readonly ScopeDraft[], table: Int32Array): BindingDraft[] {
  const ordered: BindingDraft[] = [];
  const addGroup = (group: readonly BindingDraft[]): void => {
    for (let at = 0; at < group.length; at++) group[at]!.id = ordered.push(group[at]!);
  };
  scopes.forEach(({ id, bindings }) => {
    const before = ordered.length;
    bindings?.forEach(addGroup);
    table[id * ScopeColumn.Width + ScopeColumn.FirstBinding] = before + 1;
    table[id * ScopeColumn.Width + ScopeColumn.BindingCount] = ordered.length - before;
  });
  return ordered;
}

function writeScope(table: Int32Array, operands: Operands, scope: ScopeDraft): void {
  const at = scope.id * ScopeColumn.Width;
  table[at + ScopeColumn.Kind] = scope.kind;
  table[at + ScopeColumn.Parent] = idOf(scope.parent);
  table[at + ScopeColumn.Decl] = idOf(scope.decl);
  table[at + ScopeColumn.Namespace] = scope.namespace === undefined ? NO_NAMESPACE : operands.string(scope.namespace);
  table[at + ScopeColumn.Self] = operands.expr(scope.self);
}

function writeDecl(table: Int32Array, operands: Operands, decl: DeclDraft): void {
  const { span, nameToken, asserts } = decl;
  const at = decl.id * DeclColumn.Width;
  table[at + DeclColumn.Kind] = decl.kind;
  table[at + DeclColumn.Label] = decl.label ? NODE_LABELS.indexOf(decl.label) : -1;
  table[at + DeclColumn.Name] = operands.string(decl.name);
  table[at + DeclColumn.Flags] = decl.flags;
  table[at + DeclColumn.Parent] = idOf(decl.parent);
  table[at + DeclColumn.Outer] = idOf(decl.outer);
  table[at + DeclColumn.Body] = idOf(decl.body);
  table[at + DeclColumn.Binding] = idOf(decl.binding);
  table[at + DeclColumn.Start] = span.start;
  table[at + DeclColumn.End] = span.end;
  table[at + DeclColumn.Line] = span.line;
  table[at + DeclColumn.EndLine] = span.endLine;
  table[at + DeclColumn.NameStart] = nameToken?.start ?? -1;
  table[at + DeclColumn.NameLine] = nameToken?.line ?? span.line;
  table[at + DeclColumn.Signature] = operands.string(decl.signature);
  table[at + DeclColumn.Doc] = operands.string(decl.doc);
  table[at + DeclColumn.TypeText] = operands.string(decl.typeText);
  table[at + DeclColumn.Type] = operands.expr(decl.type);
  table[at + DeclColumn.Context] = operands.expr(decl.context);
  table[at + DeclColumn.Receiver] = operands.expr(decl.receiver);
  table[at + DeclColumn.Asserts] = operands.expr(asserts?.type);
  table[at + DeclColumn.AssertedPosition] = asserts?.position ?? 0;
  table[at + DeclColumn.TypeParameters] = operands.list(decl.typeParameters);
  table[at + DeclColumn.Parameters] = operands.list(decl.parameters);
  table[at + DeclColumn.Results] = operands.list(decl.results);
  table[at + DeclColumn.Supertypes] = operands.list(decl.supertypes);
  table[at + DeclColumn.Decorators] = operands.list(decl.decorators);
}

function writeBinding(table: Int32Array, operands: Operands, binding: BindingDraft): void {
  const at = binding.id * BindingColumn.Width;
  table[at + BindingColumn.Scope] = binding.scope.id;
  table[at + BindingColumn.Name] = operands.string(binding.name);
  table[at + BindingColumn.Spaces] = binding.spaces;
  table[at + BindingColumn.Flags] = binding.flags;
  table[at + BindingColumn.Decl] = idOf(binding.decl);
  table[at + BindingColumn.Type] = operands.expr(binding.type);
  table[at + BindingColumn.Value] = operands.expr(binding.value);
}

function writeRef(table: Int32Array, operands: Operands, ref: RefDraft, row: number): void {
  const at = row * RefColumn.Width;
  table[at + RefColumn.Expr] = operands.expr(ref.expr);
  table[at + RefColumn.Name] = operands.string(ref.name);
  table[at + RefColumn.RoleAndFlags] = ref.role | (ref.flags << ROLE_BITS);
  table[at + RefColumn.Call] = operands.expr(ref.call);
  table[at + RefColumn.Within] = idOf(ref.within);
  table[at + RefColumn.Scope] = ref.scope.id;
  table[at + RefColumn.Start] = ref.start;
  table[at + RefColumn.Line] = ref.line;
}

function writeImport(table: Int32Array, operands: Operands, { id, specifier, flags, line }: ImportDraft): void {
  const at = id * ImportColumn.Width;
  table[at + ImportColumn.Specifier] = operands.string(specifier);
  table[at + ImportColumn.Flags] = flags;
  table[at + ImportColumn.Line] = line;
}

/** Turns drafts into the bytes that `FileFacts` reads. */
export function pack(file: FileDraft, outline: Outline): Uint8Array {
  const scopes = tableOf(file.scopes, ScopeColumn.Width);
  const ordered = orderBindings(file.scopes, scopes);
  const decls = tableOf(file.decls, DeclColumn.Width);
  const bindings = tableOf(ordered, BindingColumn.Width);
  const refs = tableOf(file.refs, RefColumn.Width);
  const imports = tableOf(file.imports, ImportColumn.Width);

  const operands = new Operands(ordered.length);
  file.scopes.forEach((scope) => writeScope(scopes, operands, scope));
  file.decls.forEach((decl) => writeDecl(decls, operands, decl));
  ordered.forEach((binding) => writeBinding(bindings, operands, binding));
  file.refs.forEach((ref, at) => writeRef(refs, operands, ref, at + 1));
  file.imports.forEach((draft) => writeImport(imports, operands, draft));

  const { terms = [], loose } = outline;
  const tables = [scopes, decls, bindings, refs, imports, operands.exprs, operands.lists, terms, loose];
  const words = new Int32Array(Math.ceil(outline.words.length / 4));
  new Uint8Array(words.buffer).set(outline.words);
  const language = operands.string(outline.language ?? '');
  const outlines = operands.string(outline.outlines ?? '');
  const wildcard = Math.max(0, operands.strings.indexOf(WILDCARD));
  const text = encoder.encode(JSON.stringify(operands.strings, null, 1));
  const starts = lineStartsOf(text, operands.strings.length + 1);
  return assemble(outline, { language, outlines, wildcard }, [...tables, words, starts], text);
}

const encoder = new TextEncoder();

const NEWLINE = 10;

function lineStartsOf(text: Uint8Array, count: number): Int32Array {
  const starts = new Int32Array(count);
  for (let line = 0, at = 0; line < count; line++) starts[line] = at = text.indexOf(NEWLINE, at) + 1;
  return starts;
}

function assemble(
  outline: Outline,
  ids: { language: number; outlines: number; wildcard: number },
  tables: ArrayLike<number>[],
  text: Uint8Array,
): Uint8Array {
  const length = tables.reduce((sum, table) => sum + table.length, Header.Width as number);
  const bytes = new Uint8Array(length * 4 + text.length);
  const ints = new Int32Array(bytes.buffer, 0, length);
  ints[Header.HasSyntaxErrors] = Number(outline.hasSyntaxErrors ?? false);
  ints[Header.LineCount] = outline.lineCount ?? 0;
  ints[Header.TextKind] = TEXT_KINDS.indexOf(outline.kind);
  ints[Header.Mark] = codeOfMark(outline.mark);
  ints[Header.Language] = ids.language;
  ints[Header.Outlines] = ids.outlines;
  ints[Header.Wildcard] = ids.wildcard;
  ints[Header.WordBytes] = outline.words.length;
  let offset: number = Header.Width;
  tables.forEach((table, at) => {
    ints[Header.Scopes + at] = offset;
    ints.set(table, offset);
    offset += table.length;
  });
  ints[Header.Strings] = length;
  bytes.set(text, length * 4);
  return bytes;
}
