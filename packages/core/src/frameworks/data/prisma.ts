import { addTo } from '../../base/grouping.js';
import { nearestTo } from '../../base/paths.js';
import { Op } from '../../facts/vocabulary.js';
import { uncapitalised } from '../../languages/conventions.js';
import { functionsCalledBy, sourcesOf, type Term } from '../../semantic/index.js';
import { siteOf, type Site } from '../contracts/sites.js';
import type { Contract } from '../contracts/table.js';
import type { Framework, Workspace } from '../framework.js';
import { fieldsNamedIn, fieldsReadBy, type FieldUse, type Model } from './prisma-fields.js';
import { prismaSchema } from './prisma-schema.js';
import { addQueries } from './queries.js';
import { schemaOf } from './schema.js';

const READS = [
  'findMany',
  'findFirst',
  'findFirstOrThrow',
  'findUnique',
  'findUniqueOrThrow',
  'count',
  'aggregate',
  'groupBy',
];
const WRITES = [
  'create',
  'createMany',
  'createManyAndReturn',
  'update',
  'updateMany',
  'updateManyAndReturn',
  'upsert',
  'delete',
  'deleteMany',
];
/** Drizzle has `db.query.user.findMany()`, and any object may have `user.create()`. */
const CLIENT_NAME = /prisma|^_?(?:db|tx|trx|transaction|database)\w*$|^client$/i;
const OPERATIONS = [...READS, ...WRITES];

type Defined = Model & { path: string; table: Contract };

/** The models by the name that the client gives them. Several schemas may each have one of a name. */
function modelsOf({ documents, contracts }: Workspace) {
  const byName = new Map<string, Defined[]>();
  const columns: Contract[] = [];
  const named = (name: string, from: string) =>
    nearestTo(from, byName.get(uncapitalised(name)) ?? [], ({ path }) => path);
  const declared = documents.of(prismaSchema).flatMap(({ path, outline }) =>
    outline.models.map(({ name, sqlName, fields }) => {
      const model: Defined = {
        name,
        path,
        table: schemaOf(contracts).tableNamed(sqlName, path)!.contract,
        fields: new Map(),
      };
      addTo(byName, uncapitalised(name), model);
      return { model, fields };
    }),
  );
  for (const { model, fields } of declared) {
    for (const { name, type } of fields) {
      const column = model.table.fields.get(name);
      if (column)
        model.fields.set(name, {
          position: columns.push(column) - 1,
          related: named(type.replace(/\W/g, ''), model.path),
        });
    }
  }
  const summary = declared.map(
    ({ model, fields }) =>
      `${model.path} ${model.name} ${fields.map(({ name, type }) => `${name} ${type} ${model.fields.has(name)}`)}`,
  );
  return { byName, columns, named, summary };
}

/** `user` in `prisma.user.findMany()`, also where a variable holds `prisma.user`. */
function delegateOf(call: Term): Term | undefined {
  const { receiver } = call;
  if (!receiver || functionsCalledBy(call).length > 0) return undefined;
  const isDelegate = ({ op, object: client }: Term): boolean =>
    op === Op.Member &&
    (CLIENT_NAME.test(client.name ?? '') || /prisma/i.test(client.externalPath ?? '') || /Unique/.test(call.name!));
  return isDelegate(receiver) ? receiver : sourcesOf(receiver, { intoCallers: false }).find(isDelegate);
}

const atSite = ([ref, position]: FieldUse): [Site, number] => [siteOf(ref), position];

function read(workspace: Workspace): void {
  const { code, graph, contracts } = workspace;
  const { byName, columns, named, summary } = modelsOf(workspace);
  const queriedBy = (call: Term) => {
    const delegate = OPERATIONS.includes(call.name!) ? delegateOf(call)?.name : undefined;
    return delegate && byName.has(delegate) ? named(delegate, call.file.path) : undefined;
  };
  const models = [...byName.values()].flat();
  const queries = code.keepByCalls(['Prisma queries', summary], OPERATIONS, (call) => {
    const model = queriedBy(call);
    if (!model) return [];
    const fields = fieldsNamedIn(call.args[0], model, call.ref!).map(atSite);
    return { site: siteOf(call.ref!), model: models.indexOf(model), isWrite: WRITES.includes(call.name!), fields };
  });
  addQueries(
    graph,
    queries.map((query) => ({ ...query, model: models[query.model]!.table.node })),
  );

  const reads = code.keepByRefs(
    ['Prisma fields', summary],
    columns.map(({ name }) => name),
    (refs, { path }) => fieldsReadBy(code, refs, { queriedBy, named: (name) => named(name, path) }).map(atSite),
  );
  for (const [site, position] of [...queries.flatMap(({ fields }) => fields), ...reads])
    contracts.consume(columns[position]!, site, 'Prisma');
}

export const prisma: Framework = {
  name: 'Prisma',
  family: 'TypeScript',
  isUsed: (_, { documents }) => documents.of(prismaSchema).length > 0,
  read,
};
