import type { NodeLabel } from '@gitnexus/snapshot';
import { addTo } from '../base/grouping.js';
import type { Span, Token } from '../syntax/node.js';
import {
  ExprDraft,
  type BindingDraft,
  type Branch,
  type DeclDraft,
  type Expr,
  type FileDraft,
  type RefDraft,
  type ScopeDraft,
} from './drafts.js';
import { context, expect, instanceOf, parameterOf, resultOf, step, typeOf } from './expressions.js';
import { ActiveGuards, type Guard } from './guards.js';
import {
  BindingFlag,
  CastKind,
  DeclFlag,
  DeclKind,
  Op,
  RefFlag,
  Role,
  ScopeKind,
  Space,
  WILDCARD,
} from './vocabulary.js';

export interface BindingSpec {
  spaces?: Space;
  flags?: BindingFlag;
  type?: Expr;
  value?: Expr;
  /** The offset from which it is visible. Leave it out for a name that is hoisted. */
  from?: number;
  /** The current scope, unless it is given. */
  scope?: ScopeDraft;
  /** Gives an existing declaration a further name. */
  decl?: DeclDraft;
}

export interface DeclSpec {
  kind: DeclKind;
  span: Span;
  /** With a label and a name it is a node of the graph. */
  label?: NodeLabel;
  /** For an extension: the bare name of its target. */
  name?: Token | string;
  flags?: DeclFlag;
  /** How its name is bound, or `false` for not at all. Extensions are never bound. */
  binding?: BindingSpec | false;
  /** Declares it as a member of this one, as `self.x = …` does, instead of where it is written. */
  owner?: DeclDraft;
  signature?: string;
  doc?: string;
}

const BODY_KINDS: Record<DeclKind, ScopeKind | undefined> = {
  [DeclKind.Function]: ScopeKind.Function,
  [DeclKind.Type]: ScopeKind.Type,
  [DeclKind.Shape]: ScopeKind.Type,
  [DeclKind.Extension]: ScopeKind.Type,
  [DeclKind.Namespace]: ScopeKind.Module,
  [DeclKind.Alias]: ScopeKind.Block,
  [DeclKind.Variable]: undefined,
};

/** V8 copies an object literal that holds array literals in its runtime, many times slower than a flat one. */
const list = <T>(): T[] => [];

const PLAIN: BindingSpec = {};
const NONE: readonly Expr[] = [];

const textOf = (name: Token | string): string => (typeof name === 'string' ? name : name.text);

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
export class FactsBuilder {
  readonly file: FileDraft = {
    scopes: [],
    decls: [],
    refs: [],
    operators: [],
    imports: [],
    names: [],
    assignments: [],
  };
  /** The innermost open scope and declaration. */
  scope: ScopeDraft = this.newScope(ScopeKind.Module, undefined, undefined);
  decl: DeclDraft | undefined = undefined;
  private currentBranch: Branch | undefined = undefined;
  private readonly guards = new ActiveGuards();
  /** Where the last token ended, which places names that have no token. */
  private position = 0;

  // Scopes

  /** `self` is what `This` means inside, as in a Kotlin lambda with a receiver. */
  block<T>(body: () => T, self?: Expr): T {
    const scope = this.newScope(ScopeKind.Block, this.scope, undefined);
    scope.self = self;
    return this.inside(scope, this.decl, body);
  }

  /** Shares the current scope's exported bindings with every scope that joins the same name. `''` is the global one. */
  joinNamespace(name: string): void {
    this.scope.namespace = name;
  }

  /** Opens `a.b` as `a` and then `b` within the current namespace, so that each sees the one around it. */
  namespace(segments: readonly string[], body: () => void): void {
    let scope = this.scope;
    for (const segment of segments) {
      const outer = scope;
      scope = this.newScope(ScopeKind.Module, outer, undefined);
      scope.namespace = outer.namespace ? `${outer.namespace}.${segment}` : segment;
    }
    this.inside(scope, this.decl, body);
  }

