import { check, describeGraph, graphOf } from '../../testing/check-graph.js';

const calls = (...pairs) => pairs.map((pair) => `CALLS a.dart#${pair.replace(' ', ' -> a.dart#')}`);

test('show and hide choose among imports and exports', () =>
  check(
    {
      'x.dart': 'void one() {} void two() {} void _own() {}',
      'y.dart': 'void one() {} void two() {}',
      'all.dart': "export 'x.dart' hide one; export 'y.dart' show one;",
      'a.dart': "import 'all.dart'; void run() { one(); two(); _own(); }",
    },
    ['CALLS a.dart#run -> y.dart#one', 'CALLS a.dart#run -> x.dart#two'],
    ['CALLS a.dart#run -> x.dart#one', 'CALLS a.dart#run -> y.dart#two', 'CALLS a.dart#run -> x.dart#_own'],
  ));

test('parts share their library’s imports and private names, and others do not', () =>
  check(
    {
      'x.dart': 'void far() {}',
      'lib.dart': "library l; import 'x.dart'; part 'p.dart'; part 'q.dart'; void _own() { _q(); }",
      'p.dart': 'part of l; void p() { far(); _own(); _q(); }',
      'q.dart': "part of 'lib.dart'; void _q() {}",
      'a.dart': "import 'lib.dart'; void run() { p(); far(); }",
    },
    [
      ...['x.dart#far', 'lib.dart#_own', 'q.dart#_q'].map((to) => `CALLS p.dart#p -> ${to}`),
      'CALLS lib.dart#_own -> q.dart#_q',
      'CALLS a.dart#run -> p.dart#p',
    ],
    ['CALLS a.dart#run -> x.dart#far'],
  ));

test('types flow through constructors, cascades, futures, closures and patterns', () =>
  check(
    {
      'a.dart': `class Item { Item(); factory Item.parse() => Item(); void go() {} }
class Box { final Item? item; const Box({this.item}); Box.full(this.item) { item?.go(); } }
Future<List<Item>> load() async => [];
void a() { Item.parse().go(); }
void b() { Item()..toString()..go(); }
void c() async { for (final item in await load()) item.go(); }
void d() { load().then((all) => all.forEach((item) => item.go())); }
void e(Object o) { if (o is! Item) return; o.go(); }
void f(Object o) => switch (o) { Box(:final item) => item!.go(), _ => null };
void g((int, Item) pair) { final (_, item) = pair; item.go(); }
void h(Map<String, Item> all) { all['a']!.go(); }
void i() { const Box.full(null).item!.go(); }
void j() { Box(item: .parse()); }`,
    },
    calls(...[...'abcdefghi', 'Box.full'].map((name) => `${name} Item.go`), 'a Item.parse', 'j Item.parse'),
  ));

test('the last mixin wins, and extensions add members', () =>
  check(
    {
      'a.dart': `class Base { Base.named(); void go() {} }
mixin Loud on Base { void go() {} }
class Dog extends Base with Loud { Dog() : super.named(); }
extension Tricks on Dog { void sit() { go(); } }
extension on BuildContext { void toast() {} }
void run(BuildContext context) { Dog().sit(); context.toast(); }`,
    },
    calls('Dog.sit Loud.go', 'run Dog.sit', 'run BuildContext.toast', 'Dog.Dog Base.named'),
    calls('Dog.sit Base.go'),
  ));

test('a widget’s state reaches its widget and models, and a test is a symbol', () =>
  check(
    {
      'a.dart': `class Cart { void add() {} }
class Page extends StatefulWidget { void log() {} State<Page> createState() => _PageState(); }
class _PageState extends State<Page> {
  Widget build(BuildContext context) => Button(onTap: () { widget.log(); context.read<Cart>().add(); });
}
void main() { late Cart cart; testWidgets('adds', (tester) async { cart.add(); }); }`,
    },
    calls('Page.createState _PageState', '_PageState.build Page.log', '_PageState.build Cart.add', 'adds Cart.add'),
  ));

test('an extension of a standard type may be meant on a dependency’s type', async () => {
  const graph = await graphOf({
    'a.dart': `extension Unique<T> on Iterable<T> { Iterable<T> distinctBy(Object key) => this; }
void run(RxList<int> all) { all.distinctBy(1); }`,
  });
  expect([...describeGraph(graph)]).toEqual(
    expect.arrayContaining([...calls('run Iterable.distinctBy'), 'UNRESOLVED a.dart#run -> distinctBy']),
  );
});

test('a nullable callback is called after `!`', async () => {
  const program = {
    'a.dart': `class Item { void go() {} }
class Row { Item Function(int)? make; void tap(Row row) { row.make!(pick()).go(); } }
int pick() => 1;`,
  };
  await check(program, calls('Row.tap pick', 'Row.tap Item.go'));
  expect((await graphOf(program)).coverage.languages['Dart']).toMatchObject({ filesWithSyntaxErrors: 0 });
});

test('state libraries hand our types to their callbacks', () =>
  check(
    {
      'a.dart': `class Cart { Item first() => Item(); }
class Item { void go() {} }
a() => Selector<Cart, Item>(selector: (_, cart) => cart.first(), builder: (_, item, _) => item.go());
b(BuildContext context) => context.select<Cart, Item>((cart) => cart.first()).go();
c(ValueNotifier<Item> held) => ValueListenableBuilder(valueListenable: held, builder: (_, item, _) => item.go());
d() => BlocSelector<Shop, Cart, Item>(selector: (cart) => cart.first(), builder: (_, item) => item.go());
e() => Get.put(Item()).go();
f() => Get.find<Item>().go();
g() => GetBuilder<Item>(builder: (item) => item.go());
class Page extends GetView<Item> { build() => controller.go(); }
class Shop extends Bloc<Object, Cart> { Shop() { on<Item>((event, emit) => event.go()); } }`,
    },
    calls(...[...'abcdefg', 'Page.build', 'Shop.Shop'].map((name) => `${name} Item.go`), 'a Cart.first'),
  ));
