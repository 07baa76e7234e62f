/** The shape of a value: from the literals that it is built of, or else from its type. */
import { DeclKind, Op } from '../../facts/vocabulary.js';
import type { Decl } from '../../link/model.js';
import { functionsOf } from '../consumers/callers.js';
import { usesIn } from '../consumers/uses.js';
import { classOf, entriesOf, sourcesOf, textOf, type Term } from '../kit/index.js';
import { additionsTo } from './additions.js';
import { decapitalised } from './naming.js';
import { shapeOfValue } from './of-type.js';
import { shapeOfSerializer } from './serializers.js';
import { MAX_DEPTH, merged, OPEN, SCALAR, type Shape } from './shape.js';

type Entry = [key: string | undefined, value: Term | undefined];

const MAX_STEPS = 600;
/** In these a value has no members beyond those of its type. */
const TYPED_FAMILIES = new Set(['Go', 'jvm', 'C#', 'Rust']);
const MAPS = /^(?:dict|Hash|__map)$/;
/** They give their first argument, or its text in JSON. */
const ENCODERS =
  /^(?:stringify|dumps|jsonable_encoder|asdict|json_encode|resolve|Some|Ok|just|completedFuture|FromResult)$/;
/** They give their receiver. */
const KEEPERS =
  /^(?:model_dump|dict|to_json|as_json|to_h|freeze|compact|filter|slice|sort|reverse|ToList|ToArray|toList)$/;

const pairsOf = (items: readonly Term[]): Entry[] =>
  items.flatMap((item, at): Entry[] => (at % 2 ? [] : [[textOf(item), items[at + 1]]]));

export const keywordsOf = (call: Term): Entry[] =>
  call.allArgs.map((arg) => (arg.op === Op.Named ? [arg.name, arg.b] : [undefined, undefined]));

export class ValueReader {
  private steps = 0;

  shape(term: Term | undefined, depth = 0): Shape {
    if (!term || depth > MAX_DEPTH || ++this.steps > MAX_STEPS) return OPEN;
    const declared = (): Shape => shapeOfValue(term.code, term.value, depth);
    if (TYPED_FAMILIES.has(term.code.family.name)) {
      const shape = declared();
      if (!(shape.items ?? shape).isOpen && !isAnonymous(term)) return shape;
    }
    const written = merged(sourcesOf(term, { intoCallers: false }).map((source) => this.source(source, term, depth)));
    // A declared type stands in for a value that nothing is known of.
    const isBlank = ({ keys, items, isOpen }: Shape): boolean => !keys && (items ? isBlank(items) : isOpen === true);
    return isBlank(written) && !isAnonymous(term) ? declared() : written;
  }

  /** An entry without a key stands for any others. */
  object(entries: readonly Entry[], depth: number): Shape {
    return merged([
      { keys: {} },
      ...entries.map(([key, value]) => (key === undefined ? OPEN : { keys: { [key]: this.shape(value, depth + 1) } })),
    ]);
  }

  private list(items: readonly Term[], depth: number): Shape {
    const shapes = items.map((item) =>
      item.op === Op.Spread ? (this.shape(item.a, depth).items ?? OPEN) : this.shape(item, depth + 1),
    );
    return { items: merged(shapes) };
  }

  private source(source: Term, from: Term, depth: number): Shape {
    const made = this.made(source, depth);
    if (!made) return shapeOfValue(source.code, source.value, depth);
    if (!made.keys && !made.items) return made;
    const additions = additionsTo(source, from).map((addition) => {
      if (addition === 'unknown') return OPEN;
      return 'item' in addition
        ? this.list([addition.item], depth)
        : this.object([[addition.key, addition.value]], depth);
    });
    const isEmpty = Object.keys(made.keys ?? {}).length === 0 && !made.items?.keys && source.parts.length === 0;
    // Something out of sight fills it.
    const staysEmpty = isEmpty && additions.length === 0 && source.key !== from.key;
    return staysEmpty ? OPEN : merged([made, ...additions]);
  }

