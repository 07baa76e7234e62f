import { checkRename, renamed } from './testing/rename-in-memory.js';

const refusalOf = async (...args: Parameters<typeof renamed>) => (await renamed(...args)).refused;

describe('Go', () => {
  const module = { 'go.mod': 'module shop\n' };

  test('a method is renamed with the interfaces that it satisfies, and their other implementers', () =>
    checkRename(
      {
        ...module,
        'a.go': `package shop
          type Store interface { «Get»(key string) string; Put(key string) }
          type Disk struct{}
          func (d *Disk) «Get»(key string) string { return "" }
          func (d *Disk) Put(key string) {}
          type Cache struct{ *Disk }
          func (c Cache) «Get»(key string) string { return c.Disk.«Get»(key) }
          type Header struct{}
          func (Header) Get(key string) string { return "" }
          func use(s Store, h Header) { s.«Get»(h.Get("")); _ = (*Disk).«Get» }`,
      },
      'a.go:Disk.Get#1',
      'Fetch',
    ));

  test('an interface is satisfied only by identical results and callbacks, and needs no name', () =>
    checkRename(
      {
        ...module,
        'a.go': `package shop
          import ("io"; "bufio")
          type Blob struct{}
          type Blobs interface { «Each»(func(*Blob) error, chan struct{}) (io.Reader, error) }
          type A struct{}; type B struct{}; type C struct{}; type D struct{}; type E struct{}
          func (A) «Each»(visit func(*Blob) error, done chan struct{}) (io.Reader, error) { return nil, nil }
          func (B) Each(visit func(string) error, done chan struct{}) (io.Reader, error) { return nil, nil }
          func (C) Each(visit func(*Blob), done chan struct{}) (io.Reader, error) { return nil, nil }
          func (D) Each(visit func(*Blob) error, done chan struct{}) (*bufio.Reader, error) { return nil, nil }
          func (E) Each(visit func(*Blob) error, done chan struct{}) error { return nil }
          func use(all []interface{ «Each»(func(*Blob) error, chan struct{}) (io.Reader, error) }) { all[0].«Each»(nil, nil) }`,
      },
      'a.go:A.Each#2',
      'Walk',
    ));

  test('a foreign type may supply the rest of an interface, but not the renamed method', async () => {
    const program = (name) => ({
      ...module,
      'a.go': `package shop
        import "os"
        type Log interface { ${name}(); Sync() error }
        type Named interface { Chdir() error }
        type File struct{ *os.File }
        func (File) ${name}() {}
        type App struct{ log Log; named Named }
        func (app *App) open(file *os.File) { app.log = File{file}; app.named = file }`,
    });
    await checkRename(program('«Roll»'), 'a.go:File.Roll#0', 'Rotate');
    expect(await refusalOf(program('Roll'), 'a.go:Log.Sync#0', 'Save')).toBe('external');
    expect(await refusalOf(program('Roll'), 'a.go:Named.Chdir#0', 'Enter')).toBe('external');
  });

  test('a type is renamed with the fields that embed it, and on every platform', () =>
    checkRename(
      {
        ...module,
        'a_unix.go': `package shop\ntype «Base» struct{ n int }\nfunc (b *«Base») Run() {}`,
        'a_windows.go': `package shop\ntype «Base» struct{ n uint }`,
        'b/b.go': `package b
          import "shop"
          type Outer struct{ *shop.«Base» }
          type Named struct{ Base int }
          func f(o Outer, n Named) Outer { o.«Base».Run(); _ = n.Base; return Outer{«Base»: &shop.«Base»{}} }`,
      },
      'a_unix.go:Base',
      'Core',
    ));

  test('case and standard interfaces', async () => {
    const program = {
      ...module,
      'a.go': `package shop
        import ("io"; "fmt")
        func Open() { fmt.Println() }
        func Local() {}
        type File struct{}
        func (File) String() string { return "" }
        func (File) Close() error { return nil }
        func closer() io.Closer { return File{} }
        type Door struct{}
        func (Door) Close() error { return nil }`,
      'other.go': 'package shop\nfunc Taken() {}',
      'b/b.go': `package b\nimport "shop"\nfunc f() { shop.Open() }`,
    };
    expect(await refusalOf(program, 'a.go:Open', 'open')).toBe('visibility');
    expect(await refusalOf(program, 'a.go:Open', 'Taken')).toBe('collision');
    expect(await refusalOf(program, 'a.go:Local', 'fmt')).toBe('capture');
    expect(await refusalOf(program, 'a.go:Local', 'init')).toBe('invalid-name');
    expect(await refusalOf(program, 'a.go:File.String#0', 'Show')).toBe('external');
    expect(await refusalOf(program, 'a.go:File.Close#0', 'Shut')).toBe('external');
    expect((await renamed(program, 'a.go:Door.Close#0', 'Shut')).warnings).toEqual([
      expect.stringContaining('standard'),
    ]);
    expect((await renamed(program, 'a.go:Local', 'local')).warnings).toEqual([expect.stringContaining('not exported')]);
  });
});

