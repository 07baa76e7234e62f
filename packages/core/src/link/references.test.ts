import { check } from '../testing/check-graph.js';

test.each([
  [
    'A.java',
    `import java.io.Closeable;
     class Job implements Runnable, Closeable { public void run() {} public void close() {} void flush() {} }
     class Main { void go(Runnable r, Closeable c, java.io.Flushable f) { r.run(); c.close(); f.flush(); } }`,
    'Main.go',
    ['run', 'close'],
    ['flush'],
  ],
  [
    'a.go',
    `package a
     import ("io"; "sync")
     type W struct{}
     func (w W) Write(p []byte) (int, error) { return 0, nil }
     func (w W) Error() string { return "" }
     func (w W) Lock() {}
     func Go(w io.Writer, e error, m *sync.Mutex) { w.Write(nil); e.Error(); m.Lock() }`,
    'Go',
    ['Write', 'Error'],
    ['Lock'],
  ],
  [
    'a.ts',
    `import { Base, Other } from 'lib';
     export class Mine extends Base { render() {} paint() {} }
     export function go(b: Base, o: Other) { b.render(); o.paint(); }`,
    'go',
    ['render'],
    ['paint'],
  ],
  [
    'a.py',
    `from lib import Base\nclass Mine(Base):\n    def draw(self): pass\ndef go(b: Base): b.draw()`,
    'go',
    ['draw'],
    [],
  ],
])("a call on a dependency's type in %s may run a method of ours", (path, text, caller, doubted, certain) => {
  const sites = (names) => names.map((name) => `UNRESOLVED ${path}#${caller} -> ${name}`);
  return check({ [path]: text }, sites(doubted), sites(certain));
});

test("a call of a dependency's method through super is not doubted", () =>
  check(
    { 'a.ts': `import { Base } from 'lib';\nexport class Mine extends Base { render() { super.render(); } }` },
    ['Method a.ts#Mine.render'],
    ['UNRESOLVED a.ts#Mine.render -> render'],
  ));

test('a named function expression is used by the code around it, and a declared function is not', () =>
  check(
    { 'a.ts': `export function cors() { function idle() {}\n return async function handle() {}; }` },
    ['USES a.ts#cors -> a.ts#handle'],
    ['USES a.ts#cors -> a.ts#idle'],
  ));

test('an object that hangs on the untyped global one may be ours', () =>
  check({ 'a.ts': 'export class App { start() {} }\nexport function go() { (window as any).app.start(); }' }, [
    'UNRESOLVED a.ts#go -> start',
  ]));

test('an empty list as a fallback casts no doubt on the items of a typed one', () =>
  check(
    {
      'a.ts':
        'class A { run() {} }\nfunction typed(all?: A[]) { for (const a of all ?? []) a.run(); }\nfunction loose(all) { for (const a of all ?? []) a.run(); }',
      'b.py':
        'class B:\n    def run(self): pass\ndef typed(all: list[B] | None):\n    for b in all or []:\n        b.run()',
    },
    ['CALLS a.ts#typed -> a.ts#A.run', 'CALLS b.py#typed -> b.py#B.run', 'UNRESOLVED a.ts#loose -> run'],
    ['UNRESOLVED a.ts#typed -> run', 'UNRESOLVED b.py#typed -> run'],
  ));
