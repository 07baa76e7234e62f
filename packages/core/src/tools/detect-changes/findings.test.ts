import { afterEdit } from '../../changes/testing/edit.js';

const SHOP = {
  'tax.ts':
    'export function rate() { return 1; }\nexport function tax() { return rate(); }\nexport function unused() { return 2; }\n',
  'cart.ts': `import { tax } from './tax';
export interface Priced { price(): number }
export class Cart implements Priced {
  price() { return tax(); }
  toString() { return 'cart'; }
}
export function bill(item: Priced) { return item.price(); }
export function main() { return new Cart().price(); }`,
  'shop.test.ts': `import { rate } from './tax';
import { bill, Cart } from './cart';
test('bills', () => { bill(made); });
test('rates', () => { rate(); });
test('prints', () => { String(new Cart()); });
test('adds', () => { 1 + 1; });`,
};

const edited = (path, from, to, program = SHOP) => afterEdit(program, { [path]: program[path].replace(from, to) });
const names = ({ tests }) => tests.map(({ name, guessed }) => name + (guessed ? '?' : ''));

test('tests are chosen by symbol, through interfaces, the nearest first', async () => {
  const report = await edited('tax.ts', 'return 1', 'return 3');
  expect(names(report)).toEqual(['rates', 'bills']);
  expect(report).toMatchObject({
    summary: { test_count: 2 },
    changed_symbols: [{ name: 'rate', dependants: 1 }],
    test_files: ['shop.test.ts'],
  });
  expect(report.tests[0]).toEqual({
    name: 'rates',
    filePath: 'shop.test.ts',
    line: 4,
    endLine: 4,
    reaches: 'rate',
    distance: 1,
  });
});

test('a flow through a changed symbol names its step', async () => {
  const report = await edited('tax.ts', 'return rate()', 'return 2 * rate()');
  expect(report.summary.risk_level).toBe('medium');
  expect(report.affected_processes).toContainEqual(
    expect.objectContaining({ changed_steps: [{ symbol: 'tax', step: 3 }] }),
  );
});

test('code that no test reaches says so', async () => {
  expect(await edited('tax.ts', 'return 2', 'return 3')).toMatchObject({
    summary: { risk_level: 'low', risk_reasons: expect.arrayContaining(['no test reaches the change']) },
    tests: [],
  });
});

test('what the language calls is reached through its class, as a guess', async () => {
  expect(names(await edited('cart.ts', "'cart'", "'basket'"))).toEqual(['prints?']);
});

test('a returned function is reached through the one that returns it', async () => {
  const program = {
    'a.ts': 'export const cors = () => {\n  return function handle() { return 1; };\n};',
    'a.test.ts': "import { cors } from './a';\ntest('uses', () => use(cors()));\ntest('other', () => {});",
  };
  expect(names(await edited('a.ts', '1', '2', program))).toEqual(['uses']);
});

test.each([
  ['a constructor, through its class as a value', 'self.size = 1'],
  ['a method that only foreign code calls', 'return 1'],
])('reaches %s', async (_, code) => {
  const program = {
    'lib.py': `class Gzip:
    def __init__(self):
        self.size = 1
    def read1(self):
        return 1
def open_with(register):
    register(Gzip)
`,
    'test_lib.py': 'from lib import open_with\ndef test_open(r):\n    open_with(r)\ndef test_other():\n    pass\n',
  };
  const report = await edited('lib.py', code, `${code}0`, program);
  expect(names(report)).toEqual(['test_open?']);
  expect(report.summary.risk_reasons).toContain('no test is proven to reach the change');
});

test('a function is reached through its module as a value', async () => {
  const program = {
    'tags.ts': 'export function meta() { return 1; }\nexport function link() {}',
    'jsx.ts':
      "import * as tags from './tags';\nexport const render = (name) => tags[name]();\nexport const plain = () => tags.link();",
    'a.test.ts':
      "import { render, plain } from './jsx';\ntest('any', () => render('meta'));\ntest('one', () => plain());",
  };
  expect(names(await edited('tags.ts', '1', '2', program))).toEqual(['any?']);
});

test('no wide guess is made for a symbol that has a test', async () => {
  const program = {
    'a.ts': 'export function one() { return 1; }\nexport class A { spare() { one(); } }',
    'a.test.ts': "import { one, A } from './a';\ntest('direct', () => one());\ntest('other', () => new A());",
  };
  expect(names(await edited('a.ts', '1', '2', program))).toEqual(['direct']);
});

test("a local function's decorator is reached from its holder, though its name is used elsewhere", async () => {
  const program = {
    'lib.py': 'def wrap(f):\n    return 1\ndef report(x):\n    x.show()\n',
    'test_lib.py': 'from lib import wrap\ndef test_a():\n    @wrap\n    def show():\n        pass\n',
  };
  expect(names(await edited('lib.py', '1', '2', program))).toEqual(['test_a?']);
});

const SITE = {
  'manage.py': '',
  'shop/urls.py':
    'from django.urls import path\nfrom shop import views\nurlpatterns = [path("carts/<id>/pay/", views.settle)]\n',
  'shop/views.py': 'def settle(request):\n    return 1\n',
  'shop/test_web.py': `from django.test import TestCase
class Paying:
    def test_pays(self):
        self.client.post(self.url % 7)
    url = "/carts/%s/pay/"
class WebTest(Paying, TestCase):
    pass
`,
  'shop/test_other.py':
    'from django.test import TestCase\nclass OtherTest(TestCase):\n    def test_a(self):\n        go("/carts/7/pay/later")\n',
};

test("a test that writes a route's address is run for its view, through the class that inherits it", async () => {
  const report = await edited('shop/views.py', '1', '2', SITE);
  expect(names(report)).toEqual(['Paying.test_pays?']);
  expect(report.test_commands).toEqual(['python manage.py test shop.test_web.WebTest.test_pays']);
});