describe('Java', () => {
  test('a class is renamed with its constructors and its file', () =>
    checkRename(
      {
        'a/«Cart».java': `package a;
          public class «Cart» { public «Cart»() { this(1); } «Cart»(int n) {} static class Line {} }`,
        'b/Use.java': `package b;
          import a.«Cart»;
          class Use extends «Cart» { Use() { super(); } «Cart».Line line; Object all = new a.«Cart»[] { new «Cart»() };
            java.util.function.Supplier<«Cart»> make = «Cart»::new; Class<?> type = «Cart».class; }`,
        'c/Cart.java': 'package c; class Cart { Cart self; }',
      },
      'a/Cart.java:Cart',
      'Basket',
    ));

  test('one overload is renamed, with its overriders', () =>
    checkRename(
      {
        'Sink.java': `interface Sink<T> { void «put»(T item); void put(T item, int times); }
          class Names implements Sink<String> {
            @Override public void «put»(String name) { put(name, 1); }
            @Override public void put(String name, int times) { «put»(name); }
            Sink<String> inner = new Sink<String>() { public void «put»(String s) {} public void put(String s, int n) {} };
          }`,
      },
      'Sink.java:Sink.put#1',
      'add',
    ));

  test('a static import of several overloads is split', () =>
    checkRename(
      {
        'a/Text.java':
          'package a; public class Text { public static void «pad»(int n) {} public static void pad(String s) {} }',
        'b/Use.java': `package b;\nimport static a.Text.«pad|fill;\nimport static a.Text.pad»;\nclass Use { void f() { «pad»(1); pad(""); } }`,
      },
      'a/Text.java:Text.pad#1',
      'fill',
    ));

  test('a method with no @Override is needed outside only where something shows it', async () => {
    const program = {
      'A.java': `import java.util.function.Consumer;
        class Wrapper implements lib.Session {
          lib.Session inner;
          public String id() { return inner.id(); }
          public String id(int part) { return ""; }
          public void onNext(Object item) {}
          void onNext() {}
        }
        interface Parser extends Consumer<String> { void onNext(Object item); }`,
    };
    for (const method of ['Wrapper.id#0', 'Wrapper.onNext#1'])
      expect(await refusalOf(program, method, 'other')).toBe('external');
    for (const method of ['Wrapper.id#1', 'Wrapper.onNext#0', 'Parser.onNext#1'])
      expect((await renamed(program, method, 'other')).warnings).toEqual([expect.stringContaining('outside')]);
  });

  test('refusals', async () => {
    const program = {
      'Job.java': `public class Job implements Runnable, lib.Listener {
        Job() {}
        public void run() {}
        @Override public void notice() {}
        public int hashCode() { return 0; }
        void first() {}
        void second() {}
        class Inner { void third() { first(); } }
      }`,
      'Task.java': '',
    };
    for (const method of ['run', 'notice', 'hashCode'])
      expect(await refusalOf(program, `Job.${method}#0`, 'other')).toBe('external');
    expect(await refusalOf(program, 'Job.first#0', 'second')).toBe('collision');
    expect(await refusalOf(program, 'Job.first#0', 'third')).toBe('capture');
    expect(await refusalOf(program, 'Job.java:Job', 'Task')).toBe('collision');
    expect(await refusalOf(program, 'Job.Job#0', 'Work')).toBe('not-renamable');
  });
});

