/** What a statement of SQL does to the schema. */
import { lastPartAt, splitAt, type Token } from './sql-tokens.js';

export interface Change {
  action: 'create' | 'drop' | 'rename';
  table: string;
  /** Absent where it is about the table. */
  column?: string;
  /** The new name. */
  to?: string;
  /** A column's type. */
  type?: string;
  /** It is a part of `CREATE TABLE IF NOT EXISTS`. */
  keepsOld?: true;
  line: number;
  endLine?: number;
}

const CONSTRAINT =
  /^(?:constraint|primary|foreign|unique|check|exclude|like|fulltext|spatial|period|partition|default)$/;
const TYPE = /^(?:text|.*char|.*int(?:eger)?\d*|uuid|citext|bool.*|jsonb?|bytea|.*blob|numeric|decimal|string)$/;

/** `key` and `index` may name a column too. */
const isConstraint = ([first, second]: readonly Token[]): boolean =>
  !first?.isName ||
  CONSTRAINT.test(first.word) ||
  (/^(?:key|index)$/.test(first.word) && !TYPE.test(second?.word ?? ''));

const withoutLeading = (tokens: readonly Token[], words: RegExp): Token[] =>
  tokens.slice(
    Math.max(
      0,
      tokens.findIndex(({ word }) => !words.test(word)),
    ),
  );

const FILLER = /^(?:column|if|not|exists|only)$/;

function columnOf(table: string, tokens: readonly Token[]): Change[] {
  const [name, type] = tokens;
  return isConstraint(tokens)
    ? []
    : [{ action: 'create', table, column: name!.text, type: type?.word, line: name!.line }];
}

function alterations(table: string, [verb, ...others]: readonly Token[]): Change[] {
  const rest = withoutLeading(others, FILLER);
  const [first, second, third] = rest;
  const place = { table, line: verb!.line };
  if (verb!.word === 'add' && first?.text === '(')
    return splitAt(rest.slice(1, -1), ',').flatMap((one) => columnOf(table, one));
  if (verb!.word === 'add') return columnOf(table, rest);
  if (!first || (others[0]!.word !== 'column' && isConstraint(rest))) return [];
  if (verb!.word === 'drop') return [{ action: 'drop', column: first.text, ...place }];
  if (verb!.word === 'change' && second) return [{ action: 'rename', column: first.text, to: second.text, ...place }];
  if (verb!.word !== 'rename') return [];
  if (second?.word === 'to' && third) return [{ action: 'rename', column: first.text, to: third.text, ...place }];
  return [{ action: 'rename', to: rest.at(-1)!.text, ...place }];
}

/** Nothing for a statement that is not about a table's definition. */
export function changesIn(statement: readonly Token[]): Change[] | undefined {
  const verb = statement[0]!.word;
  if (!/^(?:create|alter|drop|rename)$/.test(verb)) return undefined;
  const [noun, ...after] = withoutLeading(statement.slice(1), /^(?:or|replace|unlogged|virtual)$/);
  const named = withoutLeading(after, FILLER);
  const at = lastPartAt(named, 0);
  const [name, rest] = [named[at], named.slice(at + 1)];
  if (noun?.word !== 'table' || !name?.isName) return [];
  const place = { table: name.text, line: statement[0]!.line };
  if (verb === 'drop')
    return splitAt(named, ',').map((one) => ({ action: 'drop', ...place, table: one[lastPartAt(one, 0)]!.text }));
  if (verb === 'rename')
    return splitAt(named, ',').map((one) => ({
      action: 'rename',
      ...place,
      table: one[lastPartAt(one, 0)]!.text,
      to: one.at(-1)!.text,
    }));
  if (verb === 'alter') return splitAt(rest, ',').flatMap((one) => alterations(name.text, one));
  const list = rest[0]?.text === '(' ? (splitAt(rest, ')')[0] ?? []).slice(1) : [];
  if (list.length === 0 && !/^(?:as|using|like|partition)$/.test(rest[0]?.word ?? '')) return [];
  const changes: Change[] = [
    { action: 'create', ...place, endLine: statement.at(-1)!.line },
    ...splitAt(list, ',').flatMap((one) => columnOf(name.text, one)),
  ];
  return after[0]!.word === 'if' ? changes.map((change) => ({ ...change, keepsOld: true })) : changes;
}
