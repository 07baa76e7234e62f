/** Outlines of the standard types that carry a repository's own values. They are classes so that they can be generic. */

const each = (names: string, outline: (name: string) => string): string => names.split(/\s+/).map(outline).join('\n');

const STANDARD = `
class Sequence<Element> {
  var __element: Element
  ${each('first last', (name) => `var ${name}: Element`)}
  var lazy: [Element]
  ${each('first last', (name) => `func ${name}(where test: (Element) -> Bool) -> Element {}`)}
  ${each('contains firstIndex lastIndex removeAll count', (name) => `func ${name}(where test: (Element) -> Bool) -> Int {}`)}
  ${each('filter forEach allSatisfy', (name) => `func ${name}(_ test: (Element) -> Bool) -> [Element] {}`)}
  ${each('sorted sort', (name) => `func ${name}(by order: (Element, Element) -> Bool = nil) -> [Element] {}`)}
  ${each('min max', (name) => `func ${name}(by order: (Element, Element) -> Bool = nil) -> Element {}`)}
  ${each('reversed shuffled prefix suffix dropFirst dropLast', (name) => `func ${name}(_ count: Int = 0) -> [Element] {}`)}
  ${each('removeFirst removeLast popLast randomElement', (name) => `func ${name}() -> Element {}`)}
  ${each('append contains insert', (name) => `func ${name}(_ element: Element) -> Bool {}`)}
  ${each('map compactMap', (name) => `func ${name}<R>(_ transform: (Element) -> R) -> [R] {}`)}
  func remove(at index: Int) -> Element {}
  func flatMap<R>(_ transform: (Element) -> [R]) -> [R] {}
  func reduce<R>(_ initial: R, _ next: (R, Element) -> R) -> R {}
  func reduce<R>(into initial: R, _ next: (R, Element) -> Void) -> R {}
  func enumerated() -> [(offset: Int, element: Element)] {}
}
class Collection<Element>: Sequence<Element> {}
class RandomAccessCollection<Element>: Collection<Element> {}
${each(
  'Array Set',
  (name) => `class ${name}<Element>: RandomAccessCollection<Element> {
  init(_ elements: Sequence<Element>) {}
  subscript(index: Int) -> Element { get {} }
}`,
)}
class Dictionary<Key, Value>: Collection<(key: Key, value: Value)> {
  var keys: [Key]
  var values: [Value]
  subscript(key: Key, default fallback: Value = nil) -> Value { get {} }
  func removeValue(forKey key: Key) -> Value {}
  func mapValues<R>(_ transform: (Value) -> R) -> [Key: R] {}
}
${each('AsyncStream AsyncThrowingStream', (name) => `class ${name}<Element>: Sequence<Element> {}`)}
class String {}
enum Result<Success, Failure> {
  case success(Success)
  case failure(Failure)
  func get() -> Success {}
  func map<R>(_ transform: (Success) -> R) -> Result<R, Failure> {}
}
class Task<Success> {
  init(priority: Int = 0, operation: () -> Success) {}
  var value: Success
}
class Predicate<Input> { init(_ test: (Input) -> Bool) {} }
class JSONDecoder {
  func decode<T>(_ type: T.Type, from data: Data) -> T {}
}
func zip<A, B>(_ first: Sequence<A>, _ second: Sequence<B>) -> [(A, B)] {}
func XCTUnwrap<T>(_ value: T) -> T {}
`;

const VIEWS = `Text Image Button Label Link Menu Toggle Picker TextField SecureField TextEditor Slider Stepper Spacer Divider
VStack HStack ZStack LazyVStack LazyHStack LazyVGrid LazyHGrid Grid Group Section Form List ScrollView ScrollViewReader
GeometryReader NavigationStack NavigationView NavigationSplitView NavigationLink TabView ProgressView EmptyView AnyView
Rectangle RoundedRectangle Circle Capsule`;

/** Any member that a view does not declare is taken for a modifier, which gives a view again. */
const SWIFT_UI = `
protocol View {
  func __modifier() -> View
  func font(_ font: Font) -> View
  ${each('foregroundColor foregroundStyle tint', (name) => `func ${name}(_ color: Color) -> View`)}
}
protocol ViewModifier { typealias Content = View }
${each(VIEWS, (name) => `class ${name}: View {}`)}
class ForEach<Element>: View {
  init(_ data: Sequence<Element>, id: (Element) -> Any = nil, content: (Element) -> View) {}
}
`;

export const LIBRARY = { 'swift/Swift.swift': STANDARD, 'swift/SwiftUI.swift': SWIFT_UI };
