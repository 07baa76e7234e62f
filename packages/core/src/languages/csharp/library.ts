/** Outlines of the standard types that carry a repository's own values. */
import { each } from '../kit/outlines.js';

/** What a project sees without `using`. The library's other namespaces need one. */
export const IMPLICIT_NAMESPACES = [
  'System',
  'System.Collections.Generic',
  'System.Linq',
  'System.Threading.Tasks',
  'Microsoft.Extensions.DependencyInjection',
];

const numbered = (count: number, outline: (at: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => outline(at));

const delegates = numbered(5, (count) => {
  const types = numbered(count, (at) => `T${at}`);
  const parameters = numbered(count, (at) => `T${at} a${at}`).join(', ');
  return `delegate void Action${count > 0 ? `<${types.join(', ')}>` : ''}(${parameters}); delegate R Func<${[...types, 'R'].join(', ')}>(${parameters});`;
}).join('\n');

const SOURCE = 'this IEnumerable<T> source';
const TEST = 'Func<T, bool> test = null';
const CHANGES = 'void Add(T item) {} bool Remove(T item) {} bool Contains(T item) {} void Clear() {}';
const PICKS = 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault';

const NAMESPACES: Record<string, string> = {
  System: `
class Object { String ToString() {} bool Equals(Object other) {} static bool Equals(Object a, Object b) {} int GetHashCode() {} Type GetType() {} }
class String { int Length; static String Format(params Object[] parts) {} String Trim(params Object[] of) {} String[] Split(params Object[] by) {}
  ${each('Contains StartsWith EndsWith', (name) => `bool ${name}(String part, StringComparison how = 0) {} bool ${name}(char part) {}`)}
  String Replace(String old, String fresh, StringComparison how = 0) {} String Substring(int from, int length = 0) {}
  ${each('ToLower ToUpper ToLowerInvariant ToUpperInvariant', (name) => `String ${name}() {}`)} }
class Enum { bool HasFlag(Enum flag) {} }
class Array<T> : IList<T> { int Length; }
${each('Span ReadOnlySpan', (name) => `struct ${name}<T> : IList<T> { ${name}<T> Slice(params int[] range) {} }`)}
class Lazy<T> { Lazy(Func<T> make, params Object[] mode) {} T Value; }
${delegates}
delegate bool Predicate<T>(T value); delegate int Comparison<T>(T a, T b); delegate void EventHandler<T>(Object sender, T e);`,

  'System.Collections.Generic': `
interface IEnumerator<T> { T Current { get; } }
interface IEnumerable<T> { IEnumerator<T> GetEnumerator(); }
${each('IAsyncEnumerable ICollection IReadOnlyCollection ISet', (name) => `interface ${name}<T> : IEnumerable<T> { int Count { get; } }`)}
${each('IList IReadOnlyList', (name) => `interface ${name}<T> : ICollection<T>, IReadOnlyCollection<T> { T this[int at] { get; } }`)}
class List<T> : IList<T>, IReadOnlyList<T> { List(IEnumerable<T> from) {} T Find(Predicate<T> test) {} List<T> FindAll(Predicate<T> test) {}
  bool Exists(Predicate<T> test) {} int FindIndex(Predicate<T> test) {} int RemoveAll(Predicate<T> test) {} void ForEach(Action<T> action) {}
  void Sort(Comparison<T> order) {} List<T> AsReadOnly() {} T[] ToArray() {}
  ${CHANGES} void AddRange(IEnumerable<T> items) {} void Insert(int at, T item) {} int IndexOf(T item) {} List<T> GetRange(int at, int count) {} }
${each('HashSet SortedSet', (name) => `class ${name}<T> : ISet<T>, ICollection<T> { ${CHANGES} }`)}
class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
class LinkedList<T> : ICollection<T> { LinkedListNode<T> First, Last; }
${each('Queue Stack', (name) => `class ${name}<T> : ICollection<T> { T Peek() {} T Pop() {} T Dequeue() {} bool TryDequeue(out T item) {} bool TryPop(out T item) {} void Enqueue(T item) {} void Push(T item) {} }`)}
record KeyValuePair<K, V>(K Key, V Value);
${each('IDictionary IReadOnlyDictionary', (name) => `interface ${name}<K, V> : ICollection<KeyValuePair<K, V>> { V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } bool TryGetValue(K key, out V value); V GetValueOrDefault(K key); }`)}
${each('Dictionary SortedDictionary SortedList', (name) => `class ${name}<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { void Add(K key, V value) {} bool TryAdd(K key, V value) {} bool ContainsKey(K key) {} bool Remove(K key) {} }`)}`,

  'System.Collections.Concurrent': `
class ConcurrentDictionary<K, V> : Dictionary<K, V> { V GetOrAdd(K key, Func<K, V> make) {} bool TryRemove(K key, out V value) {} }
${each('ConcurrentQueue ConcurrentStack ConcurrentBag', (name) => `class ${name}<T> : Queue<T> {}`)}`,

  'System.Collections.ObjectModel': each(
    'Collection ReadOnlyCollection ObservableCollection',
    (name) => `class ${name}<T> : List<T> {}`,
  ),
  'System.Collections.Immutable': each('ImmutableArray ImmutableList', (name) => `class ${name}<T> : List<T> {}`),
  'System.Linq.Expressions': 'class Expression<T> { T Invoke; T Compile() {} }',

  'System.Linq': `
${each('IQueryable IOrderedQueryable IOrderedEnumerable', (name) => `interface ${name}<T> : IEnumerable<T> {}`)}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
static class Enumerable {
${each('Where TakeWhile SkipWhile', (name) => `static IEnumerable<T> ${name}<T>(${SOURCE}, ${TEST}) {}`)}
${each('Take Skip TakeLast SkipLast Distinct Reverse Concat Union Except Intersect Append Prepend Order OrderDescending DefaultIfEmpty AsEnumerable AsQueryable AsParallel', (name) => `static IEnumerable<T> ${name}<T>(${SOURCE}, params Object[] more) {}`)}
${each('OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy', (name) => `static IEnumerable<T> ${name}<T, K>(${SOURCE}, Func<T, K> key, params Object[] more) {}`)}
${each(PICKS, (name) => `static T ${name}<T>(${SOURCE}, ${TEST}) {}`)}
${each('MinBy MaxBy', (name) => `static T ${name}<T, K>(${SOURCE}, Func<T, K> key) {}`)}
${each('Any All Count', (name) => `static ${name === 'Count' ? 'int' : 'bool'} ${name}<T>(${SOURCE}, ${TEST}) {}`)}
${each('Sum Min Max Average', (name) => `static R ${name}<T, R>(${SOURCE}, Func<T, R> of = null) {}`)}
${each('OfType Cast', (name) => `static IEnumerable<R> ${name}<R>(this Object source) {}`)}
static IEnumerable<R> Select<T, R>(${SOURCE}, Func<T, R> change) {} static IEnumerable<R> SelectMany<T, R>(${SOURCE}, Func<T, IEnumerable<R>> change) {}
static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(${SOURCE}, Func<T, K> key) {} static ILookup<K, T> ToLookup<T, K>(${SOURCE}, Func<T, K> key) {}
  static ILookup<K, V> ToLookup<T, K, V>(${SOURCE}, Func<T, K> key, Func<T, V> value) {}
  static IEnumerable<(T, U)> Zip<T, U>(${SOURCE}, IEnumerable<U> other) {}
  static IEnumerable<T[]> Chunk<T>(${SOURCE}, int size) {}
  static IEnumerable<T> Empty<T>() {}
  static T ElementAt<T>(${SOURCE}, int at) {}
static List<T> ToList<T>(${SOURCE}) {} static T[] ToArray<T>(${SOURCE}) {} static HashSet<T> ToHashSet<T>(${SOURCE}) {}
static Dictionary<K, T> ToDictionary<T, K>(${SOURCE}, Func<T, K> key) {} static Dictionary<K, V> ToDictionary<T, K, V>(${SOURCE}, Func<T, K> key, Func<T, V> value) {} }`,

  'System.Threading.Tasks': `
class Task { static Task<T> FromResult<T>(T value) {} static Task<T> Run<T>(Func<T> work, params Object[] more) {} }
class Task<T> : Task { T __awaited; T Result; Task<T> ConfigureAwait(bool onContext) {} Task<T> GetAwaiter() {} T GetResult() {} Task<T> AsTask() {} }
class ValueTask<T> : Task<T> {}`,

  // Most ASP.NET applications reach their entities and services through these.
  'Microsoft.Extensions.DependencyInjection': `
static class Services {
  ${each('GetService GetRequiredService GetRequiredKeyedService', (name) => `static T ${name}<T>(this Object provider, Object key = null) {}`)}
  static IEnumerable<T> GetServices<T>(this Object provider) {}
}`,
  'Microsoft.Extensions.Options': each(
    'IOptions IOptionsSnapshot IOptionsMonitor',
    (name) => `interface ${name}<T> { T Value { get; } T CurrentValue { get; } }`,
  ),
  'Microsoft.EntityFrameworkCore': `
class DbSet<T> : IQueryable<T> { T Find(params Object[] key) {} Task<T> FindAsync(params Object[] key) {} }
static class Queries {
${each(PICKS, (name) => `static Task<T> ${name}Async<T>(${SOURCE}, ${TEST}, Object stop = null) {}`)}
${each('Any Count', (name) => `static Task<Object> ${name}Async<T>(${SOURCE}, ${TEST}, Object stop = null) {}`)}
static Task<List<T>> ToListAsync<T>(${SOURCE}, Object stop = null) {} ${each('AsNoTracking AsSplitQuery AsSingleQuery IgnoreQueryFilters', (name) => `static IQueryable<T> ${name}<T>(${SOURCE}) {}`)}
  static Task<T[]> ToArrayAsync<T>(${SOURCE}, Object stop = null) {}
  static IQueryable<T> ThenInclude<T>(${SOURCE}, Object path) {}
static IQueryable<T> Include<T, P>(${SOURCE}, Func<T, P> path) {} }`,
  // A job is a lambda whose parameter has the type that is written on the call.
  Hangfire: each(
    'BackgroundJob RecurringJob IBackgroundJobClient IRecurringJobManager',
    (name) =>
      `class ${name} { ${each('Enqueue Schedule ContinueJobWith AddOrUpdate', (method) => {
        const start = `${name.startsWith('I') ? '' : 'static '}String ${method}<T>(`;
        return `${start}Action<T> job, params Object[] more) {} ${start}String id, Action<T> job, params Object[] more) {}`;
      })} }`,
  ),
};

export const LIBRARY = {
  'csharp/library.cs': Object.entries(NAMESPACES)
    .map(([name, source]) => `namespace ${name} {${source}\n}`)
    .join('\n'),
};
