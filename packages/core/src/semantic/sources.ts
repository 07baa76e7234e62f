/** Follows a value back to where it is written. The linker tells its type; this tells which one it is. */
import { BindingFlag, DeclFlag, DeclKind, Op, Role, Space } from '../facts/vocabulary.js';
import { callablesOf } from '../link/calls.js';
import { constantText, lookUp } from '../link/evaluate.js';
import { findMember } from '../link/members.js';
import type { Binding, Decl } from '../link/rows.js';
import { wholeExportHits } from '../link/modules.js';
import { memberTable } from '../link/table.js';
import { alternatives, Kind, valueHit, type Hit, type Value } from '../link/values.js';
import { addedValues, storedValues } from './stores.js';
import type { Term } from './term.js';

export interface Reach {
  /** Whether a call of the repository's own function stands for what that returns. */
  intoCalls?: boolean;
  /** Whether a parameter stands for the arguments of its callers. */
  intoCallers?: boolean;
  /** Fewer than usual, for a reader that asks many questions about one value. */
  maxSteps?: number;
}

/** Bounds on one question, far above what a router or a URL needs. Past them a value counts as unknown. */
const MAX_DEPTH = 48;
const MAX_STEPS = 5000;

const ITERATORS = new Set(['forEach', 'map', 'flatMap', 'each', 'ForEach']);
const LIST_COPIES = new Set(['list', 'tuple', 'freeze', 'asList', 'of', 'listOf', 'arrayOf']);
const LIST_JOINS = new Set(['__add__', 'concat']);

const OPAQUE = new Set([Op.Unknown, Op.Name, Op.Local, Op.Member, Op.Index, Op.Step, Op.Parameter]);

const isOpaque = ({ op }: Term): boolean => OPAQUE.has(op);

/** A tuple's part, or the key or value of a map's entry. */
const partOf = (whole: Term, position: number): Term | undefined =>
  (whole.op === Op.Pair ? [whole.pairKey, whole.pairValue] : whole.parts)[position];

class Tracer {
  private steps = 0;
  private readonly open: string[] = [];

  private readonly maxSteps: number;

  constructor(private readonly reach: Reach) {
    this.maxSteps = reach.maxSteps ?? MAX_STEPS;
  }

  sources(term: Term): Term[] {
    const { key } = term;
    // Twice, since a helper may be given its own result: `join(join(a, b), c)`.
    if (this.open.indexOf(key) !== this.open.lastIndexOf(key)) return [];
    if (this.open.length >= MAX_DEPTH || ++this.steps > this.maxSteps) return [term];
    this.open.push(key);
    const found = this.follow(term);
    this.open.pop();
    return found.length > 0 || term.op === Op.Nothing ? found : [term];
  }

  /** The answer to a question. Trails that the bound cut count as one, or each would be followed anew. */
  settled(asked: Term, found: Term[]): Term[] {
    return this.steps > this.maxSteps ? [...found.filter((term) => !isOpaque(term)), asked] : found;
  }

  items(list: Term): Term[] {
    const sources = this.sources(list);
    const isGrowable = sources.some(({ op, name }) => op === Op.Collection || name === '__add__');
    const binding = isGrowable ? list.bindings[0] : undefined;
    const added = binding ? addedValues(list, binding).flatMap((value) => this.nested(list, value)) : [];
    return [...this.itemsIn(sources), ...added];
  }

  private itemsIn(sources: readonly Term[]): Term[] {
    return sources.flatMap((source) => {
      if (source.op === Op.Collection || source.op === Op.Tuple) {
        return source.parts.flatMap((part) => (part.op === Op.Spread ? this.nested(part, part.inner) : part));
      }
      const name = source.isCall ? source.name! : '';
      if (name === 'items' && source.receiver) return this.nested(source, source.receiver);
      if (name === 'values' && source.receiver) {
        const objects = this.sources(source.args[0] ?? source.receiver);
        return objects.flatMap((object) => entriesOf(object).entries.map(([, value]) => value));
      }
      const operands = LIST_JOINS.has(name) ? [source.receiver, ...source.args] : LIST_COPIES.has(name) && source.args;
      return operands ? operands.flatMap((operand) => (operand ? this.nested(source, operand) : [])) : source;
    });
  }

  /** What `object[key]` holds, for one of the places where `object` is written. */
  property(object: Term, key: string): Term[] {
    if (object.op === Op.Collection) {
      const isWanted = (part: Term): boolean => part.op === Op.Pair && constantText(part.file, part.pairKey.id) === key;
      return object.parts.filter(isWanted).map((pair) => pair.pairValue);
    }
    const written = object.arg(key);
    if (written) return [written];
    const value = object.decl?.kind === DeclKind.Shape || object.isCall ? object.value : undefined;
    return value?.kind === Kind.Instance ? this.held(object, findMember(value, key, Space.Any, object.file)) : [];
  }

