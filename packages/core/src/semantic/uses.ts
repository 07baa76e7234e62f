/** Where each value of a file goes next. The facts only say where it comes from. */
import { addTo } from '../base/grouping.js';
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Op, Role } from '../facts/vocabulary.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Binding, Decl, Ref } from '../link/rows.js';
import { Expression } from './expression.js';
import { bindingsOf } from './modules.js';
import { ofOneFile } from './shared.js';

export class Uses {
  /** The expressions that have it as an operand. */
  readonly parents = new Map<ExprId, ExprId[]>();
  /** The variables, fields and keys that start with it. */
  readonly holders = new Map<ExprId, Binding[]>();
  readonly returnedBy = new Map<ExprId, Decl[]>();
  /** The assignments that store it. */
  readonly stores = new Map<ExprId, Ref[]>();
  /** The object literals that it is spread into. */
  readonly spreadInto = new Map<ExprId, Decl[]>();
  readonly locals = new Map<Binding, ExprId[]>();
  readonly names = new Map<string, ExprId[]>();
  /** `this.name`, and `name` of any local variable, which may be `self`. */
  readonly fields = new Map<string, ExprId[]>();
  readonly literals = new Map<Decl, ExprId[]>();
  readonly refs = new Map<ExprId, Ref>();

  constructor(file: LinkedFile) {
    const { facts } = file;
    for (let id = 1; id <= facts.exprs.count; id++) this.addExpression(new Expression(file, id));
    for (const binding of bindingsOf(file)) addTo(this.holders, binding.value, binding);
    for (const decl of file.decls) {
      for (const result of decl.results) addTo(this.returnedBy, result, decl);
      if (decl.kind === DeclKind.Shape) for (const type of decl.supertypes) addTo(this.spreadInto, facts.a(type), decl);
    }
    for (const ref of file.refs()) {
      this.refs.set(ref.expr, ref);
      if (isStore(ref)) addTo(this.stores, ref.call, ref);
    }
  }

  private addExpression(expression: Expression): void {
    const { id, op, object, inner, wholeCallee, allArgs, parts } = expression;
    for (const binding of expression.locals) addTo(this.locals, binding, id);
    if (op === Op.Name) addTo(this.names, expression.name!, id);
    if (op === Op.Declared) addTo(this.literals, expression.decl!, id);
    if (op === Op.Member && (object.op === Op.This || object.op === Op.Local)) addTo(this.fields, expression.name!, id);
    for (const operand of [object, inner, wholeCallee, ...allArgs, ...(op === Op.Template ? [] : parts)])
      if (operand.id) addTo(this.parents, operand.id, id);
  }
}

/** An assignment to a field, a variable or a subscript. Its `call` is the value. */
export const isStore = ({ role, call, name }: Ref): boolean =>
  call !== 0 && (role === Role.Write || (role === Role.Mention && name === ''));

export const usesIn = ofOneFile((file: LinkedFile) => new Uses(file));
