import { afterEdit } from '../../changes/testing/edit.js';
import { graphOf } from '../../testing/check-graph.js';
import { indexed } from '../../tools/testing/ask.js';

const titleOf = ({ owner, name }) => `${owner}.${name}`;

async function columnsIn(program) {
  const { nodes } = await graphOf(program);
  return nodes
    .filter(({ properties }) => properties?.kind === 'column')
    .map(titleOf)
    .sort();
}

/** `holder table.column` */
async function usesIn(program) {
  const { nodes, edges } = await graphOf(program);
  const uses = edges.filter(({ type, to }) => type === 'CONSUMES' && nodes[to].properties.kind === 'column');
  return uses.map(({ from, to }) => `${nodes[from].name} ${titleOf(nodes[to])}`).sort();
}

const SCHEMA = {
  'db/1_init.sql': 'CREATE TABLE boats (id int, name text);\nCREATE TABLE crews (id int, boat_id int, name text);',
};

test('migrations are replayed in the order of their numbers, without their undoing', async () =>
  expect(
    await columnsIn({
      'migrations/2_a.sql':
        '\uFEFF-- +goose Up\r\nCREATE TABLE IF NOT EXISTS public."a" (\r\n"x" numeric(1, 2), key text, gone int DEFAULT \'a;b\', PRIMARY KEY (x), KEY k (x));\r\nCREATE TABLE b (y int);\r\n-- +goose Down\r\nDROP TABLE a;',
      'migrations/10_b.up.sql':
        'ALTER TABLE a RENAME COLUMN x TO z, DROP COLUMN IF EXISTS gone, ADD w int, ADD CONSTRAINT c UNIQUE (w);\nALTER TABLE b RENAME TO c;',
      'migrations/10_b.down.sql': 'DROP TABLE c;',
    }),
  ).toEqual(['a.key', 'a.w', 'a.z', 'c.y']));

const OLD = {
  'db/migration/0.9/0_start.sql': 'CREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE forgotten (z int);',
  'db/migration/0.10/0_add.sql': 'ALTER TABLE a ADD w int;',
  'db/migration/0.11/0_add.sql': 'ALTER TABLE b ADD v int;',
};
const FIRST = { 'db/schema.sql': 'CREATE TABLE a (x int, y int);' };

test.each([
  [
    'the latest schema has the last word',
    { ...OLD, 'db/migration/LATEST.sql': 'CREATE TABLE a (x int, w int);\nCREATE TABLE b (y int, v int);' },
    'a.w a.x b.v b.y',
  ],
  [
    'a dump is followed by the migrations that it lacks',
    {
      ...OLD,
      'db/structure.sql': 'CREATE TABLE a (x int, w int);\nCREATE TABLE b (y int, v int);',
      'db/migration/0.12/0_more.sql': 'ALTER TABLE a DROP w; CREATE TABLE c (u int);',
    },
    'a.x b.v b.y c.u',
  ],
  ['a first schema is altered', { ...FIRST, 'db/1_a.sql': 'ALTER TABLE a RENAME COLUMN x TO z;' }, 'a.y a.z'],
  [
    'a first schema is rebuilt',
    { ...FIRST, 'db/1_a.sql': 'CREATE TABLE fresh (x int); DROP TABLE a; ALTER TABLE fresh RENAME TO a;' },
    'a.x',
  ],
  [
    'IF NOT EXISTS leaves a table as it is',
    {
      'db/1_a.sql': 'CREATE TABLE a (x int);',
      'db/2_a.sql': 'CREATE TABLE IF NOT EXISTS a (y int); ALTER TABLE a ADD z int;',
    },
    'a.x a.z',
  ],
  [
    'a version comes before its parts',
    { 'db/V1__a.sql': 'CREATE TABLE a (x int);', 'db/V1.1__b.sql': 'ALTER TABLE a ADD y int;' },
    'a.x a.y',
  ],
  [
    'one statement swaps two tables',
    { 'db/1_a.sql': 'CREATE TABLE a (x int); CREATE TABLE b (y int); RENAME TABLE a TO c, b TO a;' },
    'a.y c.x',
  ],
])('%s', async (_, program, columns) => expect((await columnsIn(program)).join(' ')).toBe(columns));

