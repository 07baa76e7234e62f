import { encodeSnapshot, readSnapshot } from '@gitnexus/snapshot';
import { buildGraph } from '../engine/build-graph.js';
import { inputOf } from '../testing/check-graph.js';
import { indexed } from '../tools/testing/ask.js';
import { doubtsAbout, wantedAt } from './unexplained.js';

const sitesOf = ({ unresolved }) =>
  (unresolved?.sites ?? []).map(({ filePath, line, cause }) => `${cause} ${filePath}:${line}`);
const context = async (program, name, args = {}) => (await indexed(program))('context', { name, limit: 100, ...args });

const SHOP = {
  'shop/settings.py': 'MAX_LOAVES = 12\n',
  'shop/views.py': [
    'from dynaconf import settings',
    'def order():',
    '    # MAX_LOAVES is the limit',
    '    print("We stop at MAX_LOAVES a day")',
    '    return settings.MAX_LOAVES, getattr(settings, "MAX_LOAVES")',
    'def own(MAX_LOAVES):',
    '    return MAX_LOAVES',
    'TASK = "site.settings.MAX_LOAVES"',
  ].join('\n'),
  'shop/oven.py': 'from shop.settings import MAX_LOAVES\ndef bake():\n    return MAX_LOAVES\n',
  'shop/__init__.py': 'from shop.settings import MAX_LOAVES\n',
  'shop/templates/order.html': '<!-- MAX_LOAVES -->\n<p>{{ settings.MAX_LOAVES }}</p>\n',
  'deploy.yml': '# MAX_LOAVES\nenv:\n  MAX_LOAVES: hunter2\n',
  'report.lua': 'print(MAX_LOAVES)\n',
  'README.md': 'Set `MAX_LOAVES`.\n',
};

test('each line that grep finds is a use, something else, or unresolved', async () => {
  const answer = await context(SHOP, 'MAX_LOAVES', { all_matches: true });
  expect(sitesOf(answer).sort()).toEqual([
    'configuration deploy.yml:3',
    'receiver shop/views.py:5',
    'string shop/views.py:8',
    'template shop/templates/order.html:2',
    'unlinked report.lua:1',
  ]);
  expect(answer.incoming).toMatchObject({
    uses: [{ filePath: 'shop/oven.py', lines: [3] }],
    mentions: [{ filePath: 'shop/__init__.py', lines: [1] }],
  });
  const grep = Object.values(SHOP).flatMap((text) => text.split('\n').filter((line) => line.includes('MAX_LOAVES')));
  const [declaration, uses] = [1, 2];
  expect(declaration + uses + answer.unresolved.total + answer.otherMatches.total).toBe(grep.length);
  expect(answer.otherMatches.sites.map(({ filePath, line, cause }) => `${cause} ${filePath}:${line}`)).toEqual([
    'code shop/oven.py:1',
    'code shop/views.py:6',
    'code shop/views.py:7',
    'prose README.md:1',
    'prose deploy.yml:1',
    'prose shop/templates/order.html:1',
    'prose shop/views.py:3',
    'prose shop/views.py:4',
  ]);
  expect((await context(SHOP, 'MAX_LOAVES')).otherMatches).toEqual({ total: 8 });
});

test('impact is not LOW over an unexplained match', async () => {
  const ask = await indexed(SHOP);
  expect(await ask('impact', { target: 'MAX_LOAVES', direction: 'upstream' })).toMatchObject({
    risk: 'MEDIUM',
    epistemic: 'lower-bound',
  });
});

test.each([
  ['.env.example', 'URL=hunter2@API_TOKEN', 'URL= … API_TOKEN …'],
  ['compose.yml', '  - API_TOKEN=hunter2', '- API_TOKEN= …'],
  ['app.json', '{ "API_TOKEN": "hunter2", "other": "hunter2" }', '{ "API_TOKEN": …'],
  ['app.yml', 'url: postgres://me:hunter2@host/${API_TOKEN}', 'url: … API_TOKEN …'],
  ['app.yml', '  me:hunter2@API_TOKEN', '… API_TOKEN …'],
  ['app.xml', '<add key="API_TOKEN" value="hunter2"/>', '<add key= … API_TOKEN …'],
  ['Dockerfile', 'RUN login API_TOKEN hunter2', '… API_TOKEN …'],
  ['run.sh', 'export API_TOKEN="hunter2"; run', 'export API_TOKEN=…; run'],
])('a name that is no symbol gets its matches, and %s shows no value', async (path, line, text) => {
  const ask = await indexed({ 'a.js': '// API_TOKEN\nsend(vault.API_TOKEN);\n', [path]: line });
  for (const answer of [
    await ask('context', { name: 'API_TOKEN', all_matches: true }),
    await ask('impact', { target: 'API_TOKEN', direction: 'upstream' }),
  ]) {
    expect(answer).toMatchObject({ epistemic: 'lower-bound', otherMatches: { total: 1 } });
    expect(answer.unresolved.sites.map((site) => site.text).sort()).toEqual([text, 'send(vault.API_TOKEN);'].sort());
  }
});

