import { withLayer } from '../../dataflow/testing/layer.js';
import { indexed } from '../testing/ask.js';

/** Each item is a line, so that it is easy to count them. The function is called `f`. */
async function rows(path, lines, mode, variable?) {
  const ask = await withLayer({ [path]: lines.join('\n') });
  const { results } = await ask('pdg_query', { mode, target: 'f', variable, limit: 200 });
  const short = (row) =>
    row.def
      ? `${row.variable}${row.def.line}>${row.use.line}`
      : `${row.controller.line}${row.label}${row.dependent.line}${row.guard ? '!' : ''}`;
  return [...new Set(results.map(short))].join(' ');
}

describe('controls', () => {
  it.each([
    ['a guard', 'a.ts', ['function f(a) {', 'if (!a)', 'return 0;', 'use(a);', 'return 1;', '}'], '2T3! 2F4 2F5'],
    ['a short circuit', 'a.js', ['function f(a, b) {', 'if (a &&', 'b)', 'x();', 'a ||', 'y();', '}'], '2T3 3T4 5F6'],
    [
      'a labelled jump',
      'a.js',
      ['function f() {', 'outer: while (a())', 'while (b())', 'if (c())', 'break outer;', 'end();', '}'],
      '2T3 3F2 3T4 4F3 4T5',
    ],
    [
      'a switch that falls through',
      'a.js',
      ['function f(a) {', 'switch (a) {', 'case 1:', 'x();', 'case 2:', 'y(); break;', 'default:', 'z();', '} }'],
      '3T4 3F5 3T6 5T6 5F8',
    ],
    [
      'finally, which always runs',
      'a.ts',
      [
        'function f(a) {',
        'try {',
        'if (a)',
        'return 1;',
        'x();',
        '} catch (e) {',
        'y();',
        '} finally {',
        'z();',
        '} }',
      ],
      '2F6 2F7 3T4! 3F5',
    ],
    [
      'elif, with and raise',
      'a.py',
      ['def f(a):', ' with a:', '  if a.x:', '   raise E', '  elif a.y:', '   y()', ' end()'],
      '3T4! 3F5 3F7 5T6',
    ],
    [
      'the else of a loop',
      'a.py',
      ['def f(a):', ' for x in a:', '  if x:', '   break', ' else:', '  none()', ' end()'],
      '2T3 2F6 3F2 3T4',
    ],
    [
      'match',
      'a.py',
      ['def f(a):', ' match a:', '  case [x] if x:', '   one(x)', '  case _:', '   other()'],
      '3T3 3T4 3F6',
    ],
    [
      'defer and panic',
      'a.go',
      ['package a', 'func f(a bool) {', 'defer end()', 'if a {', 'return', '}', 'x()', '}'],
      '4T5! 4F7',
    ],
    [
      'goto and an endless loop',
      'a.go',
      ['package a', 'func f(a bool) {', 'if a {', 'goto done', '}', 'x()', 'done:', 'for { y() }', '}'],
      '3T4 3F6',
    ],
    [
      'rules and do',
      'A.java',
      [
        'class A { void f(int a) {',
        'switch (a) {',
        'case 1 ->',
        'x();',
        'default ->',
        'y(); }',
        'do z();',
        'while (a > 0);',
        '} }',
      ],
      '3T4 3F6 8T7 8T8',
    ],
  ])('%s', async (_, path, lines, expected) => expect(await rows(path, lines, 'controls')).toBe(expected));
});

describe('flows', () => {
  it.each([
    [
      'overwriting and shadowing',
      'a.ts',
      ['function f(x) {', 'use(x);', 'x = 1;', '{ const x = 2;', 'use(x); }', 'if (c()) x = 3;', 'return x;', '}'],
      'x1>2 x3>7 x4>5 x6>7',
    ],
    ['a loop', 'a.py', ['def f(a):', ' x = 0', ' while a():', '  x += 1', ' return x'], 'x2>4 x2>5 x4>4 x4>5'],
    [
      'a handler',
      'A.java',
      ['class A { void f() {', 'int x = 0;', 'try { x = one();', 'x = two(); }', 'catch (E e) { use(x); }', '} }'],
      'x2>5 x3>5 x4>5',
    ],
    [
      'a callback',
      'a.js',
      ['function f(list) {', 'const x = 1;', 'list.map(() => {', 'return x; });', '}'],
      'x2>3 x3>4',
    ],
    [
      'a declaration in a test',
      'a.go',
      ['package a', 'func f() int {', 'x := 1', 'if x := g(); x > 0 {', 'x++', '}', 'return x', '}'],
      'x3>7 x4>4 x4>5',
    ],
    ['a comprehension', 'a.py', ['def f(x):', ' y = [x', '  for x in range(3)]', ' return x'], 'x1>4 x3>2'],
  ])('%s', async (_, path, lines, expected) => expect(await rows(path, lines, 'flows', 'x')).toBe(expected));
});

