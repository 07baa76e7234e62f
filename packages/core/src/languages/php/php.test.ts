import { check } from '../../testing/check-graph.js';

const PETS = {
  'Pets.php':
    '<?php namespace Pets; class Cat { function feed() {} function friend(): Dog {} } class Dog { function feed() {} }',
};
const program = (code) => ({ ...PETS, 'use.php': `<?php namespace App; use Pets\\{Cat, Dog}; ${code}` });

test.each([
  ['a doc block', '/** @param Dog[] $all */ function run(array $all) { foreach ($all as $key => $one) $one->feed(); }'],
  ['an inline @var', 'function run($box) { /** @var Dog $pet */ $pet = $box->open(); $pet->feed(); }'],
  ['a reassignment', 'function run(Cat $pet) { $pet = $pet->friend(); $pet?->feed(); }'],
  ['instanceof', 'function run($pet) { if (!$pet instanceof Dog) { return; } $pet->feed(); }'],
  ['a container', 'function run() { app(Dog::class)->feed(); }'],
  [
    'a callback',
    '/** @param list<Cat> $cats */ function run($cats) { array_map(fn ($cat) => $cat->friend()->feed(), $cats); }',
  ],
  ['a qualified name', 'function run() { (new \\Pets\\Dog())->feed(); }'],
  [
    'an untyped property',
    'class Home { public $pet; function __construct(Dog $pet) { $this->pet = $pet; } } function run(Home $home) { $home->pet->feed(); }',
  ],
  [
    'a template',
    '/** @template T */ class Box { /** @return T */ function open() {} } /** @extends Box<Dog> */ class Kennel extends Box {} function run(Kennel $k) { $k->open()->feed(); }',
  ],
])('a receiver is typed through %s', (_, code) =>
  check(program(code), ['CALLS use.php#run -> Pets.php#Dog.feed'], ['CALLS use.php#run -> Pets.php#Cat.feed']),
);

test('static binds late, and parent skips the own class', () =>
  check(
    program(
      'class A { static function make(): static { return new static(); } function go() {} } class B extends A { function go() { parent::go(); } } function run() { B::make()->go(); }',
    ),
    ['CALLS use.php#run -> use.php#B.go', 'CALLS use.php#B.go -> use.php#A.go', 'CALLS use.php#A.make -> use.php#A'],
    ['CALLS use.php#run -> use.php#A.go'],
  ));

test('an array callable uses its method, and a variable method name stays unresolved', () =>
  check(
    program("function routes() { return [Dog::class, 'feed']; } function run(Cat $cat, $name) { $cat->$name(); }"),
    ['USES use.php#routes -> Pets.php#Dog.feed', 'UNRESOLVED use.php#run -> friend'],
  ));

test('an included file is imported, and its functions are global', () =>
  check(
    {
      'lib/util.php': '<?php function tidy() {}',
      'web/index.php': "<h1><?php require __DIR__ . '/../lib/util.php'; tidy(); $page->tidy(); ?></h1>",
    },
    [
      'IMPORTS web/index.php -> lib/util.php',
      'CALLS web/index.php -> lib/util.php#tidy',
      'UNRESOLVED web/index.php -> tidy',
    ],
  ));
