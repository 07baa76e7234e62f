/** Defines the tables and columns that are left after the last migration. */
import { grouped } from '../../base/grouping.js';
import { replay, type Migration, type Written } from './replay.js';
import { rootOf, type Schema } from './schema.js';

const DIALECT = /(?<![a-z])(?:mysql|maria|postgres|pg|sqlite|mssql|sqlserver|oracle|h2|clickhouse)/i;

const placeOf = ({ name, change: { line, endLine }, document }: Written) => ({
  name,
  path: document.path,
  line,
  endLine,
  file: document.file(),
});

/** A project may keep one line of migrations for each database. A schema file that came earlier has the last word. */
export function defineMigrated(schema: Schema, migrations: Migration[]): void {
  const declared = new Set(schema.all.map(({ root }) => root));
  const lines = grouped(
    migrations,
    ({ document: { path } }) => `${rootOf(path)}\n${DIALECT.exec(path)?.[0].toLowerCase()}`,
  );
  const earlier = new Set(schema.all);
  for (const line of lines.values()) {
    for (const written of replay(line).values()) {
      const { path } = written.document;
      if (declared.has(rootOf(path)) && earlier.has(schema.tableNamed(written.name, path)!)) continue;
      const table = schema.defineTable(written.name, { ...placeOf(written), signature: `table ${written.name}` });
      for (const column of written.columns.values())
        schema.defineColumn(table, column.name, {
          ...placeOf(column),
          signature: `${column.name} ${column.change.type ?? ''}`.trim(),
        });
    }
  }
}
