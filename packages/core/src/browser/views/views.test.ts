import { readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { assetUrl } from '../../assets.js';
import { indexFiles, showView } from '../index.js';
import { districtsOf, homeOf } from './districts.js';

const loadGrammar = (grammar) => readFile(assetUrl(`grammars/${grammar}.wasm`));
const given = (path, text, rest = {}) => ({
  path,
  size: text.length,
  read: async () => new TextEncoder().encode(text),
  ...rest,
});

async function viewsOf(...files) {
  const host = await indexFiles(files, { loadGrammar });
  return (name, args = {}) => showView(host, name, args);
}

test('a blast radius draws a few of each depth, each joined to the target, and lists the true totals', async () => {
  const callers = Array.from(
    { length: 30 },
    (_, at) => `function a${at}() { new Hub().run(); }\nfunction b${at}() { a${at}(); }`,
  );
  const show = await viewsOf(given('a.ts', `class Hub { run() {} }\n${callers.join('\n')}`));
  const { tree, levels } = await show('impact', { id: 'Class:a.ts:Hub' });
  expect(levels.map(({ total }) => total)).toEqual([30, 30, 0]);
  expect(tree.items).toHaveLength(25);
  const depths = new Map(tree.items.map(({ id, depth }) => [id, depth]));
  expect(tree.links.map(({ from, to }) => depths.get(from) - depths.get(to))).toEqual(Array(24).fill(1));
});

test('a route counts each file that fetches it once', async () => {
  const show = await viewsOf(
    given('server.ts', "import express from 'express';\nexpress().get('/books', () => {});"),
    given('client.ts', "export function load() { return fetch('/books'); }"),
  );
  expect((await show('routes')).items).toMatchObject([{ method: 'GET', path: '/books', fetchingFiles: 1 }]);
});

test('of a long file, the part around the wanted line is given', async () => {
  const show = await viewsOf(given('a.ts', Array.from({ length: 5000 }, (_, at) => `// ${at + 1}`).join('\n')));
  for (const around of [1, 2500, 5000]) {
    const { text, firstLine } = await show('source', { id: 'File:a.ts', around });
    expect(text.split('\n')[around - firstLine]).toBe(`// ${around}`);
  }
});

test('links, unreadable files and nested clones are left out, and too much source is refused unread', async () => {
  const fail = () => Promise.reject(new Error('bad checksum'));
  const show = await viewsOf(
    given('a.ts', ''),
    given('link.ts', 'a.ts', { isLink: true }),
    given('torn.ts', '', { read: fail }),
    given('.git/info/exclude', 'private.ts'),
    given('private.ts', ''),
    given('clone/.git/HEAD', ''),
    given('clone/b.ts', ''),
    given('tree/.git', 'gitdir: ../.git/worktrees/tree\n'),
    given('tree/b.ts', ''),
    given('module/.git', 'gitdir: ../.git/modules/module\n'),
    given('module/b.ts', ''),
  );
  expect((await show('files')).items.map(({ filePath }) => filePath)).toEqual(['a.ts', 'module/b.ts']);
  expect((await show('overview')).skipped.items.map(({ reason }) => reason)).toEqual(['symlink', 'unreadable']);
  const many = Array.from({ length: 500 }, (_, at) => given(`${at}.ts`, '', { size: 500_000, read: fail }));
  await expect(viewsOf(...many)).rejects.toThrow('at most 120 MB');
});

test('an area lies in the deepest folder that holds most of it, and its district is above that', () => {
  expect(homeOf(['src/a/x.ts', 'src/a/b/y.ts', 'lib/z.ts'])).toEqual(['src', 'a']);
  const area = fc.record({
    home: fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 3 }),
    size: fc.integer({ min: 1, max: 99 }),
  });
  fc.assert(
    fc.property(fc.array(area, { minLength: 13, maxLength: 40 }), (areas) => {
      const inSource = areas.map(({ home, size }) => ({ home: ['src', ...home], size }));
      districtsOf(inSource)?.forEach((district, at) => {
        expect(`${inSource[at].home.join('/')}/`.startsWith(`${district}/`)).toBe(true);
        expect(district === 'src').toBe(areas[at].home.length === 0);
      });
    }),
    { seed: 1 },
  );
});
