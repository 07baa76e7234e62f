/** Bindings by name. Every look-up is recorded under the table's places. */
import { addTo } from '../base/grouping.js';
import { BindingFlag, DeclKind, type Space } from '../facts/vocabulary.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { Ask, hashOfName, hashOfText, keyOf, type Key } from './reads/keys.js';
import type { Reads } from './reads/reads.js';

const NONE: readonly Binding[] = [];

function among(group: readonly Binding[] | undefined, spaces: Space): readonly Binding[] {
  if (!group) return NONE;
  if (group.length === 1) return group[0]!.spaces & spaces ? group : NONE;
  return group.filter((binding) => binding.spaces & spaces);
}

/** The bindings of one or more scopes. */
export class Table {
  readonly places: Key[] = [];
  private readonly groups = new Map<string, Binding[]>();
  private readonly ownWildcards: Binding[] = [];
  private readonly ownConstructors: Binding[] = [];
  /** Those that any letter case finds, by their names in lower case. */
  private caseless: Map<string, Binding[]> | undefined;
  private readonly fetched: Set<Key> | undefined;

  /**
   * What `owner` looks up while it is linked is not recorded: an edit of a file links it anyway. A table with `fetch`
   * gets the bindings of each key when it is first asked for, and cannot list them all.
   */
  constructor(
    private readonly reads: Reads<LinkedFile>,
    private readonly owner: LinkedFile | undefined,
    private readonly fetch?: (key: Key) => readonly Binding[],
  ) {
    this.fetched = fetch && new Set();
  }

  add(binding: Binding): void {
    if (binding.isWildcard) this.ownWildcards.push(binding);
    else addTo(this.groups, binding.name, binding);
    if (binding.decl?.label === 'Constructor') this.ownConstructors.push(binding);
    if (binding.spaces & (binding.file.semantics.caseless ?? 0))
      addTo((this.caseless ??= new Map()), binding.name.toLowerCase(), binding);
  }

  get byName(): ReadonlyMap<string, readonly Binding[]> {
    if (this.isRecorded()) this.ask(Ask.EveryName);
    return this.groups;
  }

  get wildcards(): readonly Binding[] {
    if (this.isRecorded()) this.ask(Ask.Wildcards);
    return this.ownWildcards;
  }

  get constructors(): readonly Binding[] {
    if (this.isRecorded()) this.ask(Ask.Constructors);
    return this.ownConstructors;
  }

  has(name: string): boolean {
    return this.spelled(name) !== undefined || (this.caseless?.has(name.toLowerCase()) ?? false);
  }

  /** In this letter case, and any space. */
  spelled(name: string): readonly Binding[] | undefined {
    if (this.isRecorded()) this.ask(hashOfName(name));
    return this.groups.get(name);
  }

  /** In any space. */
  named(name: string): readonly Binding[] {
    return [...new Set([...(this.spelled(name) ?? NONE), ...(this.caseless?.get(name.toLowerCase()) ?? NONE)])];
  }

  find(name: string, spaces: Space): readonly Binding[] {
    const found = among(this.spelled(name), spaces);
    return found.length > 0 || !this.caseless ? found : among(this.caseless.get(name.toLowerCase()), spaces);
  }

  private isRecorded(): boolean {
    return this.places.length > 0 && (this.owner === undefined || this.owner !== this.reads.own);
  }

  private ask(name: Key): void {
    const { places, fetched } = this;
    for (let at = 0; at < places.length; at++) {
      const key = keyOf(places[at]!, name);
      this.reads.note(key);
      if (!fetched || fetched.has(key)) continue;
      fetched.add(key);
      for (const binding of this.fetch!(key)) this.add(binding);
    }
  }
}

export function scopeTable(file: LinkedFile, scope: number): Table {
  let table = file.scopeTables.get(scope);
  if (!table) {
    file.scopeTables.set(scope, (table = new Table(file.solver.reads, file)));
    fill(table, file, scope, () => true);
  }
  return table;
}

function fill(table: Table, file: LinkedFile, scope: number, isWanted: (binding: Binding) => boolean): void {
  const place = file.placeOf(scope);
  if (place !== undefined && !table.places.includes(place)) table.places.push(place);
  for (let id = file.firstBindingIn(scope), end = id + file.bindingCountIn(scope); id < end; id++) {
    const binding = file.binding(id);
    if (isWanted(binding)) table.add(binding);
  }
}

const isMember = (binding: Binding): boolean => !binding.is(BindingFlag.TypeParameter);

function computeMemberTable(type: Decl): Table {
  const table = new Table(type.file.solver.reads, undefined);
  // A further extension of the type's own name is noticed only through this place.
  if (type.parts) table.places.push(hashOfText(type.name));
  for (const part of type.whole) {
    if (part.kind !== DeclKind.Function && part.body !== 0) fill(table, part.file, part.body, isMember);
  }
  return table;
}

/** What a type declares itself, in all its parts. A constructor function's own body holds no members. */
export const memberTable = (type: Decl): Table =>
  type.file.solver.keep(type.file.sharedAnswers.memberTables, type.id, type, computeMemberTable);
