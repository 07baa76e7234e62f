/** Outlines of the standard functions that carry a repository's own values. The collections themselves are Java's. */
import { each } from '../kit/outlines.js';

const KOTLIN = `package kotlin
typealias Any = Object
typealias Array<T> = java.util.List<T>
${each('Iterable Sequence', (name) => `typealias ${name}<T> = java.lang.Iterable<T>`)}
${each('Collection List Set', (name) => `typealias ${name}<T> = java.util.${name}<T>\ntypealias Mutable${name}<T> = java.util.${name}<T>`)}
${each('ArrayList HashSet LinkedHashSet ArrayDeque', (name) => `typealias ${name}<T> = java.util.${name}<T>`)}
${each('Map HashMap LinkedHashMap', (name) => `typealias ${name}<K, V> = java.util.${name}<K, V>`)}
typealias MutableMap<K, V> = java.util.Map<K, V>
class KClass<T>(val java: Class<T>)
class Lazy<T>(val value: T)
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
class Result<T>
class StringBuilder {
${each('append appendLine insert', (name) => `fun ${name}(vararg parts: Any): StringBuilder`)}
}
fun buildString(capacity: Int = 0, build: StringBuilder.() -> Unit): String
${each('List Set', (name) => `fun <T> build${name}(capacity: Int = 0, build: ${name}<T>.() -> Unit): ${name}<T>`)}
fun <T> lazy(mode: Any = null, make: () -> T): Lazy<T>
fun <A, B> A.to(second: B): Pair<A, B>
fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <T> T.apply(block: T.() -> Unit): T
${each('also takeIf takeUnless', (name) => `fun <T> T.${name}(block: (T) -> Any): T`)}
${each('requireNotNull checkNotNull', (name) => `fun <T> ${name}(value: T, message: Any = null): T`)}
fun <T> runCatching(block: () -> T): Result<T>
${each('getOrNull getOrThrow', (name) => `fun <T> Result<T>.${name}(): T`)}
fun <T> Result<T>.onSuccess(action: (T) -> Unit): Result<T>
${each('listOf listOfNotNull mutableListOf arrayListOf arrayOf emptyList sequenceOf', (name) => `fun <T> ${name}(vararg items: T): List<T>`)}
${each('setOf mutableSetOf hashSetOf emptySet', (name) => `fun <T> ${name}(vararg items: T): Set<T>`)}
${each('mapOf mutableMapOf hashMapOf emptyMap', (name) => `fun <K, V> ${name}(vararg pairs: Pair<K, V>): Map<K, V>`)}
${each('filter filterNot onEach forEach sortedBy sortedByDescending distinctBy takeWhile dropWhile', (name) => `fun <T> Iterable<T>.${name}(block: (T) -> Any): List<T>`)}
${each('toList toMutableList toSet toTypedArray asSequence orEmpty filterNotNull distinct reversed sorted sortedWith shuffled take drop plus minus', (name) => `fun <T> Iterable<T>.${name}(vararg more: Any): List<T>`)}
${each('first firstOrNull last lastOrNull single singleOrNull find minByOrNull maxByOrNull minBy maxBy random getOrNull', (name) => `fun <T> Iterable<T>.${name}(block: (T) -> Any = null): T`)}
${each('any all none count indexOfFirst sumOf removeAll contains isEmpty isNotEmpty', (name) => `fun <T> Iterable<T>.${name}(block: (T) -> Any = null): Int`)}
${each('map mapNotNull', (name) => `fun <T, R> Iterable<T>.${name}(block: (T) -> R): List<R>`)}
${each('mapIndexed mapIndexedNotNull forEachIndexed', (name) => `fun <T, R> Iterable<T>.${name}(block: (Int, T) -> R): List<R>`)}
fun <T, R> Iterable<T>.firstNotNullOfOrNull(block: (T) -> R): R
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T, K, V> Iterable<T>.associate(pair: (T) -> Pair<K, V>): Map<K, V>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, U> Iterable<T>.zip(other: Iterable<U>): List<Pair<T, U>>
fun <T> Iterable<T>.partition(test: (T) -> Any): Pair<List<T>, List<T>>
fun <T, R> Iterable<T>.flatMap(block: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.fold(start: R, block: (R, T) -> R): R
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.joinToString(vararg more: Any, block: (T) -> Any = null): String
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
val <T> Iterable<T>.size: Int
${each('and or xor', (name) => `fun Int.${name}(other: Int): Int`)}
val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: List<V>
val <K, V> Map<K, V>.entries: Set<java.util.Map.Entry<K, V>>
val <K, V> java.util.Map.Entry<K, V>.key: K
val <K, V> java.util.Map.Entry<K, V>.value: V
fun <K, V> Map<K, V>.getOrPut(key: K, make: () -> V): V
fun <K, V> Map<K, V>.putAll(more: Any)
fun <K, V> Map<K, V>.getValue(key: K): V
`;

const COROUTINES = `package kotlinx.coroutines
class Deferred<T>
fun <T> Deferred<T>.await(): T
fun <T> Deferred<T>.invokeOnCompletion(handler: Any)
fun <T> CoroutineScope.async(context: Any = null, block: () -> T): Deferred<T>
${each('withContext withTimeout coroutineScope runBlocking', (name) => `fun <T> ${name}(context: Any = null, block: () -> T): T`)}
`;

const FLOW = `package kotlinx.coroutines.flow
interface Flow<T>
interface StateFlow<T> : Flow<T>
interface MutableSharedFlow<T> : Flow<T>
class MutableStateFlow<T>(initial: T) : StateFlow<T>
val <T> StateFlow<T>.value: T
fun <T> MutableStateFlow<T>.update(change: (T) -> T)
${each('asStateFlow stateIn', (name) => `fun <T> Flow<T>.${name}(vararg more: Any): StateFlow<T>`)}
${each('onEach filter collect collectLatest', (name) => `fun <T> Flow<T>.${name}(block: (T) -> Any): Flow<T>`)}
${each('map mapLatest mapNotNull', (name) => `fun <T, R> Flow<T>.${name}(block: (T) -> R): Flow<R>`)}
${each('first firstOrNull', (name) => `fun <T> Flow<T>.${name}(block: (T) -> Any = null): T`)}
fun <A, B, R> combine(a: Flow<A>, b: Flow<B>, join: (A, B) -> R): Flow<R>
fun <A, B, R> Flow<A>.combine(b: Flow<B>, join: (A, B) -> R): Flow<R>
fun <T, R> Flow<T>.flatMapLatest(block: (T) -> Flow<R>): Flow<R>
`;

const COMPOSE = `package androidx.compose.runtime
class State<T>(val value: T)
typealias MutableState<T> = State<T>
fun <T> remember(vararg keys: Any, make: () -> T): T
fun <T> mutableStateOf(value: T): State<T>
fun <T> derivedStateOf(make: () -> T): State<T>
fun <T> kotlinx.coroutines.flow.Flow<T>.collectAsState(initial: T = null): State<T>
`;

export const LIBRARY = {
  'kotlin/compose.kt': COMPOSE,
  'kotlin/kotlin.kt': KOTLIN,
  'kotlin/coroutines.kt': COROUTINES,
  'kotlin/flow.kt': FLOW,
};
