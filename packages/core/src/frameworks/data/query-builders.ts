/** Chains that name a table and its columns in strings: Knex, Kysely, Supabase and Laravel's `DB::table`. */
import { Op } from '../../facts/vocabulary.js';
import { snakeCase } from '../../languages/conventions.js';
import { entriesOf, usesIn, type Term } from '../../semantic/index.js';
import { siteOf } from '../contracts/sites.js';
import type { Framework, Workspace } from '../framework.js';
import { schemaOf, type Table } from './schema.js';
import { MIGRATION } from './sql.js';

const STARTS = ['selectFrom', 'insertInto', 'updateTable', 'deleteFrom', 'table', 'from', 'knex', 'trx', 'db'];
const WRITES = /^(?:insert|update|delete|del$|upsert|truncate|increment|decrement)/;
const JOIN = /join$/i;
/** Their first argument is a column, and the others may be values. */
const COMPARES =
  /^(?:(?:or|and)?where\w*|having|eq|neq|[gl]te?|i?like|is|in|orderBy\w*|order|set|increment|decrement)$/i;
/** All their arguments are columns, or objects whose keys are. */
const LISTS = /^(?:select|addSelect|pluck|value|groupBy|returning|values|insert|update|upsert|whereRef)$/;

function chainFrom(start: Term): Term[] {
  const { parents } = usesIn(start.file);
  const chain = [start];
  for (const call of chain) {
    const above = (parents.get(call.id) ?? []).flatMap((member) => parents.get(member) ?? []).map((id) => start.at(id));
    chain.push(...above.filter(({ receiver }) => receiver?.id === call.id));
  }
  return chain;
}

const namesIn = (arg: Term): string[] =>
  arg.literal?.split(',') ??
  (arg.op === Op.Pair
    ? namesIn(arg.pairKey)
    : [...arg.parts.flatMap(namesIn), ...(arg.decl ? entriesOf(arg).entries.map(([key]) => key) : [])]);

function read({ code, contracts }: Workspace): void {
  const schema = schemaOf(contracts);
  const tableIn = ({ args, file }: Term): [alias: string, table: Table | undefined] => {
    const [name = '', alias = name] = (args[0]?.literal ?? '').split(/\s+as\s+/i);
    return [alias, schema.tableNamed(snakeCase(name), file.path) ?? schema.tableNamed(name, file.path)];
  };
  for (const start of code.callsWhere(
    ['may start a query', contracts.ofKind('table').map(({ key, scope }) => [key, scope])],
    STARTS,
    (call) => call.args.length === 1 && !MIGRATION.test(call.file.path) && tableIn(call)[1] !== undefined,
  )) {
    const chain = chainFrom(start);
    // `Buffer.from('users')` is no query.
    if (
      !chain.some(({ name = '' }) => COMPARES.test(name) || LISTS.test(name) || WRITES.test(name) || /From$/.test(name))
    )
      continue;
    const sources = chain.filter((call) => call === start || JOIN.test(call.name!));
    const tables = new Map(sources.map(tableIn));
    for (const call of sources) {
      const [, own] = tableIn(call);
      const isWrite = call === start && chain.some(({ name = '' }) => WRITES.test(name));
      if (own && call.ref) contracts.consume(own.contract, siteOf(call.ref), isWrite ? 'write' : 'read');
    }
    for (const { name = '', args, ref } of chain) {
      const given = JOIN.test(name)
        ? args.slice(1)
        : LISTS.test(name)
          ? args
          : COMPARES.test(name)
            ? args.slice(0, 1)
            : [];
      for (const written of given.flatMap(namesIn)) {
        const [, alias, column = ''] = /^\s*(?:(\w+)\.)?(\w+)(?:\s+as\s+\w+)?\s*$/i.exec(written) ?? [];
        const found = (alias ? [tables.get(alias)] : [...tables.values()]).flatMap(
          (one) => one?.columns.get(column.toLowerCase()) ?? one?.columns.get(snakeCase(column)) ?? [],
        );
        if (found.length === 1 && ref) contracts.consume(found[0]!, siteOf(ref), 'query builder');
      }
    }
  }
}

const buildersOf = (family: Framework['family']): Framework => ({
  name: `${family} query builders`,
  family,
  isUsed: (_, { contracts }) => contracts.ofKind('table').length > 0,
  read,
});

export const QUERY_BUILDERS = [buildersOf('TypeScript'), buildersOf('PHP')];