test.each([
  [
    'an accessor as a property',
    'getTitle',
    { 'Film.java': 'class Film { String getTitle() { return ""; } }', 'a.html': '<b th:text="${film.title}"/>' },
  ],
  [
    'a field as an accessor',
    'plate',
    { 'Van.java': '@Bean class Van { String plate; }', 'A.java': 'class A { void f(Van v) { v.getPlate(); } }' },
  ],
  ['a tag in kebab case', 'BuoyCard', { 'card.ts': 'export class BuoyCard {}', 'a.html': '<buoy-card></buoy-card>' }],
  [
    'another letter case',
    'sendMail',
    { 'm.php': '<?php class M { function sendMail() {} }', 'a.php': '<?php function f($x) { $x->SENDMAIL(); }' },
  ],
  [
    'an association',
    'LineItem',
    { 'line_item.rb': 'class LineItem; end', 'a.rb': 'class Order\n  owns :line_items\nend' },
  ],
  ['a script with no extension', 'tidy', { 't.py': 'def tidy(): pass', a: '#!/usr/bin/env python3\nunknown().tidy()' }],
  [
    'a query in a string',
    'Film',
    { 'Film.java': 'class Film {}', 'A.java': 'class A { String q = "select f from Film f"; }' },
  ],
  [
    'a template in a string',
    'reset',
    {
      'p.ts': 'export class P { reset() {} }',
      'a.ts': 'use({ template: `<b (click)="reset()">Start over now</b>` });',
    },
  ],
  ['an overridden setting', 'MAX_LOAVES', { 's.py': 'MAX_LOAVES = 1', 'a.py': 'import t\nt.override(MAX_LOAVES=2)' }],
  [
    'an augmented export',
    'Session',
    {
      's.ts': "declare module 'auth' { interface Session { id: string } }",
      'a.ts': "import type { Session } from 'auth';",
    },
  ],
  [
    'a part of a query',
    'Film',
    { 'Film.java': 'class Film {}', 'A.java': 'class A { String q = a + "JOIN Film f ON f.id = s.film "; }' },
  ],
  [
    'a relation that is read as a property',
    'Method:b.php:Book.pages#0',
    {
      'b.php': '<?php\n/** @property Pages $pages */\nclass Book {\nfunction pages() {} }',
      'a.php': '<?php function f(Book $b) { return $b->pages; }',
    },
  ],
  [
    'a mock',
    'sendMail',
    { 'm.ts': 'export class M { sendMail() {} }', 'a.ts': "import { mock } from 'x';\nmock().sendMail();" },
  ],
])('%s is listed', async (_, name, program) => {
  const files = (await context(program, name)).unresolved.sites.map(({ filePath }) => filePath);
  expect(files).toEqual([Object.keys(program)[1]]);
});

test.each([
  ["a dependency's own export", "import * as lib from 'lib';\nimport { format } from 'other';\nlib.format(format());"],
  ['a standard type', "'text'.format; new Date().format; Intl.format();"],
  ['a local and a parameter', 'function f(format) { format(); }\nfunction g() { const format = 1; return format; }'],
  ['a sentence', "throw new Error('The format is wrong');\nconst a = <p>Pick a format</p>;"],
  ['the path of an import', "import './format';"],
  ['a key', 'use({ format: 1 });'],
  ['a part of a longer name', "use('assets/format.json', '/format/all', 'x-format');"],
])('%s leaves an answer exact', async (_, code) => {
  const answer = await context({ 'f.ts': 'export function format() {}', 'a.tsx': code }, 'format');
  expect(answer).toMatchObject({ epistemic: 'exact', otherMatches: { total: expect.any(Number) } });
  expect(answer.otherMatches.total).toBeGreaterThan(0);
});

