import { check } from '../testing/check-graph.js';

const USE = 'UNRESOLVED src/main.js#run -> tidy';
const program = (specifier, manifest = {}) => ({
  'package.json': JSON.stringify(manifest),
  'src/text/tidy.js': 'export function tidy() {}',
  'src/main.js': `import { tidy } from '${specifier}';\nfunction run() { tidy(); }`,
});

test.each(['@text', '~text', '@text/tidy', 'text/tidy', '@app/text/tidy'])(
  '%s may be a bundler’s alias, so its uses stay unresolved',
  (specifier) => check(program(specifier), [USE]),
);

test('so do those of a default import', () =>
  check({ ...program(''), 'src/main.js': `import tidy from '@text/tidy';\nfunction run() { tidy(); }` }, [USE]));

test.each([
  ['text', {}],
  ['@other/tidy', {}],
  ['text/tidy', { dependencies: { text: '1' } }],
])('%s is a dependency in %j', (specifier, manifest) => check(program(specifier, manifest), [], [USE]));

test('a Python module may be reached through sys.path, unless it is part of a package', async () => {
  const script = {
    'tools/run.py': 'from helpers import tidy\ndef run(): tidy()',
    'lib/helpers.py': 'def tidy(): pass',
  };
  const use = 'UNRESOLVED tools/run.py#run -> tidy';
  await check(script, [use]);
  await check({ ...script, 'lib/__init__.py': '' }, [], [use]);
});
