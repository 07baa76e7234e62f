import type { Span, Token } from '../syntax/node.js';
import { ExprDraft, type DeclDraft, type Expr, type RefDraft } from './drafts.js';
import { context, expect, typeOf } from './expressions.js';
import { ScopeBuilder, textOf } from './scope-builder.js';
import { DeclKind, Op, RefFlag, Role, Space } from './vocabulary.js';

const NONE: readonly Expr[] = [];

/** The reference at the head of `expr`, under type arguments and guards. */
function refOf(expr: Expr): RefDraft | undefined {
  while (expr && !expr.ref && (expr.op === Op.Narrow || expr.op === Op.Apply || expr.op === Op.Implements))
    expr = expr.a as Expr;
  return expr?.ref;
}

/**
 * Collects one file's facts as an extractor walks its tree. A name given as a token is recorded as a reference; a name
 * given as a string is only looked up.
 */
export class FactsBuilder extends ScopeBuilder {
  /** The open declaration's next supertype. */
  inherit(type: Expr): void {
    const ref = refOf(type);
    if (ref) ref.flags |= RefFlag.Heritage;
    this.decl!.supertypes.push(type);
  }

  name(name: Token | string, spaces: Space = Space.Value, role = Role.Read): Expr {
    const { scope } = this;
    const text = textOf(name);
    const expr = new ExprDraft(Op.Name, text, spaces, scope);
    const position = typeof name === 'string' ? this.position : this.refer(expr, text, name, role).start;
    this.file.names.push({ expr, scope, position });
    return this.guards.apply(expr);
  }

  typeName(name: Token | string): Expr {
    return this.name(name, Space.Type, Role.Type);
  }

  member(object: Expr, name: Token | string, spaces: Space = Space.Value, role = Role.Read): Expr {
    const text = textOf(name);
    const expr = new ExprDraft(Op.Member, object, text, spaces);
    if (typeof name !== 'string') this.refer(expr, text, name, role);
    return this.guards.apply(expr);
  }

  /** The member that a key of the object `literal` sets, in the type that is expected of it. */
  key(literal: DeclDraft, name: Token, flags = RefFlag.None): Expr {
    return this.keyword(context(literal), name, Space.Value, flags);
  }

  /** The field of `owner` that a constructor's named argument sets. */
  keyword(owner: Expr, name: Token, spaces = Space.Value, flags = RefFlag.None): Expr {
    const expr = new ExprDraft(Op.Member, owner, name.text, spaces);
    this.refer(expr, name.text, name, Role.Write).flags = RefFlag.Key | flags;
    return expr;
  }

  /** The type that the surroundings expect, for a member that is written without its type: `.red`. */
  expectedType(span: Span): Expr {
    return typeOf(context(this.declare({ kind: DeclKind.Variable, span })));
  }

  this(): Expr {
    return this.guards.apply(new ExprDraft(Op.This, this.scope));
  }

  super(): Expr {
    return new ExprDraft(Op.Super, this.scope);
  }

  /** The reference at the head of `callee`, if it has one, becomes a call site. */
  call(callee: Expr, args = NONE, typeArguments = NONE): Expr {
    return this.invocation(Op.Call, callee, args, typeArguments);
  }

  /** `type` may also be `super()` or `this()`, for one constructor calling another. */
  new(type: Expr, args = NONE, typeArguments = NONE): Expr {
    return this.invocation(Op.New, type, args, typeArguments);
  }

  /** An operator, or a statement that calls methods as one does. `key` is its row in the language's `operators`. */
  operator(key: string, { start, line }: Span | Token, first: Expr, ...others: Expr[]): Expr {
    const { decl: within, scope } = this;
    const expr = new ExprDraft(Op.Operator, first, others, key);
    const [role, flags] = [Role.Operator, RefFlag.None];
    this.file.operators.push({ expr, name: '', role, flags, call: undefined, within, scope, start, end: start, line });
    return expr;
  }

  /** Makes a reference of an expression that has no name, so that calling it is a site: `super(…)`, `table[key](…)`. */
  site(expr: Expr, token: Token): Expr {
    if (!expr || expr.ref) return expr;
    const name = expr.op === Op.Name ? (expr.a as string) : expr.op === Op.Member ? (expr.b as string) : token.text;
    this.refer(expr, name, token, Role.Read);
    return expr;
  }

  /** A use of a name that is not written, which a convention makes at `at`. Gives `expr` back. */
  imply(expr: Expr, { start, line }: Pick<Token, 'start' | 'line'>, role = Role.Read): Expr {
    if (expr) this.refer(expr, '', { text: '', start, end: start, line }, role);
    return expr;
  }

  /** Says how the reference at the head of `expr` is used, and gives `expr` back. */
  mark(expr: Expr, role: Role, flags = RefFlag.None): Expr {
    const ref = refOf(expr);
    if (ref) {
      ref.role = role;
      ref.flags |= flags;
    }
    if (role === Role.Write) this.guards.forget(expr);
    return expr;
  }

  /** Marks `target` as written, and keeps what is stored in it for frameworks. Gives `target` back. */
  store(target: Expr, value: Expr, role: Role = Role.Write): Expr {
    const ref = refOf(this.mark(target, role));
    if (ref) ref.call = value;
    return target;
  }

  /** Keeps `object[key]` and its line for frameworks, as a mention without a name. `stored` is what is assigned to it. */
  subscript(element: Expr, at: Span, stored?: Expr): Expr {
    if (!element) return element;
    this.site(element, { text: '', start: at.start, end: at.start, line: at.line });
    element.ref!.role = Role.Mention;
    element.ref!.call = stored;
    return element;
  }

  /** Keeps a value that has no name for frameworks, as the `call` of a mention of `token`. */
  keep(token: Token, value: Expr): void {
    this.store(this.site(new ExprDraft(Op.Unknown), token), value, Role.Mention);
  }

  private invocation(op: Op, callee: Expr, args: readonly Expr[], typeArguments: readonly Expr[]): Expr {
    const call = new ExprDraft(op, callee, args, typeArguments);
    const ref = refOf(callee);
    if (ref) {
      ref.role = Role.Call;
      ref.call = call;
    }
    for (let position = 0; position < args.length; position++) {
      const arg = args[position];
      if (arg && arg.op !== Op.Name && arg.op !== Op.Literal) expect(arg, new ExprDraft(Op.Expected, call, position));
    }
    return call;
  }

  private refer(expr: ExprDraft, name: string, { start, end, line }: Token, role: Role): RefDraft {
    const { decl: within, scope } = this;
    const ref: RefDraft = { expr, name, role, flags: RefFlag.None, call: undefined, within, scope, start, end, line };
    this.file.refs.push(ref);
    this.position = end;
    return (expr.ref = ref);
  }
}
