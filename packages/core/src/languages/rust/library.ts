/** Outlines of the standard types that carry a repository's own values. Every adapter is a plain `Iter`. */
import { LIBRARY_ROOT } from '../language.js';

export const STANDARD_LIBRARY = `${LIBRARY_ROOT}rust/std.rs`;
export const PRELUDE = `${LIBRARY_ROOT}rust/prelude.rs`;

/** Crates whose containers and `Result` work as the standard ones of the same names do. */
export const OUTLINED_CRATES: ReadonlySet<string> = new Set(
  `anyhow eyre color_eyre miette indexmap hashbrown rustc_hash ahash once_cell parking_lot tokio futures futures_util
  itertools`.split(/\s+/),
);

/** Methods that differ only in their names. */
const each = (names: string, signature: string): string =>
  names
    .split(' ')
    .map((name) => `fn ${name}${signature};`)
    .join(' ');

const aliases = (type: string, names: string): string =>
  `pub use self::{${names.split(' ').map((name) => `${type} as ${name}`)}};`;

/** Generic types that share the methods of `base`. Each is a type of its own, since code may implement traits for it. */
const kindsOf = (base: string, names: string, members: (name: string) => string): string =>
  names
    .split(' ')
    .map((name) => `pub struct ${name}<T>; impl<T> ${base}<T> for ${name}<T> { ${members(name)} }`)
    .join('\n');

const ITERATORS = `
type Items<T> = IntoIterator<Item = T>;
pub type Iter<T> = Iterator<Item = T>;
pub trait IntoIterator { type Item; fn into_iter(self) -> Iter<Self::Item>; }
pub trait Iterator: Items<Self::Item> {
  type Item;
  ${each('next next_back last nth max min peek peek_mut', '(self) -> Option<Self::Item>')}
  ${each('rev skip take step_by chain cloned copied peekable fuse cycle by_ref sorted unique dedup', '(self) -> Iter<Self::Item>')}
  ${each('filter skip_while take_while inspect sorted_by_key unique_by', '(self, f: fn(Self::Item)) -> Iter<Self::Item>')}
  ${each('find rfind max_by_key min_by_key next_if', '(self, f: fn(Self::Item)) -> Option<Self::Item>')}
  ${each('max_by min_by reduce', '(self, f: fn(Self::Item, Self::Item)) -> Option<Self::Item>')}
  ${each('any all for_each try_for_each', '(self, f: fn(Self::Item)) -> bool')}
  ${each('position rposition', '(self, f: fn(Self::Item)) -> Option<usize>')}
  ${each('flat_map filter_map map_while', '<B>(self, f: fn(Self::Item) -> Items<B>) -> Iter<B>')}
  ${each('collect sum product', '<B>(self) -> B')}
  fn map<B>(self, f: fn(Self::Item) -> B) -> Iter<B>;
  fn find_map<B>(self, f: fn(Self::Item) -> Option<B>) -> Option<B>;
  fn enumerate(self) -> Iter<(usize, Self::Item)>;
  fn zip<B>(self, other: Items<B>) -> Iter<(Self::Item, B)>;
  fn fold<B>(self, first: B, f: fn(B, Self::Item)) -> B;
  fn try_fold<B>(self, first: B, f: fn(B, Self::Item)) -> Try<B>;
  fn partition(self, f: fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
  fn count(self) -> usize;
  fn collect_vec(self) -> Vec<Self::Item>;
}
${aliases('Iterator', 'DoubleEndedIterator ExactSizeIterator Stream')}
${aliases('Iter', 'IterMut IntoIter Drain')}
impl<T> Iter<Items<T>> { fn flatten(self) -> Iter<T>; }
pub type Peekable<I> = I;
pub fn once<T>(item: T) -> Iter<T>;
pub fn repeat<T>(item: T) -> Iter<T>;
pub fn from_fn<T>(f: fn() -> Option<T>) -> Iter<T>;
pub fn successors<T>(first: Option<T>, f: fn(T)) -> Iter<T>;`;