test('the first tests are those named for the change, from several files', async () => {
  const cases = (name, count) => `import { run } from './a';\n${`test('${name}', () => run());\n`.repeat(count)}`;
  const program = {
    'a.ts': 'function refund() { return 1; }\nexport function run() { refund(); }',
    'big.test.ts': cases('big', 40),
    'small.test.ts': cases('small', 1),
    'z.test.ts': cases('refunds', 1),
  };
  expect(names(await edited('a.ts', '1', '2', program)).slice(0, 3)).toEqual(['refunds', 'big', 'small']);
});

test.each([
  [
    {
      'my web/a.ts': 'export const f = () => 1;',
      "my web/it's.test.ts": "import { f } from './a';\ntest('t', () => f());",
      'my web/package.json': '{"devDependencies": {"vitest": "3"}}',
    },
    "(cd './my web' && npx --no -- vitest run 'it'\\''s.test.ts')",
  ],
  [
    { 'a.py': 'def f():\n    return 1\n', 'test_a.py': 'from a import f\ndef test_f():\n    f()\n' },
    'python -m pytest test_a.py::test_f',
  ],
  [
    {
      'p/a.go': 'package p\nfunc F() int { return 1 }',
      'p/a_test.go': 'package p\nfunc TestF(t *T) { F() }',
      'go.mod': 'module m',
    },
    "go test ./p -run '^(TestF)$'",
  ],
  [{ 'a.ts': 'export const f = () => 1;', 'a.test.ts': "import { f } from './a';\ntest('t', () => f());" }, undefined],
])("the runner's command is given where it is known: %#", async (program, command) => {
  expect((await edited(Object.keys(program)[0], '1', '2', program)).test_commands?.[0]).toBe(command);
});

test('a changed test selects itself', async () => {
  expect((await edited('shop.test.ts', '1 + 1', '2 + 2')).tests).toMatchObject([{ name: 'adds', distance: 0 }]);
});

test('a set-up method stands for the tests of its class', async () => {
  const program = {
    'lib.py': 'def make():\n    return 1\n',
    'test_lib.py':
      'import unittest\nfrom lib import make\nclass TestA(unittest.TestCase):\n    def setUp(self):\n        make()\n    def test_a(self):\n        pass\n',
  };
  expect(names(await edited('lib.py', '1', '2', program))).toEqual(['TestA.test_a?']);
});

test('a removed symbol keeps its flows and tests', async () => {
  const report = await edited('tax.ts', /.*function tax.*\n/, '');
  expect(report.affected_processes.flatMap(({ changed_steps }) => changed_steps)).toContainEqual({
    symbol: 'tax',
    step: 3,
  });
  expect(names(report)).toEqual(expect.arrayContaining(['bills']));
});

const API = {
  'app.ts': `import express from 'express';
function load() { return 1; }
function auth(req, res, next) { next(); }
function list(req, res) { res.json(load()); }
function ping(req, res) { res.end(); }
const app = express();
app.get('/items', list);
app.get('/ping', auth, ping);`,
};

test.each([
  ['code behind its handler', 'return 1', 'return 2', ['/items list']],
  ['its middleware', 'next();', 'next(1);', ['/ping ping']],
  ['a new path', "'/items'", "'/goods'", ['/items list removed', '/goods list added']],
  ['lost middleware', 'auth, ping', 'ping', ['/ping ping rewired']],
])('a route is affected by %s', async (_, from, to, expected) => {
  const { affected_routes } = await edited('app.ts', from, to, API);
  expect(affected_routes.map(({ route, handler, change = '' }) => `${route} ${handler} ${change}`.trim())).toEqual(
    expected,
  );
});

test('a key that a library makes a hook of may break the users of that hook', async () => {
  const program = {
    'api.ts': `import { createApi } from '@reduxjs/toolkit/query/react';
export const api = createApi({ endpoints: (build) => ({ getLoaves: build.query({}), addLoaf: build.mutation({}) }) });`,
    'list.ts': "import { api } from './api';\nexport const list = () => api.useGetLoavesQuery();",
    'add.ts': "import { api } from './api';\nexport const add = () => api.useAddLoafMutation();",
  };
  const { possibly_broken } = await edited('api.ts', 'getLoaves', 'listLoaves', program);
  expect(possibly_broken.map(({ location }) => location)).toEqual(['list.ts:2']);
});

test('a template is reached through a path that its renderer builds', async () => {
  const program = {
    'manage.py': 'import django\n',
    'shop/templatetags/dates.py':
      'from django import template\nregister = template.Library()\n\n@register.filter\ndef week_end(day):\n    return 6\n',
    'templates/mails/report-body.html': '{% load dates %}{{ day|week_end }}\n',
    'shop/mails.py': `from django.template.loader import render_to_string
def body(kind):
    return render_to_string("mails/%s-body.html" % kind)
def subject(kind):
    return render_to_string(f"mails/{kind}-subject.html")
`,
    'shop/tests/test_sending.py': `import os
from shop.mails import body, subject
def test_long():
    body(os.environ["KIND"])
def test_short():
    subject(os.environ["KIND"])
`,
  };
  expect(names(await edited('shop/templatetags/dates.py', '6', '7', program))).toEqual(['test_long?']);
});

test('a test that a conditional form of `test` declares is selected', async () => {
  const program = {
    ...SHOP,
    'shop.test.ts': `import { rate } from './tax';
const testOrSkip = process.platform === 'win32' ? test.skip : test;
testOrSkip('rates', () => { rate(); });
test('adds', () => { 1 + 1; });`,
  };
  expect(names(await edited('tax.ts', 'return 1', 'return 3', program))).toEqual(['rates']);
});