  private nested(whole: Term, list: Term): Term[] {
    const key = `${whole.key}\n${list.id}`;
    if (this.open.includes(key)) return [];
    if (this.steps > this.maxSteps) return [list];
    this.open.push(key);
    const items = this.items(list);
    this.open.pop();
    return items;
  }

  private all(terms: readonly Term[]): Term[] {
    return terms.flatMap((term) => this.sources(term));
  }

  private follow(term: Term): Term[] {
    switch (term.op) {
      case Op.Name:
        return this.all(ofCurrentLoop(this.held(term, lookUp(term.file, term.id))));
      case Op.Local:
        return this.all(this.held(term, lookUp(term.file, term.id)));
      case Op.Member:
        return this.all(term.name === '__element' ? this.elements(term, term.object) : this.member(term));
      case Op.Import:
        return this.all(this.held(term, [valueHit(term.value)]));
      case Op.Named:
        return this.sources(term.inner);
      case Op.Narrow:
      case Op.Apply:
      case Op.Cast:
        return term.inner.id === 0 ? [] : this.sources(term.inner);
      case Op.Step:
        return term.isElement ? this.all(this.elements(term, term.object)) : this.sources(term.object);
      case Op.Item:
        return this.all(this.sources(term.object).flatMap((whole) => partOf(whole, term.position!) ?? []));
      case Op.Index: {
        const key = constantText(term.file, term.subscript.id);
        return key ? this.all(this.sources(term.object).flatMap((object) => this.property(object, key))) : [];
      }
      case Op.Union:
        return this.all(term.parts);
      case Op.FirstKnown:
        return term.parts.map((part) => this.sources(part)).find((found) => !found.every(isOpaque)) ?? [];
      case Op.Call:
        return this.reach.intoCalls === false ? [] : this.all(resultsOf(term));
      default:
        return [];
    }
  }

  private member(term: Term): Term[] {
    const { kind } = term.object.value;
    const isStatic = kind === Kind.Module || kind === Kind.Type || term.object.op === Op.This;
    const own = isStatic
      ? []
      : this.sources(term.object).flatMap((object) => unkeyedField(object, term) ?? this.property(object, term.name!));
    return own.length > 0 ? own : this.held(term, lookUp(term.file, term.id));
  }

  private elements(loop: Term, list: Term): Term[] {
    const current = loop.assumption(loop.key)?.choice;
    if (current) return [current.under(loop)];
    const items = this.items(list);
    const isUnknown = items.length === 1 && items[0]!.key === this.sources(list)[0]?.key;
    return isUnknown ? [] : items.map((item) => item.assuming(loop.key, item));
  }

  held(use: Term, hits: readonly Hit[]): Term[] {
    return hits.flatMap(({ members, value, receiver }) => {
      if (value) return this.madeBy(use, value);
      return members.flatMap(({ binding }) => {
        // Each subclass has its own value in an inherited field.
        const owner = binding.file.scopeDecl(binding.scope);
        const isInherited = owner && receiver?.kind === Kind.Instance && receiver.decl !== owner.canonical;
        return this.bound(isInherited ? use.assuming(owner, use.declared(receiver.decl), true) : use, binding);
      });
    });
  }

  private madeBy(use: Term, value: Value): Term[] {
    if (value.kind === Kind.Module) return this.held(use, wholeExportHits(value, use.file));
    if (value.kind === Kind.Function) return [use.declared(value.overloads[0]!.decl)];
    if (value.kind === Kind.Instance && value.decl.kind === DeclKind.Shape) return [use.declared(value.decl)];
    if (value.kind !== Kind.External || !value.origin) return [];
    const made = use.at(value.origin.expr, value.origin.file);
    return made.value.kind === Kind.External && made.value.path === value.path ? [made] : [];
  }

  private bound(use: Term, binding: Binding): Term[] {
    const { decl, file, value } = binding;
    if (file.isLibrary) return [];
    if (binding.is(BindingFlag.Parameter)) return this.passed(use, binding);
    if (decl?.is(DeclFlag.Getter)) return decl.results.map((result) => use.at(result, file));
    if (decl && decl.kind !== DeclKind.Variable) return [use.declared(decl)];
    const initial = use.at(value, file);
    if (value !== 0 && initial.op !== Op.Nothing) return [initial];
    const parameter = decl?.parent && constructorParameter(decl);
    return parameter ? this.passed(use, parameter) : storedValues(use, binding, Role.Write);
  }

  private passed(use: Term, parameter: Binding): Term[] {
    const { file } = parameter;
    const callee = file.scopeDecl(parameter.scope);
    if (!callee) return [];
    const position = callee.parameters.indexOf(parameter);
    const context = use.at(callee.context, file);
    const loop = context.expectingCall;
    if (position === 0 && loop?.receiver && ITERATORS.has(loop.name!)) return this.elements(context, loop.receiver);
    const fallback = use.at(parameter.value, file);
    const defaults = fallback.op === Op.Parameter || fallback.id === 0 ? [] : [fallback];
    const current = use.assumption(callee)?.choice;
    if (!current && this.reach.intoCallers === false) return [];
    if (this.steps > this.maxSteps) return [];
    const calls = current
      ? [current.under(use)]
      : use.code.callersOf(callee).map((call) => call.under(use).assuming(callee, call));
    if (calls.length === 0) return defaults;
    return calls.flatMap((call) => argumentFor(call, callee, parameter) ?? defaults.map((one) => one.under(call)));
  }
}

