/** Outlines of what carries a repository's own values: arrays, and Laravel's container, models and collections. */

/** Stands for `array`, under a name that no class takes. */
export const ARRAY = '__Array';

const functions = (names: string, tags: string, parameters = '...$more'): string =>
  names
    .split(' ')
    .map((name) => `/**\n * ${tags.replaceAll(' @', '\n * @')}\n */\nfunction ${name}(${parameters}) {}`)
    .join('\n');

const container = (names: string): string =>
  functions(names, '@template T @param class-string<T> $type @return T', '$type, ...$more');

const SOURCE = `<?php
namespace {
/** @template T */
class ${ARRAY} { /** @var T */ public $__element; }
${functions('array_values array_reverse array_slice array_unique array_merge', '@template T @param T[] $items @return T[]', '$items, ...$more')}
${functions('array_pop array_shift end reset current', '@template T @param T[] $items @return T', '$items')}
${functions('array_filter usort uasort', '@template T @param T[] $items @param callable(T, T): mixed $test @return T[]', '$items, $test = null')}
${functions('array_map', '@template T @template R @param callable(T): R $change @param T[] $items @return R[]', '$change, $items')}
${container('app resolve')}
}
namespace Psr\\Container { interface ContainerInterface { ${container('get')} } }
namespace Illuminate\\Support {
/**
 * @template K
 * @template T
 */
class Collection {
/** @var T */ public $__element;
${functions('first last pop shift get find', '@return T')}
${functions('all toArray', '@return T[]')}
${functions('values where unique sortBy take merge concat', '@return static')}
${functions('each filter reject map', '@param callable(T): mixed $visit @return Collection', '$visit = null')}
} }
namespace Illuminate\\Database\\Eloquent {
/**
 * @template K
 * @template T
 * @extends \\Illuminate\\Support\\Collection<K, T>
 */
class Collection extends \\Illuminate\\Support\\Collection {}
/** @template T */
class Builder {
${functions('find findOrFail first firstOrFail firstOrCreate firstOrNew create updateOrCreate', '@return T')}
${functions('get paginate', '@return Collection<int, T>')}
${functions('where whereIn whereNull whereNotNull whereHas orWhere with orderBy latest limit take select withTrashed', '@return static')}
}
class Model {
${functions('find findOrFail first firstOrFail firstOrCreate firstOrNew create updateOrCreate fresh refresh fill replicate', '@return static')}
${functions('query newQuery where whereIn with orderBy latest withTrashed', '@return Builder<static>')}
${functions('all', '@return Collection<int, static>')}
} }
`;

export const LIBRARY = { 'php/library.php': SOURCE };
