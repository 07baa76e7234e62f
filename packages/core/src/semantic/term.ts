import type { ExprId } from '../facts/file-facts.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Decl, Ref } from '../link/rows.js';
import type { Code } from './code.js';
import { Expression } from './expression.js';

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

/** An expression on a trail through the product's code. Its parts keep what was assumed on the way to it. */
export class Term extends Expression {
  constructor(
    readonly code: Code,
    file: LinkedFile,
    id: ExprId,
    readonly assumed?: Assumption,
    declaration?: Decl,
  ) {
    super(file, id, declaration);
  }

  /** Where a call is written. */
  get ref(): Ref | undefined {
    return this.code.refOf(this);
  }

  override at(id: ExprId, file = this.file): this {
    if (file !== this.file) file.readWhole();
    return new Term(this.code, file, id, this.assumed) as this;
  }
  declared(decl: Decl): Term {
    if (decl.file !== this.file) decl.file.readWhole();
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
}
