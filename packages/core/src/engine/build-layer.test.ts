import fc from 'fast-check';
import { encodeLayer, encodeSnapshot, readSnapshot, withLayer } from '@gitnexus/snapshot';
import { languageOf } from '../languages/registry.js';
import { CASES, casesIn } from '../testing/cases.js';
import { inputOf } from '../testing/check-graph.js';
import { contentsOf } from '../testing/contents.js';
import { buildGraph } from './build-graph.js';
import { Base, buildLayer, Ledger } from './build-layer.js';

async function hashedInputOf(program) {
  const input = await inputOf(program);
  const hashed = (file) => ({ ...file, hash: program[file.path] ?? '' });
  return { ...input, files: input.files.map(hashed), texts: input.texts.map(hashed) };
}

async function baseOf(program) {
  const input = await hashedInputOf(program);
  let ledger;
  const snapshot = readSnapshot(encodeSnapshot(buildGraph(input, (parts) => (ledger = Buffer.concat(parts)))));
  const source = { read: (offset, length) => ledger.subarray(offset, offset + length) };
  const read = new Set();
  const factsOf = (path) => read.add(path) && input.files.find((file) => file.path === path).facts;
  return Object.assign(new Base(snapshot, new Ledger(source), factsOf), { read });
}

/** Lays `program` on `base`, expects the graph of a whole link, and gives the files that were linked again. */
async function relink(base, program) {
  const input = await hashedInputOf(program);
  const layer = buildLayer(base, input);
  if (!layer) return undefined;
  const layered = withLayer(base.snapshot, readSnapshot(encodeLayer(base.snapshot, layer).bytes));
  const words = [
    ...new Set(
      Object.values(program)
        .join(' ')
        .match(/[A-Za-z_]\w*/g),
    ),
  ].slice(0, 60);
  const [got, wanted] = [layered, readSnapshot(encodeSnapshot(buildGraph(input)))].map((one) => contentsOf(one, words));
  if (JSON.stringify(got) !== JSON.stringify(wanted)) expect(got).toEqual(wanted);
  return layer.files.map(({ path }) => path).join(' ');
}

const SHOP = {
  'cart.ts': `export class Cart {\n  total(): number {\n    return 1;\n  }\n}\nexport class Bag { total() {} }`,
  'make.ts': `import { Cart, Bag } from './cart';\nexport const make = () => new Cart();`,
  'held.ts': `import { make } from './make';\nexport const held = make();`,
  'pay.ts': `import { held } from './held';\nexport function pay() { held.total(); }`,
  'other.ts': `export function other() {}`,
};

const replaced = (program, path, from, to) => ({ ...program, [path]: program[path].replace(from, to) });
const without = (program, path) => Object.fromEntries(Object.entries(program).filter(([one]) => one !== path));

test.each([
  ['a body', replaced(SHOP, 'cart.ts', 'return 1', 'new Bag();\n return 2'), 'cart.ts'],
  ['a new function', replaced(SHOP, 'cart.ts', 'export', 'export function fresh() {}\nexport'), 'cart.ts'],
  ['a new method', replaced(SHOP, 'cart.ts', '  total()', '  fresh() {}\n  total()'), 'cart.ts'],
  ['a result, two files away', replaced(SHOP, 'make.ts', 'new Cart', 'new Bag'), 'held.ts make.ts pay.ts'],
  ['the import of a result', replaced(SHOP, 'make.ts', '{ Cart, Bag }', '{ Bag as Cart }'), 'make.ts pay.ts'],
  ['a wildcard', replaced(SHOP, 'other.ts', 'export', `export * from './cart';\nexport`), 'other.ts'],
  ['a new file', { ...SHOP, 'new/sale.ts': `import { pay } from '../pay';\npay();` }, 'new/sale.ts'],
  ['a file that nothing imports, removed', without(SHOP, 'other.ts'), ''],
  ['an imported file, removed', without(SHOP, 'held.ts'), 'pay.ts'],
  ['a text that is no source', { ...SHOP, 'notes.md': 'Call total.' }, ''],
])('%s links only the files that it reaches', async (_, program, linked) => {
  expect(await relink(await baseOf(SHOP), program)).toBe(linked);
});