test('a minified file is counted, and never cited', async () => {
  const ask = await indexed({ 'f.js': 'export function format() {}' }, { skipped: { 'lib.min.js': 'a.format()' } });
  expect(await ask('context', { name: 'format' })).toMatchObject({ epistemic: 'exact', otherMatches: { total: 1 } });
});

test.each([
  ['a hook of the language', '__str__', { 'a.py': 'class A:\n    def __str__(self): pass' }],
  ['a decorated function', 'send', { 'a.py': 'import celery\n@celery.task\ndef send(): pass\nsend()' }],
  [
    "an override of a dependency's method",
    'save',
    { 'a.py': 'import db\nclass A(db.Model):\n    def save(self):\n        super().save()\nA().save()' },
  ],
  [
    'a listener',
    'restock',
    { 'a.ts': "import { bus } from 'bus';\nfunction restock() {}\nbus.on('closed', restock);" },
  ],
  [
    'a method of a class that is handed on',
    'to_url',
    { 'a.py': 'import urls\nclass Slug:\n    def to_url(self): pass\nurls.register(Slug)' },
  ],
  ["a page's export", 'revalidate', { 'app/page.tsx': 'export const revalidate = 60;' }],
])('%s is never exact', async (_, name, program) => {
  expect((await context(program, name)).boundaries).toContainEqual(expect.stringContaining('no search can see'));
});

test('a known convention says who uses a symbol, and leaves it exact', async () => {
  const program = {
    'forms.py':
      'from django import forms\nclass Signup(forms.Form):\n    def clean_email(self): pass\n    def tidy_email(self): pass',
  };
  expect(await context(program, 'clean_email')).toMatchObject({
    epistemic: 'exact',
    usedBy: "Django's form validation",
  });
  expect(await context(program, 'tidy_email')).toMatchObject({ epistemic: 'lower-bound' });
});

test('a function that is passed on under its own name is used where that name is read', async () => {
  const program = {
    'hook.ts': 'export function useActions() {\n  function unpin() {}\n  return { unpin };\n}',
    'a.ts': "import { useActions } from './hook';\nconst { unpin } = useActions();",
  };
  expect((await context(program, 'unpin')).incoming.uses).toContainEqual(
    expect.objectContaining({ filePath: 'a.ts', lines: [2] }),
  );
});

