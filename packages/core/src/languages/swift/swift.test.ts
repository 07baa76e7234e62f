import { check, graphOf } from '../../testing/check-graph.js';

const calls = (...pairs) => pairs.map((pair) => `CALLS a.swift#${pair.replace(' ', ' -> a.swift#')}`);

test('a file sees its own target and those that it imports', () =>
  check(
    {
      'Package.swift': `let package = Package(name: "P", targets: [
        .target(name: "my-core", dependencies: [.target(name: "Old")], path: "Lib"),
      ])`,
      'Lib/a.swift': 'public func load() {}',
      'Sources/Old/a.swift': 'public func load() {}\npublic func legacy() {}',
      'Sources/Kit/a.swift': '@_exported import my_core',
      'Sources/App/a.swift': 'import Kit\nfunc run() { load(); legacy() }\nfunc named() { my_core.load() }',
    },
    [
      'CALLS Sources/App/a.swift#run -> Lib/a.swift#load',
      'CALLS Sources/App/a.swift#named -> Lib/a.swift#load',
      'IMPORTS Sources/App/a.swift -> Lib/a.swift',
    ],
    ['load', 'legacy'].map((name) => `CALLS Sources/App/a.swift#run -> Sources/Old/a.swift#${name}`),
  ));

test('without a manifest, folders under Sources are one module', () =>
  check({ 'Sources/A/a.swift': 'func a() { b() }', 'Sources/B/b.swift': 'func b() {}' }, [
    'CALLS Sources/A/a.swift#a -> Sources/B/b.swift#b',
  ]));

test('labels choose the overload, and rule out a namesake', () =>
  check(
    {
      'a.swift': `struct A { func go() {} }
struct B { func go() {} }
func find(id: Int) -> A { A() }
func find(name: Int, deep: Bool = false) -> B { B() }
extension Array { func index(near: Int) {} }
func run(name: Int, all: [A]) { find(name: name).go(); all.index(after: 1) }`,
    },
    calls('run B.go'),
    calls('run A.go', 'run Array.index'),
  ));

test('types flow through bindings, payloads, closures and operators', () =>
  check(
    {
      'a.swift': `struct Item { func go() -> Bool { true } }
enum Event { case got(Int, item: Item), idle }
struct Box<T> { let held: T }
extension Box { func open() -> T { held } }
func fetch(done: (Result<Item, Error>) -> Void) async throws -> Item? { nil }
func a() async { guard let item = try? await fetch(done: { _ in }) else { return }; item.go() }
func b(e: Event) { switch e { case let .got(_, item: item): item.go()\n default: break } }
func c(e: Event) { if case .got(_, let item) = e, !item.go() {} }
func d(all: [String: Item]) { all.values.filter { 1 > 0 && $0.go() } }
func e() { fetch { if case .success(let item) = $0 { item.go() } } }
func f() { Box(held: Item()).open().go() }
func g(all: [Item]) { for (_, item) in all.enumerated() { item.go() } }
func h(all: [Box<Item>]) { all.map(\\.held)[0].go() }
func i(item: Item?) { if let item { item.go() } }
func j(all: [Box<Item>]) { all.map { box in box.held }[0].go() }`,
    },
    calls(...[...'abcdefghij'].map((name) => `${name} Item.go`)),
  ));

test('an implicit member takes the expected type', () =>
  check(
    {
      'a.swift': `struct Tone { static func dark() -> Tone { .init() } }
struct Other { static func dark() -> Other { Other() } }
struct Page { let tone: Tone }
func a() { Page(tone: .dark()) }
func b() -> [Tone] { return [.dark()] }`,
    },
    calls('a Tone.dark', 'b Tone.dark', 'Tone.dark Tone'),
    calls('a Other.dark'),
  ));

test('protocols, their extensions and types nested in extensions', () =>
  check(
    {
      'a.swift': `protocol Feed { func load(page: Int) }
extension Feed { func first() { load(page: 0) } }
enum Space {}
extension Space { class Home: Feed { func load(page: Int) {} } }
extension Space.Home { func refresh() { first() } }
struct Pane<F> where F: Feed { var feed: F; func show() { feed.first() } }`,
    },
    [
      ...calls('Feed.first Feed.load', 'Home.refresh Feed.first', 'Pane.show Feed.first'),
      'METHOD_IMPLEMENTS a.swift#Home.load -> a.swift#Feed.load',
    ],
  ));