  private made(source: Term, depth: number): Shape | undefined {
    const { op, decl, parts, file } = source;
    if (op === Op.Nothing || op === Op.Literal || op === Op.Template) return SCALAR;
    if (decl?.kind === DeclKind.Shape) {
      const { entries, isOpen } = entriesOf(source);
      const isCSharp = source.code.family.name === 'C#';
      const named = entries.map(([key, value]): Entry => [isCSharp ? decapitalised(key) : key, value]);
      const spread = decl.supertypes.map((type) => this.shape(source.at(type).a, depth));
      return merged([
        this.object(named, depth),
        ...spread,
        ...(isOpen ? [OPEN] : []),
        ...(isCSharp ? [{ mayBeRecased: true } as const] : []),
      ]);
    }
    if (source.isCall) return this.built(source, depth);
    if (op === Op.Cast && source.b.decl) return this.initialised(source, source.b.decl, depth);
    if (op === Op.Member) return shapeOfSerializer(source, this, depth);
    if (op === Op.Tuple && source.code.family.name === 'Rust') return this.object(pairsOf(parts), depth);
    if (op !== Op.Collection && op !== Op.Tuple) return undefined;
    if (source.code.family.name === 'Go') {
      // The keys of a struct's literal are the names of its fields.
      const typed = usesIn(file)
        .parents.get(source.id)
        ?.map((id) => source.at(id))
        .find((parent) => parent.op === Op.Cast);
      const shape = typed && shapeOfValue(source.code, typed.value, depth);
      if (shape?.keys ?? shape?.items?.keys) return shape;
      if (parts.length === 0) return typed && !shape?.items ? { keys: {} } : OPEN;
    }
    const isMap =
      parts.some((part) => part.op === Op.Pair) ||
      (op === Op.Collection && MAPS.test(file.facts.string(file.facts.a(source.id))));
    if (!isMap) return this.list(parts, depth);
    return this.object(
      parts.map((part) => (part.op === Op.Pair ? [textOf(part.a), part.b] : [undefined, undefined])),
      depth,
    );
  }

  /** Java's `new HashMap<>() {{ put("user", user); }}`. */
  private initialised(map: Term, { start, end }: Decl, depth: number): Shape | undefined {
    const puts = map.code.callsNamed(['put'], [map.file]).filter(({ ref }) => ref!.start > start && ref!.start < end);
    return puts.length > 0
      ? this.object(
          puts.flatMap((put) => pairsOf(put.under(map).args)),
          depth,
        )
      : undefined;
  }

  private built(call: Term, depth: number): Shape | undefined {
    const { name = '', receiver, args, allArgs } = call;
    const [first] = args;
    const isRuby = call.code.family.name === 'Ruby';
    if (/^(?:map|collect|Select|array_map)$/.test(name)) {
      const [mapper] = allArgs.flatMap(functionsOf);
      if (mapper?.results.length)
        return this.list(
          mapper.results.map((result) => call.at(result, mapper.file)),
          depth,
        );
    }
    if (name === 'json' && first && call.code.family.name === 'Rust') return this.shape(first, depth);
    if (name === 'dict' && !receiver) return this.object(keywordsOf(call), depth);
    if (name === 'compact' && first)
      return this.object(
        args.map((arg) => [textOf(arg), undefined]),
        depth,
      );
    if (name === 'singletonMap' || (name === 'of' && /Map$/.test(receiver?.name ?? '')))
      return this.object(pairsOf(args), depth);
    if (call.op === Op.New && /^(?:Linked)?HashMap$|^TreeMap$/.test(name)) return first ? OPEN : { keys: {} };
    if (name === 'array_merge' || (isRuby && name === 'merge')) {
      const parts = [...(receiver ? [receiver] : []), ...args].map((part) => this.shape(part, depth));
      return merged([
        ...parts,
        this.object(
          keywordsOf(call).filter(([key]) => key),
          depth,
        ),
      ]);
    }
    if (first && ENCODERS.test(name)) return this.shape(first, depth);
    if (receiver && KEEPERS.test(name) && !(isRuby && allArgs.length > 0)) return this.shape(receiver, depth);
    return shapeOfSerializer(call, this, depth);
  }
}

/** An object literal's type forgets what is added to it. */
const isAnonymous = (term: Term): boolean =>
  term.code.family.name === 'C#'
    ? !classOf(term.value) && sourcesOf(term).some(({ decl }) => decl?.kind === DeclKind.Shape)
    : false;
