/** Matching a call's arguments to parameters, and choosing among the functions of one name. */
import { TRAILING } from '../facts/expressions.js';
import type { ExprId } from '../facts/file-facts.js';
import { BindingFlag, DeclFlag, DeclKind, Op, Space } from '../facts/vocabulary.js';
import { overloadsTaking } from './crowds.js';
import { evaluate, evaluateType } from './evaluate.js';
import { fit, Fit } from './fit.js';
import { substitute } from './generics.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { nearest } from './modules.js';
import { step } from './protocols.js';
import { Kind, UNKNOWN, type Overload, type Value } from './values.js';
import { lineageOf } from './lineage.js';

export interface Call {
  file: LinkedFile;
  args: readonly ExprId[];
  typeArguments: readonly ExprId[];
  receiver: Value | undefined;
}

/** False where the function is called through its type, or an extension function from within its own class. */
export function takesReceiver(decl: Decl, receiver: Value | undefined): boolean {
  if (!decl.receiver && decl.is(DeclFlag.Static)) return true;
  if (!receiver || receiver.kind === Kind.Type) return false;
  return !decl.receiver || receiver.kind !== Kind.Instance || receiver.decl !== decl.parent?.canonical;
}

/** The parameters that a call has to fill: without the one that takes the receiver. */
export function parametersOf(decl: Decl, receiver: Value | undefined): Binding[] {
  return decl.is(DeclFlag.ExplicitSelf) && takesReceiver(decl, receiver) ? decl.parameters.slice(1) : decl.parameters;
}

/** A trailing lambda goes to the next parameter that needs an argument, or else to one that can be called. */
function matchLabels(parameters: readonly Binding[], { file: { facts }, args }: Call): (Binding | undefined)[] {
  let next = 0;
  return args.map((arg) => {
    const label = facts.op(arg) === Op.Named ? facts.string(facts.a(arg)) : '_';
    if (label === '_' && parameters[next - 1]?.is(BindingFlag.Rest)) return parameters[next - 1];
    const open = parameters.slice(next);
    const parameter =
      label === TRAILING
        ? (open.find(isRequired) ?? open.find(({ spaces }) => spaces & Space.Callable))
        : open.find(({ name }) => name === label);
    if (parameter) next = parameters.indexOf(parameter) + 1;
    return parameter;
  });
}

/** The parameter that takes each argument. */
export function matchArguments(parameters: readonly Binding[], call: Call): (Binding | undefined)[] {
  if (call.file.semantics.argumentLabels) return matchLabels(parameters, call);
  const { args } = call;
  const { facts } = call.file;
  let next = 0;
  return args.map((arg) => {
    if (facts.op(arg) === Op.Named) {
      const name = facts.string(facts.a(arg));
      const parameter = name === TRAILING ? parameters.at(-1) : parameters.find((one) => one.name === name);
      if (parameter && parameter === parameters[next]) next++;
      return parameter ?? parameters.find((one) => one.is(BindingFlag.KeywordRest));
    }
    const parameter = parameters[next];
    if (parameter?.is(BindingFlag.KeywordRest)) return undefined;
    if (!parameter?.is(BindingFlag.Rest)) next++;
    return parameter;
  });
}

/** The type of one argument for that parameter. */
export function argumentType(parameter: Binding): Value {
  const { file, type } = parameter;
  if (type === 0 || parameter.is(BindingFlag.KeywordRest)) return UNKNOWN;
  return parameter.is(BindingFlag.Rest) ? step(evaluateType(file, type), 'element', file) : evaluateType(file, type);
}

const isRequired = (parameter: Binding): boolean =>
  !parameter.is(BindingFlag.Optional | BindingFlag.Rest | BindingFlag.KeywordRest);

export function acceptsCount(decl: Decl, call: Call): boolean {
  if (call.args.some((arg) => call.file.facts.op(arg) === Op.Spread)) return true;
  const parameters = parametersOf(decl, call.receiver);
  if (call.file.semantics.argumentLabels) {
    const matched = matchLabels(parameters, call);
    return !matched.includes(undefined) && parameters.every((one) => !isRequired(one) || matched.includes(one));
  }
  const matched = matchArguments(parameters, call);
  const endsNamed = call.file.semantics.overloading && call.file.facts.op(call.args.at(-1) ?? 0) === Op.Named;
  const required = parameters.filter(isRequired);
  // A named argument or a trailing lambda may fill a later parameter and leave an earlier one open.
  return (
    !matched.includes(undefined) &&
    (endsNamed ? required.every((one) => matched.includes(one)) : required.length <= call.args.length)
  );
}

const MISMATCH = -1000;

const fitsOf = ({ decl, env }: Overload, call: Call): Fit[] =>
  matchArguments(parametersOf(decl, call.receiver), call).map((parameter, at) => {
    const type = parameter ? substitute(argumentType(parameter), env) : UNKNOWN;
    return fit(type, evaluate(call.file, call.args[at]!), call.file);
  });

function score(overload: Overload, call: Call): number {
  // A form that needs no rest parameter wins a draw.
  const start = overload.decl.parameters.some((parameter) => parameter.is(BindingFlag.Rest)) ? -0.5 : 0;
  return fitsOf(overload, call).reduce((total, suits) => total + (suits === Fit.No ? MISMATCH : suits), start);
}

export const worstFit = (overload: Overload, call: Call): Fit =>
  acceptsCount(overload.decl, call) ? Math.min(Fit.Exact, ...fitsOf(overload, call)) : Fit.No;

