import { NODE_LABELS } from '@gitnexus/snapshot';
import { ExprDraft, type BindingDraft, type FileDraft, type Operand } from './drafts.js';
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
import { Op } from './vocabulary.js';

interface Outline {
  hasSyntaxErrors: boolean;
  lineCount: number;
  terms: number[];
}

const blankRow = (width: number): number[] => Array.from({ length: width }, () => 0);

/** Numbers strings, lists and the expressions that something refers to. The rest are dropped. */
class Operands {
  readonly strings = new Map<string, number>([['', 0]]);
  readonly exprs = blankRow(ExprColumn.Width);
  readonly lists = [0];
  private readonly locals = new Map<BindingDraft, number>();
  private readonly literals = new Map<number, number>();

  pack(operand: Operand): number {
    if (operand === undefined) return 0;
    if (typeof operand === 'number') return operand;
    if (typeof operand === 'string') return this.string(operand);
    if (operand instanceof ExprDraft) return (operand.packed ||= this.sharedExpr(operand));
    return 'id' in operand ? operand.id : this.list(operand);
  }

  string(text: string): number {
    let id = this.strings.get(text);
    if (id === undefined) this.strings.set(text, (id = this.strings.size));
    return id;
  }

  private list(items: readonly Operand[]): number {
    if (items.length === 0) return 0;
    const packed = items.map((item) => this.pack(item));
    const id = this.lists.length;
    this.lists.push(packed.length);
    for (const item of packed) this.lists.push(item);
    return id;
  }

  /** Equal literals and uses of one local share a row, and with it the linker's memo. */
  private sharedExpr(expr: ExprDraft): number {
    if (expr.op === Op.Literal) return this.once(this.literals, this.pack(expr.a) * 2 ** 26 + this.pack(expr.b), expr);
    const bindings = expr.a as BindingDraft[];
    return expr.op === Op.Local && bindings.length === 1 ? this.once(this.locals, bindings[0]!, expr) : this.expr(expr);
  }

  private once<Key>(rows: Map<Key, number>, key: Key, expr: ExprDraft): number {
    let id = rows.get(key);
    if (id === undefined) rows.set(key, (id = this.expr(expr)));
    return id;
  }

  private expr({ op, a, b, c }: ExprDraft): number {
    const first = this.pack(a);
    const second = this.pack(b);
    const third = this.pack(c);
    return this.exprs.push(op, first, second, third) / ExprColumn.Width - 1;
  }
}

/** Turns drafts into the bytes that `FileFacts` reads. The rows follow the columns of `layout.ts`. */
export function pack(file: FileDraft, outline: Outline): Uint8Array {
  const operands = new Operands();
  const id = (operand: Operand): number => operands.pack(operand);

  const ordered: BindingDraft[] = [];
  const ranges = file.scopes.map((scope) => {
    const first = ordered.length + 1;
    for (const group of scope.bindings?.values() ?? []) for (const binding of group) binding.id = ordered.push(binding);
    return { first, count: ordered.length + 1 - first };
  });

  const scopes = blankRow(ScopeColumn.Width);
  file.scopes.forEach((scope, at) => {
    const namespace = scope.namespace === undefined ? NO_NAMESPACE : id(scope.namespace);
    scopes.push(
      scope.kind,
      id(scope.parent),
      id(scope.decl),
      namespace,
      id(scope.self),
      ranges[at]!.first,
      ranges[at]!.count,
    );
  });

  const decls = blankRow(DeclColumn.Width);
  for (const decl of file.decls) {
    const { span, nameToken, asserts } = decl;
    // prettier-ignore
    decls.push(
      decl.kind, decl.label ? NODE_LABELS.indexOf(decl.label) : -1, id(decl.name), decl.flags,
      id(decl.parent), id(decl.outer), id(decl.body), id(decl.binding),
      span.start, span.end, span.line, span.endLine, nameToken?.start ?? -1, nameToken?.line ?? span.line,
      id(decl.signature), id(decl.doc), id(decl.typeText),
      id(decl.type), id(decl.context), id(decl.receiver), id(asserts?.type), asserts?.position ?? 0,
      id(decl.typeParameters), id(decl.parameters), id(decl.results), id(decl.supertypes), id(decl.decorators),
    );
  }

  const bindings = blankRow(BindingColumn.Width);
  for (const { scope, name, spaces, flags, decl, type, value } of ordered) {
    bindings.push(scope.id, id(name), spaces, flags, id(decl), id(type), id(value));
  }

  const refs = blankRow(RefColumn.Width);
  for (const { expr, name, role, flags, call, within, scope, start, line } of file.refs) {
    refs.push(id(expr), id(name), role | (flags << ROLE_BITS), id(call), id(within), scope.id, start, line);
  }

  const imports = blankRow(ImportColumn.Width);
  for (const { specifier, flags, line } of file.imports) imports.push(id(specifier), flags, line);

  const text = [...operands.strings.keys()].map((string) => string.replaceAll('\0', '\uFFFD')).join('\0');
  return assemble(
    outline,
    [scopes, decls, bindings, refs, imports, operands.exprs, operands.lists, outline.terms],
    text,
  );
}

function assemble({ hasSyntaxErrors, lineCount }: Outline, tables: number[][], strings: string): Uint8Array {
  const text = new TextEncoder().encode(strings);
  const length = tables.reduce((sum, table) => sum + table.length, Header.Width as number);
  const bytes = new Uint8Array(length * 4 + text.length);
  const ints = new Int32Array(bytes.buffer, 0, length);
  ints[Header.HasSyntaxErrors] = Number(hasSyntaxErrors);
  ints[Header.LineCount] = lineCount;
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
