import type { ExprId } from '../facts/file-facts.js';
import { CastKind, Op, PROTOCOLS } from '../facts/vocabulary.js';
import { valueOfDecl } from '../link/bindings.js';
import { evaluate, lookUp } from '../link/evaluate.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Binding, Decl } from '../link/rows.js';
import { alternatives, asType, Kind, type Hit, type Value } from '../link/values.js';

const PARTIAL = new Set([Op.Member, Op.Index, Op.Item, Op.Step]);
const WRAPPING = new Set([Op.Spread, Op.Narrow, Op.Apply, Op.Cast, Op.TypeOf, Op.Implements]);

/**
 * An expression as it is written in a file. `op` tells its form. A part that this form lacks is the unknown expression,
 * so `term.object.object.name` needs no checks on the way.
 */
export class Expression {
  constructor(
    readonly file: LinkedFile,
    readonly id: ExprId,
    /** Stands in for an expression, where a name has led to a function, class or object. */
    protected readonly declaration?: Decl,
  ) {}

  /** Opens an id that a declaration, binding or reference holds. */
  at(id: ExprId, file = this.file): this {
    return new Expression(file, id) as this;
  }

  get op(): Op {
    return this.declaration ? Op.Declared : this.file.facts.op(this.id);
  }
  /** The lambda, class or object that is written here. */
  get decl(): Decl | undefined {
    return this.declaration ?? (this.op === Op.Declared ? this.file.decl(this.a) : undefined);
  }
  /** Equal for one expression, however it was reached. */
  get key(): string {
    return `${this.file.path}\n${this.decl ? -this.decl.id : this.id}`;
  }
  /** The last name of a variable, member, callee or keyword argument, as written. */
  get name(): string | undefined {
    const { op } = this;
    if (op === Op.Name || op === Op.Named || op === Op.Builtin) return this.file.facts.string(this.a);
    if (op === Op.Member) return this.file.facts.string(this.b);
    if (op === Op.Local) return this.locals[0]!.name;
    const passesName = this.isCall || (op !== Op.Spread && WRAPPING.has(op));
    return passesName ? this.at(this.a).name : this.decl?.name || undefined;
  }

  // Parts

  /** What a member, a subscript, a destructured item, an element or an awaited result is taken from. */
  get object(): this {
    return this.at(PARTIAL.has(this.op) ? this.a : 0);
  }
  /** What is spread, narrowed, cast, given type arguments or passed by keyword. */
  get inner(): this {
    return this.at(this.op === Op.Named ? this.b : WRAPPING.has(this.op) ? this.a : 0);
  }
  get subscript(): this {
    return this.at(this.op === Op.Index ? this.b : 0);
  }
  get castType(): this {
    return this.at(this.op === Op.Cast && this.file.facts.c(this.id) !== CastKind.Reassigning ? this.b : 0);
  }
  /** The guard that has held where a narrowed value is used. */
  get passedTest(): this {
    return this.at(this.op === Op.Narrow && this.file.facts.c(this.id) === 1 ? this.b : 0);
  }
  get pairKey(): this {
    return this.at(this.op === Op.Pair ? this.a : 0);
  }
  get pairValue(): this {
    return this.at(this.op === Op.Pair ? this.b : 0);
  }
  /** Of the `context` of a lambda or literal: the call that it is an argument of. */
  get expectingCall(): this | undefined {
    return this.op === Op.Expected ? this.at(this.a) : undefined;
  }
  /** Of what the keys of a literal are members of: what its surroundings expect of that literal. */
  get expectation(): this {
    return this.at(this.op === Op.Context ? this.file.decl(this.a)!.context : 0);
  }
  /** The items of a list, tuple, template or union, as written. */
  get parts(): this[] {
    const { op } = this;
    if (op === Op.Collection || op === Op.Template) return this.list(this.b);
    return op === Op.Tuple || op === Op.Union || op === Op.Intersection || op === Op.FirstKnown
      ? this.list(this.a)
      : [];
  }
  /** What an object literal takes further keys from. */
  get spreads(): this[] {
    return this.decl?.supertypes.map((type) => this.at(type).inner) ?? [];
  }
  /** Which item is destructured. */
  get position(): number | undefined {
    return this.op === Op.Item ? this.b : undefined;
  }
  /** Whether it is an element of `object`, as a loop takes them. */
  get isElement(): boolean {
    return this.op === Op.Step && PROTOCOLS[this.b] === 'element';
  }
  /** A literal's text, without quotes. */
  get literal(): string | undefined {
    return this.op === Op.Literal ? this.file.facts.string(this.b) : undefined;
  }
  /** The standard type of a literal or collection, such as `String` or `dict`. Otherwise empty. */
  get builtin(): string {
    return this.op === Op.Literal || this.op === Op.Collection ? this.file.facts.string(this.a) : '';
  }
  /** A local variable's declaration and the assignments that reach this use. */
  get locals(): Binding[] {
    return this.op === Op.Local ? this.file.facts.list(this.a).map((id) => this.file.binding(id)) : [];
  }

