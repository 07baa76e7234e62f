import { runOn } from '../../changes/testing/edit.js';
import { inputOf } from '../../testing/check-graph.js';
import { check } from './check.js';

async function unreached(program) {
  const report = await runOn(check, { unreached: true }, program, { current: () => inputOf(program) });
  const names = report.unreached.symbols.map(({ name, exported }) => name + (exported ? ' exported' : ''));
  return { ...report.unreached, names };
}

test('code that only calls itself is unreached, and exports are told apart', async () => {
  expect(
    await unreached({
      'a.ts': `function ping() { pong(); }
        function pong() { ping(); }
        class Old { run() {} }
        function helper() {}
        export function api() { helper(); }
        function started() {}
        started();
        export function tested() {}`,
      'a.test.ts': "import { tested } from './a';\ntest('t', () => tested());",
    }),
  ).toMatchObject({ names: ['ping', 'pong', 'Old', 'api exported'], exportedCount: 1, withheld: { behindExports: 1 } });
});

test('overrides, entry points, implicit calls and unresolved names are not called dead', async () => {
  expect(
    await unreached({
      'A.java': `import lib.Listener;
        class A {
          public static void main(String[] args) { Shape s = new Box(); s.area(); new Ear(); }
          private static void forgotten() {}
        }
        interface Shape { int area(); }
        class Box implements Shape { public int area() { return 1; } }
        class Ear extends Listener { void heard() {} }`,
      'b.py':
        'import flask\n@flask.cli\ndef _command():\n    pass\nclass _T:\n    def _go(self):\n        pass\ndef main(x):\n    x._go()\n',
    }),
  ).toMatchObject({ names: ['forgotten'], withheld: { implicit: 2, unresolved: 2 } });
});

test('a function that is handed on is not dead, and neither is what it calls', async () => {
  const text = `function log() {}
    function wrap(socket) {
      function idle() {}
      socket.onopen = () => log();
      return function next() {};
    }
    wrap();`;
  expect((await unreached({ 'a.ts': `${text}\nexport {};` })).names).toEqual(['idle']);
});

test('what is listed as an export, or imported by a package, is offered', async () => {
  const program = {
    'a.ts':
      'const fire = () => {};\ntype Any = {};\ninterface Props extends Any {}\nexport { fire as start, type Props };',
    'p/__init__.py': 'from .about import __title__\n',
    'p/about.py': '__title__ = "p"\n',
  };
  expect((await unreached(program)).names).toEqual(['fire exported', 'Props exported', '__title__ exported']);
});