const WRAPPERS = `
pub trait Try<T>: Items<T> {
  const __value: T;
  ${each('unwrap expect unwrap_or unwrap_or_default unwrap_unchecked insert get_or_insert get_or_insert_with', '(self) -> T')}
  ${each('as_ref as_mut as_deref as_deref_mut cloned copied or xor take replace', '(self) -> Self')}
  ${each('iter iter_mut', '(self) -> Iter<T>')}
  ${each('filter inspect take_if', '(self, f: fn(T)) -> Self')}
  ${each('is_some_and is_none_or is_ok_and', '(self, f: fn(T)) -> bool')}
  ${each('ok_or ok_or_else context with_context wrap_err wrap_err_with into_diagnostic', '(self) -> Result<T>')}
  fn map_or<U>(self, other: U, f: fn(T) -> U) -> U;
  fn map_or_else<U>(self, other: fn(), f: fn(T) -> U) -> U;
  fn and<U>(self, other: U) -> U;
  fn flatten(self) -> T;
}
pub enum Option<T> { None, Some(T) }
impl<T> Try<T> for Option<T> {
  fn map<U>(self, f: fn(T) -> U) -> Option<U>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
  fn or_else(self) -> Self;
  fn unwrap_or_else(self) -> T;
  fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
}
impl<T> Option<Try<T>> { fn transpose(self) -> Result<Option<T>>; }
pub enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Try<T> for Result<T, E> {
  fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
  fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
  ${each('or_else inspect_err is_err_and', '(self, f: fn(E)) -> Self')}
  ${each('unwrap_err expect_err', '(self) -> E')}
  fn unwrap_or_else(self, f: fn(E)) -> T;
  fn ok(self) -> Option<T>;
  fn err(self) -> Option<E>;
}
impl<T, E> Result<Try<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }
pub trait Future { type Output; const __awaited: Self::Output; }
pub type BoxFuture<T> = Future<Output = T>;
trait Pointer<T> {
  type Target = T;
  ${each('as_ref as_mut into_inner into_owned to_mut', '(self) -> T')}
  ${each('leak into_raw', '<U>(value: Pointer<U>) -> U')}
}
${kindsOf('Pointer', 'Box Rc Arc Cow Pin ManuallyDrop', (name) => each('new pin new_unchecked', `<U>(value: U) -> ${name}<U>`))}
${aliases('Lazy', 'Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard')}
pub struct Weak<T>;
impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; }
pub struct Lazy<T>;
impl<T> Lazy<T> { type Target = T; }
pub struct LocalKey<T>;
impl<T> LocalKey<T> {
  fn with<R>(self, f: fn(T) -> R) -> R;
}
impl<T> LocalKey<Cell<T>> { ${each('with_borrow with_borrow_mut', '<R>(self, f: fn(T) -> R) -> R')} }
${aliases('Lazy', 'LazyLock LazyCell')}
// Locks differ in whether they give a guard, a result or a future. This one passes for each.
pub struct Guard<T> { __value: Lazy<T>, __awaited: Lazy<T> }
impl<T> Guard<T> { type Target = T; ${each('unwrap expect unwrap_or_else', '(self) -> Lazy<T>')} fn map_err(self) -> Self; }
pub struct Mutex<T>;
impl<T> Mutex<T> {
  fn new<U>(value: U) -> Mutex<U>;
  ${each('lock read write try_lock try_read try_write blocking_lock get_mut into_inner', '(self) -> Guard<T>')}
}
${aliases('Mutex', 'RwLock')}
pub struct Cell<T>;
impl<T> Cell<T> {
  fn new<U>(value: U) -> Cell<U>;
  ${each('get get_mut take replace into_inner borrow borrow_mut', '(self) -> T')}
}
${aliases('Cell', 'RefCell UnsafeCell')}
pub struct OnceCell<T>;
impl<T> OnceCell<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; fn get_or_try_init(self) -> Result<T>; }
${aliases('OnceCell', 'OnceLock')}
pub struct Receiver<T>;
impl<T> Items<T> for Receiver<T> { ${each('recv try_recv recv_timeout', '(self) -> Result<T>')} fn iter(self) -> Iter<T>; }
${aliases('Receiver', 'UnboundedReceiver')}
pub fn take<T>(place: T) -> T;
pub fn replace<T>(place: T) -> T;`;