  /** A scope outside all others that joins the namespace of exactly that name. */
  sharedScope(namespace: string): ScopeDraft {
    const { scopes } = this.file;
    const scope =
      scopes.at(-1)!.namespace === namespace ? scopes.at(-1)! : this.newScope(ScopeKind.Module, scopes[0], undefined);
    scope.namespace = namespace;
    return scope;
  }

  /**
   * Code that may not run, ending at `end`. What it assigns is unseen from there to `joinsAt`: the end of the whole
   * `if`, or `Infinity` when the branch returns or throws.
   */
  branch<T>(end: number, joinsAt: number, guards: readonly Guard[], body: () => T): T {
    const parent = this.currentBranch;
    this.currentBranch = { end, joinsAt, parent };
    const result = this.guarded(guards, body);
    this.currentBranch = parent;
    return result;
  }

  guarded<T>(guards: readonly Guard[], body: () => T): T {
    const mark = this.guards.mark;
    this.guards.add(guards);
    const result = body();
    this.guards.restore(mark);
    return result;
  }

  /** Guards that hold for the rest of the current branch or scope, as after an early return. */
  assume(guards: readonly Guard[]): void {
    this.guards.add(guards);
  }

  // Declarations

  /** Declares something, and keeps it open while `body` extracts what is inside it. */
  declare(spec: DeclSpec, body?: (decl: DeclDraft) => void): DeclDraft {
    const { kind, span, label, name = '', owner, binding = PLAIN } = spec;
    const decl: DeclDraft = {
      id: this.file.decls.length + 1,
      kind,
      label,
      span,
      name: textOf(name),
      nameToken: typeof name === 'string' ? undefined : name,
      parent: owner ?? this.decl,
      outer: owner?.body ?? this.scope,
      body: undefined,
      binding: undefined,
      flags: spec.flags ?? DeclFlag.None,
      signature: spec.signature ?? '',
      doc: spec.doc ?? '',
      typeText: '',
      type: undefined,
      context: undefined,
      receiver: undefined,
      asserts: undefined,
      typeParameters: list(),
      parameters: list(),
      results: list(),
      supertypes: list(),
      decorators: list(),
    };
    this.file.decls.push(decl);
    if (decl.name && binding !== false && kind !== DeclKind.Extension) {
      decl.binding = this.addBinding(this.newBinding(decl.name, binding, decl.outer, Space.Any));
      decl.binding.decl = decl;
      if (decl.flags & DeclFlag.Static) decl.binding.flags |= BindingFlag.Static;
    }
    const bodyKind = BODY_KINDS[kind];
    if (bodyKind !== undefined) decl.body = this.newScope(bodyKind, this.scope, decl);
    if (body) this.reopen(decl, () => body(decl));
    return decl;
  }

  reopen<T>(decl: DeclDraft, body: () => T): T {
    return this.inside(decl.body ?? this.scope, decl, body);
  }

  /** The innermost open declaration of one of these kinds. */
  enclosing(...kinds: DeclKind[]): DeclDraft | undefined {
    let scope: ScopeDraft | undefined = this.scope;
    while (scope && !(scope.decl && kinds.includes(scope.decl.kind))) scope = scope.parent;
    return scope?.decl;
  }

  /** Gives a type that is declared elsewhere more members or supertypes. Make their expressions outside `body`. */
  extend(type: Expr, span: Span, body?: (extension: DeclDraft) => void): DeclDraft {
    return this.declare({ kind: DeclKind.Extension, span }, (extension) => {
      extension.type = type;
      body?.(extension);
    });
  }

  /** Binds a name that is no node of the graph: a local, an import, an export. */
  bind(name: string, spec = PLAIN): BindingDraft {
    return this.addBinding(this.newBinding(name, spec, this.scope, Space.Any));
  }

  /** A name that a framework or generator makes beside `decl`, and whose uses count as uses of it. */
  generate(name: string, decl: DeclDraft, type: Expr, spaces = Space.Value): void {
    const flags =
      BindingFlag.Generated | ((decl.binding?.flags ?? 0) & (BindingFlag.Exported | BindingFlag.Restricted));
    this.bind(name, { scope: decl.outer, spaces, flags, decl, type: type ?? new ExprDraft(Op.Unknown) });
  }

