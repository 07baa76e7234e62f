import { check } from '../../testing/check-graph.js';

const ANIMALS = `
#[derive(Clone, Default)] pub struct Cat;
impl Cat { pub fn new() -> Self { Cat } pub fn speak(&self) {} }
pub struct Dog;
impl Dog { pub fn speak(&self) {} }
fn load() -> Result<Cat, Dog> { Ok(Cat) }
`;

test.each([
  ['a unit struct', 'fn f() { Cat.speak() }'],
  ['`?`', 'fn f() -> Result<(), Dog> { load()?.speak(); Ok(()) }'],
  ['derived methods', 'fn f() { Cat::default().clone().speak() }'],
  ['shadowing', 'fn f(pet: Dog) { let pet = Cat::new(); { let pet = Dog; } pet.speak() }'],
  ['an error payload', 'fn f(r: Result<Dog, Cat>) { if let Err(pet) = r { pet.speak() } }'],
  ['let else', 'fn f(o: Option<(Dog, Cat)>) { let Some((_, pet)) = o else { return }; pet.speak() }'],
  ['while let', 'fn f(mut v: Vec<Cat>) { while let Some(pet) = v.pop() { pet.speak() } }'],
  ['a tuple variant', 'enum E { A(Dog, Cat) } fn f(e: E) { match e { E::A(_, pet) => pet.speak() } }'],
  ['a generic variant', 'enum E<T> { Ok(T), B(Dog) } fn f(e: E<Cat>) { if let E::Ok(pet) = e { pet.speak() } }'],
  [
    'a struct variant',
    'enum E { A { pet: Cat }, B { pet: Dog } } fn f(e: &E) { if let E::A { pet } = e { pet.speak() } }',
  ],
  ['a struct pattern', 'struct P { pet: Cat } fn f(P { pet: mine }: P) { mine.speak() }'],
  ['a slice pattern', 'fn f(v: &[Cat]) { if let [_, rest @ ..] = v { rest[0].speak() } }'],
  ['a generic newtype', 'struct W<T>(T); fn f() { W(Cat).0.speak() }'],
  ['a generic literal', 'struct W<T> { pet: T } fn f() { W { pet: Cat }.pet.speak() }'],
  ['branches', 'fn f(b: bool) { let pet = if b { None } else { Some(Cat) }; pet.unwrap().speak() }'],
  ['a later assignment', 'fn f() { let mut pet = None; pet = Some(Cat); pet.map(|p| p.speak()); }'],
  ['a later push', 'fn f() { let mut all = Vec::new(); all.push(Cat); for pet in &all { pet.speak() } }'],
  ['adapters', 'fn f(v: Vec<Dog>) { v.iter().filter_map(|_| load().ok()).enumerate().for_each(|(_, p)| p.speak()) }'],
  ['flatten', 'fn f(v: Vec<Option<Cat>>) { for pet in v.iter().flatten() { pet.speak() } }'],
  ['collect', 'fn f(v: &[Dog]) { v.iter().map(|_| load()).collect::<Result<Vec<_>, _>>().unwrap()[0].speak() }'],
  ['collect into a let', 'fn f(v: &[Cat]) { let all: Vec<_> = v.iter().collect(); all[0].speak() }'],
  ['a map', 'use std::collections::HashMap; fn f(m: HashMap<Dog, Cat>) { for (_, pet) in &m { pet.speak() } }'],
  [
    'locks',
    'use std::sync::{Arc, Mutex}; fn f(m: Arc<Mutex<Vec<Cat>>>) { for p in m.lock().unwrap().iter() { p.speak() } }',
  ],
  ['a boxed iterator', 'fn f(all: Box<dyn Iterator<Item = Cat>>) { for pet in all { pet.speak() } }'],
  ['await', 'async fn get() -> Option<Cat> { None } async fn f() { get().await.unwrap().speak() }'],
  ['a future', 'fn f(job: impl std::future::Future<Output = Cat>) { async { job.await.speak() }; }'],
  ["another crate's Result", 'fn get() -> db::Result<Cat> { todo!() } fn f() { get()?.speak() }'],
  ['an extractor', 'fn f(State(pet): State<Cat>) { pet.speak() }'],
  ['a closure bound', 'fn each<F>(g: F) where F: Fn(&Cat) {} fn f() { each(|pet| pet.speak()) }'],
  ['a boxed closure', 'fn f(make: Box<dyn Fn() -> Cat>) { make().speak() }'],
  ['Deref', 'struct W; impl std::ops::Deref for W { type Target = Cat; } fn f(w: W) { w.speak() }'],
  [
    'an iterator of ours',
    'struct I; impl Iterator for I { type Item = Cat; } fn f() { I.rev().for_each(|p| p.speak()) }',
  ],
  [
    'an associated type',
    'trait M { type Out; fn make(&self) -> Self::Out; } fn f<T: M<Out = Cat>>(m: T) { m.make().speak() }',
  ],
  ['macro arguments', 'fn f(v: Vec<Cat>) { assert!(v.iter().all(|p| { println!("{}", p.speak()); true })); }'],
  ['matches!', 'fn f(o: Option<Cat>) { matches!(o, Some(pet) if pet.speak(),); }'],
  ['vec!', 'fn f() { vec![Cat::new(); 3][0].speak() }'],
  ['tokens that are no expression', 'fn f(pet: Cat) { json!({ "sound": pet.speak() }); }'],
  [
    'select!',
    'fn f(pet: Cat) { tokio::select! {\n _ = wait() => stop(),\n Some(x) = next(), if ready => { pet.speak() }\n } }',
  ],
  ['logging sigils', 'fn f(pet: Cat) { info!(target: "app", ?id, sound = %pet.speak(), "done"); }'],
  [
    'a macro like `?`',
    'macro_rules! ok { ($e:expr) => { match $e { Ok(v) => v, Err(e) => return } }; } fn f() { ok!(load()).speak() }',
  ],
  ['thread_local!', 'thread_local!(static PET: Cat = Cat); fn f() { PET.with(|pet| pet.speak()) }'],
])('a receiver is typed through %s', (_, code) =>
  check({ 'lib.rs': ANIMALS + code }, ['CALLS lib.rs#f -> lib.rs#Cat.speak'], ['CALLS lib.rs#f -> lib.rs#Dog.speak']),
);

test('a field and a method may share a name', () =>
  check(
    { 'lib.rs': 'struct A { n: u8 } impl A { fn n(&self) {} } fn call(a: A) { a.n() } fn set(mut a: A) { a.n = 1 }' },
    ['CALLS lib.rs#call -> lib.rs#A.n', 'ACCESSES lib.rs#set -> lib.rs#A.n'],
    ['ACCESSES lib.rs#call -> lib.rs#A.n', 'CALLS lib.rs#set -> lib.rs#A.n'],
  ));

test('`Self` constructs its type, and `Default::default()` calls that of the expected one', () =>
  check(
    {
      'lib.rs': `struct A; impl Default for A { fn default() -> A { A } }
        struct B { a: A } impl B { fn new() -> Self { Self { a: Default::default() } } }`,
    },
    ['CALLS lib.rs#B.new -> lib.rs#B', 'CALLS lib.rs#B.new -> lib.rs#A.default'],
  ));
