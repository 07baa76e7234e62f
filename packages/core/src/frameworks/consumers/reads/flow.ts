/** Follows a response forward from its request, and notes each key that is read on the way. */
import { DeclKind, Op, Role, ScopeKind } from '../../../facts/vocabulary.js';
import {
  isStore,
  NO_NODE,
  usesIn,
  shared,
  type Binding,
  type Code,
  type Decl,
  type Term,
} from '../../../semantic/index.js';
import { callersOf, functionsOf, SWR_HOOKS } from '../callers.js';
import { keyName, type KeyRead } from '../http-call.js';
import { queryResult } from './arguments.js';
import { below, wrapped, type Carried, type Carrier, type DecodedField, type Decoding, type Frame } from './carried.js';
import { CALL, REFERENCE } from './layers.js';
import { carryInto } from './operations.js';
import { carryIntoSetter } from './state.js';

/** Bounds on the trail of one request. Reads beyond them are not listed. */
const MAX_STEPS = 5000;
const MAX_NESTING = 200;
const MAX_LAYERS = 10;
const MAX_PATH = 8;

/** A key that is read, and the expression that reads it. */
export interface Reading {
  read: KeyRead;
  at: string;
}

export class Flow implements Carrier {
  private readonly found = new Map<string, Reading>();
  private readonly written = new Set<string>();
  private readonly seen = new Set<string>();
  private nesting = 0;

  constructor(
    private readonly code: Code,
    readonly decoding: Decoding,
  ) {}

  /** Without the keys that the client sets itself. */
  get readings(): Reading[] {
    return [...this.found.values()].filter(({ read: { path } }) =>
      path.every((_, at) => !this.written.has(keyName(path.slice(0, at + 1)))),
    );
  }

  reach(term: Term, carried: Carried | undefined): void {
    if (!carried || term.id === 0 || carried.layers.length > MAX_LAYERS || carried.path.length > MAX_PATH) return;
    const state = [term.key, carried.layers, carried.path, carried.frame?.call.key].join('\n');
    if (this.seen.has(state) || this.seen.size >= MAX_STEPS || this.nesting >= MAX_NESTING) return;
    this.seen.add(state);
    this.nesting++;
    const uses = usesIn(term.file);
    for (const parent of uses.parents.get(term.id) ?? []) carryInto(this, term.at(parent), term, carried);
    for (const binding of uses.holders.get(term.id) ?? []) this.hold(binding, carried);
    for (const ref of uses.stores.get(term.id) ?? []) this.store(term.at(ref.expr), carried);
    for (const decl of uses.returnedBy.get(term.id) ?? []) this.leave(decl, term, carried);
    for (const object of uses.spreadInto.get(term.id) ?? []) {
      const added = [...(carried.added ?? []), ...term.file.bindingsIn(object.body).map(({ name }) => name)];
      this.reachLiteral(object, { ...carried, added, isMixed: carried.isMixed || object.supertypes.length > 1 });
    }
    this.nesting--;
  }

  store(target: Term, carried: Carried): void {
    const { file, op } = target;
    if (op === Op.Narrow || op === Op.Cast) return this.store(target.inner, carried);
    if (op === Op.Name) return this.reachAll(target, usesIn(file).names.get(target.name!), carried);
    if (op === Op.Member) {
      if (isSelf(target.object)) return this.holdField(target, target.name!, carried);
      return this.store(target.object, wrapped(carried, target.name === 'value' ? REFERENCE : target.name!));
    }
    const { frame } = carried;
    for (const binding of target.locals) {
      this.hold(binding, carried);
      const given = this.decoding.fillsArguments && frame?.call.args[frame.decl.parameters.indexOf(binding)];
      if (given) this.store(given, { ...carried, frame: frame.outer });
    }
  }

  apply(callback: Term | undefined, position: number, carried: Carried | undefined, resume?: Frame['resume']): void {
    if (!callback || !carried || (position === 0 && carryIntoSetter(this, callback, carried))) return;
    for (const decl of functionsOf(callback)) this.enter(decl, callback, position, carried, resume);
  }