test('a new file mends the import that failed without it', async () => {
  expect(await relink(await baseOf(without(SHOP, 'held.ts')), SHOP)).toBe('held.ts pay.ts');
});

test('a new command reaches its callers in any letter case', async () => {
  const scripts = { 'run.ps1': 'add-tax 1\n', 'tax.ps1': 'function Get-Rate { 1 }\n', 'other.ps1': 'exit\n' };
  const edited = replaced(scripts, 'tax.ps1', 'Get-Rate', 'Add-Tax');
  expect(await relink(await baseOf(scripts), edited)).toBe('run.ps1 tax.ps1');
});

const STORE = {
  'go.mod': 'module shop',
  'store/open.go': 'package store\nfunc Open() {}',
  'store/close.go': 'package store\nfunc Close() {}',
  'main.go': 'package main\nimport "shop/store"\nfunc main() { store.Open() }',
  'sync/sync.go': 'package sync\nimport ("shop"; "shop/store")\nfunc Run() { store.Close(); store.Flush() }',
};

test.each([
  ['a new file', { ...STORE, 'store/size.go': 'package store\nfunc Size() {}' }, 'store/size.go'],
  ['a used new file', { ...STORE, 'store/new.go': 'package store\nfunc Flush() {}' }, 'store/new.go sync/sync.go'],
  ['a new package', { ...STORE, 'shop.go': 'package shop\nfunc Name() {}' }, 'shop.go sync/sync.go'],
  ['a removed file', without(STORE, 'store/close.go'), 'sync/sync.go'],
  ['a file that leaves', replaced(STORE, 'store/close.go', 'store', 'main'), 'main.go store/close.go sync/sync.go'],
])('in a package, %s links only the importers that look into it', async (_, program, linked) => {
  expect(await relink(await baseOf(STORE), program)).toBe(linked);
});

const HEADERS = {
  'app/main.c': '#include "all.h"\nint main() { return start(); }',
  'app/idle.c': '#include "other.h"\nint idle() { return start(); }',
  'include/all.h': '#include "board.h"',
  'include/other.h': '#include "x86.h"',
  'include/board.h': '#include "arm.h"',
  'include/arm.h': 'static int start() { return 1; }',
  'include/x86.h': 'static int start() { return 2; }',
};

test.each([
  ['another include', replaced(HEADERS, 'include/board.h', 'arm', 'x86')],
  ['a nearer header', { ...HEADERS, 'app/all.h': '#include "x86.h"' }],
  ['a twin of a header', { ...HEADERS, 'lib/all.h': '#include "x86.h"' }],
  ['a removed header', without(HEADERS, 'include/board.h')],
])('%s links only the files that include it, directly or not', async (_, program) => {
  const linked = [await relink(await baseOf(HEADERS), program), await relink(await baseOf(program), HEADERS)];
  for (const paths of linked) expect(paths.match(/app.\w+\.c/g)).toEqual(['app/main.c']);
});

test('a layer reads only the facts that its files lead to', async () => {
  const base = await baseOf(SHOP);
  await relink(base, replaced(SHOP, 'make.ts', 'export', '// A cart.\nexport'));
  expect([...base.read].filter((path) => path in SHOP).sort()).toEqual(['cart.ts', 'make.ts']);
});

test('a changed manifest calls for a whole link', async () => {
  expect(await relink(await baseOf(SHOP), { ...SHOP, 'tsconfig.json': '{}' })).toBeUndefined();
});