test('Python', async () => {
  await checkRename(
    {
      'a.py': `__all__ = ['«tidy»']\ndef «tidy»(x):\n    return x\n«tidy» = wrap(«tidy»)\n`,
      'b.py': `from a import «tidy», «tidy» as clean\nimport a\n@«tidy»\ndef f(tidy):\n    return clean(a.«tidy»(tidy))\nprint(f"{«tidy»(1)}")\n`,
    },
    'a.py:tidy',
    'neat',
  );
  const program = {
    'a.py': `import lib
class A:
    def «save»(self): pass
    def __len__(self): return 0
class B(A):
    def «save»(self): super().«save»()
class C:
    def save(self): pass
def f(a: A, c: C, unknown):
    a.«save»(); c.save()
    unknown.save()
`,
  };
  await checkRename(program, 'B.save#0', 'store', ['unresolved a.py:11']);
  expect(await refusalOf({ 'a.py': 'class A:\n    def __len__(self): return 0\n' }, 'A.__len__#0', 'size')).toBe(
    'external',
  );
  const suite = { 'a.py': 'import unittest\nclass A(unittest.TestCase):\n    def setUp(self): pass\n' };
  expect(await refusalOf(suite, 'A.setUp#0', 'prepare')).toBe('external');
});

test('Rust', async () => {
  await checkRename(
    {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': `trait Save { fn «save»(&self); }
        struct Disk; struct Game;
        impl Save for Disk { fn «save»(&self) {} }
        impl Game { fn save(&self) {} }
        fn run<T: Save>(t: T, disk: Disk, game: Game) { t.«save»(); disk.«save»(); Save::«save»(&disk); game.save(); }`,
    },
    'Disk.save#0',
    'store',
  );
  await checkRename(
    {
      'lib.rs': `struct P { «x»: i32 }\nfn f(x: i32) -> i32 { let p = P { «x|left: x» }; let P { «x|left: x» } = p; x + p.«x» }`,
    },
    'P.x',
    'left',
  );
  await checkRename(
    {
      'lib.rs': `#[cfg(unix)] mod inner { pub struct Text; impl Text { pub fn «of»() {} } }
        #[cfg(not(unix))] mod inner { pub struct Text; impl Text { pub fn «of»() {} } }
        mod other { pub struct Text; impl Text { pub fn of() {} } }
        use inner::Text;
        fn f() { Text::«of»(); other::Text::of(); }`,
    },
    'inner.Text.of#0',
    'from_text',
  );
  const foreign = { 'lib.rs': 'struct P;\nimpl other::Show for P { fn show(&self) {} }' };
  expect(await refusalOf(foreign, 'P.show#0', 'print')).toBe('external');
});

test('C and C++', async () => {
  await checkRename(
    {
      'a.h': 'int «tidy»(int n);',
      'a.c': '#include "a.h"\nint «tidy»(int n) { return n; }',
      'b.c':
        '#include "a.h"\n#define TIDY(n) «tidy»(n)\nint (*pointer)(int) = «tidy»;\nint f(void) { return «tidy»(1); }',
      'c.c': 'static int tidy(void) { return 0; }\nint g(void) { return tidy(); }',
    },
    'a.c:tidy',
    'neat',
  );
  await checkRename(
    {
      'a.hpp': 'class «Cart» { public: «Cart»(); «Cart»(const «Cart»& other); ~«Cart»(); void add(); };',
      'a.cpp':
        '#include "a.hpp"\n«Cart»::«Cart»() {}\n«Cart»::~«Cart»() {}\nvoid «Cart»::add() { «Cart» other; auto* p = new «Cart»(); }',
    },
    'a.hpp:Cart',
    'Basket',
  );
});

test('C#, Kotlin, PHP and Ruby', async () => {
  await checkRename(
    {
      'A.cs': `partial class «Cart» { public «Cart»() {} ~«Cart»() {} }`,
      'B.cs': `partial class «Cart» { «Cart» Copy() { «Cart» other = new(); return new «Cart»(); } }`,
    },
    'A.cs:Cart',
    'Basket',
  );
  await checkRename(
    { 'A.cs': 'class «AuditAttribute» : System.Attribute {}\n[Audit] class B {}' },
    'A.cs:AuditAttribute',
    'LogAttribute',
    ['implicit A.cs:2'],
  );
  await checkRename(
    {
      'a.kt': `interface Sized { val «size»: Int }\nclass Box(override val «size»: Int) : Sized\nfun f() = Box(«size» = 1).«size»\n`,
    },
    'Sized.size',
    'count',
  );
  await checkRename(
    {
      'a.php': `<?php class A { function «save»() {} } class B extends A { function «save»() { parent::«save»(); } }\nfunction f(B $b) { $save = 1; $b->«save»($save); }`,
    },
    'A.save#0',
    'store',
  );
  await checkRename(
    { 'a.rb': `class A\n  def «save»; end\n  def run\n    «save»\n  end\nend\nA.new.«save»\n` },
    'A.save#0',
    'store',
  );
});