  enter(decl: Decl, call: Term, position: number, carried: Carried, resume: Frame['resume'] = () => undefined): void {
    const parameter = decl.parameters[position];
    if (parameter) this.hold(parameter, { ...carried, frame: { decl, call, resume, outer: carried.frame } });
  }

  read(term: Term, key: string, carried: Carried, result = term, field?: DecodedField): void {
    if (carried.added?.includes(key)) return;
    const inner = below(carried, key);
    const ref = usesIn(term.file).refs.get(term.id);
    const name = keyName(inner.path);
    if (ref && (isStore(ref) || ref.role === Role.Write)) return void this.written.add(name);
    if (ref && ref.role !== Role.Type) {
      const read: KeyRead = { path: [...inner.path], filePath: term.file.path, line: ref.line };
      if (carried.isMixed) read.isShared = true;
      if (field?.ignoresCase) read.ignoresCase = true;
      if (field?.isFilled) read.isFilled = true;
      this.found.set(`${term.key}\n${name}`, { read, at: term.key });
    }
    this.reach(result, inner);
  }

  /** A wrapper's result goes to the one call that gave it this address. */
  returningTo(decl: Decl, call: Term, outer: Frame | undefined): Frame {
    return { decl, call, outer, resume: (result) => this.returnTo(call, result) };
  }

  private returnTo(call: Term, result: Carried): void {
    this.reach(call, SWR_HOOKS.includes(call.name!) ? queryResult(call, result) : result);
  }

  private hold(binding: Binding, carried: Carried): void {
    const { file, scope, name } = binding;
    const context = this.code.term(file, 0);
    const owner = file.scopeDecl(scope);
    if (owner?.kind === DeclKind.Shape) this.reachLiteral(owner, wrapped(carried, name));
    else if (file.scopeKind(scope) === ScopeKind.Type) this.holdField(context, name, carried);
    else if (file.scopeKind(scope) === ScopeKind.Module) this.reachAll(context, usesIn(file).names.get(name), carried);
    else this.reachAll(context, usesIn(file).locals.get(binding), carried);
  }

  private holdField(context: Term, name: string, carried: Carried): void {
    const uses = usesIn(context.file)
      .fields.get(name)
      ?.filter((id) => isSelf(context.at(id).object));
    this.reachAll(context, uses, { ...carried, frame: undefined });
  }

  private leave(decl: Decl, result: Term, carried: Carried): void {
    let frame = carried.frame;
    while (frame && frame.decl !== decl) frame = frame.outer;
    if (frame) return frame.resume({ ...carried, frame: frame.outer });
    for (const call of callersOf(this.code, decl)) this.returnTo(call, { ...carried, frame: undefined });
    // The function may also be handed on, as to `useQuery`.
    const value = wrapped(carried, CALL);
    this.reachLiteral(decl, value);
    if (decl.binding && decl.parent?.kind === DeclKind.Shape && decl.name.endsWith('Fn'))
      this.hold(decl.binding, value);
    else if (decl.node === NO_NODE && decl.binding) this.hold(decl.binding, value);
    else if (this.decoding.passesFunctions)
      for (const use of valueUses(this.code, decl)) this.reach(result.at(use.id, use.file), value);
  }

  private reachLiteral(decl: Decl, carried: Carried): void {
    this.reachAll(this.code.term(decl.file, 0), usesIn(decl.file).literals.get(decl), carried);
  }

  private reachAll(context: Term, ids: readonly number[] | undefined, carried: Carried): void {
    for (const id of ids ?? []) this.reach(context.at(id), carried);
  }
}

const isSelf = (term: Term): boolean =>
  term.op === Op.This || (term.op === Op.Local && /^(?:self|that|vm)$/.test(term.name!));

/** Where a function is named without being called. */
const valueUses = shared((code, decl: Decl) =>
  (decl.name ? code.refsNamed([decl.name]) : [])
    .flatMap(({ role, file, expr }) => (role === Role.Read ? code.term(file, expr) : []))
    .filter((term) => functionsOf(term).includes(decl)),
);
