/** Follows the parts of a request as far as they are known without picking a caller. */
import { BindingFlag, DeclKind, Op } from '../../../facts/vocabulary.js';
import {
  classOf,
  descendsFrom,
  fieldOf,
  methodNamed,
  propertyOf,
  sourcesOf,
  type Decl,
  type Term,
} from '../../../semantic/index.js';

/** What an assumption is about when it picks the class of `this`. */
export const SUBCLASS = 'subclass';

const MAX_NESTING = 6;
/** A part of an address that takes more comes from data, such as the rows of a table. */
const MAX_STEPS = 250;
const PARTS_OF_VALUE = new Set([Op.Member, Op.Index, Op.Item, Op.Narrow, Op.Spread]);

/** Each once: a variable that is assigned from itself is reached in many ways. */
export function localSources(term: Term): Term[] {
  const sources = sourcesOf(term, { intoCallers: false, maxSteps: MAX_STEPS });
  const choicesOf = ({ assumed }: Term): string => (assumed === term.assumed ? '' : (assumed?.choice.key ?? ''));
  return [...new Map(sources.map((source) => [`${source.key}\n${choicesOf(source)}`, source])).values()];
}

function parameterOwner({ file, locals }: Term): Decl | undefined {
  const parameter = locals.find((binding) => binding.is(BindingFlag.Parameter));
  return parameter && file.scopeDecl(parameter.scope);
}

/** The function whose caller would tell what an unknown value is. */
export function dependsOn(source: Term, depth = 0): Decl | undefined {
  const owner = parameterOwner(source);
  if (owner) return source.assumption(owner) ? undefined : owner;
  if (!PARTS_OF_VALUE.has(source.op) || depth >= MAX_NESTING) return undefined;
  return localSources(source.op === Op.Narrow || source.op === Op.Spread ? source.inner : source.object)
    .map((object) => dependsOn(object, depth + 1))
    .find(Boolean);
}

/** What an object of options holds under `key`: its values, or unknown values that may hold it. Empty if it is absent. */
export function optionOf(options: Term | undefined, key: string, depth = 0): { value: Term; isKnown: boolean }[] {
  if (!options || depth >= MAX_NESTING) return [];
  return localSources(options).flatMap((source) => {
    const isOmitted = parameterOwner(source) && !dependsOn(source);
    if (isOmitted || source.op === Op.Literal || source.op === Op.Nothing) return [];
    const { decl } = source;
    if (decl?.kind === DeclKind.Shape) {
      const spread = source.spreads.flatMap((other) => optionOf(other, key, depth + 1));
      const own = decl.file.bindingsIn(decl.body).filter(({ name }) => name === key);
      // What a caller spreads into a wrapper's defaults replaces them.
      if (own.length === 0 || spread.some(({ isKnown }) => isKnown)) return spread;
      return own.map(({ value }) => ({ value: source.at(value), isKnown: true }));
    }
    if (source.name === 'assign' && source.isCall) return source.args.flatMap((arg) => optionOf(arg, key, depth + 1));
    const value = propertyOf(source, key);
    return value ? { value, isKnown: true } : source.op === Op.Collection ? [] : { value: source, isKnown: false };
  });
}

/** What each subclass makes of `this.field` or `this.method(…)`. Later readings keep to the same subclass. */
export function overridesOf(source: Term): Term[] {
  const member = source.isCall ? source.callee : source;
  const base = member.op === Op.Member && member.object.op === Op.This ? classOf(member.object.value) : undefined;
  if (!base) return [];
  const chosen = source.assumption(SUBCLASS)?.choice.decl;
  const subclasses = (chosen ? [chosen] : source.code.descendantsOf(base)).filter(
    (type) => type !== base && descendsFrom(type, base),
  );
  return subclasses.flatMap((type) => {
    const use = source.assuming(SUBCLASS, source.declared(type));
    const field = fieldOf(use, type, member.name!);
    if (!source.isCall) return field ?? [];
    const method = methodNamed(type, member.name!) ?? (field && localSources(field)[0]?.decl);
    return method?.results.map((result) => use.at(result, method.file).assuming(method, source, true)) ?? [];
  });
}
