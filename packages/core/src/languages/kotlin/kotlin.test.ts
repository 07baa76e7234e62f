import { check } from '../../testing/check-graph.js';

const PETS = { 'Pets.kt': 'class Cat(val friend: Dog) {\n fun feed() {}\n}\nopen class Dog {\n fun feed() {}\n}\n' };

test.each([
  ['it', 'fun run(cats: List<Cat>) = cats.filter { it != null }.map { it.friend }.forEach { it.feed() }'],
  ['an outer it', 'fun later(f: () -> Unit) {}\nfun run(dog: Dog?) { dog?.let { later { it.feed() } } }'],
  ['a lambda with a receiver', 'fun run(cat: Cat) { cat.friend.apply { feed() } }'],
  ['an own builder', 'fun kennel(size: Int = 1, build: Dog.() -> Unit) {}\nfun run() { kennel { feed() } }'],
  ['a smart cast', 'fun run(pet: Any) {\n if (pet !is Dog) return\n pet.feed()\n}'],
  ['when', 'fun run(pet: Any) = when (pet) {\n is Dog -> pet.feed()\n else -> null\n}'],
  ['an extension function', 'fun Cat.pal() = friend\nfun run(cat: Cat) { cat.pal().feed() }'],
  ['an extension property', 'val Cat.pal: Dog get() = friend\nfun run(cat: Cat) { cat.pal.feed() }'],
  ['a companion', 'class Shop {\n companion object {\n fun buy() = Dog()\n }\n}\nfun run() { Shop.buy().feed() }'],
  ['lazy', 'val pet by lazy { Dog() }\nfun run() { pet.feed() }'],
  [
    'a data class',
    'data class Two(val cat: Cat, val dog: Dog)\nfun run(two: Two) {\n val (c, d) = two.copy()\n d.feed()\n}',
  ],
  ['invoke', 'class Adopt {\n operator fun invoke() = Dog()\n}\nfun run(adopt: Adopt) { adopt().feed() }'],
  ['a loop over a map', 'fun run(all: Map<Cat, Dog>) { for (dog in all.values) dog.feed() }'],
])('a receiver is typed through %s', (_, source) =>
  check(
    { ...PETS, 'Use.kt': `${source}\n` },
    ['CALLS Use.kt#run -> Pets.kt#Dog.feed'],
    ['CALLS Use.kt#run -> Pets.kt#Cat.feed'],
  ),
);

test('Kotlin and Java call each other', () =>
  check(
    {
      'a/Store.java':
        'package a; public class Store { public java.util.List<b.Item> all() { new b.Item().sell(); return null; } }',
      'b/Item.kt':
        'package b\nimport a.Store\nclass Item {\n fun sell() {}\n}\nfun run(store: Store) = store.all().first().sell()\n',
    },
    ['CALLS a/Store.java#Store.all -> b/Item.kt#Item.sell', 'CALLS b/Item.kt#run -> b/Item.kt#Item.sell'],
  ));

test('an extension of our own type is not certain on an unknown receiver', () =>
  check({ ...PETS, 'Use.kt': 'import lib.load\nfun Dog.walk() {}\nfun run(cat: Cat) = load(cat).walk()\n' }, [
    'UNRESOLVED Use.kt#run -> walk',
  ]));
