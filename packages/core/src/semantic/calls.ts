/** What a call runs, and which parameter takes each of its arguments. */
import { Op, Role } from '../facts/vocabulary.js';
import { valueOfHit } from '../link/bindings.js';
import { callablesOf, callAt } from '../link/calls.js';
import { fit, Fit } from '../link/fit.js';
import type { Binding, Decl, Ref } from '../link/rows.js';
import { operatorCallees } from '../link/operators.js';
import { argumentType, matchArguments, parametersOf } from '../link/overloads.js';
import { calleesAt, hitsAt } from '../link/targets.js';
import { instance, Kind, type Value } from '../link/values.js';
import type { Expression } from './expression.js';
import { callOf } from './references.js';

/** The functions and classes that a call runs, or that a function's name would. */
export function calleesNamedBy(ref: Ref): Decl[] {
  return hitsAt(ref)
    .filter((hit) => ref.role === Role.Call || valueOfHit(hit).kind === Kind.Function)
    .flatMap((hit) => calleesAt(hit, ref).map(({ decl }) => decl));
}

export const calleesOfOperator = ({ file, expr }: Ref): Decl[] => operatorCallees(file, expr).map(({ decl }) => decl);

/** A call, laid against one function that it may mean. */
export interface Candidate {
  decl: Decl;
  /** Without the one that takes the receiver. */
  parameters: Binding[];
  args: Expression[];
  /** For each argument, the parameter that takes it. */
  takers: (Binding | undefined)[];
}

function candidate(ref: Ref, decl: Decl, receiver: Value | undefined): Candidate {
  const parameters = parametersOf(decl, receiver);
  const takers = matchArguments(parameters, callAt(ref.file, ref.call, receiver));
  return { decl, parameters, args: callOf(ref).allArgs, takers };
}

/** Every function of the repository that the call could mean. None, if a library's is among them. */
export function candidatesOf(ref: Ref): Candidate[] {
  const isNew = callOf(ref).op === Op.New;
  const candidates = (ref.call ? hitsAt(ref) : [])
    .flatMap((hit) => (hit.uncertain || hit.via ? [] : callablesOf(valueOfHit(hit), isNew, ref.file)))
    .flatMap(({ overloads, receiver }) => overloads.map(({ decl }) => candidate(ref, decl, receiver)));
  return candidates.some(({ decl }) => decl.file.isLibrary) ? [] : candidates;
}

/** The call as if it were one of `method`, on an instance of `type`. */
export const candidateOn = (ref: Ref, type: Decl, method: Decl): Candidate => candidate(ref, method, instance(type));

/** Whether the argument's type rules the parameter out. */
export const rejects = (parameter: Binding, { value, file }: Expression): boolean =>
  fit(argumentType(parameter), value, file) === Fit.No;
