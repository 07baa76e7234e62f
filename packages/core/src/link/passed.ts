/**
 * What the callers of a function pass for its untyped parameters.
 *
 *     def visit(pet) = pet.speak
 *     visit(Cat.new)
 *
 * `pet` may be a `Cat`, and stays unknown besides, since other callers may not be seen. The calls are found by the
 * function's name and evaluated in an earlier phase, where no parameter is inferred. So one function's parameters never
 * wait for another's, and the work for each is bounded by its own calls.
 */
import type { ExprId } from '../facts/file-facts.js';
import { RefColumn, ROLE_BITS } from '../facts/layout.js';
import { BindingFlag, DeclKind, Op, Role } from '../facts/vocabulary.js';
import { callablesOf, callAt } from './calls.js';
import { evaluate } from './evaluate.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { matchArguments, parametersOf } from './overloads.js';
import { defineListing } from './reads/directory.js';
import { hashOfText } from './reads/keys.js';
import { outlineOfExpr } from './reads/outline.js';
import { Phase } from './solver.js';
import { alternatives, instance, Kind, union, UNKNOWN, type Value } from './values.js';

/** A name that is called more often is too common to follow. */
const MAX_CALLS = 100;
/** A parameter that gets more types takes anything, and a field that it fills would mix its callers up. */
const MAX_TYPES = 3;

const NEVER_OURS = new Set([Op.Unknown, Op.Literal, Op.Template, Op.Nothing, Op.Declared]);

const mayPassOurs = (file: LinkedFile, arg: ExprId): boolean =>
  file.facts.op(arg) === Op.Named ? mayPassOurs(file, file.facts.b(arg)) : !NEVER_OURS.has(file.facts.op(arg));

/** The calls that may pass something of ours, by the name that they call. */
const CALLS = defineListing({
  name: 'calls',
  list(file, add) {
    if (file.isLibrary || !file.semantics.guessByName) return;
    const { facts } = file;
    for (let id = 1; id <= facts.refs.count; id++) {
      if ((facts.refs.get(id, RefColumn.RoleAndFlags) & ((1 << ROLE_BITS) - 1)) !== Role.Call) continue;
      const call = facts.refs.get(id, RefColumn.Call);
      if (facts.list(facts.b(call)).some((arg) => mayPassOurs(file, arg)))
        add(hashOfText(facts.string(facts.refs.get(id, RefColumn.Name))), call);
    }
  },
  promise: outlineOfExpr,
});

/** A class of ours, an instance of one, or a container of those. */
function isTelling(value: Value): boolean {
  if (value.kind === Kind.Type) return isTelling(value.of);
  if (value.kind === Kind.Intersection || value.kind === Kind.Union) return value.parts.some(isTelling);
  if (value.kind !== Kind.Instance || value.decl.kind === DeclKind.Shape) return false;
  return !value.decl.file.isLibrary || [...value.env.values()].some(isTelling);
}

/** The caller's `self` is no `self` to the callee. */
const asPassed = (value: Value): Value => (value.kind === Kind.Instance ? instance(value.decl, value.env) : value);

function passedTo(callee: Decl): Map<Binding, Value> {
  const { family, isTest } = callee.file;
  const name = callee.label === 'Constructor' ? (callee.parent?.name ?? '') : callee.name;
  const calls = family.directory
    .rows(CALLS, hashOfText(name), (file, expr) => ({ file, expr }))
    // Tests pass doubles.
    .filter(({ file }) => isTest || !file.isTest);
  const passed = new Map<Binding, Value>();
  for (const { file, expr } of calls.length > MAX_CALLS ? [] : calls) {
    const callables = callablesOf(evaluate(file, file.facts.a(expr)), file.facts.op(expr) === Op.New, file);
    const callable = callables.find(({ overloads }) => overloads.some(({ decl }) => decl === callee));
    if (!callable) continue;
    const call = callAt(file, expr, callable.constructs ?? callable.receiver);
    // After a spread, positions are not known.
    const spread = call.args.findIndex((arg) => file.facts.op(arg) === Op.Spread);
    matchArguments(parametersOf(callee, call.receiver), call).forEach((parameter, at) => {
      if (!parameter?.is(BindingFlag.Inferred) || parameter.is(BindingFlag.Rest | BindingFlag.KeywordRest)) return;
      if (spread >= 0 && at >= spread && file.facts.op(call.args[at]!) !== Op.Named) return;
      const values = alternatives(evaluate(file, call.args[at]!)).filter(isTelling).map(asPassed);
      if (values.length > 0) passed.set(parameter, union([passed.get(parameter) ?? UNKNOWN, ...values]));
    });
  }
  return passed;
}

const inEarlierPhase = (callee: Decl): Map<Binding, Value> =>
  callee.file.solver.inPhase(Phase.LastExtensions, () => passedTo(callee));

/** `own` is what the parameter's own function says of it. */
export function withPassed(parameter: Binding, own: Value): Value {
  const { file } = parameter;
  if (file.solver.phase !== Phase.Forwards || !alternatives(own).some(({ kind }) => kind === Kind.Unknown)) return own;
  const callee = file.scopeDecl(parameter.scope)!;
  const passed = file.solver.keep(file.sharedAnswers.passed, callee.id, callee, inEarlierPhase).get(parameter);
  return passed && alternatives(passed).length <= MAX_TYPES + 1 ? union([own, passed]) : own;
}