  // Calls

  get isCall(): boolean {
    return this.op === Op.Call || this.op === Op.New;
  }
  /** With its guards and type arguments, which `callee` leaves out. */
  get wholeCallee(): this {
    return this.at(this.isCall ? this.a : 0);
  }
  get callee(): this {
    let callee = this.wholeCallee;
    while (callee.op === Op.Narrow || callee.op === Op.Apply) callee = callee.inner;
    return callee;
  }
  get receiver(): this | undefined {
    return this.isCall && this.callee.op === Op.Member ? this.callee.object : undefined;
  }
  /** The arguments without a keyword. */
  get args(): this[] {
    return this.allArgs.filter(({ op }) => op !== Op.Named);
  }
  get allArgs(): this[] {
    return this.isCall ? this.list(this.b) : [];
  }
  get typeArgs(): this[] {
    if (this.op === Op.Apply) return this.list(this.b);
    if (!this.isCall) return [];
    return this.wholeCallee.op === Op.Apply ? this.wholeCallee.typeArgs : this.list(this.file.facts.c(this.id));
  }
  /** The argument with this keyword, or else the one at `position`. */
  arg(keyword: string, position?: number): this | undefined {
    const named = this.allArgs.find((arg) => arg.op === Op.Named && arg.name === keyword);
    return named?.inner ?? (position === undefined ? undefined : this.args[position]);
  }
  /** The first argument of the call whose callee is this call: `view` in `route('/')(view)`. */
  get appliedTo(): this | undefined {
    const { facts } = this.file;
    for (let id = 1; id <= facts.exprs.count; id++) {
      if (facts.op(id) === Op.Call && facts.a(id) === this.id) return this.at(id).args[0];
    }
    return undefined;
  }

  // Meaning

  get value(): Value {
    return this.declaration ? valueOfDecl(this.declaration) : evaluate(this.file, this.id);
  }
  /** Where it is written as a type: the values that this describes. */
  get described(): Value {
    return asType(this.value);
  }
  /** What a name or member is bound to, nearest first. */
  get bindings(): Binding[] {
    return bindingsFound(lookUp(this.file, this.id));
  }
  /** How a dependency's value was reached, such as `express.Router().get`. A default import counts as its module. */
  get externalPath(): string | undefined {
    for (const one of alternatives(this.value)) {
      const value = one.kind === Kind.Type ? one.of : one;
      if (value.kind === Kind.External) return value.path.replace(/\.default\b/, '');
    }
    return undefined;
  }

  private get a(): number {
    return this.file.facts.a(this.id);
  }
  private get b(): number {
    return this.file.facts.b(this.id);
  }
  private list(id: number): this[] {
    return this.file.facts.list(id).map((item) => this.at(item));
  }
}

export const expressionsOf = (file: LinkedFile): Expression[] =>
  Array.from({ length: file.facts.exprs.count }, (_, at) => new Expression(file, at + 1));

export const bindingsFound = (hits: readonly Hit[]): Binding[] =>
  hits.flatMap(({ members }) => members.map(({ binding }) => binding));