/** A module's variable may be that of several loops. Once one of them is being read, it is that one's. */
function ofCurrentLoop(values: Term[]): Term[] {
  const current = values.filter((value) => value.assumption((value.op === Op.Item ? value.object : value).key));
  return current.length > 0 ? current : values;
}

/** What a struct literal without keys, such as `Route{"GET", "/users"}`, gives to the field that `member` reads. */
function unkeyedField(literal: Term, member: Term): Term | undefined {
  const { value } = member.object;
  if (literal.op !== Op.Collection || value.kind !== Kind.Instance || value.decl.file.isLibrary) return undefined;
  const fields = value.decl.file.bindingsIn(value.decl.body).filter(({ decl }) => decl?.kind === DeclKind.Variable);
  const { parts } = literal;
  const isWhole = parts.length === fields.length && parts.every(({ op }) => op !== Op.Pair);
  return isWhole ? parts[fields.findIndex(({ name }) => name === member.name)] : undefined;
}

/** The parameter of a constructor that declares this field. */
function constructorParameter(field: Decl): Binding | undefined {
  const constructor = field.parent!.kind === DeclKind.Type && memberTable(field.parent!).constructors[0]?.decl;
  return constructor ? constructor.parameters.find((parameter) => parameter.decl === field) : undefined;
}

function argumentFor(call: Term, callee: Decl, parameter: Binding): Term | undefined {
  const { receiver } = call;
  const takesReceiver =
    callee.is(DeclFlag.ExplicitSelf) &&
    (callee.label === 'Constructor' || (receiver && receiver.value.kind !== Kind.Type));
  const position = callee.parameters.indexOf(parameter) - (takesReceiver ? 1 : 0);
  if (position < 0) return callee.label === 'Constructor' ? undefined : receiver;
  return parameter.is(BindingFlag.Rest | BindingFlag.KeywordRest) ? undefined : call.arg(parameter.name, position);
}

/** The repository's functions that a call runs. */
export function functionsCalledBy(call: Term): Decl[] {
  return alternatives(call.callee.value)
    .flatMap((callee) => callablesOf(callee, call.op === Op.New, call.file))
    .flatMap(({ overloads, constructs }) => (constructs ? [] : (overloads[0]?.decl.canonical ?? [])))
    .filter((decl) => !decl.file.isLibrary);
}

/** What the repository's functions return to this call. */
export const resultsOf = (call: Term): Term[] =>
  functionsCalledBy(call).flatMap((decl) =>
    decl.results.map((result) => call.at(result, decl.file).assuming(decl, call, true)),
  );

/**
 * The expressions that a value may come from, through variables, imports, fields, loops, parameters and results. Where
 * the trail ends early, its last expression is given.
 */
export function sourcesOf(term: Term, reach: Reach = {}): Term[] {
  const tracer = new Tracer(reach);
  return tracer.settled(term, tracer.sources(term));
}

/** What the things that a name means hold, as it is written there. */
export const heldBy = (use: Term, hits: readonly Hit[]): Term[] => new Tracer({}).held(use, hits);

/** The items of a list, with spreads and concatenations opened. A value that is no list is its own only item. */
export function itemsOf(list: Term | undefined, reach: Reach = {}): Term[] {
  const tracer = new Tracer(reach);
  return list ? tracer.settled(list, tracer.items(list)) : [];
}

/** The value under `key` in an object, dictionary or struct literal. */
export function propertyOf(object: Term | undefined, key: string): Term | undefined {
  const tracer = new Tracer({});
  return object && tracer.sources(object).flatMap((source) => tracer.property(source, key))[0];
}

/** The written keys and values of one object or dictionary literal. It is open if it may have further keys. */
export function entriesOf(literal: Term): { entries: [string, Term][]; isOpen: boolean } {
  const { decl } = literal;
  if (decl?.kind === DeclKind.Shape) {
    const bindings = decl.file.bindingsIn(decl.body);
    const known = bindings.filter(({ name }) => name !== '__index' && name !== '*');
    return {
      entries: known.map(({ name, value, decl: member }) => [
        name,
        member && member.kind !== DeclKind.Variable ? literal.declared(member) : literal.at(value),
      ]),
      isOpen: known.length < bindings.length || decl.supertypes.length > 0,
    };
  }
  const entries = literal.parts.flatMap((part): [string, Term][] => {
    const key = part.op === Op.Pair ? constantText(part.file, part.pairKey.id) : undefined;
    return key === undefined ? [] : [[key, part.pairValue]];
  });
  return { entries, isOpen: literal.op !== Op.Collection || entries.length < literal.parts.length };
}