const SHAPES = {
  'go.mod': 'module shapes',
  'shape.go': 'package shapes\ntype Shape interface {\nArea() int\n}',
  'square.go': 'package shapes\ntype Square struct{}',
  'area.go': 'package shapes\nfunc (Square) Area() int { return 1 }',
  'more.go': 'package shapes\nfunc other() {}',
  'tile.go': 'package shapes\ntype Tile struct {\nSquare\n}',
  'dot.go': 'package shapes\ntype Dot struct{}\nfunc (Dot) Name() string { return "" }',
};
const PETS = {
  'named.ts': 'export interface Named {\nname(): string;\n}',
  'animal.ts': 'export class Animal {\nwalk() {}\n}',
  'dog.ts': `import { Animal } from './animal';\nimport { Named } from './named';\nexport class Dog extends Animal implements Named {}`,
  'app.ts': `import express from 'express';\nexport const app = new Map();\nexport const spare = express();`,
  'routes.ts': `import { app } from './app';\napp.get('/dogs', (request, response) => {\nresponse.json({ id: 1 });\n});`,
  'client.ts': `export function load() {\nreturn fetch('/dogs');\n}`,
  'stream.ts': `import { Readable } from 'streams';\nexport class Feed {\nread() {}\n}`,
  'reader.ts': `import { Readable } from 'streams';\nexport function drain(from: Readable) { from.read(); }`,
};

const PROPS = {
  'size.ts': `export interface Size { width: number }\nexport interface Room { width: number }`,
  'keys.ts': `export type Hidden = 'depth';`,
  'draw.ts': `import { Size, Room } from './size';\nimport { Hidden } from './keys';
    export function draw(make: () => Omit<Size, Hidden>) {}`,
  'page.ts': `import { draw } from './draw';\nexport function page() { draw(() => ({ width: 1 })); }`,
  'other.ts': 'export function other() {}',
};

const SPELLED = {
  'Box.php': '<?php class Box { function shut() {} }',
  'make.php': '<?php function make() { return new BOX(); }',
  'open.php': '<?php function run() { MAKE()->openlid(); }',
  'Site.java': 'package p; public class Site { public Pen getPen() { return null; } }',
  'Desk.java': 'package p; class Desk { void use() { HeldKt.getHeld().getInk(); } }',
  'Pen.kt': 'package p\nclass Pen {\nval nib = 1\n}',
  'Held.kt': 'package p\nval held = Site().pen',
  'Sum.kt': 'package p\nfun sum() = held * 2',
  'day.cpp': 'struct Day {};',
  'free.cpp': 'void other();',
  'week.cpp': 'void run(Day a) { a == a; }',
};

const UNTYPED = {
  'pets.rb': 'class Cat\ndef speak; end\nend\nclass Dog\ndef speak; end\nend',
  'visit.rb': 'def visit(pet) = pet.speak',
  'adopt.rb': 'def adopt = Cat.new',
  'run.rb': 'def run = visit(adopt)',
  'idle.rb': 'def idle = rest(Dog.new)',
  'noisy.rb': 'module Noisy\ndef shout = bark\nend',
  'pup.rb': 'class Pup\ninclude Quiet\ndef bark; end\nend',
};

test.each([
  ['what a caller passes', UNTYPED, 'run.rb', 'adopt', 'Dog.new'],
  ['the result that a caller passes on', UNTYPED, 'adopt.rb', 'Cat', 'Dog'],
  ['a new caller', UNTYPED, 'idle.rb', 'rest', 'visit'],
  ['a new host of a module', UNTYPED, 'pup.rb', 'Quiet', 'Noisy'],
  ['the type that is expected of a literal', PROPS, 'draw.ts', '<Size', '<Room'],
  ['the keys that a type omits', PROPS, 'keys.ts', 'depth', 'width'],
  ['a method in another letter case', SPELLED, 'Box.php', 'shut', 'openLid'],
  ['a result in another letter case', SPELLED, 'make.php', 'new BOX()', 'null'],
  ['a property that Java calls', SPELLED, 'Pen.kt', 'nib', 'ink'],
  ['a getter that Kotlin reads', SPELLED, 'Site.java', 'getPen', 'getNib'],
  ['a new operator method', SPELLED, 'Pen.kt', 'val nib = 1', 'operator fun times(n: Int) = 1'],
  ['a new operator function', SPELLED, 'free.cpp', 'void other()', 'bool operator==(Day, Day)'],
  ['a method of a type in another file', SHAPES, 'more.go', 'func other() {}', 'func (Dot) Area() int { return 0 }'],
  ['a method that an embedding type loses', SHAPES, 'area.go', 'Area() int', 'Area() string'],
  ['a new interface', SHAPES, 'more.go', 'func other() {}', 'type Named interface{ Name() string }'],
  ['an inherited method that now implements one', PETS, 'animal.ts', 'walk', 'name'],
  ['a value that becomes a router', PETS, 'app.ts', 'new Map()', 'express()'],
  ['a type that gets a foreign base', PETS, 'stream.ts', 'Feed', 'Feed extends Readable'],
])('%s changes the edges of files that were not edited', async (_, program, path, from, to) => {
  const changed = replaced(program, path, from, to);
  expect(await relink(await baseOf(program), changed)).toMatch(/ /);
  expect(await relink(await baseOf(changed), program)).toMatch(/ /);
});

