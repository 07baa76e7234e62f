import { markOfCode, TEXT_KINDS, type Mark, type TextKind } from '@gitnexus/snapshot';
import {
  BindingColumn,
  DeclColumn,
  ExprColumn,
  Header,
  ImportColumn,
  NO_NAMESPACE,
  RefColumn,
  ScopeColumn,
} from './layout.js';
import type { Op } from './vocabulary.js';

/** A row of a file's expression table; 0 is an unknown value. */
export type ExprId = number;

/** Decoding one string alone costs about as much as this many among all. */
const COST_ALONE = 8;
const COMMA = 44;

const NO_ITEMS: readonly number[] = [];
const decoder = new TextDecoder();

/** One table of packed facts. Rows run from 1 to `count`. */
export class FactTable<Column extends number> {
  readonly count: number;

  constructor(
    readonly ints: Int32Array,
    private readonly width: number,
  ) {
    this.count = ints.length / width - 1;
  }

  get(row: number, column: Column): number {
    return this.ints[row * this.width + column]!;
  }
}

/** Reads packed facts in place. The same bytes leave a worker, lie in the cache and feed the linker. */
export class FileFacts {
  readonly hasSyntaxErrors: boolean;
  readonly lineCount: number;
  readonly byteLength: number;
  readonly scopes: FactTable<ScopeColumn>;
  readonly decls: FactTable<DeclColumn>;
  readonly bindings: FactTable<BindingColumn>;
  readonly refs: FactTable<RefColumn>;
  readonly imports: FactTable<ImportColumn>;
  readonly exprs: FactTable<ExprColumn>;
  /** The words of the file's text, for the search index. */
  readonly terms: Int32Array;
  readonly kind: TextKind;
  readonly mark: Mark | undefined;
  /** See `FileWords`. */
  readonly words: Uint8Array;
  readonly loose: Int32Array;
  private readonly ints: Int32Array;
  private readonly text: Uint8Array;
  private decoded: readonly string[] | undefined = undefined;
  private decodedAlone = 0;
  private readonly lists: Int32Array;
  private readonly exprInts: Int32Array;

  constructor(packed: Uint8Array) {
    const bytes = packed.byteOffset % 4 === 0 ? packed : new Uint8Array(packed);
    const ints = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    const section = (header: Header): Int32Array => ints.subarray(ints[header], ints[header + 1]);
    this.hasSyntaxErrors = ints[Header.HasSyntaxErrors] === 1;
    this.lineCount = ints[Header.LineCount]!;
    this.scopes = new FactTable(section(Header.Scopes), ScopeColumn.Width);
    this.decls = new FactTable(section(Header.Decls), DeclColumn.Width);
    this.bindings = new FactTable(section(Header.Bindings), BindingColumn.Width);
    this.refs = new FactTable(section(Header.Refs), RefColumn.Width);
    this.imports = new FactTable(section(Header.Imports), ImportColumn.Width);
    this.exprs = new FactTable(section(Header.Exprs), ExprColumn.Width);
    this.exprInts = this.exprs.ints;
    this.lists = section(Header.Lists);
    this.terms = section(Header.Terms);
    this.byteLength = bytes.length;
    this.text = bytes.subarray(ints[Header.Strings]! * 4);
    this.kind = TEXT_KINDS[ints[Header.TextKind]!]!;
    this.mark = markOfCode(ints[Header.Mark]!);
    this.ints = ints;
    this.words = new Uint8Array(bytes.buffer, section(Header.Words).byteOffset, ints[Header.WordBytes]);
    this.loose = section(Header.Loose);
  }

  /** Empty for a file that is only searched. */
  get language(): string {
    return this.string(this.ints[Header.Language]!);
  }

  /** See `DocumentFormat`. Empty for most files. */
  get outlines(): string {
    return this.string(this.ints[Header.Outlines]!);
  }

  /** The id of the string `WILDCARD`, or 0. */
  get wildcard(): number {
    return this.ints[Header.Wildcard]!;
  }

  /** They are JSON, since a piece of a split text would keep all of it alive. */
  get strings(): readonly string[] {
    return (this.decoded ??= JSON.parse(decoder.decode(this.text)) as string[]);
  }

  /** They are all that it keeps on the heap, and are decoded again when asked for. */
  dropStrings(): void {
    this.decoded = undefined;
    this.decodedAlone = 0;
  }

  string(id: number): string {
    return this.decoded ? this.decoded[id]! : this.decodeAlone(id);
  }

  namespaceOf(scope: number): string | undefined {
    const name = this.scopes.get(scope, ScopeColumn.Namespace);
    return name === NO_NAMESPACE ? undefined : this.string(name);
  }

  specifiers(): string[] {
    const { imports } = this;
    return Array.from({ length: imports.count }, (_, at) => this.string(imports.get(at + 1, ImportColumn.Specifier)));
  }

  list(id: number): readonly number[] {
    if (id === 0) return NO_ITEMS;
    const items: number[] = [];
    for (let at = id + 1, end = at + this.lists[id]!; at < end; at++) items.push(this.lists[at]!);
    return items;
  }

  /** An expression's operation. `Op` says what its operands `a`, `b` and `c` hold. */
  op(expr: ExprId): Op {
    return this.exprInts[expr * ExprColumn.Width + ExprColumn.Op]!;
  }
  a(expr: ExprId): number {
    return this.exprInts[expr * ExprColumn.Width + ExprColumn.A]!;
  }
  b(expr: ExprId): number {
    return this.exprInts[expr * ExprColumn.Width + ExprColumn.B]!;
  }
  c(expr: ExprId): number {
    return this.exprInts[expr * ExprColumn.Width + ExprColumn.C]!;
  }

  /** Another file's link mostly wants a few of its strings. */
  private decodeAlone(id: number): string {
    if (id === 0) return '';
    const { ints, text } = this;
    const starts = ints[Header.StringStarts]!;
    if (++this.decodedAlone * COST_ALONE > ints[Header.Strings]! - starts) return this.strings[id]!;
    const end = ints[starts + id + 1]! - 1;
    return JSON.parse(
      decoder.decode(text.subarray(ints[starts + id], text[end - 1] === COMMA ? end - 1 : end)),
    ) as string;
  }
}
