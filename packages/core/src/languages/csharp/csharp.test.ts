import { check } from '../../testing/check-graph.js';

const PETS = {
  'Pets.cs':
    'namespace Pets; class Cat { public void Feed() {} public Dog Friend { get; set; } } class Dog { public void Feed() {} }',
};
const program = (members, more = '') => ({ ...PETS, 'Use.cs': `using Pets; class Use { ${members} } ${more}` });

test.each([
  ['LINQ', 'void Run(List<Cat> cats) { cats.Where(c => c != null).Select(c => c.Friend).First().Feed(); }'],
  ['a query', 'void Run(Cat[] cats) { foreach (var d in from c in cats select c.Friend) d.Feed(); }'],
  ['an out variable', 'void Run(Dictionary<Cat, Dog> map) { if (map.TryGetValue(null, out var d)) d.Feed(); }'],
  ['an indexer', 'Dog this[int at] => null; void Run() { this[0].Feed(); }'],
  ['a null-conditional', 'void Run(Cat? cat) { cat?.Friend?.Feed(); }'],
  ['a pattern', 'void Run(object o) { if (o is Cat { Friend: var d }) d.Feed(); }'],
  ['a switch arm', 'void Run(object o) { switch (o) { case Dog d when d != null: d.Feed(); break; } }'],
  ['a deconstruction', '(Cat, Dog) Both() => default; void Run() { var (c, d) = Both(); d.Feed(); }'],
  ['a type argument', 'T Get<T>() => default; void Run() { Get<Dog>().Feed(); }'],
  ['a configured await', 'async Task Run(Task<Dog> dog) { (await dog.ConfigureAwait(false)).Feed(); }'],
  ['a delegate', 'delegate void Visit(Dog d); void Each(Visit v) {} void Run() { Each(d => d.Feed()); }'],
  ['an anonymous object', 'void Run(Cat cat) { var o = new { Pet = cat.Friend }; o.Pet.Feed(); }'],
  ['an overload', 'Cat Pick(int n) => null; Dog Pick(string s) => null; void Run() { Pick($"{1}").Feed(); }'],
  ['a record', 'record Pair(Cat Cat, Dog Dog); void Run(Pair p) { p.Dog.Feed(); }'],
  [
    'a fluent this',
    'Dog Pet; static T Same<T>(T it) => it; void Run() { var me = this; Same(this).Pet.Feed(); me.Pet.Feed(); }',
  ],
  [
    'the generic namesake of a type',
    'class Box { public Cat It; } class Box<T> { public T It; } void Run(Box<Dog> box) { box.It.Feed(); }',
  ],
  ['a branch of #if', 'void Run(Dog d) {\n#if DEBUG\nd.Feed();\n#endif\n}'],
])('a receiver is typed through %s', (_, members) =>
  check(
    program(members),
    ['CALLS Use.cs#Use.Run -> Pets.cs#Dog.Feed', 'IMPORTS Use.cs -> Pets.cs'],
    ['CALLS Use.cs#Use.Run -> Pets.cs#Cat.Feed'],
  ),
);

test('a bare new() and an initializer use the expected type', () =>
  check(program('Cat Run() => new() { Friend = new() };'), [
    'CALLS Use.cs#Use.Run -> Pets.cs#Cat',
    'CALLS Use.cs#Use.Run -> Pets.cs#Dog',
    'ACCESSES Use.cs#Use.Run -> Pets.cs#Cat.Friend',
  ]));

test('global usings, aliases and top-level statements resolve', () =>
  check(
    {
      ...PETS,
      'Usings.cs': 'global using Pets;',
      'Program.cs': 'using Pup = Pets.Dog;\nnew Cat().Feed();\nnew Pup().Feed();',
    },
    ['CALLS Program.cs -> Pets.cs#Cat.Feed', 'CALLS Program.cs -> Pets.cs#Dog.Feed'],
  ));

test('a property implements that of an interface, and owns the calls in its body', () =>
  check(program('', 'interface IHome { Dog Pet { get; } } class Home : IHome { public Dog Pet => new Dog(); }'), [
    'METHOD_IMPLEMENTS Use.cs#Home.Pet -> Use.cs#IHome.Pet',
    'CALLS Use.cs#Home.Pet -> Pets.cs#Dog',
  ]));

test('an attribute uses its class', () =>
  check(program('[Audit] void Run() {}', 'class AuditAttribute {}'), ['USES Use.cs#Use.Run -> Use.cs#AuditAttribute']));

test('a directive may split a declaration', () =>
  check(program('\n#if SPAN\nvoid Run(Span<Dog> all)\n#else\nvoid Run(Dog[] all)\n#endif\n{ all[0].Feed(); }'), [
    'CALLS Use.cs#Use.Run -> Pets.cs#Dog.Feed',
  ]));
