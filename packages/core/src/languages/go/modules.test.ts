import fc from 'fast-check';
import { check, describeGraph, graphOf } from '../../testing/check-graph.js';

const RUN = 'package lib\nfunc Run() {}';
const user = (path: string): string => `package main\nimport "${path}"\nfunc main() { lib.Run() }`;

test('replace picks one of two modules with the same path', () =>
  check(
    {
      'app/go.mod':
        'module "a.test/app" // ours\r\nreplace (\r\n\t// local\r\n\ta.test/lib v1.0.0 => "../my fork"\r\n)\r\n',
      'app/main.go': user('a.test/lib'),
      'lib/go.mod': 'module a.test/lib',
      'lib/lib.go': RUN,
      'my fork/go.mod': 'module a.test/lib',
      'my fork/lib.go': RUN,
    },
    ['CALLS app/main.go#main -> my fork/lib.go#Run'],
    ['CALLS app/main.go#main -> lib/lib.go#Run'],
  ));

test('go.work joins modules', () =>
  check(
    {
      'go.work': 'go 1.22\nuse (\n\t./app\n\t./lib.v2\n)',
      'app/go.mod': 'module app',
      'app/main.go': user('shared'),
      'lib.v2/go.mod': 'module shared',
      'lib.v2/lib.go': RUN,
    },
    ['CALLS app/main.go#main -> lib.v2/lib.go#Run'],
  ));

test('an external test package is apart from the package that it dot-imports', () =>
  check(
    {
      'go.mod': 'module m',
      'lib/lib.go': `${RUN}\nfunc hidden() {}`,
      'lib/gen.go': '//go:build ignore\n\npackage main\nfunc Run() {}',
      'lib/in_test.go': 'package lib\nfunc TestIn() { hidden() }',
      'lib/out_test.go': 'package lib_test\nimport . "m/lib"\nfunc TestOut() { Run(); hidden() }',
    },
    ['CALLS lib/in_test.go#TestIn -> lib/lib.go#hidden', 'CALLS lib/out_test.go#TestOut -> lib/lib.go#Run'],
    [
      'CALLS lib/out_test.go#TestOut -> lib/lib.go#hidden',
      'CALLS lib/out_test.go#TestOut -> lib/gen.go#Run',
      'IMPORTS lib/out_test.go -> lib/in_test.go',
    ],
  ));

test('a call reaches every build-tag twin, unless its own file has one', () =>
  check(
    {
      'a.go': 'package a\nfunc Use() { open() }',
      'a_linux.go': 'package a\nfunc open() {}\nfunc own() { open() }',
      'a_windows.go': 'package a\nfunc open() {}',
    },
    [
      'CALLS a.go#Use -> a_linux.go#open',
      'CALLS a.go#Use -> a_windows.go#open',
      'CALLS a_linux.go#own -> a_linux.go#open',
    ],
    ['CALLS a_linux.go#own -> a_windows.go#open'],
  ));

test('each twin of a type has the methods of a shared file', () =>
  check(
    {
      'fd.go': 'package a\nfunc (fd *FD) lock() {}',
      'fd_unix.go': 'package a\ntype FD struct{}\nfunc (fd *FD) Read() { fd.lock() }',
      'fd_windows.go': 'package a\ntype FD struct{}\nfunc (fd *FD) Read() { fd.lock() }',
    },
    ['CALLS fd_unix.go#FD.Read -> fd.go#FD.lock', 'CALLS fd_windows.go#FD.Read -> fd.go#FD.lock'],
  ));

test('a package outside the repository is external under its usual name', () =>
  check(
    {
      'a.go':
        'package a\nimport ("gopkg.in/yaml.v3"; "x.test/go-redis/v9")\nfunc Run() {}\nfunc f() { yaml.Run(); redis.Run() }',
    },
    [],
    ['CALLS a.go#f -> a.go#Run', 'UNRESOLVED a.go#f -> Run'],
  ));

test('main and init are entry points', async () => {
  const { nodes } = await graphOf({
    'main.go': 'package main\nfunc main() {}\nfunc run() {}',
    'lib/lib.go': 'package lib\nfunc init() {}\nfunc init() {}\nfunc main() {}',
  });
  const entries = nodes.filter((node) => node.isEntryPoint).map(({ filePath, name }) => `${filePath}#${name}`);
  expect(entries.sort()).toEqual(['lib/lib.go#init', 'lib/lib.go#init', 'main.go#main']);
});

const PROGRAM = `import "io"
// Box holds one.
type Box[T any] struct { io.Reader; items map[string][]T }
const ( A, B = iota, 1; C, D )
func (b *Box[T]) Each(do func(T) bool) (n int, err error) {
	for k, v := range b.items { do(v[len(k)]) }
	switch x := any(b).(type) { case *Box[T]: x.Each(nil) }
	_ = []Box[T]{{items: nil}}
}
`;

test('CRLF and a byte order mark change nothing', async () => {
  const clean = `package a\n${PROGRAM}`;
  const saved = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
  expect(await graphOf({ 'é x/a.go': saved })).toEqual(await graphOf({ 'é x/a.go': clean }));
});

test('a half-edited file is still indexed', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(PROGRAM.length), fc.nat(12), async (at, length) => {
      const text = `package a\nfunc first() {}\n${PROGRAM.slice(0, at)}${PROGRAM.slice(at + length)}`;
      expect(describeGraph(await graphOf({ 'a.go': text }))).toContain('Function a.go#first');
    }),
    { seed: 1, numRuns: 60 },
  ));

test('an import of a large package leads to the files that are used', () =>
  check(
    {
      'go.mod': 'module m',
      ...Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`big/f${at}.go`, `package big\nfunc F${at}() {}`])),
      'main.go': 'package main\nimport "m/big"\nfunc main() { big.F7() }',
    },
    ['IMPORTS main.go -> big/f7.go'],
    ['IMPORTS main.go -> big/f8.go'],
  ));
