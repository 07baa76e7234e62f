import { indexed, short } from '../testing/ask.js';
import { SHOP } from '../testing/shop.js';

let ask;
beforeAll(async () => (ask = await indexed(SHOP)));

const route = ({ hops, edges }) => hops.map((hop, at) => `${edges[at - 1]?.relType ?? ''} ${short(hop)}`.trim());

test.each([
  [
    'main',
    'upload',
    [
      'main',
      'CALLS checkout',
      'CALLS Store.save',
      'METHOD_IMPLEMENTS Base.save',
      'METHOD_OVERRIDES Cloud.save',
      'CALLS upload',
    ],
  ],
  ['open', 'log', ['open', 'CALLS Disk', 'HAS_METHOD Base.constructor', 'CALLS log']],
  ['Disk', 'flush', ['Disk', 'HAS_METHOD Disk.save', 'CALLS flush']],
  ['total', 'price', ['total', 'USES price']],
  ['size', 'count', ['size', 'ACCESSES Base.count']],
  ['log', 'log', ['log']],
])('from %s to %s', async (from, to, expected) => {
  const answer = await ask('trace', { from, to });
  expect(route(answer)).toEqual(expected);
  expect(answer).toMatchObject({ status: 'ok', hopCount: expected.length - 1 });
  expect(answer).not.toHaveProperty('note');
});

test('a method of a class that is only constructed is a last resort, and is said to be', async () => {
  const answer = await ask('trace', { from: 'open', to: 'flush' });
  expect(route(answer)).toEqual(['open', 'CALLS Disk', 'HAS_METHOD Disk.save', 'CALLS flush']);
  expect(answer.note).toContain('No proven call path');
});

test('a call through super does not lead to a sibling', async () => {
  expect((await ask('trace', { from: 'Disk.save', to: 'upload' })).status).toBe('no_path');
});

test('no path says why', async () => {
  const reversed = await ask('trace', { from: 'flush', to: 'main' });
  expect(reversed).toMatchObject({ status: 'no_path', furthest: null, suggestion: expect.stringContaining('swap') });
  expect(reversed).not.toHaveProperty('truncated');
  const cut = await ask('trace', { from: 'main', to: 'upload', depth: 1 });
  expect(cut).toMatchObject({ status: 'no_path', truncated: true, furthest: { depth: 1 } });
  expect(cut.suggestion).toContain('a path of 5 hops');
});

test('no path points at the unresolved call that may be the link', async () => {
  const askLoose = await indexed({
    'a.py':
      'def start(x):\n    x.run()\ndef goal(): pass\nclass A:\n    def run(self): goal()\nclass B:\n    def run(self): pass\n',
  });
  expect((await askLoose('trace', { from: 'start', to: 'goal' })).unresolved.sites).toMatchObject([
    { name: 'run', line: 2, mayCall: 'Method:a.py:A.run#0' },
  ]);
});

test('test code is crossed only on request', async () => {
  const askTests = await indexed({
    'a.py': 'from tests.test_b import helper\ndef start():\n    helper()\ndef goal(): pass\n',
    'tests/test_b.py': 'from a import goal\ndef helper():\n    goal()\n',
  });
  expect((await askTests('trace', { from: 'start', to: 'goal' })).suggestion).toContain('includeTests');
  expect((await askTests('trace', { from: 'start', to: 'goal', includeTests: true })).hopCount).toBe(2);
});

test('every failure has a status', async () => {
  expect(await ask('trace', { from: 'main', to: 'save' })).toMatchObject({ status: 'ambiguous', role: 'to' });
  expect(await ask('trace', { from: 'mian', to: 'log' })).toMatchObject({ status: 'not_found', suggestions: ['main'] });
  expect(await ask('trace', { from: 'main' })).toMatchObject({ status: 'error' });
});
