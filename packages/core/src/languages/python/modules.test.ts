import fc from 'fast-check';
import { check, describeGraph, graphOf } from '../../testing/check-graph.js';

const RUN = 'def run(): ...\n';

test('a standard module is never a local file', () =>
  check(
    { 'json.py': 'def loads(text): ...', 'app.py': 'import json\njson.loads("1")' },
    [],
    ['IMPORTS app.py -> json.py', 'CALLS app.py -> json.py#loads', 'UNRESOLVED app.py -> loads'],
  ));

test('a script imports its sibling, and a package module does not', () =>
  check(
    {
      'tools/job.py': 'import helper\nhelper.run()',
      'tools/helper.py': RUN,
      'pkg/__init__.py': '',
      'pkg/cache.py': 'import redis\nredis.run()',
      'pkg/redis.py': RUN,
    },
    ['CALLS tools/job.py -> tools/helper.py#run'],
    ['IMPORTS pkg/cache.py -> pkg/redis.py'],
  ));

test('a file named after an installed package does not import itself', () =>
  check(
    { 'celery.py': `from celery import Celery\n${RUN}Celery().run()` },
    [],
    ['CALLS celery.py -> celery.py#run', 'UNRESOLVED celery.py -> run'],
  ));

test('each project of a monorepo finds its own package first', () =>
  check(
    {
      'a/pyproject.toml': '',
      'a/src/app/__init__.py': RUN,
      'a/tests/test_app.py': 'from app import run\nfrom shared.text import trim\nrun(trim())',
      'b/pyproject.toml': 'broken = [',
      'b/src/app/__init__.py': RUN,
      'c/pyproject.toml': '# roots\r\n[tool.setuptools.packages.find]\r\nwhere = ["my lib",]\r\n',
      'c/my lib/shared/text.py': 'def trim(): ...',
    },
    [
      'CALLS a/tests/test_app.py -> a/src/app/__init__.py#run',
      'CALLS a/tests/test_app.py -> c/my lib/shared/text.py#trim',
    ],
    ['CALLS a/tests/test_app.py -> b/src/app/__init__.py#run'],
  ));

test('a namespace package spans roots and leaves room for installed parts', () =>
  check(
    {
      'one/pyproject.toml': '',
      'one/acme/disk.py': RUN,
      'two/setup.cfg': '[options]\npackage_dir =\n    =lib\n',
      'two/lib/acme/net.py': RUN,
      'main.py': 'from acme import disk, net, cloud\ndisk.run(); net.run(); cloud.run()',
    },
    ['CALLS main.py -> one/acme/disk.py#run', 'CALLS main.py -> two/lib/acme/net.py#run'],
    ['UNRESOLVED main.py -> run'],
  ));

test('a package imports its own submodules', () =>
  check(
    {
      'pkg/__init__.py': 'from . import a as a\nfrom pkg import b',
      'pkg/a.py': RUN,
      'pkg/b.py': RUN,
      'main.py': 'import pkg\npkg.a.run(); pkg.b.run()',
    },
    ['CALLS main.py -> pkg/a.py#run', 'CALLS main.py -> pkg/b.py#run'],
  ));

test('__all__ and underscores limit only star imports', () =>
  check(
    {
      'a.py': '__all__ = ["one"]\n__all__ += ("two",)\ndef one(): ...\ndef two(): ...\ndef three(): ...',
      'b.py': 'def four(): ...\ndef _five(): ...',
      'star.py': 'from a import *\nfrom b import *\none(); two(); three(); four(); _five()',
      'named.py': 'from a import three\nthree()',
    },
    [
      'CALLS star.py -> a.py#one',
      'CALLS star.py -> a.py#two',
      'CALLS star.py -> b.py#four',
      'CALLS named.py -> a.py#three',
    ],
    ['CALLS star.py -> a.py#three', 'CALLS star.py -> b.py#_five'],
  ));

test('imports say when they load', async () => {
  const main = 'import typing, a\nif typing.TYPE_CHECKING:\n    import b\ndef f():\n    import c';
  const { nodes, edges } = await graphOf({ 'a.py': '', 'b.py': '', 'c.py': '', 'main.py': main });
  const imports = edges.filter(({ type }) => type === 'IMPORTS').map(({ to, reason }) => [nodes[to].filePath, reason]);
  expect(Object.fromEntries(imports)).toEqual({ 'a.py': 'static', 'b.py': 'type', 'c.py': 'lazy' });
});

test('tests and entry points are marked', async () => {
  const { nodes } = await graphOf({
    'cli.py': 'def serve(): ...\ndef test_connection(): ...\nif __name__ == "__main__":\n    serve()',
    'test_cli.py': 'class TestCli:\n    def test_serve(self): ...',
  });
  const names = (key) =>
    nodes.filter((node) => node[key] && /Function|Method/.test(node.label)).map(({ name }) => name);
  expect([names('isEntryPoint'), names('isTest')]).toEqual([['serve'], ['test_serve']]);
});

const PROGRAM = `import os
class Box[T]:
    """Holds one."""
    def __init__(self, item: "T | None" = None):
        self.item = item
    @property
    def size(self) -> int: return len([x for x in self.item if x])
def use(box: Box[int], *rest, **more):
    with box as (a, b):
        match a:
            case Box(item=c) | [c, *_]: return f"{use(c)}"
`;

test('CRLF and a byte order mark change nothing', async () => {
  const saved = `\uFEFF${PROGRAM.replaceAll('\n', '\r\n')}`;
  expect(await graphOf({ 'é x/a.py': saved })).toEqual(await graphOf({ 'é x/a.py': PROGRAM }));
});

test('a half-edited file is still indexed', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(PROGRAM.length), fc.nat(12), async (at, length) => {
      const text = `def first(): ...\n\n${PROGRAM.slice(0, at)}${PROGRAM.slice(at + length)}`;
      expect(describeGraph(await graphOf({ 'a.py': text }))).toContain('Function a.py#first');
    }),
    { seed: 1, numRuns: 60 },
  ));
