/** Compares two states of one file, key by key: what would a look-up of each find in it? */
import { DeclKind } from '../../facts/vocabulary.js';
import { placeOfNamespace } from '../listings.js';
import { FILE_SCOPE, type LinkedFile } from '../linked-file.js';
import type { Binding } from '../rows.js';
import type { Listing } from '../reads/directory.js';
import { Ask, hashOfName, keyOf, type Key } from '../reads/keys.js';
import { outlineOfBinding } from '../reads/outline.js';

type Findings = Map<Key, string>;

const append = (findings: Findings, key: Key, text: string): void =>
  void findings.set(key, `${findings.get(key) ?? ''}${text}\n`);

function differences(before: Findings, after: Findings): Key[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
}

function asksFor(binding: Binding): Key[] {
  const asks = [Ask.EveryName, binding.isWildcard ? Ask.Wildcards : hashOfName(binding.name)];
  return binding.decl?.label === 'Constructor' ? [...asks, Ask.Constructors] : asks;
}

/** What tables find. Of a file that was not edited, only the members of extensions can move, with their targets. */
function inTables(file: LinkedFile | undefined, isEdited: boolean): Findings {
  const findings: Findings = new Map();
  if (!file) return findings;
  for (let scope = FILE_SCOPE; scope <= file.facts.scopes.count; scope++) {
    const [owner, namespace] = [file.scopeDecl(scope), file.namespaceOf(scope)];
    const isExtension = owner?.kind === DeclKind.Extension;
    const places = [file.placeOf(scope) ?? [], namespace === undefined ? [] : placeOfNamespace(namespace)].flat();
    if (places.length === 0 || !(isEdited || isExtension)) continue;
    const setting = `${file.language.name} ${isExtension ? file.family.joins.describeTargets(owner) : ''}`;
    for (const binding of file.bindingsIn(scope)) {
      const text = setting + (isEdited ? outlineOfBinding(binding) : binding.id);
      for (const place of places) for (const ask of asksFor(binding)) append(findings, keyOf(place, ask), text);
    }
  }
  return findings;
}

/** A listing's keys, each with its rows, and with what the listing promises of them. */
function inListing(file: LinkedFile | undefined, listing: Listing): { rows: Findings; promises: Findings } {
  const [rows, promises]: [Findings, Findings] = [new Map(), new Map()];
  const entries = file?.family.directory.entriesOf(listing, file);
  entries?.keys.forEach((key, at) => {
    const promise = listing.promise?.(file!, entries.rows[at]!);
    append(rows, key, `${entries.rows[at]}`);
    if (promise !== undefined) append(promises, key, promise);
  });
  return { rows, promises };
}

export interface States {
  before: LinkedFile | undefined;
  after: LinkedFile | undefined;
  isEdited: boolean;
  /** Those that the earlier link used. */
  listings: readonly Listing[];
  /** Whether a key has come into a listing, or left it, with any file. */
  hasFlipped(listing: Listing, key: Key): boolean;
}

/** Each key that differs, with what it finds now. `hasMoved` says that a listing has other rows for the file. */
export function changedKeys({ before, after, isEdited, listings, hasFlipped }: States) {
  const tables = inTables(after, isEdited);
  const keys = differences(inTables(before, isEdited), tables).map((key): [Key, unknown] => [key, tables.get(key)]);
  if (isEdited) keys.push([(before ?? after)!.wholeKey, after?.hash]);
  let hasMoved = false;
  for (const listing of listings) {
    if (!isEdited && !listing.isDerived) continue;
    const [was, is] = [inListing(before, listing), inListing(after, listing)];
    for (const key of differences(was.promises, is.promises))
      keys.push([keyOf(listing.rowsPlace, key), is.promises.get(key)]);
    for (const key of differences(was.rows, is.rows)) {
      hasMoved = true;
      const mayFlip = was.rows.has(key) !== is.rows.has(key);
      if (mayFlip && hasFlipped(listing, key)) keys.push([keyOf(listing.presencePlace, key), true]);
    }
  }
  return { keys, hasMoved };
}