const ORDERS = {
  'app.ts': `import express from 'express';\nimport { list } from './list';\nconst app = express();\napp.get('/orders', list);`,
  'list.ts': `import { view } from './view';\nexport function list(request, response) {\nresponse.json(view());\n}`,
  'view.ts': `export const view = () => ({ total: 1 });`,
  'http.ts': `export async function get(path) {\nreturn (await fetch(path)).json();\n}`,
  'page.ts': `import { get } from './http';\nexport async function page() {\nreturn (await get('/orders')).total;\n}`,
  'env.ts': `export const required = (name) => process.env[name];`,
  'names.ts': `export const PORT = 'PORT';`,
  'main.ts': `import { required } from './env';\nimport { PORT } from './names';\nrequired(PORT);`,
  'spare.ts': `import { get } from './http';\nimport { required } from './env';\nexport function spare() {}`,
};

test.each([
  ['a body that a handler sends', 'view.ts', 'total', 'sum'],
  ['a new caller of a wrapper of fetch', 'spare.ts', '{}', `{ get('/orders'); }`],
  ['a new caller of a reader of variables', 'spare.ts', '{}', `{ required('HOST'); }`],
  ['a constant that names a variable', 'names.ts', `'PORT'`, `'HOST'`],
  ['the path of a route', 'app.ts', '/orders', '/sales'],
  ['middleware that wraps every body', 'spare.ts', 'spare() {}', 'spare(req, res) { res.json = wrap; }'],
])('%s changes what frameworks found in other files', async (_, path, from, to) => {
  const changed = replaced(ORDERS, path, from, to);
  expect(await relink(await baseOf(ORDERS), changed)).toContain(path);
  expect(await relink(await baseOf(changed), ORDERS)).toContain(path);
});

test('a task that gets its handler keeps its uid, and loses the name that its sender gave it', async () => {
  const sender = { 'shop/views.py': `from celery import Celery\nCelery().send_task('shop.tasks.resize')` };
  const task = { 'shop/tasks.py': 'from celery import shared_task\n@shared_task\ndef resize(): pass' };
  expect(await relink(await baseOf(sender), { ...sender, ...task })).toContain('shop/tasks.py');
});

test('frameworks do not read again what an edit does not concern', async () => {
  const base = await baseOf(ORDERS);
  await relink(base, { ...ORDERS, 'other.ts': 'export function other() {}' });
  expect(['view.ts', 'http.ts', 'page.ts', 'env.ts', 'main.ts'].filter((path) => base.read.has(path))).toEqual([]);
});

const crowd = (line) => Array.from({ length: 140 }, (_, at) => line(at));
const CROWDS = {
  'index.ts': crowd((at) => `export * from './m${at}';`).join('\n'),
  ...Object.fromEntries(crowd((at) => [`m${at}.ts`, `export function f${at}() {}`])),
  'use.ts': `import { f7, later } from './index';\nf7();\nlater();`,
  'other.ts': `import { f8 } from './index';\nf8();`,
};

test.each([
  ['a new export', replaced(CROWDS, 'm9.ts', 'f9', 'later'), 'm9.ts use.ts'],
  ['an export that hides a later one', replaced(CROWDS, 'm2.ts', 'f2', 'f8'), 'm2.ts other.ts'],
  ['a wildcard', replaced(CROWDS, 'm2.ts', 'export', `export * from './m8';\nexport`), 'm2.ts other.ts use.ts'],
])('behind a large barrel, %s reaches only the files that it may concern', async (_, program, linked) => {
  expect(await relink(await baseOf(CROWDS), program)).toBe(linked);
});

