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
func i(item: Item?) { if let item { item.go() } }`,
    },
    calls(...[...'abcdefghi'].map((name) => `${name} Item.go`)),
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
