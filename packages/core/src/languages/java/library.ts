/** Outlines of the standard types that carry a repository's own values. A body marks a method that no lambda implements. */

/** Stands for `T[]`, under a name that no class takes. */
export const ARRAY = '$Array';

const IMPORTS =
  'import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*;';

const subtypes = (kind: string, names: string, parameters: string, base: string): string =>
  names
    .split(' ')
    .map((name) => `${kind} ${name}${parameters} ${base} {}`)
    .join('\n');

const collections = (names: string, base: string): string =>
  names
    .split(' ')
    .map((name) => `class ${name}<E> implements ${base}<E> { ${name}(Iterable<E> from) {} }`)
    .join('\n');

const maps = (names: string, base: string): string =>
  names
    .split(' ')
    .map((name) => `class ${name}<K, V> implements ${base}<K, V> { ${name}(Map<K, V> from) {} }`)
    .join('\n');

const withAsync = (methods: string): string =>
  `${methods}\n${methods.replace(/(\w+)\((.*?)\)/g, '$1Async($2, Executor... on)')}`;

const PACKAGES: Record<string, string> = {
  'java.lang': `
class Object { String toString() {} boolean equals(Object other) {} int hashCode() {} Class<Object> getClass() {} }
interface CharSequence { int length() {} }
class String implements CharSequence { static String format(Object... parts) {} static String valueOf(Object value) {}
  String trim() {} String substring(int... at) {} String toLowerCase(Object... locale) {} String[] split(Object... by) {} char charAt(int at) {} }
class Class<T> { T cast(Object value) {} T newInstance() {} T[] getEnumConstants() {} }
class Enum<E> { String name() {} int ordinal() {} }
class ${ARRAY}<E> implements Iterable<E> { int length; E[] clone() {} }
interface Iterable<E> { Iterator<E> iterator(); void forEach(Consumer<E> action) {} }
interface Runnable { void run(); }
class ThreadLocal<T> { T get() {} static <S> ThreadLocal<S> withInitial(Supplier<S> initial) {} }`,

  'java.util.function': `
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> { boolean test(T value); static <S> Predicate<S> not(Predicate<S> test) {} }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Function<T, R> { R apply(T value); static <S> Function<S, S> identity() {} }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface IntFunction<R> { R apply(int value); }`,

  'java.util': `
interface Iterator<E> { E next(); boolean hasNext(); void forEachRemaining(Consumer<E> action) {} }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); boolean hasMoreElements(); }
interface Comparator<T> { int compare(T a, T b); Comparator<T> reversed() {} <U> Comparator<T> thenComparing(Function<T, U> key) {}
  static <S, U> Comparator<S> comparing(Function<S, U> key) {} static <S> Comparator<S> comparingInt(ToIntFunction<S> key) {} }
interface Collection<E> extends Iterable<E> { int size(); boolean add(E item); Stream<E> stream(); Stream<E> parallelStream();
  boolean removeIf(Predicate<E> test); <T> T[] toArray(T[] into); E getFirst(); E getLast(); E removeFirst(); E removeLast(); }
interface List<E> extends Collection<E> { E get(int at); E set(int at, E item); E remove(int at); List<E> subList(int from, int to);
  List<E> reversed(); ListIterator<E> listIterator(int... at); void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change);
  static <T> List<T> of(T... items) {} static <T> List<T> copyOf(Iterable<T> items) {} }
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items) {} static <T> Set<T> copyOf(Iterable<T> items) {} }
interface SortedSet<E> extends Set<E> { E first(); E last(); E floor(E item); E ceiling(E item); E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E poll(Object... wait); E peek(); E element(); E remove(); }
interface Deque<E> extends Queue<E> { E pop(); E pollFirst(); E pollLast(); E peekFirst(); E peekLast(); Iterator<E> descendingIterator(); }
interface Map<K, V> { V get(Object key); V put(K key, V value); V remove(Object key); V getOrDefault(Object key, V other);
  V putIfAbsent(K key, V value); V replace(K key, V value); V computeIfAbsent(K key, Function<K, V> make);
  V compute(K key, BiFunction<K, V, V> make); V computeIfPresent(K key, BiFunction<K, V, V> make); V merge(K key, V value, BiFunction<V, V, V> join);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> action); int size();
  static <A, B> Map<A, B> of(A key, B value, Object... more) {} static <A, B> Map<A, B> copyOf(Map<A, B> map) {}
  interface Entry<K, V> { K getKey(); V getValue(); } }
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); Entry<K, V> firstEntry(); Entry<K, V> lastEntry();
  Entry<K, V> floorEntry(K key); Entry<K, V> ceilingEntry(K key); Entry<K, V> pollFirstEntry(); }
${subtypes('interface', 'NavigableSet', '<E>', 'extends SortedSet<E>')}
${subtypes('interface', 'NavigableMap', '<K, V>', 'extends SortedMap<K, V>')}
${collections('ArrayList Vector AbstractList', 'List')}
${collections('HashSet LinkedHashSet EnumSet AbstractSet', 'Set')}
${collections('TreeSet', 'NavigableSet')}
${collections('ArrayDeque PriorityQueue', 'Deque')}
${subtypes('class', 'LinkedList Stack', '<E>', 'extends ArrayList<E> implements Deque<E>')}
${maps('HashMap LinkedHashMap IdentityHashMap WeakHashMap EnumMap Hashtable AbstractMap', 'Map')}
${maps('TreeMap', 'NavigableMap')}
class Optional<T> { T get() {} T orElse(T other) {} T orElseGet(Supplier<T> other) {} T orElseThrow(Object... error) {}
  Optional<T> filter(Predicate<T> test) {} Optional<T> or(Supplier<Optional<T>> other) {} Stream<T> stream() {}
  <U> Optional<U> map(Function<T, U> change) {} <U> Optional<U> flatMap(Function<T, Optional<U>> change) {}
  void ifPresent(Consumer<T> action) {} void ifPresentOrElse(Consumer<T> action, Runnable other) {}
  static <S> Optional<S> of(S value) {} static <S> Optional<S> ofNullable(S value) {} }
class Objects { static <T> T requireNonNull(T value, Object... message) {} static <T> T requireNonNullElse(T value, T other) {} }
class Arrays { static <T> List<T> asList(T... items) {} static <T> Stream<T> stream(T[] items, int... range) {}
  static <T> T[] copyOf(T[] items, int length) {} static <T> void sort(T[] items, Comparator<T> order) {} }
class Collections { static <T> List<T> singletonList(T item) {} static <T> Set<T> singleton(T item) {}
  static <T> List<T> unmodifiableList(List<T> list) {} static <T> Set<T> unmodifiableSet(Set<T> set) {}
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map) {} static <T> void sort(List<T> list, Comparator<T> order) {} }`,

  'java.util.stream': `
interface Collector<T, A, R> {}
class Collectors { static <T> Collector<T, Object, List<T>> toList() {} static <T> Collector<T, Object, Set<T>> toSet() {} }
interface Stream<T> { Stream<T> filter(Predicate<T> test); Stream<T> peek(Consumer<T> action); Stream<T> sorted(Comparator<T>... order);
  Stream<T> distinct(); Stream<T> parallel(); Stream<T> limit(long count); Stream<T> skip(long count); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  IntStream mapToInt(ToIntFunction<T> key); LongStream mapToLong(ToLongFunction<T> key); DoubleStream mapToDouble(ToDoubleFunction<T> key);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); List<T> toList(); Iterator<T> iterator();
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T start, BinaryOperator<T> join); <R, A> R collect(Collector<T, A, R> into);
  static <S> Stream<S> of(S... items) {} static <S> Stream<S> concat(Stream<S> a, Stream<S> b) {} }`,

  'java.util.concurrent': `
interface Callable<V> { V call(); }
interface Future<V> { V get(Object... wait); }
interface Executor { void execute(Runnable task); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> task); }
interface CompletionStage<T> { CompletableFuture<T> toCompletableFuture();
${withAsync(`<U> CompletableFuture<U> thenApply(Function<T, U> next); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> next);
  CompletableFuture<Void> thenAccept(Consumer<T> next); CompletableFuture<Void> thenRun(Runnable next);
  <U, V> CompletableFuture<V> thenCombine(CompletionStage<U> other, BiFunction<T, U, V> join);
  <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> next); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> next);
  CompletableFuture<T> exceptionally(Function<Throwable, T> recover);`)} }
class CompletableFuture<T> implements CompletionStage<T>, Future<T> { T join() {} T getNow(T other) {}
  static <U> CompletableFuture<U> completedFuture(U value) {} static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor... on) {} }
interface BlockingQueue<E> extends Deque<E> { E take(); }
${subtypes('interface', 'ConcurrentMap', '<K, V>', 'extends Map<K, V>')}
${maps('ConcurrentHashMap', 'ConcurrentMap')}
${maps('ConcurrentSkipListMap', 'NavigableMap')}
${collections('CopyOnWriteArrayList', 'List')}
${collections('CopyOnWriteArraySet ConcurrentSkipListSet', 'NavigableSet')}
${collections('ConcurrentLinkedQueue ConcurrentLinkedDeque', 'Deque')}
${collections('ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque PriorityBlockingQueue', 'BlockingQueue')}`,

  'java.util.concurrent.atomic': `
class AtomicReference<V> { AtomicReference(V value) {} V get() {} V getAndSet(V value) {} V updateAndGet(UnaryOperator<V> change) {} V getAndUpdate(UnaryOperator<V> change) {} }`,

  'java.lang.ref': `
class Reference<T> { T get() {} }
${subtypes('class', 'WeakReference SoftReference', '<T>', 'extends Reference<T>')}`,

  // Nearly every Spring application reaches its entities through these.
  'org.springframework.data.repository': `
interface CrudRepository<T, ID> { <S> S save(S entity); Optional<T> findById(ID id); List<T> findAll(Object... by); List<T> findAllById(Object ids); }
${subtypes('interface', 'ListCrudRepository PagingAndSortingRepository', '<T, ID>', 'extends CrudRepository<T, ID>')}`,
  'org.springframework.data.jpa.repository': `
interface JpaRepository<T, ID> extends org.springframework.data.repository.CrudRepository<T, ID> { <S> S saveAndFlush(S entity); T getReferenceById(ID id); }`,
};

export const LIBRARY = Object.fromEntries(
  Object.entries(PACKAGES).map(([name, source]) => [`java/${name}.java`, `package ${name};\n${IMPORTS}\n${source}`]),
);
