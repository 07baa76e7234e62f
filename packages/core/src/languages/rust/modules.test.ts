import fc from 'fast-check';
import { check, describeGraph, graphOf } from '../../testing/check-graph.js';

const manifest = (name: string, rest = ''): string => `[package]\nname = "${name}"\n${rest}`;

test('binaries, tests and examples are crates of their own that see the library', () =>
  check(
    {
      'Cargo.toml': manifest('my-app'),
      'src/lib.rs': 'pub fn run() {} pub fn setup() {}',
      'src/bin/tool/main.rs': 'mod cli; fn setup() {} fn main() { my_app::run() }',
      'src/bin/tool/cli.rs': 'fn parse() { crate::setup() }',
      'tests/all.rs': 'mod common; #[test] fn works() { common::start() }',
      'tests/common/mod.rs': 'pub fn start() { ::my_app::run() }',
    },
    [
      'CALLS src/bin/tool/main.rs#main -> src/lib.rs#run',
      'CALLS src/bin/tool/cli.rs#parse -> src/bin/tool/main.rs#setup',
      'CALLS tests/all.rs#works -> tests/common/mod.rs#start',
      'CALLS tests/common/mod.rs#start -> src/lib.rs#run',
      'IMPORTS tests/all.rs -> tests/common/mod.rs',
    ],
    ['CALLS src/bin/tool/cli.rs#parse -> src/lib.rs#setup'],
  ));

test('dependencies may be renamed, inherited from the workspace, or namesakes from a registry', () =>
  check(
    {
      'Cargo.toml':
        '\uFEFF[workspace]\r\n[workspace.dependencies]\r\nbase = { path = "é core", package = "real-core" } # ours\r\n',
      'é core/Cargo.toml': manifest('real-core', '[lib]\npath = "root.rs"'),
      'é core/root.rs': 'pub fn go() {}',
      'log/Cargo.toml': manifest('log'),
      'log/src/lib.rs': 'pub fn go() {}',
      'app/Cargo.toml': manifest('app', '[dependencies]\nbase.workspace = true\nlog = "0.4"'),
      'app/src/main.rs': 'fn main() { base::go(); log::go() }',
    },
    ['CALLS app/src/main.rs#main -> é core/root.rs#go'],
    ['CALLS app/src/main.rs#main -> log/src/lib.rs#go'],
  ));

test('a broken manifest leaves the default layout', () =>
  check({ 'Cargo.toml': '[package', 'src/lib.rs': 'mod a; fn f() {}', 'src/a.rs': 'fn g() { crate::f() }' }, [
    'CALLS src/a.rs#g -> src/lib.rs#f',
  ]));

test('modules are found inline, by `#[path]` and inside macros', () =>
  check(
    {
      'lib.rs': `#[path = "os/unix.rs"] mod sys; mod a { pub mod b; pub mod c { pub fn deep() { super::super::top() } } }
        cfg_if! { if #[cfg(unix)] { mod d; } else { fn other() {} } }
        fn top() { sys::open(); a::b::g(); d::h(); other() }`,
      'os/unix.rs': 'mod fd; pub use self::fd::open;',
      'os/fd.rs': 'pub fn open() { super::super::top() }',
      'a/b.rs': 'pub fn g() {}',
      'd.rs': 'pub fn h() {}',
    },
    [
      'CALLS lib.rs#top -> os/fd.rs#open',
      'CALLS lib.rs#top -> a/b.rs#g',
      'CALLS lib.rs#top -> d.rs#h',
      'CALLS lib.rs#top -> lib.rs#other',
      'CALLS lib.rs#deep -> lib.rs#top',
      'CALLS os/fd.rs#open -> lib.rs#top',
    ],
  ));

test('a glob brings private items only to child modules', () =>
  check(
    {
      'lib.rs': 'mod a; mod b; use a::*; use b::*; fn f() { pick() }',
      'a.rs': 'mod tests; fn pick() {}',
      'a/tests.rs': 'use super::*; fn t() { pick() }',
      'b.rs': 'pub fn pick() {}',
    },
    ['CALLS lib.rs#f -> b.rs#pick', 'CALLS a/tests.rs#t -> a.rs#pick'],
    ['CALLS lib.rs#f -> a.rs#pick'],
  ));

test('use trees nest, rename, and keep a module apart from a function of its name', () =>
  check(
    {
      'lib.rs': `mod parse; pub use parse::parse; use crate::{parse::{self as p, Kind::*, r#type as kind}};
        fn f() { parse(); parse::other(); Word(1); } fn g() { p::other(); kind() }`,
      'parse.rs': 'pub fn parse() {} pub fn other() {} pub fn r#type() {} pub enum Kind { Word(u8) }',
    },
    [
      'CALLS lib.rs#f -> parse.rs#parse',
      'CALLS lib.rs#f -> parse.rs#other',
      'CALLS lib.rs#f -> parse.rs#Kind.Word',
      'CALLS lib.rs#g -> parse.rs#other',
      'CALLS lib.rs#g -> parse.rs#type',
    ],
  ));

test('macros are found in their crate or a dependency, and call what their rules call', () =>
  check(
    {
      'a/Cargo.toml': manifest('a'),
      'a/src/lib.rs': '#[macro_use] mod macros; pub fn emit() {} fn f() { say!(1) }',
      'a/src/macros.rs': '#[macro_export] macro_rules! say { ($($x:expr),*) => { $( $crate::emit($x); )* }; }',
      'b/Cargo.toml': manifest('b', '[dependencies]\na = { path = "../a" }'),
      'b/src/lib.rs': 'use a::say; fn g() { say!(2) }',
      'c/Cargo.toml': manifest('c', '[dependencies]\ntalk = "1"'),
      'c/src/lib.rs': 'fn h() { say!(3) }',
    },
    [
      'CALLS a/src/lib.rs#f -> a/src/macros.rs#say',
      'CALLS b/src/lib.rs#g -> a/src/macros.rs#say',
      'CALLS a/src/macros.rs#say -> a/src/lib.rs#emit',
    ],
    ['CALLS c/src/lib.rs#h -> a/src/macros.rs#say'],
  ));

const SAMPLE = `use std::{fmt::{self, *}}; enum E<T> { A(T), B { n: u8 } } macro_rules! m { ($($a:expr),*) => { $(g($a);)* }; }
impl<T: Copy> E<T> where T: Default { fn f(&self, (a, _): (u8, u8)) -> Vec<_> { match self { E::A(t) | E::B { n: t } => m!(matches!(t, 1), |x| x?.y), } } }`;

test('code that is cut anywhere is still indexed', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(SAMPLE.length), fc.nat(20), async (at, length) => {
      const graph = await graphOf({ 'lib.rs': `fn kept() {}\n${SAMPLE.slice(0, at)}${SAMPLE.slice(at + length)}` });
      expect(describeGraph(graph)).toContain('Function lib.rs#kept');
    }),
    { seed: 7, numRuns: 40 },
  ));
