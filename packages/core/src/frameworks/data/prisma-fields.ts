/** The fields that a Prisma query names, and those that are read from what it gives. */
import { DeclKind, Op, RefFlag, Role } from '../../facts/vocabulary.js';
import {
  entriesOf,
  itemsOf,
  Kind,
  sourcesOf,
  Trail,
  usesIn,
  type Code,
  type Ref,
  type Term,
} from '../../semantic/index.js';

export interface Model {
  name: string;
  fields: Map<string, Field>;
}

export interface Field {
  /** Its place among all fields. */
  position: number;
  /** Where it is a relation. */
  related?: Model;
}

export type FieldUse = [ref: Ref, position: number];

const LOCAL = { intoCallers: false };
/** Their values are names of fields. */
const NAMING = new Set(['by', 'distinct']);
const SAME_ITEMS = /^(?:filter|find|findLast|sort|toSorted|slice|at|reverse|catch|finally)$/;

/** The reference of a key in an object literal, and not in one inside it. */
function keyIn({ decl, file }: Term, name: string): Ref | undefined {
  const keys = decl
    ? [...usesIn(file).refs.values()].filter((ref) => ref.flags & RefFlag.Key && ref.name === name)
    : [];
  const holderOf = ({ start }: Ref) =>
    file.decls.findLast((one) => one.kind === DeclKind.Shape && one.start < start && start < one.end);
  return keys.find((ref) => holderOf(ref) === decl);
}

/** Any key that is no field is an operator, such as `where`, `OR` or `connect`, and leaves the model as it is. */
export function fieldsNamedIn(value: Term | undefined, model: Model, call: Ref, trail = new Trail()): FieldUse[] {
  if (!value) return [];
  const inner = (part: Term, within: Model): FieldUse[] => fieldsNamedIn(part, within, call, trail);
  return trail.follow(value, () =>
    itemsOf(value, LOCAL).flatMap((object) => {
      const own = entriesOf(object).entries.flatMap(([key, held]): FieldUse[] => {
        const ref = (object.file === call.file && keyIn(object, key)) || call;
        const field = model.fields.get(key);
        if (field) return [[ref, field.position], ...(field.related ? inner(held, field.related) : [])];
        // `userId_teamId` names a key of two fields, which its value lists.
        if (!NAMING.has(key)) return inner(held, model);
        return itemsOf(held, LOCAL).flatMap(({ literal = '' }): FieldUse[] =>
          model.fields.has(literal) ? [[ref, model.fields.get(literal)!.position]] : [],
        );
      });
      return [...own, ...object.spreads.flatMap((spread) => inner(spread, model))];
    }),
  );
}

interface Models {
  queriedBy(call: Term): Model | undefined;
  named(name: string): Model | undefined;
}

/** The fields that are read from a record: a query's result, or a value of a type that the client generates. */
export function fieldsReadBy(code: Code, refs: readonly Ref[], models: Models): FieldUse[] {
  const known = new Map<string, Model | undefined>();
  function modelOf(term: Term): Model | undefined {
    if (known.has(term.key)) return known.get(term.key);
    known.set(term.key, undefined);
    const type = /prisma[^.]*\.(?:\w+\.)*?([A-Z]\w*)(?:\[\])?$/i.exec(term.externalPath ?? '')?.[1];
    const found = new Set(
      type && models.named(type) ? [models.named(type)] : sourcesOf(term, LOCAL).map(modelOfSource),
    );
    found.delete(undefined);
    known.set(term.key, found.size === 1 ? [...found][0] : undefined);
    return known.get(term.key);
  }

  function modelOfSource(source: Term): Model | undefined {
    const { op, object, receiver, name = '' } = source;
    if (source.isCall)
      return models.queriedBy(source) ?? (receiver && SAME_ITEMS.test(name) ? modelOf(receiver) : undefined);
    if (op === Op.Member) return modelOf(object)?.fields.get(name)?.related;
    if (op === Op.Step || op === Op.Index) return modelOf(object);
    if (op === Op.Item) {
      const [all] = sourcesOf(object, LOCAL).filter((one) => one.name === 'all' || one.name === '$transaction');
      const item = all?.isCall ? all.args[0]?.parts[source.position!] : object;
      return item && modelOf(item);
    }
    // The first parameter of a callback of `map`, `find` or `then` is an item of the receiver.
    const [parameter] = source.locals;
    const callback = parameter && source.file.scopeDecl(parameter.scope);
    const call =
      callback?.parameters[0] === parameter && callback ? source.at(callback.context).expectingCall : undefined;
    return call?.receiver && !/^reduce|^catch$/.test(call.name!) ? modelOf(call.receiver) : undefined;
  }

  return refs.flatMap((ref): FieldUse[] => {
    const { op, object } = code.term(ref.file, ref.expr);
    if (op !== Op.Member || ref.flags & RefFlag.Key || ref.role === Role.Type) return [];
    const { value } = object;
    const isOurs = value.kind === Kind.Module || (value.kind === Kind.Instance && !value.decl.file.isLibrary);
    const field = isOurs ? undefined : modelOf(object)?.fields.get(ref.name);
    return field ? [[ref, field.position]] : [];
  });
}
