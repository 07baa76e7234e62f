/** Types inside comments, which the grammar does not parse. What is not understood is unknown. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { DeclKind, RefFlag, Role, Space } from '../../facts/vocabulary.js';
import type { Token } from '../../syntax/node.js';
import { slice } from './jsdoc.js';
import type { Reader } from './reader.js';
import { keywordType } from './types.js';

const WORD = /[\p{ID_Continue}$]+|'[^']*'|"[^"]*"|\.\.\.|\.<|=>|\[\]|[^\s*]/gu;
/** Types are read recursively, and no real one is this long. */
const MAX_WORDS = 400;

export const parseDocType = (r: Reader, source: Token): Expr => new DocTypeParser(r, source).union();

class DocTypeParser {
  private readonly words: RegExpExecArray[];
  private at = 0;

  constructor(
    private readonly r: Reader,
    private readonly source: Token,
  ) {
    const words = [...source.text.matchAll(WORD)];
    this.words = words.length > MAX_WORDS ? [] : words;
  }

  union(): Expr {
    const parts = [this.postfix()];
    let join = x.union;
    while (this.take('|') || (this.take('&') && (join = x.intersection))) parts.push(this.postfix());
    return join(parts);
  }

  private peek(ahead = 0): string {
    return this.words[this.at + ahead]?.[0] ?? '';
  }

  private take(word: string): boolean {
    if (this.peek() !== word) return false;
    this.at++;
    return true;
  }

  private token(): Token {
    const index = this.words[this.at]?.index ?? 0;
    const token = slice(this.source, index, index + this.peek().length);
    this.at++;
    return token;
  }

  private list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (this.at < this.words.length && !this.take(close)) if (!this.take(',') && !this.take(';')) items.push(item());
    return items;
  }

  private postfix(): Expr {
    if (this.take('...')) return x.builtin('Array', [this.postfix()]);
    if (this.take('?') || this.take('!') || this.take('readonly')) return this.postfix();
    let type = this.primary();
    for (;;) {
      if (this.take('[]')) type = x.builtin('Array', [type]);
      else if (this.take('<') || this.take('.<'))
        type = x.apply(
          type,
          this.list('>', () => this.union()),
        );
      else if (!this.take('=') && !this.take('?') && !this.take('!')) return type;
    }
  }

  private primary(): Expr {
    const word = this.peek();
    if (/^[)>\]},|]$/.test(word)) return void this.at++;
    if (this.take('function') || (word === '(' && /^(\)|\.\.\.|[\w$]+[:?])/.test(this.peek(1) + this.peek(2))))
      return this.callable();
    if (this.take('(')) return this.list(')', () => this.union())[0];
    if (this.take('[')) return x.tuple(this.list(']', () => this.union()));
    if (this.take('{')) return this.shape();
    if (this.take('typeof')) return x.typeOf(this.name(Space.Value));
    if (/^[\p{ID_Start}$_]/u.test(word)) return this.name(Space.Type);
    this.at++;
    return /^['"]/.test(word) ? x.literal('String', word.slice(1, -1)) : x.unknown();
  }

  private name(spaces: Space): Expr {
    const { b } = this.r;
    const first = this.token();
    let value: Expr;
    if (first.text === 'import' && this.take('(')) {
      value = b.import(this.token().text.slice(1, -1), first.line, RefFlag.TypeOnly);
      this.take(')');
    } else if (first.text === 'this') value = x.typeOf(b.this());
    else if (first.text === 'Object') value = /^\.?<$/.test(this.peek()) ? x.builtin('Record') : x.unknown();
    else value = keywordType(first.text) ?? b.name(first, this.peek() === '.' ? Space.Any : spaces, Role.Type);
    while (this.take('.')) value = b.member(value, this.token(), Space.Any, Role.Type);
    return value;
  }

  /** The name before a colon, if there is one. */
  private label(): string {
    if (this.peek(1) !== ':' && this.peek(1) + this.peek(2) !== '?:') return '';
    const { text } = this.token();
    this.take('?');
    this.take(':');
    return text;
  }

  private declared(kind: DeclKind, body: () => Expr): Expr {
    const { start, end, line } = this.source;
    return x.declared(
      this.r.b.declare({ kind, span: { start, end, line, endLine: line } }, (decl) => (decl.type = body())),
    );
  }

  private shape(): Expr {
    return this.declared(
      DeclKind.Shape,
      () => void this.list('}', () => this.r.b.bind(this.label(), { spaces: Space.Value, type: this.union() })),
    );
  }

  private callable(): Expr {
    return this.declared(DeclKind.Function, () => {
      if (this.take('(')) this.list(')', () => this.r.b.parameter(this.label(), { type: this.union() ?? x.unknown() }));
      return this.take('=>') || this.take(':') ? this.union() : x.unknown();
    });
  }
}
