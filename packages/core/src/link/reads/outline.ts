/**
 * Writes out the rows that one row of a file's facts leads to, without where they are written. A reader that has found
 * a binding reads on from it with no further look-up, so the binding has changed for it when this text has. Rows are
 * numbered in the order in which they are met, so that moving code or editing its neighbours changes nothing.
 *
 *     export function open(): Store { return connect(); }
 *     export function reopen() { return connect(); }
 *
 * The outline of `reopen` holds the returned call. That of `open` does not, as its result is written. What `connect`
 * or `Store` means is in neither: whoever evaluates those names records look-ups of its own. Whatever is left out
 * here is read through an accessor that records the whole file.
 */
import { memoized } from '../../base/memoized.js';
import { BINDING_CELLS, DECL_CELLS, OPERANDS, SCOPE_CELLS, type Cell } from '../../facts/cells.js';
import type { FactTable } from '../../facts/file-facts.js';
import { DeclColumn, ExprColumn, ImportColumn } from '../../facts/layout.js';
import { ScopeKind } from '../../facts/vocabulary.js';
import type { LinkedFile } from '../linked-file.js';
import type { Binding, Decl } from '../rows.js';
import { qualifiedName } from '../nodes.js';

const TABLES = ['expr', 'binding', 'decl', 'scope'] as const;
type TableName = (typeof TABLES)[number];

/** Numbers the declarations of one qualified name, as their uids do. */
export const twinsIn = memoized(({ decls }: LinkedFile): number[] => {
  const counts = new Map<string, number>();
  return decls.map((decl) => {
    const name = decl.label && qualifiedName(decl);
    return name ? counts.set(name, (counts.get(name) ?? 0) + 1).get(name)! : 0;
  });
});

class Outline {
  private readonly words: (string | number | undefined)[] = [];
  private readonly order = new Map<number, number>();

  constructor(private readonly file: LinkedFile) {}

  of(table: TableName, id: number): string {
    this.refer(table, id);
    // The loop also meets the rows that it adds.
    for (const key of this.order.keys()) this.writeRow(TABLES[key % TABLES.length]!, Math.floor(key / TABLES.length));
    return this.words.join('\0');
  }

  private refer(table: TableName, id: number): void {
    if (id === 0) return void this.words.push(-1);
    const key = id * TABLES.length + TABLES.indexOf(table);
    if (!this.order.has(key)) this.order.set(key, this.order.size);
    this.words.push(this.order.get(key));
  }

  private writeRow(table: TableName, id: number): void {
    const { file } = this;
    const { facts } = file;
    if (table === 'expr') {
      this.words.push(facts.op(id));
      OPERANDS[facts.op(id)].forEach((cell, at) => this.write(cell, facts.exprs.get(id, ExprColumn.A + at)));
    } else if (table === 'binding') this.writeCells(facts.bindings, id, BINDING_CELLS);
    else if (table === 'decl') {
      this.writeCells(facts.decls, id, DECL_CELLS);
      this.words.push(twinsIn(file)[id - 1]);
      if (facts.decls.get(id, DeclColumn.Type) === 0) this.write('exprs', facts.decls.get(id, DeclColumn.Results));
    } else {
      this.writeCells(facts.scopes, id, SCOPE_CELLS);
      this.words.push(file.namespaceOf(id));
      // The bindings of a place are found by recorded look-ups.
      const isSealed = file.scopeKind(id) === ScopeKind.Type;
      const bindings =
        file.placeOf(id) === undefined && (isSealed || file.hasWildcardIn(id)) ? file.bindingsIn(id) : [];
      for (const binding of bindings) if (isSealed || binding.isWildcard) this.refer('binding', binding.id);
      this.words.push(-1);
    }
  }

  private writeCells(table: FactTable<number>, id: number, cells: Readonly<Record<number, Cell>>): void {
    for (let column = 0; cells[column]; column++) this.write(cells[column]!, table.get(id, column));
  }

  private write(cell: Cell, value: number): void {
    const { facts } = this.file;
    if (cell === 'apart') return;
    if (cell === 'number') this.words.push(value);
    else if (cell === 'text') this.words.push(facts.string(value));
    else if (cell === 'import') this.words.push(facts.string(facts.imports.get(value, ImportColumn.Specifier)));
    else if (cell !== 'exprs' && cell !== 'bindings') this.refer(cell, value);
    else {
      const ids = facts.list(value);
      this.words.push(ids.length);
      for (const id of ids) this.refer(cell === 'exprs' ? 'expr' : 'binding', id);
    }
  }
}

export const outlineOfBinding = ({ file, id }: Binding): string => new Outline(file).of('binding', id);
export const outlineOfDecl = ({ file, id }: Decl): string => new Outline(file).of('decl', id);
export const outlineOfExpr = (file: LinkedFile, id: number): string => new Outline(file).of('expr', id);
