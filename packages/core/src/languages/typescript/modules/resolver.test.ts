import { Resolver } from './resolver.js';

function resolve(specifier, sources, manifests = {}, importer = 'app/src/main.ts') {
  const texts = Object.entries(manifests).map(([path, json]) => [path, JSON.stringify(json)]);
  const project = {
    sources: new Set(sources),
    manifests: new Map(texts),
    namespaceOf: () => undefined,
    importsOf: () => [],
  };
  return new Resolver(project).resolve(specifier, importer);
}

const paths = (mapping) => ({ compilerOptions: { paths: mapping } });
const library = (fields) => ({ 'lib/package.json': { name: '@a/lib', ...fields } });

test.each([
  ['a folder', './b/', ['app/src/b/index.tsx', 'app/src/b.ts'], {}],
  ['a source before its output', './b.js', ['app/src/b.ts', 'app/src/b.js'], {}],
  ['a name with dots and a query', './b.worker?url', ['app/src/b.worker.ts'], {}],
  ['baseUrl', 'src/b', ['app/src/b.ts'], { 'app/jsconfig.json': { compilerOptions: { baseUrl: '.' } } }],
  [
    'the longest pattern',
    '@/ui/b',
    ['app/ui/b.ts', 'app/src/ui/b.ts'],
    { 'app/tsconfig.json': paths({ '@/*': ['src/*'], '@/ui/*': ['ui/*'] }) },
  ],
  [
    'a referenced project',
    '%/b',
    ['app/x/b.ts'],
    {
      'app/tsconfig.json': { references: [{ path: './tsconfig.app.json' }] },
      'app/tsconfig.app.json': paths({ '%/*': ['x/*'] }),
    },
  ],
  [
    'a config in a package',
    '%/b',
    ['lib/x/b.ts'],
    {
      ...library({}),
      'app/tsconfig.json': { extends: ['./tsconfig.json', '@a/lib/tsconfig'] },
      'lib/tsconfig.json': paths({ '%/*': ['x/*'] }),
    },
  ],
  ['rootDirs', './b', ['app/made/b.ts'], { 'app/tsconfig.json': { compilerOptions: { rootDirs: ['src', 'made'] } } }],
  ['an imports map', '#b', ['app/src/inner/b.ts'], { 'app/package.json': { imports: { '#*': './dist/inner/*.js' } } }],
  ['a conventional alias', '$lib/b', ['app/src/lib/b.js'], { 'app/package.json': {} }],
  [
    'main in missing output',
    '@a/lib',
    ['lib/src/common/index.ts', 'lib/src/index.ts'],
    library({ main: 'lib/common/index.js' }),
  ],
  [
    'exports in missing output',
    '@a/lib/b',
    ['lib/src/c.ts', 'lib/dist/types/c.d.ts'],
    library({ exports: { './b': { types: './dist/types/c.d.ts', require: './dist/cjs/c.cjs' } } }),
  ],
  ['a path into output', '@a/lib/lib/b', ['lib/src/b.ts'], library({})],
  [
    'outDir',
    '@a/lib',
    ['lib/code/b.ts'],
    {
      ...library({ main: 'made/b.js' }),
      'lib/tsconfig.json': { compilerOptions: { outDir: 'made', rootDir: 'code' } },
    },
  ],
  [
    'a linked package',
    'other',
    ['lib/index.js'],
    { ...library({}), 'app/package.json': { dependencies: { other: 'file:../lib' } } },
  ],
  ['a relative package', '../../lib', ['lib/b.js', 'lib/index.js'], library({ main: 'b.js' })],
])('finds %s', (_, specifier, sources, manifests) => {
  expect(resolve(specifier, sources, manifests)).toEqual({ file: sources[0] });
});

test('dependencies and assets are external, and a missing file is neither', () => {
  expect(resolve('node:fs', [])).toEqual({ external: 'fs' });
  expect(resolve('./a.css', [])).toEqual({ external: './a.css' });
  expect(resolve('vendor', ['fixtures/a/index.js'], { 'fixtures/a/package.json': { name: 'vendor' } })).toEqual({
    external: 'vendor',
  });
  expect(resolve('./gone', [])).toBeUndefined();
});

test('manifests of the wrong shape are passed over', () => {
  const manifests = {
    'app/tsconfig.json': { extends: 1, references: 2, compilerOptions: { paths: { '*': 3 } } },
    'app/package.json': [],
    ...library({ exports: 4, main: {} }),
  };
  expect(resolve('@a/lib', ['lib/index.ts'], manifests)).toEqual({ file: 'lib/index.ts' });
});
