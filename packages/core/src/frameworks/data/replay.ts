/**
 * Runs one line of migrations. Its files without a number hold a schema, which may be the first state, the latest, or a
 * dump from some time between. That is put after the migrations whose work it already has.
 */
import { grouped } from '../../base/grouping.js';
import type { Document } from '../contracts/documents.js';
import type { Change } from './sql-changes.js';

export interface Migration {
  document: Pick<Document<unknown>, 'path' | 'file'>;
  changes: Change[];
}

export interface Written {
  name: string;
  change: Change;
  document: Migration['document'];
}

type Table = Written & { columns: Map<string, Written> };
type Tables = Map<string, Table>;

const NUMBERED = /\/[A-Za-z]?\d[^/]*(?:\/[^/]*)?$|migrations\/[^/]*\d/i;

/** Numbers count by their value, and Flyway's `V1__a` comes before `V1.1__b`. */
const orderOf = ({ document: { path } }: Migration): string =>
  path.replace(/\d+/g, (digits) => digits.padStart(20, '0')).replace(/(?<=\d)(?:__|\/)/g, ' ');

function apply<Item extends Written>(items: Map<string, Item>, made: Item): void {
  const { action, to } = made.change;
  const key = made.name.toLowerCase();
  const old = items.get(key);
  items.delete(key);
  if (action === 'create') items.set(key, made);
  if (action !== 'rename' || !old) return;
  const change = { ...made.change, type: old.change.type };
  items.set(to!.toLowerCase(), { ...old, name: to!, document: made.document, change });
}

/** With `assumesTables`, a table that is altered and was never created is taken to be there. */
function run(migrations: readonly Migration[], tables: Tables, assumesTables = false): Tables {
  for (const { document, changes } of migrations) {
    let isSkipped = false;
    for (const change of changes) {
      const { table: name, column } = change;
      const key = name.toLowerCase();
      if (column === undefined) isSkipped = change.keepsOld === true && tables.has(key);
      if (isSkipped && change.keepsOld) continue;
      if (column === undefined) apply(tables, { name, change, document, columns: new Map() });
      else {
        if (assumesTables && !tables.has(key)) tables.set(key, { name, change, document, columns: new Map() });
        if (tables.has(key)) apply(tables.get(key)!.columns, { name: column, change, document });
      }
    }
  }
  return tables;
}

/** How many of the migrations a schema comes after. Each votes, for each table, by whether the schema has what it left. */
function positionOf(schema: Tables, migrations: readonly Migration[]): number {
  const named = new Set(
    migrations.flatMap(({ changes }) => changes.map(({ table, column }) => `${table} ${column}`.toLowerCase())),
  );
  const votes = new Map<Migration['document'], number>();
  for (const [key, table] of run(migrations, new Map(), true)) {
    const declared = schema.get(key)?.columns;
    const left = Array.from(table.columns, ([name, { document }]) => ({ document, agrees: declared?.has(name) }));
    const hasMore = [...(declared?.keys() ?? [])].some(
      (name) => !table.columns.has(name) && !named.has(`${key} ${name}`),
    );
    if (table.change.column === undefined) left.push({ document: table.document, agrees: declared && !hasMore });
    for (const [document, own] of grouped(left, (one) => one.document))
      votes.set(document, (votes.get(document) ?? 0) + (own.every(({ agrees }) => agrees) ? 1 : -1));
  }
  let [position, best, sum] = [0, 0, 0];
  migrations.forEach(({ document }, at) => {
    sum += votes.get(document) ?? 0;
    if (sum > best) [position, best] = [at + 1, sum];
  });
  return position;
}

export function replay(line: readonly Migration[]): Tables {
  const ordered = line.map((one) => [orderOf(one), one] as const).sort(([a], [b]) => (a < b ? -1 : 1));
  const files = grouped(
    ordered.map(([, one]) => one),
    ({ document }) => NUMBERED.test(`/${document.path}`),
  );
  const migrations = files.get(true) ?? [];
  const schema = run(files.get(false) ?? [], new Map());
  const position = schema.size > 0 ? positionOf(schema, migrations) : 0;
  const before = run(migrations.slice(0, position), new Map());
  // A schema with few of the tables is about those alone.
  const isWhole = [...before.keys()].filter((key) => schema.has(key)).length * 2 > before.size;
  return run(migrations.slice(position), isWhole ? schema : new Map([...before, ...schema]));
}
