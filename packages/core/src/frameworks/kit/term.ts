import type { ExprId } from '../../facts/file-facts.js';
import { Op } from '../../facts/vocabulary.js';
import { valueOfDecl } from '../../link/bindings.js';
import { evaluate } from '../../link/evaluate.js';
import type { Decl, LinkedFile, Ref } from '../../link/model.js';
import { alternatives, Kind, type Value } from '../../link/values.js';
import type { Code } from './code.js';

/**
 * A choice made on the way to a value: which call runs a function, or which item a loop is at. Later readings keep to
 * it, so that one row of a table never gets the handler of another.
 */
export interface Assumption {
  about: Decl | string;
  choice: Term;
  /** The value came out of this call or instance, rather than being passed into it. */
  isEntered?: boolean;
  earlier: Assumption | undefined;
}

/** An expression in a file. */
export class Term {
  constructor(
    readonly code: Code,
    readonly file: LinkedFile,
    readonly id: ExprId,
    readonly assumed?: Assumption,
    /** Stands in for an expression, where a name has led to a function, class or object. */
    private readonly declaration?: Decl,
  ) {}

  get op(): Op {
    return this.declaration ? Op.Declared : this.file.facts.op(this.id);
  }
  /** The first two operands, where `Op` says that they are expressions. */
  get a(): Term {
    return this.at(this.file.facts.a(this.id));
  }
  get b(): Term {
    return this.at(this.file.facts.b(this.id));
  }
  get value(): Value {
    return this.declaration ? valueOfDecl(this.declaration) : evaluate(this.file, this.id);
  }
  /** The lambda, class or object that is written here. */
  get decl(): Decl | undefined {
    return this.declaration ?? (this.op === Op.Declared ? this.file.decl(this.file.facts.a(this.id)) : undefined);
  }
  get isCall(): boolean {
    return this.op === Op.Call || this.op === Op.New;
  }
  /** Equal for one expression, whatever is assumed. */
  get key(): string {
    return `${this.file.path}\n${this.decl ? -this.decl.id : this.id}`;
  }

  /** The last name of a variable, member, callee or keyword argument, as written. */
  get name(): string | undefined {
    const { facts } = this.file;
    switch (this.op) {
      case Op.Name:
      case Op.Named:
      case Op.Builtin:
        return facts.string(facts.a(this.id));
      case Op.Member:
        return facts.string(facts.b(this.id));
      case Op.Local:
        return this.file.binding(facts.list(facts.a(this.id))[0]!).name;
      case Op.Call:
      case Op.New:
      case Op.Apply:
      case Op.Narrow:
      case Op.Cast:
      case Op.TypeOf:
      case Op.Implements:
        return this.a.name;
      default:
        return this.decl?.name || undefined;
    }
  }

  /** How a dependency's value was reached, such as `express.Router().get`. A default import counts as its module. */
  get externalPath(): string | undefined {
    for (const one of alternatives(this.value)) {
      const value = one.kind === Kind.Type ? one.of : one;
      if (value.kind === Kind.External) return value.path.replace(/\.default\b/, '');
    }
    return undefined;
  }

  /** The items of a list, tuple, template or union, as written. */
  get parts(): Term[] {
    const { facts } = this.file;
    const { op } = this;
    if (op === Op.Collection || op === Op.Template) return this.list(facts.b(this.id));
    return op === Op.Tuple || op === Op.Union || op === Op.FirstKnown ? this.list(facts.a(this.id)) : [];
  }

  // Calls

  get callee(): Term {
    let callee = this.a;
    while (callee.op === Op.Narrow || callee.op === Op.Apply) callee = callee.a;
    return callee;
  }
  get receiver(): Term | undefined {
    return this.isCall && this.callee.op === Op.Member ? this.callee.a : undefined;
  }
  /** The arguments without a keyword. */
  get args(): Term[] {
    return this.allArgs.filter(({ op }) => op !== Op.Named);
  }
  get allArgs(): Term[] {
    return this.isCall ? this.list(this.file.facts.b(this.id)) : [];
  }
  get typeArgs(): Term[] {
    const { facts } = this.file;
    if (this.op === Op.Apply) return this.list(facts.b(this.id));
    if (!this.isCall) return [];
    return this.a.op === Op.Apply ? this.a.typeArgs : this.list(facts.c(this.id));
  }
  /** The argument with this keyword, or else the one at `position`. */
  arg(keyword: string, position?: number): Term | undefined {
    const named = this.allArgs.find((arg) => arg.op === Op.Named && arg.name === keyword);
    return named?.b ?? (position === undefined ? undefined : this.args[position]);
  }
  /** The first argument of the call whose callee is this call: `view` in `route('/')(view)`. */
  get appliedTo(): Term | undefined {
    const { facts } = this.file;
    for (let id = 1; id <= facts.exprs.count; id++) {
      if (facts.op(id) === Op.Call && facts.a(id) === this.id) return this.at(id).args[0];
    }
    return undefined;
  }
  /** Where a call is written. */
  get ref(): Ref | undefined {
    return this.code.refOf(this);
  }

  at(id: ExprId, file = this.file): Term {
    return new Term(this.code, file, id, this.assumed);
  }
  declared(decl: Decl): Term {
    return new Term(this.code, decl.file, 0, this.assumed, decl);
  }
  /** The same expression, read with the choices that led to `other`. */
  under({ assumed }: { assumed?: Assumption }): Term {
    return new Term(this.code, this.file, this.id, assumed, this.declaration);
  }
  /** The same expression, read with its own choices and then with those that led to `other`. */
  alsoUnder(other: Term): Term {
    const joined = (own: Assumption | undefined): Assumption | undefined =>
      own && own !== other.assumed ? { ...own, earlier: joined(own.earlier) } : other.assumed;
    return other.assumed ? this.under({ assumed: joined(this.assumed) }) : this;
  }
  assuming(about: Decl | string, choice: Term, isEntered?: boolean): Term {
    return this.under({ assumed: { about, choice, isEntered, earlier: this.assumed } });
  }
  assumption(about: Decl | string): Assumption | undefined {
    let assumed = this.assumed;
    while (assumed && assumed.about !== about) assumed = assumed.earlier;
    return assumed;
  }

  private list(id: number): Term[] {
    return this.file.facts.list(id).map((item) => this.at(item));
  }
}
