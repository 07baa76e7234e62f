/** The objects and modules that code gives away whole. Whoever gets one can use its members without their names. */
import { DeclKind, Op } from '../../../facts/vocabulary.js';
import {
  alternatives,
  awaited,
  chainOf,
  classOf,
  expressionsOf,
  isOurModule,
  Kind,
  type Decl,
  type Expression,
  type LinkedFile,
} from '../../../semantic/index.js';

export interface HandedOver {
  /** Those whose instances are arguments of a dependency's functions, and their ancestors. */
  types: Set<Decl>;
  modules: Set<LinkedFile>;
  /** Those whose instances are sent a name that is not written out, and their ancestors. */
  sentTo: Set<Decl>;
}

const unwrapped = (given: Expression): Expression =>
  given.op === Op.Named || given.op === Op.Spread ? given.inner : given.op === Op.Pair ? given.pairValue : given;

/** The values that an expression passes on, holds or picks from. `import('./x')` holds its module only as a promise does. */
function givenBy(expression: Expression): Expression[] {
  const { file, decl, op, name, receiver } = expression;
  if (expression.isCall) return [...expression.allArgs, ...(receiver && name === 'then' ? [receiver] : [])];
  if (op === Op.Index && expression.subscript.literal === undefined) return [expression.object];
  if (op === Op.Collection || op === Op.Tuple) return expression.parts.filter((part) => part.op !== Op.Import);
  if (decl?.kind === DeclKind.Function) return decl.results.map((result) => expression.at(result));
  if (decl?.kind !== DeclKind.Shape) return [];
  return [...expression.spreads, ...file.bindingsIn(decl.body).map(({ value }) => expression.at(value))];
}

/** With declared types, a dependency reaches our methods only through a base. */
function isForeignCall(call: Expression): boolean {
  const { hasNominalTypes, standardPaths, takesAnything } = call.file.language.conventions;
  if (!call.isCall || (hasNominalTypes && !call.file.semantics.structuralInterfaces)) return false;
  const path = call.callee.externalPath;
  // Builtins, such as `print`, have no dot. A bare package has none either, but is imported.
  const isBuiltin = path?.includes('.') === false && call.callee.op === Op.Name && call.callee.bindings.length === 0;
  return path !== undefined && !isBuiltin && !takesAnything?.test(path) && !standardPaths?.test(path);
}

/** `shell.send(line)`. What a type sends to itself is read from its text, which tells a built name from any. */
function typeSentToBy({ file, isCall, name = '', receiver, args }: Expression): Decl | undefined {
  if (!isCall || !receiver || receiver.op === Op.This || args[0]?.literal !== undefined) return undefined;
  return file.language.conventions.reflection?.sends?.test(name) ? classOf(receiver.value) : undefined;
}

export function handedOverIn(files: readonly LinkedFile[]): HandedOver {
  const handed: HandedOver = { types: new Set(), modules: new Set(), sentTo: new Set() };
  for (const expression of files.flatMap(expressionsOf)) {
    const sentTo = typeSentToBy(expression);
    for (const one of sentTo ? chainOf(sentTo) : []) handed.sentTo.add(one);
    for (const given of givenBy(expression).map(unwrapped)) {
      for (const value of [given.value, awaited(given)].flatMap(alternatives))
        if (value.kind === Kind.Module && value.file && isOurModule(value)) handed.modules.add(value.file);
      const type = classOf(given.value);
      if (type && isForeignCall(expression)) for (const one of chainOf(type)) handed.types.add(one);
    }
  }
  return handed;
}
