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
  type ScopeDraft,
} from './drafts.js';
import { context, expect, instanceOf, parameterOf, resultOf, step } from './expressions.js';
import { ActiveGuards, type Guard } from './guards.js';
import { BindingFlag, CastKind, DeclFlag, DeclKind, Op, RefFlag, ScopeKind, Space, WILDCARD } from './vocabulary.js';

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

export const textOf = (name: Token | string): string => (typeof name === 'string' ? name : name.text);

/** The half of `FactsBuilder` that opens scopes and declares names in them. */
export class ScopeBuilder {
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
  protected readonly guards = new ActiveGuards();
  /** Where the last token ended, which places names that have no token. */
  protected position = 0;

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