test.each([
  [
    'a.ts',
    'function f() { q(`select b.name from boats b where b.id in (select boat_id from crews where id = ${name})`); }',
    ['boats.id', 'boats.name', 'crews.boat_id', 'crews.id'],
  ],
  ['a.py', 'def f():\n    q("SELECT id AS name "\n      "FROM boats WHERE id = %(name)s")', ['boats.id']],
  [
    'A.java',
    'class A { void f() { q("UPDATE crews SET name = \'id\' " + more + " WHERE boat_id = :id"); } }',
    ['crews.boat_id', 'crews.name'],
  ],
  [
    'a.rb',
    'def f\n  q(<<~SQL)\n    INSERT INTO boats (name) SELECT name FROM crews\n  SQL\nend',
    ['boats.name', 'crews.name'],
  ],
  ['a.ts', "function f() {\n  // q('SELECT id FROM boats')\n  say('Select a name from boats');\n}", []],
])('a query in %s: %j', async (path, text, expected) =>
  expect(await usesIn({ ...SCHEMA, [path]: text })).toEqual(expected.map((column) => `f ${column}`)),
);

test("each project's queries go to its own table", async () => {
  const { nodes, edges } = await graphOf({
    'one/db/schema.sql': 'CREATE TABLE users (id int);',
    'two/db/schema.sql': 'CREATE TABLE users (id int);',
    'two/app.py': 'q("SELECT id FROM users")',
  });
  expect(edges.filter(({ type }) => type === 'QUERIES').map(({ to }) => nodes[to].filePath)).toEqual([
    'two/db/schema.sql',
  ]);
});

test("a model's fields use their columns, or define them where nothing else does", async () => {
  const entity =
    '@Entity @Table(name = "crews") class Crew { int boatId; @Column(name = "name") String title; @Transient int id; }';
  expect(await usesIn({ ...SCHEMA, 'Crew.java': entity })).toEqual(['boatId crews.boat_id', 'title crews.name']);
  const models =
    'from django.db import models\nclass Boat(models.Model):\n    owner = models.ForeignKey("x")\nclass Crew(models.Model):\n    size = models.IntegerField()';
  expect(await columnsIn({ 'dock/models.py': models, 'a.py': 'q("SELECT owner_id FROM dock_boat")' })).toEqual([
    'dock_boat.owner_id',
  ]);
});

test("Prisma's relations, callbacks, generated types and mapped names", async () =>
  expect(
    await usesIn({
      'prisma/schema.prisma':
        'model Boat {\n  name String @map("title")\n  crews Crew[]\n  @@map("boats")\n}\nmodel Crew {\n  name String\n  size Int\n}',
      'prisma/migrations/1/migration.sql': 'CREATE TABLE boats (title text);',
      'a.ts': `import type { Crew } from '@prisma/client';
export const all = (prisma) => prisma.boat.findMany({ include: { crews: { where: { size: 1 } } } });
export async function names() { return (await all()).map((boat) => boat.crews[0].name); }
export const typed = (crew: Crew, other) => crew.size + other.size;
export const raw = (prisma) => prisma.$queryRaw\`SELECT title FROM boats\`;`,
    }),
  ).toEqual([
    'all Boat.crews',
    'all Crew.size',
    'names Boat.crews',
    'names Crew.name',
    'raw Boat.name',
    'typed Crew.size',
  ]));

test('a new migration that drops a column breaks its queries', async () => {
  const program = { ...SCHEMA, 'a.py': 'q("SELECT name FROM boats")\nq("SELECT name FROM crews")' };
  const { broken_callers } = await afterEdit(program, { 'db/2_drop.sql': 'ALTER TABLE boats DROP name;' });
  expect(broken_callers).toMatchObject([{ location: 'a.py:1', reason: 'boats.name was removed' }]);
});

test("Laravel's migrations, models and query builder", async () =>
  expect(
    await usesIn({
      'database/migrations/2024_01_boats.php': `<?php return new class {
  public function up() { Schema::create('boats', function ($table) { $table->id(); $table->string('name')->default('x'); $table->integer('size'); }); }
  public function down() { Schema::dropIfExists('boats'); }
};`,
      'app/Models/Boat.php': `<?php class Boat extends \\Illuminate\\Database\\Eloquent\\Model { function label() { return $this->name; } }
function large() { return Boat::where('size', 'name')->first(); }
function ids() { return DB::table('boats')->pluck('id'); }`,
    }),
  ).toEqual(['ids boats.id', 'label boats.name', 'large boats.size']));

test("Kysely's migrations and queries", async () =>
  expect(
    await usesIn({
      'migrations/1.ts':
        "export function up(db) { db.schema.createTable('boats').addColumn('crew_size', 'int').addColumn('name', 'text'); }",
      'a.ts':
        "export const f = (db) => db.selectFrom('boats as b').select(['b.crewSize']).where('crewSize', '=', 'name');",
    }),
  ).toEqual(['f boats.crew_size']));

test("a column is found by its model's name", async () => {
  const ask = await indexed({ ...SCHEMA, 'app/models/boat.rb': 'class Boat < ApplicationRecord\nend' });
  expect((await ask('context', { name: 'Boat.name' })).symbol.uid).toBe('Contract:column:boats.name');
});
