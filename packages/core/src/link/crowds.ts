/** Generated code has thousands of overloads or re-exports in one place. These find the few that a look-up can mean. */
import { addTo } from '../base/grouping.js';
import { BindingColumn } from '../facts/layout.js';
import { BindingFlag, Op, Space } from '../facts/vocabulary.js';
import { valueOfBinding } from './bindings.js';
import { evaluateType } from './evaluate.js';
import { bareName } from './fit.js';
import { lineageOf } from './lineage.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { defineListing } from './reads/directory.js';
import { hashOfName } from './reads/keys.js';
import { scopeTable } from './table.js';
import { Kind, UNKNOWN, type Value } from './values.js';

const CROWD = 32;

/** Positions in a list, by what each item is for. Those under nothing may be for anything. */
export type Crowd = Map<string | LinkedFile | undefined, number[]>;

function crowdOf<Item>(
  items: readonly Item[],
  first: Binding,
  keyOf: (item: Item) => string | LinkedFile | undefined,
): Crowd {
  const { solver, sharedAnswers } = first.file;
  return solver.keep(sharedAnswers.crowds, `${first.id} ${items.length}`, items, () => {
    const crowd: Crowd = new Map();
    items.forEach((item, position) => addTo(crowd, keyOf(item), position));
    return crowd;
  });
}

const itemsFor = <Item>(items: readonly Item[], crowd: Crowd, keys: Iterable<string | LinkedFile>): Item[] =>
  [...new Set([undefined, ...keys])]
    .flatMap((key) => crowd.get(key) ?? [])
    .sort((a, b) => a - b)
    .map((position) => items[position]!);

const nameOf = (type: Value): string | undefined =>
  type.kind === Kind.Instance || type.kind === Kind.External ? bareName(type) : undefined;

function firstParameterOf({ parameters: [first], file }: Decl): Value | undefined {
  return first && !first.is(BindingFlag.Rest) ? evaluateType(file, first.type) : undefined;
}

/** The overloads whose first parameter is of the type of `value`, of one above it, or of no named type. All, if none is. */
export function overloadsTaking<Item>(
  items: readonly Item[],
  declOf: (item: Item) => Decl,
  value: () => Value | undefined,
): readonly Item[] {
  const first = items.length > CROWD ? declOf(items[0]!).binding : undefined;
  const given = first && value();
  const name = given && nameOf(given);
  if (!first || !given || name === undefined) return items;
  const crowd = crowdOf(items, first, (item) => nameOf(firstParameterOf(declOf(item)) ?? UNKNOWN));
  const above = given.kind === Kind.Instance ? lineageOf(given.decl).ancestors.map(({ decl }) => decl.name) : [];
  return crowd.has(name) ? itemsFor(items, crowd, [name, ...above]) : items;
}

export const overloadsLike = <Item>(items: readonly Item[], declOf: (item: Item) => Decl, other: Decl) =>
  overloadsTaking(items, declOf, () => firstParameterOf(other));

const TOP_NAMES = defineListing({
  name: 'top-level exports',
  list(file, add) {
    const { bindings } = file.facts;
    for (let id = file.firstBindingIn(FILE_SCOPE), end = id + file.bindingCountIn(FILE_SCOPE); id < end; id++) {
      if (bindings.get(id, BindingColumn.Flags) & BindingFlag.Exported)
        add(hashOfName(file.facts.string(bindings.get(id, BindingColumn.Name))), id);
    }
  },
  promise: () => '',
});

/** The file that a wildcard passes on, if that offers only the names that it writes. */
function plainSourceOf(wildcard: Binding): LinkedFile | undefined {
  if (wildcard.is(BindingFlag.SelfNamed) || wildcard.file.facts.op(wildcard.value) !== Op.Import) return undefined;
  const source = valueOfBinding(wildcard);
  const file = source.kind === Kind.Module ? source.file : undefined;
  if (!file) return undefined;
  const [table, whole] = [scopeTable(file, FILE_SCOPE), file.semantics.wholeExport];
  return table.wildcards.length === 0 && !(whole && table.find(whole, Space.Any).length > 0) ? file : undefined;
}

/** Those of one scope's wildcards that may lead to a name, in their order. */
export function wildcardsTowards(wildcards: readonly Binding[], name: string): readonly Binding[] {
  const first = wildcards[0];
  if (!first || wildcards.length <= CROWD || first.file !== wildcards.at(-1)!.file) return wildcards;
  if (first.file.namespaceOf(first.scope) !== undefined) return wildcards;
  const holders = first.file.family.directory.rows(TOP_NAMES, hashOfName(name), (file) => file);
  return itemsFor(wildcards, crowdOf(wildcards, first, plainSourceOf), holders);
}