  /** Brings in every member of a module or type. */
  wildcard(value: Expr, flags = BindingFlag.None): void {
    this.bind(WILDCARD, { value, flags });
  }

  /**
   * Gives a new value, from `from` on, to the variable that an enclosing scope declares. `cast` says what becomes of
   * the variable's type. Where assigning declares, use `bind` with `BindingFlag.Assignment`.
   */
  assign(name: string, value: Expr, from: number, cast = CastKind.Plain): void {
    this.file.assignments.push({
      binding: this.newBinding(name, { value, from, flags: BindingFlag.Assignment }, this.scope, Space.Any),
      cast,
    });
    this.guards.forget(name);
  }

  /** The open function's next parameter. An untyped one of a lambda takes the type that the context expects. */
  parameter(name: string, spec = PLAIN): BindingDraft {
    const decl = this.decl!;
    const binding = this.addBinding(this.newBinding(name, spec, this.scope, Space.Value));
    binding.flags |= BindingFlag.Parameter;
    if (!binding.type) binding.value ??= parameterOf(context(decl), decl.parameters.length);
    decl.parameters.push(binding);
    return binding;
  }

  /** The open declaration's next type parameter. */
  typeParameter(name: string, bound?: Expr, fallback?: Expr): BindingDraft {
    const binding = this.bind(name, {
      spaces: Space.Type,
      flags: BindingFlag.TypeParameter,
      type: bound,
      value: fallback,
    });
    this.decl?.typeParameters.push(new ExprDraft(Op.Local, [binding]));
    return binding;
  }

  /** The open declaration's next supertype. */
  inherit(type: Expr): void {
    const ref = refOf(type);
    if (ref) ref.flags |= RefFlag.Heritage;
    this.decl!.supertypes.push(type);
  }

  /** A value that the enclosing function returns. */
  returns(value: Expr): void {
    const decl = this.enclosing(DeclKind.Function);
    if (!decl) return;
    decl.results.push(value);
    const result = decl.type ? instanceOf(decl.type) : resultOf(context(decl));
    expect(value, decl.flags & DeclFlag.Async ? step(result, 'await') : result);
  }

  /** The module that the language's resolver finds for `specifier`. `flags` may be `TypeOnly` or `Lazy`. */
  import(specifier: string, line: number, flags = RefFlag.None): Expr {
    const draft = { id: this.file.imports.length + 1, specifier, flags, line };
    this.file.imports.push(draft);
    return new ExprDraft(Op.Import, draft);
  }

  // Expressions that have a place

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

  private inside<T>(scope: ScopeDraft, decl: DeclDraft | undefined, body: () => T): T {
    const { scope: outerScope, decl: outerDecl } = this;
    const mark = this.guards.mark;
    this.scope = scope;
    this.decl = decl;
    const result = body();
    this.scope = outerScope;
    this.decl = outerDecl;
    this.guards.restore(mark);
    return result;
  }

  private newScope(kind: ScopeKind, parent: ScopeDraft | undefined, decl: DeclDraft | undefined): ScopeDraft {
    const scope = {
      id: this.file.scopes.length + 1,
      kind,
      parent,
      decl,
      namespace: undefined,
      self: undefined,
      bindings: undefined,
    };
    this.file.scopes.push(scope);
    return scope;
  }

  private newBinding(name: string, spec: BindingSpec, usualScope: ScopeDraft, usualSpaces: Space): BindingDraft {
    const { scope = usualScope, spaces = usualSpaces, flags = BindingFlag.None, decl, type, value, from = 0 } = spec;
    if (type && value) expect(value, instanceOf(type));
    if (from > this.position) this.position = from;
    return { id: 0, scope, name, spaces, flags, decl, type, value, from, branch: this.currentBranch };
  }

  private addBinding(binding: BindingDraft): BindingDraft {
    const { name, scope } = binding;
    const bindings = (scope.bindings ??= new Map<string, BindingDraft[]>());
    addTo(bindings, name, binding);
    if (scope.kind !== ScopeKind.Type) this.guards.forget(name);
    return binding;
  }
}
