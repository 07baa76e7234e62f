import { checkRename, renamed } from './testing/rename-in-memory.js';

const refusalOf = async (...args: Parameters<typeof renamed>) => (await renamed(...args)).error;

test("C++'s main keeps its name", async () => {
  const program = { 'a.cpp': 'void greet() {}\nint main() { greet(); }' };
  expect(await refusalOf(program, 'a.cpp:main', 'start')).toContain('is called by that name');
});

test('a function that an operator calls keeps its name, and its namesakes do not', async () => {
  const program = {
    'Row.java': 'class Row { int get(int at) { return 0; } }\nclass Box { int get() { return 0; } }',
    'a.kt': 'class Sum {\noperator fun plus(n: Int) = 1\n}\nfun first(row: Row, box: Box) = row[box.get()]',
    'a.rb': 'class Bag\ndef +(other); end\nend',
  };
  expect(await refusalOf(program, 'Row.get#1', 'at')).toContain('by an operator or a loop at a.kt:4');
  expect(await refusalOf(program, 'Sum.plus#1', 'add')).toContain('is an operator');
  expect(await refusalOf(program, 'Bag.+#1', 'add')).toContain('is an operator');
  expect((await renamed(program, 'Box.get#0', 'peek')).files!['a.kt']).toContain('row[box.peek()]');
});

test("a Kotlin property is renamed in Java's accessor calls", () =>
  checkRename(
    {
      'a.kt': 'class Door(var «isOpen»: Boolean)',
      'B.java': 'class B { void flip(Door door) { door.«setOpen|setAjar»(!door.«isOpen|getAjar»()); } }',
    },
    'Door.isOpen',
    'ajar',
  ));

test("a Java getter is renamed in Kotlin's reads, where it stays one", async () => {
  const program = {
    'Site.java': 'class Site { int «getHits»() { return 0; } void setHits(int n) {} }',
    'a.kt': 'fun read(site: Site) = site.«hits|visits»\nfun write(site: Site) { site.hits = 0 }',
  };
  await checkRename(program, 'Site.getHits#0', 'getVisits', ['shared a.kt:2']);
  const plain = { ...program, 'a.kt': 'fun read(site: Site) = site.hits' };
  await checkRename(plain, 'Site.getHits#0', 'count', ['implicit a.kt:1']);
});

test('a PHP method is renamed in every letter case and callable, and collides in any', async () => {
  const program = {
    'a.php': '<?php class Box { public $openlid; function «openLid»() {} function shut() {} }',
    'b.php': `<?php class Crate extends Box { function «OPENLID»() {} }
      function run(Box $box) { $box->«openlid»($box->openlid, [$box, '«openLid»'], 'Box::«openLid»'); }`,
  };
  await checkRename(program, 'Box.openLid#0', 'lift');
  await checkRename(program, 'Box.openLid#0', 'OpenLid');
  const taken = { 'a.php': '<?php class Box { function open() {} function shut() {} }' };
  expect(await refusalOf(taken, 'Box.open#0', 'SHUT')).toContain('collides');
});

test('a promoted PHP property is renamed as a variable and as a named argument', async () => {
  await checkRename(
    {
      'a.php': `<?php class Coupon {
        function __construct(private string $«code», int $size = 0) {
          $«code» = trim($«code»);
          check(fn () => "{$«code»}", function () use ($«code») { return $«code»; }, fn ($code) => $code);
        }
        function label() { return $this->«code»; }
        static function clean(string $code) { return new self(«code»: $code); }
      }
      class Gift extends Coupon { function __construct() { parent::__construct(«code»: ''); } }`,
    },
    'Coupon.code',
    'token',
  );
  const taken = { 'a.php': '<?php class A { function __construct(private $code) { $token = 1; echo $code; } }' };
  expect(await refusalOf(taken, 'A.code', 'token')).toContain('conflicts');
});

test.each([
  ['Box.size#0', 'length'],
  ['Box.size=#1', 'length'],
  ['Box.size=#1', 'length='],
])("Ruby's %s is renamed to %s with its other half, and where it is forwarded", async (symbol, newName) => {
  const program = (name: string) => ({
    'a.rb': `class Box
      def ${name} = 1
      def ${name}=(n); end
      alias bulk ${name}
    end
    class Crate < Box
      def ${name}=(n); end
    end
    class Van
      delegate :${name}, :${name}=, to: :box
      def box = Box.new
    end
    Box.new.${name} += Crate.new.bulk
    Van.new.${name} = 2`,
  });
  expect((await renamed(program('size'), symbol, newName)).files).toEqual(program('length'));
});

test('a Ruby keyword is left for review where it names an association, and stays where it is a parameter', async () => {
  const pet = `class Pet < ActiveRecord::Base
      belongs_to :keeper, class_name: "User"
    end
    Pet.where(keeper: 1)`;
  expect((await renamed({ 'a.rb': pet }, 'Pet.keeper', 'owner')).review).toEqual(['unresolved a.rb:4']);
  const tag = `class Tag
      attr_reader :colour
      def initialize(colour:) = @colour = colour
    end
    Tag.new(colour: 1)`;
  expect((await renamed({ 'a.rb': tag }, 'Tag.colour', 'hue')).files['a.rb']).toContain('Tag.new(colour: 1)');
});

test('a Ruby class is renamed in the strings that name it', () =>
  checkRename(
    {
      'a.rb': `module Shop
        class «Item» < ActiveRecord::Base; end
      end
      class Order < ActiveRecord::Base
        belongs_to :good, class_name: "Shop::«Item»"
      end
      assert_difference("Shop::«Item».count") { Order.where(good_type: "Shop::«Item»") }`,
    },
    'Shop.Item',
    'Ware',
  ));

test("a Go constant is renamed as a named map's key, and a field of its name is not", () =>
  checkRename(
    {
      'go.mod': 'module m\n',
      'a.go': `package m
        const «Amber» = 1
        type Timing map[int]int
        type Lamp struct{ Amber bool }
        var timing, lamp = Timing{«Amber»: 3}, Lamp{Amber: true}`,
    },
    'a.go:Amber',
    'Yellow',
  ));