test('a re-export and a qualifier are dependants, and lead no further', async () => {
  const ask = await indexed({
    'mode.ts': 'export enum Mode { Fast }\nexport type Quick = Mode.Fast;',
    'index.ts': "export { Mode } from './mode';",
    'app.ts': "import './index';",
  });
  const { incoming } = await ask('context', { name: 'Mode' });
  expect(incoming.mentions.map(({ name }) => name).sort()).toEqual(['Quick', 'index.ts']);
  const { byDepth } = await ask('impact', { target: 'Mode', direction: 'upstream' });
  expect(
    Object.values(byDepth)
      .flat()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Quick', 'index.ts']);
});

test("a use of one union member's property casts doubt on its twin", async () => {
  const code =
    "type Shape = { kind: 'a'; size: number } |\n{ kind: 'b'; size: number };\nfunction f(s: Shape) {\nif (s.kind === 'a') return s.size; }";
  const ask = await indexed({ 'a.ts': code });
  expect(sitesOf(await ask('context', { uid: 'Property:a.ts:Shape.size~2' }))).toEqual(['receiver a.ts:4']);
});

test('a decorator that only describes a method leaves it exact', async () => {
  const program = { 'a.py': 'class A:\n    @staticmethod\n    def make(): pass\nA.make()' };
  expect((await context(program, 'make')).epistemic).toBe('exact');
});

test('the likeliest match comes first', async () => {
  const program = {
    'app/cart.ts': 'export class Cart { total() {} }',
    'app/cart.html': '{{ total() }}',
    'a/far.ts': 'export const f = (x) => x.total();',
    'a/a.test.ts': 'use((x) => x.total());',
    'b/user.ts': "import '../app/cart';\nexport const g = (x) => x.total();",
    'a.yml': 'sort: total',
  };
  expect(sitesOf(await context(program, 'total'))).toEqual([
    'template app/cart.html:1',
    'receiver b/user.ts:2',
    'receiver a/far.ts:1',
    'configuration a.yml:1',
    'receiver a/a.test.ts:1',
  ]);
});

test('a provider that is only injected has its consumer as a dependant', async () => {
  const service = 'package a;\nimport org.springframework.stereotype.Service;\n@Service\n';
  const ask = await indexed({
    'a/Store.java': 'package a;\npublic interface Store { void save(); }\n',
    'a/DiskStore.java': `${service}public class DiskStore implements Store { public void save() {} }\n`,
    'a/Shop.java': `${service}public class Shop { public Shop(Store store) {} }\n`,
  });
  const { byDepth } = await ask('impact', { target: 'DiskStore', direction: 'upstream' });
  expect(byDepth[1]).toMatchObject([{ name: 'Shop', relationType: 'INJECTS' }]);
});

test('another language may call a C function by a name of one word', async () => {
  const program = {
    'total.c': 'int total(void) { return 1; }\n',
    'app.py': 'import ctypes\nlib = ctypes.CDLL("./libm.so")\nprint(lib.total())\n',
  };
  expect(sitesOf(await context(program, 'total'))).toEqual(['receiver app.py:3']);
});

test('a type parameter that nothing fills in proves nothing', async () => {
  const program = {
    'go.mod': 'module m',
    'a.go': `package a
import ("slices"; "example.com/dep")
type Cat struct{ Hash string }
func f() { for _, c := range slices.Backward(dep.All()) { println(c.Hash) } }`,
  };
  expect(sitesOf(await context(program, 'Hash'))).toEqual(['receiver a.go:4']);
});

test('a title, a log message and a CSS class are prose, and what is put into them is not', async () => {
  const program = {
    'bar.tsx': 'export function TopBar() {}',
    'uses.tsx': [
      "describe('TopBar', () => {});",
      "logger.warn('TopBar');",
      "const view = <div className='TopBar' />;",
      'console.log(`TopBar ${parts.TopBar}`);',
      "test('TopBar');",
      "const lazy = <Loader component='TopBar' />;",
    ].join('\n'),
  };
  expect(sitesOf(await context(program, 'TopBar')).sort()).toEqual([
    'receiver uses.tsx:4',
    'string uses.tsx:5',
    'string uses.tsx:6',
  ]);
});

test('a generated hook is a proven use of its endpoint, which a rename must still list', async () => {
  const program = {
    'api.ts': `import { createApi } from '@reduxjs/toolkit/query/react';
export const api = createApi({ endpoints: (build) => ({ getRecipes: build.query({}) }) });
export const list = () => api.useGetRecipesQuery();`,
  };
  expect(sitesOf(await context(program, 'getRecipes'))).toEqual([]);
  const snapshot = readSnapshot(encodeSnapshot(buildGraph(await inputOf(program))));
  const [wanted] = wantedAt(snapshot, snapshot.findById('Property:api.ts:api.endpoints.getRecipes')!);
  expect(doubtsAbout(snapshot, wanted)).toMatchObject([{ name: 'useGetRecipesQuery', line: 3 }]);
});

test.each([
  [
    'app.py',
    'class Cart:\n  def on_save(self): pass\n  def once(self): pass\ndef fire(view, kind):\n  getattr(view, "on_" + kind)()',
    'on_save',
    'once',
  ],
  [
    'heirs.py',
    'class Base:\n  def visit(self, kind):\n    pass\n\n    getattr(self, f"see_{kind}_node")()\nclass Heir(Base):\n  def see_if_node(self): pass\n  def see_all(self): pass',
    'see_if_node',
    'see_all',
  ],
  [
    'app.rb',
    'class Cart\n  def sold_rows; end\n  def arrows; end\nend\ndef list(of, kind) = of.send("#{kind}_rows")',
    'sold_rows',
    'arrows',
  ],
  [
    'app.js',
    'class Cart {\n  onSave() {}\n  online() {}\n}\nconst fire = (view, kind) => view[`on${kind}`]();',
    'onSave',
    'online',
  ],
])('in %s, a name that is built may be any member that fits it', async (path, text, fitting, other) => {
  const ask = await indexed({ [path]: text });
  expect((await ask('context', { name: fitting })).unresolved).toMatchObject({
    total: 1,
    sites: [{ name: fitting, line: 5, cause: 'computed' }],
  });
  expect((await ask('context', { name: other })).unresolved).toBeUndefined();
});