const SHOP = {
  'cart.ts': `export function total(price, count) {
  const net = price * count;
  const label = describe(count);
  let tax = 0;
  if (net > 100) {
    tax = rate(net);
  }
  const shown = label;
  return net + tax;
}
function rate(net) { return net / 5; }
function describe(count) { return count; }
export const checkout = () => total(1, 2);`,
  'lib.rs': 'fn other() {}',
};

it('pages, and answers for a file, another language and a missing layer', async () => {
  const ask = await withLayer(SHOP);
  const all = await ask('pdg_query', { mode: 'flows', target: 'cart.ts' });
  const page = await ask('pdg_query', { mode: 'flows', target: 'cart.ts', limit: 2, offset: 1 });
  expect(page).toMatchObject({ results: all.results.slice(1, 3), total: all.results.length, truncated: true });
  expect(all.results).toContainEqual({
    functionLine: 1,
    variable: 'tax',
    def: { line: 6 },
    use: { line: 9, text: 'return net + tax;' },
  });
  expect((await ask('pdg_query', { mode: 'flows', target: 'other' })).note).toMatch(/^Rust: not supported/);
  expect((await ask('pdg_query', { mode: 'flows', target: 'nothing' })).error).toMatch(/nothing/);
  const plain = await indexed(SHOP);
  expect(await plain('pdg_query', { mode: 'flows', target: 'total' })).toMatchObject({
    results: [],
    note: expect.stringMatching(/^no PDG layer/),
  });
  expect((await plain('explain')).note).toMatch(/^no taint layer/);
});

it('gives the same rows for CRLF and text outside ASCII', async () => {
  const query = async (text) =>
    (await (await withLayer({ 'é x.ts': text }))('pdg_query', { mode: 'controls', target: 'total' })).results;
  expect(await query(`/* 😀 */${SHOP['cart.ts'].replaceAll('\n', '\r\n')}`)).toEqual(await query(SHOP['cart.ts']));
});

it('follows taint through many deep expressions, and names a file that is too deep', async () => {
  const wrapped = (inner) => `${'id('.repeat(135)}${inner}${')'.repeat(135)}`;
  const ask = await withLayer({
    'a.js': [
      'const id = (x) => x;',
      ...Array.from({ length: 40 }, (_, at) => `function f${at}(x) { return ${wrapped(`f${at + 1}(x)`)}; }`),
      'function f40(x) { eval(x); }',
      "require('express')().get('/', (req) => f0(req.query.code));",
    ].join('\n'),
    'b.js': `export const curried = ${'() => '.repeat(300)}1;`,
  });
  expect(await ask('explain')).toMatchObject({ totalFindings: 1, skipped: [{ file: 'b.js' }] });
});

it('skips and names a function that is too large', async () => {
  const ask = await withLayer({
    'a.js': `function huge() {\n${'x();\n'.repeat(5001)}}\nfunction small(a) { return a; }`,
  });
  const answer = await ask('pdg_query', { mode: 'flows', target: 'a.js' });
  expect(answer).toMatchObject({
    total: 1,
    skipped: [{ file: 'a.js', function: 'huge', line: 1 }],
    note: expect.stringContaining('huge'),
  });
});

it('slices from a line for impact, and goes on to the callers or callees that it touches', async () => {
  const ask = await withLayer(SHOP);
  const slice = async (direction, line) => {
    const answer = await ask('impact', { target: 'total', mode: 'pdg', direction, line });
    expect(answer).toMatchObject({ mode: 'pdg', pdgResultVersion: 3, criterionLine: line, risk: 'UNKNOWN' });
    return [
      answer.affectedStatements.map((one) => one.line),
      answer.interproceduralByDepth[1]?.map(({ name }) => name),
    ];
  };
  expect(await slice('upstream', 2)).toEqual([[5, 6, 9], ['checkout']]);
  expect(await slice('upstream', 3)).toEqual([[8], undefined]);
  expect(await slice('downstream', 9)).toEqual([[1, 2, 4, 5, 6], ['rate']]);
  expect((await ask('impact', { target: 'total', mode: 'pdg', direction: 'upstream', line: 40 })).note).toMatch(
    /^No statement/,
  );
});