const COLLECTIONS = `
pub struct slice<T>;
impl<T> Items<T> for slice<T> {
  type Output = T;
  type Iter<U> = Iter<U>;
  type IterMut<U> = Iter<U>;
  fn len(self) -> usize;
  ${each('iter iter_mut drain', '(self) -> Iter<T>')}
  ${each('get get_mut first first_mut last last_mut', '(self) -> Option<T>')}
  ${each('chunks chunks_mut chunks_exact windows', '(self) -> Iter<slice<T>>')}
  ${each('sort_by sort_unstable_by dedup_by', '(self, f: fn(T, T))')}
  ${each('sort_by_key sort_unstable_by_key sort_by_cached_key binary_search_by partition_point retain retain_mut dedup_by_key', '(self, f: fn(T)) -> usize')}
  ${each('split_first split_last split_first_mut split_last_mut', '(self) -> Option<(T, slice<T>)>')}
  ${each('split_at split_at_mut', '(self) -> (slice<T>, slice<T>)')}
  ${each('to_vec into_vec to_owned', '(self) -> Vec<T>')}
  ${each('as_slice as_mut_slice as_ref into_boxed_slice', '(self) -> slice<T>')}
}
trait List<T>: slice<T> {
  ${each('pop pop_front pop_back front front_mut back back_mut peek', '(self) -> Option<T>')}
  ${each('remove swap_remove', '(self) -> T')}
  fn split_off(self) -> Self;
}
${kindsOf('List', 'Vec VecDeque BinaryHeap HashSet BTreeSet', () => each('new with_capacity', '() -> Self'))}
${aliases('HashSet', 'IndexSet FxHashSet')}
pub struct HashMap<K, V>;
impl<K, V> Items<(K, V)> for HashMap<K, V> {
  type Output = V;
  ${each('new with_capacity', '() -> Self')}
  ${each('get get_mut remove insert swap_remove shift_remove', '(self) -> Option<V>')}
  ${each('iter iter_mut drain range', '(self) -> Iter<(K, V)>')}
  ${each('keys into_keys', '(self) -> Iter<K>')}
  ${each('values values_mut into_values', '(self) -> Iter<V>')}
  fn entry(self) -> Entry<K, V>;
  fn retain(self, f: fn(K, V));
}
${aliases('HashMap', 'BTreeMap IndexMap FxHashMap AHashMap')}
pub enum Entry<K, V> { Occupied(Entry<K, V>), Vacant(Entry<K, V>) }
impl<K, V> Entry<K, V> {
  ${each('or_insert or_insert_with or_default insert get get_mut into_mut', '(self) -> V')}
  fn and_modify(self, f: fn(V)) -> Self;
}
pub mod hash_map {
  pub use super::{Entry, HashMap, BTreeMap};
  pub type Iter<K, V> = super::Iter<(K, V)>;
  pub type Values<K, V> = super::Iter<V>;
}
${aliases('hash_map', 'btree_map map')}
pub struct str;
impl str {
  ${each('trim trim_start trim_end as_str as_ref', '(self) -> str')}
  ${each('split lines split_whitespace splitn rsplit', '(self) -> Iter<str>')}
  ${each('strip_prefix strip_suffix', '(self) -> Option<str>')}
  fn len(self) -> usize;
  fn as_bytes(self) -> slice<u8>;
  fn bytes(self) -> Iter<u8>;
  fn parse<F>(self) -> Result<F>;
  fn chars(self) -> Iter<char>;
}
pub struct String;
impl String { type Target = str; ${each('new with_capacity', '() -> String')} }
pub struct bool;
impl bool { fn then<T>(self, f: fn() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }`;

const TRAITS = `
pub trait Into<T> { fn into(self) -> T; }
pub trait TryInto<T> { fn try_into(self) -> Result<T>; }
pub trait AsRef<T> { fn as_ref(self) -> T; }
pub trait AsMut<T> { fn as_mut(self) -> T; }
pub trait Borrow<T> { fn borrow(self) -> T; }
pub trait Deref { type Target; }
// What \`derive\` and the standard blanket impls give to nearly every type.
pub trait __Any {
  ${each('clone to_owned', '(self) -> Self')}
  ${each('default from from_iter', '() -> Self')}
  ${each('try_from', '() -> Result<Self>')}
  ${each('eq ne', '(self) -> bool')}
  ${each('cmp partial_cmp hash', '(self) -> Ordering')}
  ${each('downcast_ref downcast_mut downcast', '<T>(self) -> Option<T>')}
  ${each('into try_into', '<T>(self) -> T')}
  fn to_string(self) -> String;
}`;

/** The outline is flat: each of these modules holds all of it. */
const MODULES = `borrow boxed cell collections convert future io iter mem mpsc ops option pin rc
  result stream string sync unsync vec`.split(/\s+/);

export const library: Record<string, string> = {
  'rust/std.rs': [ITERATORS, WRAPPERS, COLLECTIONS, TRAITS, aliases('self', MODULES.join(' '))].join('\n'),
  'rust/prelude.rs': `pub use std::{
    Option::{self, None, Some}, Result::{self, Ok, Err}, Box, Vec, String, Iterator, IntoIterator, DoubleEndedIterator,
    ExactSizeIterator, Into, TryInto, AsRef, AsMut, Future, LocalKey as __LocalKey, Iter as __Iter, Try as __Try, slice, str, bool, __Any,
    Clone, Copy, Default, Drop, Eq, Extend, Fn, FnMut, FnOnce, From, FromIterator, Ord, PartialEq, PartialOrd, Send,
    Sized, Sync, ToOwned, ToString, TryFrom, drop, size_of,
  };`,
};