export const takesArguments = (overload: Overload, call: Call): boolean => worstFit(overload, call) >= Fit.Possible;

/** A method that takes the arguments wins over any later extension function, however well that suits them. */
function membersFirst(overloads: readonly Overload[], call: Call): readonly Overload[] {
  if (!overloads.some(({ decl }) => decl.receiver)) return overloads;
  const takers = overloads.filter((overload) => takesArguments(overload, call));
  const nearest = takers[0]?.decl;
  if (!nearest) return overloads;
  const isAlike = ({ decl }: Overload): boolean =>
    nearest.receiver ? decl.receiver !== 0 : !decl.receiver && !decl.parent === !nearest.parent;
  return takers.filter(isAlike);
}

/** The overloads that suit the call best, nearest first. Never empty. */
export function bestOverloads(overloads: readonly Overload[], call: Call): readonly Overload[] {
  if (overloads.length === 1) return overloads;
  if (call.file.semantics.withoutOverloads?.test(call.file.path)) return twinsFor(overloads, call);
  const [first = 0] = call.args;
  const isPositional = call.file.facts.op(first) !== Op.Named && !overloads[0]!.decl.is(DeclFlag.ExplicitSelf);
  const likely = isPositional
    ? overloadsTaking(overloads, declOfOverload, () => evaluate(call.file, first))
    : overloads;
  return bestAmong(
    likely.length < overloads.length && likely.some((one) => acceptsCount(one.decl, call) && score(one, call) > 0)
      ? likely
      : overloads,
    call,
  );
}

/** The types of arguments say nothing of which twin is linked, since C converts most of them. */
function twinsFor(overloads: readonly Overload[], call: Call): readonly Overload[] {
  const accepting = overloads.filter(({ decl }) => acceptsCount(decl, call));
  return accepting.length > 0 ? accepting : overloads;
}

const declOfOverload = ({ decl }: Overload): Decl => decl;

function bestAmong(overloads: readonly Overload[], call: Call): readonly Overload[] {
  if (overloads.length === 1) return overloads;
  // Where overloads are only signatures of one implementation, that implementation's own signature is not one of them.
  const signatures = call.file.semantics.overloading ? [] : overloads.filter(({ decl }) => decl.is(DeclFlag.Forward));
  const offered = signatures.length > 0 ? signatures : overloads;
  const accepting = offered.filter(({ decl }) => acceptsCount(decl, call));
  if (accepting.length === 1) return accepting;
  const candidates = accepting.length > 0 ? membersFirst(accepting, call) : offered;
  const scores = candidates.map((overload) => score(overload, call));
  const best = scores.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, at) => scores[at] === best);
}

/** The type that declares a member, whichever of its parts holds it. */
const ownerOf = (decl: Decl): Decl | undefined => decl.parent?.canonical;

/** A foreign type has overloads that cannot be seen, so one that we add for a type of ours needs that very type. */
function isForOtherArguments(decl: Decl, call: Call): boolean {
  const owner = ownerOf(decl);
  if (decl.file.isLibrary || !(owner?.file.isLibrary || owner?.kind === DeclKind.Extension)) return false;
  const { file, supertypes } = decl.parent!;
  if (supertypes.some((expr) => isOurs(evaluateType(file, expr)))) return false;
  return matchArguments(parametersOf(decl, call.receiver), call).some((parameter, at) => {
    const type = parameter ? argumentType(parameter) : UNKNOWN;
    return isOurs(type) && fit(type, evaluate(call.file, call.args[at]!), call.file) < Fit.Subtype;
  });
}

const isOurs = (type: Value): boolean => type.kind === Kind.Instance && !type.decl.file.isLibrary;

/** None of ours takes that many arguments, so the overload that is meant is in a dependency's base class. */
function isInherited(overloads: readonly Overload[], call: Call): boolean {
  const { receiver, file } = call;
  if (receiver?.kind !== Kind.Instance || file.language.conventions.hasPrototypes) return false;
  // An override may leave its defaults to what it overrides.
  const mayMean = ({ decl }: Overload): boolean =>
    acceptsCount(decl, call) || (file.semantics.hasProperties === true && decl.signature.includes('override'));
  return !overloads.some(mayMean) && lineageOf(receiver.decl).externals.length > 0;
}

/** The declarations that a call may run. More than one means twins for several platforms, or a draw. */
export function calleesOf(overloads: readonly Overload[], call: Call): readonly Decl[] {
  const { overloading, extensionOverloads } = call.file.semantics;
  if (call.file.semantics.argumentLabels) overloads = overloads.filter(({ decl }) => acceptsCount(decl, call));
  if (extensionOverloads) overloads = overloads.filter(({ decl }) => !isForOtherArguments(decl, call));
  if (overloading && isInherited(overloads, call)) return [];
  if (overloads.length <= 1) return overloads.map(({ decl }) => decl.canonical);

  const chosen = overloading || extensionOverloads ? bestOverloads(overloads, call) : overloads;
  const owner = ownerOf(chosen[0]!.decl);
  const decls = chosen.map(({ decl }) => decl).filter((decl) => ownerOf(decl) === owner);
  const definitions = decls.filter((decl) => !decl.is(DeclFlag.Forward));
  return nearest([...new Set((definitions.length > 0 ? definitions : decls).map((decl) => decl.canonical))], call.file);
}
