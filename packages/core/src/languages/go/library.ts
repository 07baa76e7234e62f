/**
 * Outlines of the standard types that carry a repository's own values. `__key` and `__element` are what the two
 * variables of a `range` receive.
 */

const PACKAGES: Record<string, string> = {
  builtin: `
type __slice[T any] struct { __key int; __element T }
type __map[K, V any] struct { __key K; __element V }
type __chan[T any] struct { __key T; __element T }
type error interface { Error() string }
func min[T any](first T, more ...T) T
func max[T any](first T, more ...T) T
`,
  iter: `
type Seq[T any] struct { __key T; __element T }
type Seq2[K, V any] struct { __key K; __element V }
func Pull[T any](seq Seq[T]) (func() (T, bool), func())
`,
  slices: `
import "iter"
${['Clone', 'Clip', 'Compact', 'CompactFunc', 'Concat', 'Delete', 'DeleteFunc', 'Grow', 'Insert', 'Replace']
  .map((name) => `func ${name}[S any](items S, more ...any) S`)
  .join('\n')}
func MinFunc[T any](items []T, compare any) T
func MaxFunc[T any](items []T, compare any) T
func All[T any](items []T) iter.Seq2[int, T]
func Backward[T any](items []T) iter.Seq2[int, T]
func Values[T any](items []T) iter.Seq[T]
func Chunk[S any](items S, size int) iter.Seq[S]
func Collect[T any](seq iter.Seq[T]) []T
func Sorted[T any](seq iter.Seq[T]) []T
func SortedFunc[T any](seq iter.Seq[T], compare any) []T
`,
  maps: `
import "iter"
func Clone[M any](items M) M
func All[K, V any](items map[K]V) iter.Seq2[K, V]
func Keys[K, V any](items map[K]V) iter.Seq[K]
func Values[K, V any](items map[K]V) iter.Seq[V]
`,
  errors: `
func AsType[E any](err error) (E, bool)
`,
  sync: `
func OnceValue[F any](compute F) F
func OnceValues[F any](compute F) F
`,
  'sync/atomic': `
type Pointer[T any] struct{}
func (p *Pointer[T]) Load() *T
func (p *Pointer[T]) Swap(value *T) *T
`,
};

export const LIBRARY = Object.fromEntries(
  Object.entries(PACKAGES).map(([path, text]) => [`go/${path}/outline.go`, `package ${path.split('/').at(-1)}${text}`]),
);

const TYPES = `any bool byte comparable complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string uint
uint8 uint16 uint32 uint64 uintptr`;
const FUNCTIONS = 'append cap clear close complex copy delete imag len make new panic print println real recover';

export const PREDECLARED: ReadonlySet<string> = new Set(`${TYPES} ${FUNCTIONS}`.split(/\s/));
