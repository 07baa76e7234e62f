/** The places where a value is given to something that expects a type: a variable, a result or a parameter. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Op, Role, Space } from '../facts/vocabulary.js';
import { valueOfHits } from '../link/bindings.js';
import { expectedAt } from '../link/context.js';
import { evaluate, evaluateType } from '../link/evaluate.js';
import type { Family } from '../link/family.js';
import { findMember } from '../link/members.js';
import type { LinkedFile } from '../link/linked-file.js';
import { alternatives, Kind, type Value } from '../link/values.js';
import { Expression } from './expression.js';
import { bindingsOf } from './modules.js';

export interface Handoff {
  given: Value;
  expected: Value;
  place: string;
}

/** A value, and a function that gives the type expected of it. Most values are of no interest, so that is left unasked. */
type Meeting = [value: Value, expected: () => Value, line: number | undefined];

function* meetingsIn(file: LinkedFile): Generator<Meeting> {
  const written = (type: ExprId) => () => evaluateType(file, type);
  for (const { type, value, decl } of bindingsOf(file)) {
    if (type && value) yield [evaluate(file, value), written(type), decl?.line];
  }
  for (const { kind, type, results, line } of file.decls) {
    if (kind === DeclKind.Function && type)
      for (const result of results) yield [evaluate(file, result), written(type), line];
  }
  for (const { call, line, role, expr } of file.refs()) {
    if (!call) continue;
    if (role !== Role.Call) {
      yield [evaluate(file, call), () => evaluate(file, expr), line];
      continue;
    }
    for (const [at, arg] of new Expression(file, call).allArgs.entries()) {
      const expected = (): Value => {
        if (arg.op !== Op.Named) return expectedAt(file, call, at);
        return valueOfHits(findMember(evaluate(file, call), arg.name!, Space.Any, file));
      };
      yield [arg.value, expected, line];
    }
  }
}

const partOf = (value: Value, at: number): Value => (value.kind === Kind.Tuple ? (value.parts[at] ?? value) : value);

export function* handoffsIn(family: Family, isWanted: (given: Value) => boolean): Generator<Handoff> {
  for (const file of family.files.values()) {
    if (file.isLibrary) continue;
    for (const [whole, expected, line] of meetingsIn(file)) {
      for (const [at, part] of (whole.kind === Kind.Tuple ? whole.parts : [whole]).entries()) {
        for (const given of alternatives(part).filter(isWanted))
          yield { given, expected: partOf(expected(), at), place: line ? `${file.path}:${line}` : file.path };
      }
    }
  }
}
