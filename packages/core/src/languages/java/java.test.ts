import { check, graphOf } from '../../testing/check-graph.js';

const PETS = {
  'Cat.java': 'class Cat { void feed() {} Dog friend() { return null; } }',
  'Dog.java': 'class Dog { void feed() {} }',
};

/** Checks that the body of `run` feeds the dog and not the cat. */
const feedsDog = (members) =>
  check(
    { ...PETS, 'Use.java': `import java.util.*; import java.util.concurrent.*; class Use { ${members} }` },
    ['CALLS Use.java#Use.run -> Dog.java#Dog.feed'],
    ['CALLS Use.java#Use.run -> Cat.java#Cat.feed'],
  );

test.each([
  ['a stream', 'void run(List<Cat> cats) { cats.stream().map(c -> c.friend()).forEach(d -> d.feed()); }'],
  ['a method reference', 'void run(Optional<Cat> cat) { cat.map(Cat::friend).get().feed(); }'],
  ['a map entry', 'void run(Map<Cat, Dog> pairs) { for (var pair : pairs.entrySet()) pair.getValue().feed(); }'],
  ['a future', 'void run(CompletableFuture<Cat> cat) { cat.thenApplyAsync(c -> c.friend()).join().feed(); }'],
  ['an array', 'void run(Dog[][] dogs) { dogs[0][1].feed(); }'],
  ['a pattern', 'void run(Object o) { if (o instanceof Dog d) d.feed(); }'],
  ['a class literal', '<T> T get(Class<T> type) { return null; } void run() { get(Dog.class).feed(); }'],
  [
    'an own functional interface',
    'interface Visit { void on(Dog d); } void each(Visit v) {} void run() { each(d -> d.feed()); }',
  ],
  [
    'an overload by type',
    'Cat pick(int n) { return null; } Dog pick(String s) { return null; } void run() { pick("a" + 1).feed(); }',
  ],
  [
    'an overload by widening',
    'Cat pick(String s) { return null; } Dog pick(long n) { return null; } void run() { pick(1).feed(); }',
  ],
  ['a record accessor', 'record Pair(Cat cat, Dog dog) {} void run(Pair p) { p.dog().feed(); }'],
  ['a Lombok getter', '@Data class Home { Dog pet; } void run(Home h) { h.getPet().feed(); }'],
  ['a bounded type parameter', '<T extends Dog> void run(T pet) { pet.feed(); }'],
])('a receiver is typed through %s', (_, members) => feedsDog(members));

test('an inner class finds inherited members before those of its outer class', () =>
  check(
    {
      ...PETS,
      'Use.java':
        'class Use { void feed() {} void rest() {} class Pup extends Dog { Pup() { super(); feed(); rest(); } } }',
    },
    [
      'CALLS Use.java#Pup.Pup -> Dog.java#Dog.feed',
      'CALLS Use.java#Pup.Pup -> Use.java#Use.rest',
      'CALLS Use.java#Pup.Pup -> Dog.java#Dog',
    ],
    ['CALLS Use.java#Pup.Pup -> Use.java#Use.feed'],
  ));

test('a method of an anonymous class overrides', () =>
  check({ ...PETS, 'Use.java': 'class Use { Dog dog = new Dog() { void feed() {} }; }' }, [
    'METHOD_OVERRIDES Use.java#feed -> Dog.java#Dog.feed',
  ]));

test("a dependency's method is neither an edge nor an unresolved site", () =>
  check(
    { ...PETS, 'Use.java': 'import zoo.Lion; class Use { void run(Lion lion) { lion.feed(); } }' },
    ['Method Use.java#Use.run'],
    ['CALLS Use.java#Use.run -> Dog.java#Dog.feed', 'UNRESOLVED Use.java#Use.run -> feed'],
  ));

test('each overload is its own symbol, with its own callers', async () => {
  const { nodes, edges } = await graphOf({
    'A.java': 'class A { void f(int n) {} void f(String s) {} void g() { f("x"); } }',
  });
  const callees = edges.filter(({ type }) => type === 'CALLS').map(({ to }) => nodes[to].signature);
  expect(callees).toEqual(['void f(String s)']);
});
