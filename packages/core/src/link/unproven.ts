/** The references of one file whose meaning is not proven, by word, whether or not the repository declares that name. */
import { Form, FORM_BITS, hashOfWord, UNKNOWN_MODULE, wordOf } from '@gitnexus/snapshot';
import { BindingFlag, Op, RefFlag, Role, Space } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { evaluate } from './evaluate.js';
import { heldNamesOf } from './held-names.js';
import { declaresItsKey, isForeignAttribute } from './literal-keys.js';
import type { LinkedFile } from './linked-file.js';
import type { Ref } from './rows.js';
import { registeredValues } from './registrations.js';
import { mayCallRival } from './targets.js';
import { Kind, Provenance, Via, type Hit } from './values.js';

/** A value that passed through a dependency may be anything of ours: a setting, a facade's target, a mock. */
function isProof({ uncertain, value, members, receiver }: Hit, { file, name, expr }: Ref): boolean {
  const { hasNominalTypes, hasMagicProperties, standardPaths } = file.language.conventions;
  if (uncertain || (hasMagicProperties && receiver && members.every(({ binding }) => !binding.decl))) return false;
  if (value?.kind !== Kind.External) return value !== undefined || members.length > 0;
  if (file.family.extensionNames.has(name) && file.facts.op(expr) === Op.Member) return false;
  switch (value.provenance) {
    case Provenance.Module:
    case Provenance.Export:
      return !file.family.augmented.has(value.path);
    case Provenance.Standard:
      return true;
    default:
      return (hasNominalTypes && value.provenance === Provenance.Derived) || standardPaths?.test(value.path) === true;
  }
}

export function isProven(ref: Ref, hits: readonly Hit[]): boolean {
  if (isForeignAttribute(ref) || declaresItsKey(ref)) return true;
  // What may be null has the members of its other alternatives.
  return hits.every((hit) => isProof(hit, ref) || (hits.length > 1 && hit.value?.kind === Kind.Nothing));
}

function formOf({ file, expr, role, flags }: Ref): Form {
  const { facts } = file;
  const op = facts.op(expr);
  if (role === Role.Import) return Form.Code;
  if (op !== Op.Member && op !== Op.Index) {
    if (op !== Op.Name) return Form.Code;
    return role === Role.Type ? Form.Type : role === Role.Call ? Form.NameCall : Form.Name;
  }
  // Where the type is a map, this key is a value.
  if (op === Op.Member && facts.c(expr) & Space.Key) return Form.Code;
  if (flags & RefFlag.Key || facts.op(facts.a(expr)) === Op.Context) return Form.Key;
  if (file.language.conventions.hasClosedModules && evaluate(file, facts.a(expr)).kind === Kind.Module)
    return Form.Code;
  return role === Role.Call ? Form.MemberCall : Form.Member;
}

/** A local of unknown value names only itself, unless it is imported. */
const namesVariable = ({ file, expr }: Ref): boolean =>
  file.facts.op(expr) === Op.Local &&
  !file.facts.list(file.facts.a(expr)).some((id) => file.binding(id).is(BindingFlag.Alias));

export class Unproven {
  /** As in `FileWords.unexplained`. */
  readonly pairs: number[] = [];
  private registered: Set<number> | undefined;
  /** It writes a name of ours that it does not import, so a bundler may import it. */
  private isBlind = false;

  check(ref: Ref, hits: readonly Hit[]): void {
    if (!isProven(ref, hits)) {
      this.isBlind ||= ref.file.facts.op(ref.expr) === Op.Name && hits.some(({ uncertain }) => uncertain);
      this.add(ref);
    } else if (hits[0]!.via === Via.Mapping && hits[0]!.members[0]!.binding.name !== ref.name) {
      // A rename cannot follow a generated name, and so must list it.
      this.add(ref);
    } else if (ref.role === Role.Call && ref.call && mayCallRival(hits[0]!, ref)) {
      this.add(ref);
    } else if (ref.role === Role.Read && isCallable(hits[0]!.members[0]?.binding.decl)) {
      if ((this.registered ??= registeredValues(ref.file)).has(ref.expr)) this.add(ref, Form.Registered);
    }
  }

  /** After all references are checked. */
  addHeldNames(file: LinkedFile): void {
    if (!file.language.conventions.hasClosedModules) return;
    const { names, isBlind } = heldNamesOf(file);
    const mark = (word: string, form: Form) => this.pairs.push(hashOfWord(word), (1 << FORM_BITS) | form);
    for (const name of names) mark(wordOf(name) ?? name, Form.Held);
    if (isBlind || this.isBlind) mark(UNKNOWN_MODULE, Form.Blind);
  }

  add(ref: Ref, form = formOf(ref)): void {
    const { file, expr, line, name } = ref;
    const word = file.facts.op(expr) === Op.Unknown || namesVariable(ref) ? undefined : wordOf(name);
    if (!word) return;
    const site = (line << FORM_BITS) | form;
    this.pairs.push(hashOfWord(word), site);
    if (file.semantics.caseless && word !== word.toLowerCase()) this.pairs.push(hashOfWord(word.toLowerCase()), site);
  }
}