test('a SwiftUI body calls views, modifiers and models, in every #if branch', () =>
  check(
    {
      'a.swift': `class Store { func save() {} }
extension View { func card() -> some View { self } }
extension UIViewController { func toast() {} }
class Screen: UIViewController { func show() { toast() } }
struct Row: View { var body: some View { Text("a") } }
struct Home: View {
  @Environment(Store.self) var store
  var body: some View {
    VStack { Row().onTapGesture { store.save() } }
      #if os(iOS)
      .padding()
      #endif
      .card()
  }
}`,
    },
    calls('Home.body Row', 'Home.body Store.save', 'Home.body View.card', 'Screen.show UIViewController.toast'),
  ));

test('a file that ends inside a raw string leaves the next one whole', async () => {
  await graphOf({ 'a.swift': 'let a = #"x \\#(' });
  const { coverage } = await graphOf({ 'b.swift': 'func f() { if #available(iOS 1, *) { _ = try! g() } }' });
  expect(coverage.languages['Swift']).toMatchObject({ files: 1, filesWithSyntaxErrors: 0 });
});

test.each([
  'func f() async { if let a = try? await b.c(d: e) {\n return\n } }',
  'func f() async { if await a.b {\n c()\n } else if d, await e.f {\n }\n for try await g in h {\n } }',
  'func f() async { switch await a() {\n case .b: break\n } }',
  'func f(at place: Place = #_sourceLocation, on actor: isolated (any Actor)? = #isolation) {}',
  'func f() throws(Fault) { do throws(Fault) { try g() } catch {} }',
  'func f(a: sending A) -> sending B {}',
  'class A {\n nonisolated(unsafe) static var a = 1\n isolated deinit {}\n}',
  'func f() {\n g(.success(()), with: ())\n switch a {\n default: ()\n }\n return ()\n}',
  'func f(a: () -> (), b: (()) -> Void) -> Result<(), Fault> {}',
  'let a = #Predicate<Model.Item> { $0.b }',
  'struct A<T>: B<T> where T == C<D> { var a: E<F>.G; var b: H<I> { J<[K], L?>.make(\\M<N>.o) } }',
  '@Test func `adds two numbers`() {}',
])('reads %j, with LF or CRLF', async (code) => {
  const text = `${code}\nfunc last() { last() }\n`;
  const { coverage, nodes } = await graphOf({ 'a.swift': text, 'b.swift': text.replaceAll('\n', '\r\n') });
  expect(coverage.languages['Swift']).toMatchObject({ files: 2, filesWithSyntaxErrors: 0 });
  expect(nodes.filter(({ name, label }) => name === 'last' && label === 'Function')).toHaveLength(2);
});

test('a generic type in an expression keeps its members and arguments', () =>
  check(
    {
      'a.swift': `struct Item { func go() -> Bool { true } }
struct Box<T> { var held: T; static func make() -> Box<T> {}; static func other() {} }
enum Load<T> { case busy(last: T?); func stop() {} }
func a() { let box = Box<Item>.make(); box.held.go() }
func b() { Box<[Item]>.make().held[0].go() }
func c() { let test = #Predicate<Item> { item in item.go() } }
func d() { var load = Load<Int>.busy(last: nil); load.stop() }
func e() { try Box<Box<Item>>.make().held.held.go() }`,
    },
    calls('a Box.make', 'a Item.go', 'b Item.go', 'c Item.go', 'd Load.stop', 'e Item.go'),
  ));

test('a parameter with a default may be left out, whatever follows it', () =>
  check(
    {
      'a.swift': `extension View {
  func pop<S>(shown: Binding<Bool>, done: (() -> Void)? = nil, @ViewBuilder content: @escaping () -> S) -> some View {}
}
func a() -> some View { List { Text("") }.listStyle(Plain()).pop(shown: b, content: { c() }) }
func b() -> some View { Map().pop(shown: b) { c() } }`,
    },
    calls('a View.pop'),
  ));

test('a subscript of an unknown value is not taken for ours', () =>
  check(
    {
      'a.swift': `extension Subject { subscript(key: String) -> Int { get { 1 } } }
func a(all: Environment) { all["a"] }
func b(own: Subject) { own["a"] }`,
    },
    calls('b Subject.subscript'),
    calls('a Subject.subscript'),
  ));

test('what a dependency’s member holds may be ours', () =>
  check({ 'a.swift': `enum Load { func begin() {} }\nextension Binding { func run() { wrappedValue.begin() } }` }, [
    'UNRESOLVED a.swift#Binding.run -> begin',
  ]));
