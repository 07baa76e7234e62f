/** The models of Rails and Laravel, whose attributes are their table's columns and are declared nowhere else. */
import { Op } from '../../facts/vocabulary.js';
import { snakeCase } from '../../languages/conventions.js';
import {
  alternatives,
  chainOf,
  classesOf,
  classOf,
  fieldOf,
  Kind,
  lineOfDescent,
  textOf,
  typeArgumentsOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import { siteOf, siteOfDecl, type Site } from '../contracts/sites.js';
import type { Framework } from '../framework.js';
import { plural } from '../routes/inflection.js';
import { schemaOf, type Schema, type Table } from './schema.js';

const QUERIES =
  `where not rewhere order reorder group select pluck pick sum minimum maximum average count exists? find_by
  find_by! find_sole_by find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by! create create! new
  build update update! update_all update_column update_columns update_attribute assign_attributes increment! decrement!
  toggle! touch delete_by destroy_by validates validates_presence_of validates_uniqueness_of enum encrypts normalizes
  serialize attribute slice`.split(/\s+/);
const ATTRIBUTE_METHOD =
  /^(?:will_save_change_to_|saved_change_to_|find_by_)|(?:_was|_(?:previously_)?changed\?|_before_last_save|[=?!])$/g;

/** The class of a record, of a relation's records, or the class itself. */
function modelOf({ value }: Term): Decl | undefined {
  const parts = alternatives(value).flatMap((one) =>
    one.kind === Kind.Instance && one.decl.file.isLibrary ? typeArgumentsOf(one) : one,
  );
  const types = new Set(parts.flatMap((part) => classOf(part) ?? []));
  return types.size === 1 ? [...types][0] : undefined;
}

const isRecord = ({ value }: Term): boolean =>
  alternatives(value).some((one) => one.kind === Kind.Instance && !one.decl.file.isLibrary);

function railsTableOf(code: Code, schema: Schema, model: Decl): Table | undefined {
  const line = lineOfDescent(model).filter(({ label }) => label === 'Class');
  if (!line.some(({ signature }) => /<\s*(?:::)?(?:ApplicationRecord|ActiveRecord::Base)\b/.test(signature)))
    return undefined;
  const tableFor = (type: Decl): Table | undefined => {
    const written = code
      .refsNamed(['table_name'], [type.file])
      .find(({ within, call }) => call && within?.canonical === type);
    const own = plural(snakeCase(type.name));
    const outer = snakeCase(/(\w+)::\w+\s*</.exec(type.signature)?.[1] ?? type.parent?.name ?? '');
    const names = written ? [textOf(code.term(type.file, written.call)) ?? ''] : [`${outer}_${own}`, own];
    return names.map((name) => schema.tableNamed(name, type.file.path)).find(Boolean);
  };
  // A subclass shares the table of its base.
  return line.toReversed().map(tableFor).find(Boolean);
}

function eloquentTableOf(code: Code, schema: Schema, model: Decl): Table | undefined {
  const isModel = chainOf(model).some(({ name, file }) => name === 'Model' && file.isLibrary);
  if (!isModel || /\babstract\b/.test(model.signature)) return undefined;
  const written = textOf(fieldOf(code.term(model.file, 0), model, 'table'));
  return schema.tableNamed(written ?? plural(snakeCase(model.name)), model.file.path);
}

interface Library extends Pick<Framework, 'name' | 'family'> {
  tableOf(code: Code, schema: Schema, model: Decl): Table | undefined;
  /** The methods whose keywords and symbols are columns. */
  queries: readonly string[];
  /** Those of them that take a column first, and then a value. */
  takesValue: RegExp;
}

const reader = ({ name: library, family, tableOf, queries, takesValue }: Library): Framework => ({
  name: library,
  family,
  isUsed: (_, { contracts }) => contracts.ofKind('table').length > 0,
  read({ code, contracts }) {
    const schema = schemaOf(contracts);
    const tables = new Map<Decl, Table>();
    for (const type of classesOf(code.filesWhere('holds models', ({ path }) => /(?:^|\/)models\//i.test(path)))) {
      const table = tableOf(code, schema, type);
      if (table) tables.set(type, table);
      if (table) contracts.consume(table.contract, siteOfDecl(type), 'model');
    }
    const columns = contracts.ofKind('column');
    const positions = new Map(columns.map((column, at) => [column, at]));
    const names = new Set(columns.map(({ name }) => name));

    function usesIn(file: LinkedFile): [Site, number][] {
      return [...file.refs()].flatMap((ref) => {
        const attribute = ref.name.replace(ATTRIBUTE_METHOD, '');
        const isQuery = queries.includes(ref.name);
        const [member, call] = [code.term(file, ref.expr), code.term(file, ref.call)];
        if (member.op !== Op.Member || !(isQuery || names.has(attribute))) return [];
        const table = tables.get(modelOf(member.object)!);
        const isOwn = (): boolean => member.bindings.some((one) => one.decl?.label === 'Method' && !one.file.isLibrary);
        if (!table || isOwn() || !(isQuery || isRecord(member.object) || ref.name.startsWith('find_by_'))) return [];
        // The keywords of `validates` are its options.
        const takesKeywords = !/^(?:validates|encrypts|normalizes|serialize|attribute)/.test(ref.name);
        const given = call.allArgs.flatMap((arg) => (arg.op === Op.Collection ? arg.parts : arg));
        const written = given.map((arg) =>
          arg.op === Op.Named ? takesKeywords && arg.name : (arg.op === Op.Pair ? arg.pairKey : arg).literal,
        );
        const named = !isQuery ? [attribute] : takesValue.test(ref.name) ? written.slice(0, 1) : written;
        return named.flatMap((name): [Site, number][] => {
          const column = name && table.columns.get(name);
          return column ? [[siteOf(ref), positions.get(column)!]] : [];
        });
      });
    }

    const models = [...tables].map(([{ name, file }, { contract }]) => `${file.path} ${name} ${contract.key}`);
    const given = [library, models, columns.map(({ key, scope }) => [key, scope])];
    for (const [site, at] of tables.size > 0 ? code.keepByFile(given, code.files, usesIn) : [])
      contracts.consume(columns[at]!, site, library);
  },
});

export const activeRecord = reader({
  name: 'Active Record',
  family: 'Ruby',
  tableOf: railsTableOf,
  queries: QUERIES,
  takesValue: /^(?:update_column|update_attribute|enum)$/,
});

export const eloquent = reader({
  name: 'Eloquent',
  family: 'PHP',
  tableOf: eloquentTableOf,
  queries: `where orWhere whereIn whereNotIn whereNull whereNotNull whereBetween firstWhere orderBy orderByDesc groupBy
    select pluck sum increment decrement create update fill forceFill firstOrCreate updateOrCreate`.split(/\s+/),
  takesValue: /[wW]here|^orderBy|crement$/,
});