test('among hundreds of overloads, a call and an override find their own', async () => {
  const program = {
    'Visitor.java': `interface Visitor {\n${crowd((at) => `void visit(N${at} node);`).join('\n')}\n}`,
    'Walker.java': 'abstract class Walker implements Visitor { public void visit(N77 node) {} }',
    'Nodes.java': `${crowd((at) => `class N${at} {}`).join('\n')}
      class Leaf extends N5 { void accept(Visitor visitor) { visitor.visit(this); visitor.visit(new N9()); } }`,
  };
  const { nodes, edges } = buildGraph(await inputOf(program));
  const targets = [...edges].filter(({ type, to }) => /CALLS|METHOD_IMPL/.test(type) && nodes[to].name === 'visit');
  expect(targets.map(({ to }) => /N\d+/.exec(nodes[to].signature)[0]).sort()).toEqual(['N5', 'N77', 'N9']);
});

test('a link that has room for only one file at a time gives the same graph', async () => {
  for (const { files } of CASES.filter((_, at) => at % 12 === 0)) {
    const input = await inputOf(files);
    expect(JSON.stringify(buildGraph({ ...input, maxLoadedBytes: 0 }))).toBe(JSON.stringify(buildGraph(input)));
  }
});

const pick = (items, at) => items[at % items.length];
const wordsOf = (text) => [...text.matchAll(/[A-Za-z_]\w*/g)];

function edited(program, [kind, file, place, other]) {
  const path = pick(
    Object.keys(program).filter((path) => languageOf(path)),
    file,
  );
  if (!path) return program;
  const text = program[path];
  const others = Object.keys(program).filter((one) => one !== path && languageOf(one) === languageOf(path));
  if (kind === 'remove') return others.length > 0 ? without(program, path) : program;
  const beside = pick(Object.keys(program), other).replace(
    /[^/]*$/,
    `${place % 2 ? 'a/' : 'z'}${path.split('/').at(-1)}`,
  );
  if (kind === 'twin') return { ...program, [beside]: text };
  if (kind === 'rename') return { ...without(program, path), [beside]: text };
  const lines = text.split('\n');
  if (kind === 'delete') lines.splice(place % lines.length, 1);
  else if (kind === 'copy') lines.splice(other % lines.length, 0, pick(lines, place));
  else if (kind === 'move') lines.splice(other % lines.length, 0, ...lines.splice(place % lines.length, 1));
  else {
    const word = pick(wordsOf(text), place);
    const [name] = pick(wordsOf(Object.values(program).join(' ')), other);
    return {
      ...program,
      [path]: word ? text.slice(0, word.index) + name + text.slice(word.index + word[0].length) : text,
    };
  }
  return { ...program, [path]: lines.join('\n') };
}

const WIRED = casesIn(new URL('../frameworks/', import.meta.url));

test.each([
  [
    'in any language',
    (at) => (at % 4 === 0 ? pick([SHAPES, PETS, SPELLED, STORE, HEADERS], at >> 2) : pick(CASES, at).files),
    60,
  ],
  ['of routes and contracts', (at) => (at % 4 === 0 ? ORDERS : pick(WIRED, at).files), 24],
])('after any edits %s, a base and its layer are the graph of a whole link', async (_, programAt, numRuns) => {
  const number = fc.noBias(fc.nat(10_000));
  const kinds = fc.constantFrom('delete', 'copy', 'move', 'word', 'word', 'word', 'remove', 'twin', 'rename');
  const edits = fc.array(fc.tuple(kinds, number, number, number), { minLength: 2, maxLength: 4 });
  let layers = 0;
  await fc.assert(
    fc.asyncProperty(number, edits, async (at, edits) => {
      const first = programAt(at);
      const base = await baseOf(first);
      let program = first;
      for (const one of edits) if ((await relink(base, (program = edited(program, one)))) !== undefined) layers++;
      await relink(await baseOf(program), first);
    }),
    { seed: 5, numRuns },
  );
  expect(layers).toBeGreaterThan(numRuns * 1.6);
});
