/** The classes that an ORM maps to tables. Their fields are symbols already, so this only joins them to SQL. */
import { DeclFlag, DeclKind } from '../../facts/vocabulary.js';
import { snakeCase } from '../../languages/conventions.js';
import {
  annotationNamed,
  classesOf,
  fieldOf,
  membersOf,
  methodNamed,
  parameterAnnotations,
  propertyOf,
  sourcesOf,
  textOf,
  type Decl,
  type Term,
} from '../../semantic/index.js';
import { siteOfDecl } from '../contracts/sites.js';
import type { Framework, Workspace } from '../framework.js';
import { plural } from '../routes/inflection.js';
import { isDjangoModel } from './python.js';
import { schemaOf } from './schema.js';
import { sql } from './sql.js';

interface Orm {
  family: Framework['family'];
  /** A file of models mentions one of these. */
  signs: string[];
  /** The names that the class's table may have, the likeliest first. None for a class that is no model. */
  tablesOf(context: Term, type: Decl): (string | undefined)[];
  /** A column's name where one is written, or `false` for a field that is not stored. */
  columnOf(context: Term, field: Decl): string | false | undefined;
}

const nameIn = (mark: Term | undefined): string | undefined =>
  textOf(mark?.arg('name', 0)) ?? textOf(propertyOf(mark?.args.at(-1), 'name'));

/** JPA, TypeORM and Entity Framework. */
const annotated = (family: Orm['family']): Orm => ({
  family,
  signs: ['Entity', 'Table'],
  tablesOf({ code }, type) {
    const [table, entity] = [annotationNamed(code, type, 'Table'), annotationNamed(code, type, 'Entity')];
    const written = nameIn(table) ?? nameIn(entity);
    return written ? [written] : table || entity ? [snakeCase(type.name), type.name] : [];
  },
  columnOf({ code }, field) {
    if (field.is(DeclFlag.Static) || annotationNamed(code, field, 'Transient', 'NotMapped', 'OneToMany', 'ManyToMany'))
      return false;
    const onParameter = membersOf(field.parent!).flatMap((one) =>
      one.label === 'Constructor' ? parameterAnnotations(code, one, field.name) : [],
    );
    return nameIn(
      annotationNamed(code, field, 'Column', 'JoinColumn') ??
        onParameter.find(({ name }) => /Column$/.test(name))?.term,
    );
  },
});

const valueOf = (context: Term, { binding, file }: Decl): Term => {
  const written = context.at(binding?.value ?? 0, file);
  return sourcesOf(written, { intoCalls: false })[0] ?? written;
};

const ORMS: readonly Orm[] = [
  annotated('jvm'),
  annotated('TypeScript'),
  annotated('C#'),
  {
    family: 'Python',
    signs: ['__tablename__', 'models'],
    tablesOf(context, type) {
      if (!isDjangoModel(type)) return [textOf(fieldOf(context, type, '__tablename__'))];
      const meta = membersOf(type).find(({ name }) => name === 'Meta');
      const app = /(\w+)\/models\b/.exec(type.file.path)?.[1];
      return [textOf(meta && fieldOf(context, meta, 'db_table')) ?? `${app}_${type.name.toLowerCase()}`];
    },
    columnOf(context, field) {
      const value = valueOf(context, field);
      if (!/(?:Field|[cC]olumn|ForeignKey)$/.test(value.name ?? '') && !/\bMapped\[/.test(field.signature))
        return false;
      if (/^(?:relationship|ManyToManyField)$/.test(value.name ?? '')) return false;
      const isReference = /^(?:ForeignKey|OneToOneField)$/.test(value.name ?? '');
      return (
        textOf(value.arg('db_column')) ??
        (/[cC]olumn$/.test(value.name ?? '') ? nameIn(value) : isReference ? `${field.name}_id` : undefined)
      );
    },
  },
  {
    family: 'Go',
    signs: ['TableName', 'gorm'],
    tablesOf(context, type) {
      const named = methodNamed(type, 'TableName');
      if (named) return [textOf(context.at(named.results[0] ?? 0, named.file))];
      return membersOf(type).some(({ signature }) => /\bgorm[.:]/.test(signature))
        ? [plural(snakeCase(type.name))]
        : [];
    },
    columnOf: (_, { signature }) => !/gorm:"-/.test(signature) && /\bcolumn:(\w+)/.exec(signature)?.[1],
  },
];

function join({ code, contracts, documents }: Workspace, orm: Orm): void {
  const schema = schemaOf(contracts);
  const queried = new Set(
    documents
      .of(sql)
      .flatMap(({ outline }) => outline.queries.flat().flatMap(({ tables }) => tables.map(({ name }) => name))),
  );
  const models = code.keepByFile('models', code.filesMentioning(...orm.signs), (file) =>
    classesOf([file]).flatMap((type) => {
      const names = orm.tablesOf(code.term(file, 0), type).filter((name) => name !== undefined);
      return names.length > 0 ? { type, names } : [];
    }),
  );
  for (const { type, names } of models) {
    const { path, node: file } = type.file;
    const context = code.term(type.file, 0);
    const known = names.map((name) => schema.tableNamed(name, path)).find(Boolean);
    // Without a schema the class defines its table, which needs a node only if SQL names it.
    const own = known ? undefined : names.find((name) => queried.has(name.toLowerCase()));
    const table =
      known ?? (own && schema.defineTable(own, { name: own, path, line: type.line, signature: `table ${own}`, file }));
    if (!table) continue;
    if (known) contracts.consume(table.contract, siteOfDecl(type), 'model');
    else contracts.provide(table.contract, siteOfDecl(type), 'model');
    for (const field of membersOf(type).filter(({ kind }) => kind === DeclKind.Variable)) {
      const written = orm.columnOf(context, field);
      if (written === false) continue;
      const name = written ?? snakeCase(field.name);
      const column =
        table.columns.get(name.toLowerCase()) ?? (written ? undefined : table.columns.get(field.name.toLowerCase()));
      if (known && column) contracts.consume(column, siteOfDecl(field), 'model');
      if (!known)
        contracts.provide(
          schema.defineColumn(table, name, { name, path, line: field.nameLine, file }),
          siteOfDecl(field),
          'model',
        );
    }
  }
}

export const MODELS: readonly Framework[] = ORMS.map((orm) => ({
  name: `${orm.family} models`,
  family: orm.family,
  isUsed: (_, { documents }) => documents.of(sql).length > 0,
  read: (workspace) => join(workspace, orm),
}));
