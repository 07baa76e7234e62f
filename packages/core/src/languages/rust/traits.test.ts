import { check, graphOf } from '../../testing/check-graph.js';

/** The signatures of what `f` calls. */
async function calledByF(code: string): Promise<unknown[]> {
  const { nodes, edges } = await graphOf({ 'lib.rs': code });
  return edges
    .filter(({ type, from }) => type === 'CALLS' && nodes[from].name === 'f')
    .map(({ to }) => nodes[to].signature);
}

test('a default method is called on the trait, an overriding one on the type', () =>
  check(
    {
      'lib.rs': `trait Base { fn id(&self); } trait T: Base { fn a(&self) { self.id() } fn b(&self) {} }
        struct S; impl T for S { fn b(&self) {} } fn f(s: S) { s.a(); s.b() }`,
    },
    [
      'CALLS lib.rs#f -> lib.rs#T.a',
      'CALLS lib.rs#f -> lib.rs#S.b',
      'CALLS lib.rs#T.a -> lib.rs#Base.id',
      'EXTENDS lib.rs#T -> lib.rs#Base',
      'METHOD_IMPLEMENTS lib.rs#S.b -> lib.rs#T.b',
    ],
    ['CALLS lib.rs#f -> lib.rs#T.b'],
  ));

test('bounds count wherever they are written', () =>
  check(
    {
      'lib.rs': `trait A { fn a(&self); } trait B { fn b(&self); }
        fn f<T: Send + A>(t: T) where T: B { t.a(); t.b() }
        fn g<I>(all: I) where I: IntoIterator, I::Item: A { for one in all { one.a() } }`,
    },
    ['CALLS lib.rs#f -> lib.rs#A.a', 'CALLS lib.rs#f -> lib.rs#B.b', 'CALLS lib.rs#g -> lib.rs#A.a'],
  ));

test('traits are implemented for standard and foreign types', () =>
  check(
    {
      'lib.rs': `use std::path::Path; trait E { fn e(&self); }
        impl E for str { fn e(&self) {} } impl E for Path { fn e(&self) {} }
        fn f(s: String) { s.e() } fn g(p: &Path) { p.e() }`,
    },
    ['CALLS lib.rs#f -> lib.rs#str.e', 'CALLS lib.rs#g -> lib.rs#Path.e'],
    ['CALLS lib.rs#f -> lib.rs#Path.e'],
  ));

test('a blanket impl adds to its bound, and a forwarding one hides nothing', () =>
  check(
    {
      'lib.rs': `trait A { fn a(&self); } trait B { fn b(&self); } trait C { fn a(&self); }
        impl<T: A> B for T { fn b(&self) {} }
        impl<R: A> A for &R { fn a(&self) {} }
        impl<R: A> A for Box<R> { fn a(&self) { (**self).a() } }
        fn f(x: &dyn A) { x.a(); x.b() } fn g(x: Box<dyn C>) { x.a() }`,
    },
    [
      'CALLS lib.rs#f -> lib.rs#A.a',
      'CALLS lib.rs#f -> lib.rs#T.b',
      'CALLS lib.rs#Box.a -> lib.rs#A.a',
      'CALLS lib.rs#g -> lib.rs#C.a',
    ],
    ['CALLS lib.rs#f -> lib.rs#R.a', 'CALLS lib.rs#g -> lib.rs#Box.a'],
  ));

test('an inherent method hides that of a trait', async () => {
  const code = `trait T { fn m(&self); } struct S; impl T for S { fn m(&self) {} } impl S { pub fn m(&self) {} }`;
  expect(await calledByF(`${code} fn f(s: S) { s.m() }`)).toEqual(['pub fn m(&self)']);
});

test('arguments choose among impls, also against those of the standard library', async () => {
  const code = `struct A; struct B; struct S;
    impl From<A> for S { fn from(a: A) -> S { S } } impl From<B> for S { fn from(b: B) -> S { S } }
    impl From<A> for String { fn from(a: A) -> String { todo!() } }`;
  expect(await calledByF(`${code} fn f(b: B) { S::from(b); String::from("b"); }`)).toEqual(['fn from(b: B) -> S']);
});

test('twins for several platforms are all called', async () => {
  const code = `#[cfg(unix)] fn os(a: u8) {} #[cfg(windows)] fn os(_: u8) {} fn f() { os(1) }`;
  expect(await calledByF(code)).toEqual(['fn os(a: u8)', 'fn os(_: u8)']);
});

test('tests and entry points are marked, and a span starts at its attributes', async () => {
  const { nodes } = await graphOf({
    'main.rs': '/// Starts.\n#[tokio::main]\nasync fn main() {}\nmod checks { #[test] fn works() {} fn main() {} }',
  });
  expect(nodes.filter(({ label }) => label === 'Function')).toMatchObject([
    { name: 'main', isEntryPoint: true, startLine: 2, description: 'Starts.', signature: 'async fn main()' },
    { name: 'works', isTest: true },
    { name: 'main', isEntryPoint: undefined, isTest: undefined },
  ]);
});
