/** The places where a value of the repository's is given to something that expects a foreign type. */
import type { ExprId } from '../facts/file-facts.js';
import { DeclKind, Op, Space } from '../facts/vocabulary.js';
import { valueOfHits } from '../link/bindings.js';
import { expectedAt } from '../link/context.js';
import { evaluate, evaluateType } from '../link/evaluate.js';
import type { Family } from '../link/family.js';
import { isInterface, lineageOf } from '../link/lineage.js';
import { findMember } from '../link/members.js';
import type { Decl, LinkedFile } from '../link/model.js';
import { alternatives, Kind, type Value } from '../link/values.js';

export interface Handoff {
  type: Decl;
  /** The foreign type, or the foreign function whose argument it is. */
  to: string;
  /** `to` is a type that the repository's own code names. */
  isDeclared: boolean;
  place: string;
}

/** A value, and a function that gives the type expected of it. Most values are of no interest, so that is left unasked. */
type Meeting = [value: Value, expected: () => Value, line: number | undefined];

function* meetingsIn(file: LinkedFile): Generator<Meeting> {
  const { facts } = file;
  const written = (type: ExprId) => () => evaluateType(file, type);
  for (let id = 1; id <= facts.bindings.count; id++) {
    const { type, value, decl } = file.binding(id);
    if (type && value) yield [evaluate(file, value), written(type), decl?.line];
  }
  for (const { kind, type, results, line } of file.decls) {
    if (kind === DeclKind.Function && type)
      for (const result of results) yield [evaluate(file, result), written(type), line];
  }
  for (const { call, line } of file.refs()) {
    if (!call) continue;
    for (const [at, arg] of facts.list(facts.b(call)).entries()) {
      const expected = (): Value => {
        if (facts.op(arg) !== Op.Named) return expectedAt(file, call, at);
        return valueOfHits(findMember(evaluate(file, call), facts.string(facts.a(arg)), Space.Any, file));
      };
      yield [evaluate(file, arg), expected, line];
    }
  }
}

/** What is foreign about an expected type. Builtins, such as `any`, have no dot and ask for no method. */
function foreignPartsOf(expected: Value): string[] {
  const isContract = expected.kind === Kind.Instance && isInterface(expected.decl);
  const parts = expected.kind === Kind.External ? [expected] : isContract ? lineageOf(expected.decl).externals : [];
  return parts.map(({ path }) => path).filter((path) => path.includes('.'));
}

const partOf = (value: Value, at: number): Value => (value.kind === Kind.Tuple ? (value.parts[at] ?? value) : value);

export function handoffsOf(family: Family, isWanted: (type: Decl) => boolean): Handoff[] {
  const found = new Map<string, Handoff>();
  for (const file of family.files.values()) {
    if (file.isLibrary) continue;
    for (const [given, expected, line] of meetingsIn(file)) {
      for (const [at, part] of (given.kind === Kind.Tuple ? given.parts : [given]).entries()) {
        for (const value of alternatives(part)) {
          if (value.kind !== Kind.Instance || !isWanted(value.decl)) continue;
          for (const path of foreignPartsOf(partOf(expected(), at))) {
            const to = path.replace(/\(#\d+\)$/, '');
            const place = line ? `${file.path}:${line}` : file.path;
            if (!found.has(to)) found.set(to, { type: value.decl, to, isDeclared: to === path, place });
          }
        }
      }
    }
  }
  return [...found.values()];
}
