/** The shape that a declared type has in JSON. */
import { DeclKind, Op } from '../../facts/vocabulary.js';
import {
  defaultTypeOf,
  elementTypeOf,
  Kind,
  typeArgumentsOf,
  valueOfBinding,
  valueOfMember,
  type Code,
  type Decl,
  type Instance,
  type Term,
  type Value,
} from '../../semantic/index.js';
import { fieldsOf } from './fields/index.js';
import { MAX_DEPTH, merged, OPEN, SCALAR, type Shape } from './shape.js';
import type { Style } from './style.js';

/** They are written as their first type argument. */
const WRAPPERS =
  /^(?:Promise|Observable|Optional|Option|Result|Box|Arc|Rc|Json|Mono|Task|ValueTask|ActionResult|Ok|ResponseEntity|CompletableFuture|Awaitable|Coroutine)$/;
const LISTS =
  /^(?:__slice|[Ll]ist|[Ss]et|\w*Array|Vec|Sequence|Iterable|Collection|Flux|I?(?:ReadOnly|Async)?(?:Enumerable|List|Collection)|ArrayList|HashSet)$/;
const SCALARS =
  /^(?:[Ss]tr(?:ing)?|Number|[Bb]ool(?:ean)?|[uif]\d+|u?int\d*|Integer|[Ll]ong|[Dd]ouble|float\d*|time\.Time|Date\w*|datetime\.\w+)$/;

/** So that types that all refer to each other stay small. The objects past it are open. */
const MAX_OBJECTS = 48;

class TypeReader {
  private readonly open: Decl[] = [];
  private objects = 0;

  constructor(
    private readonly code: Code,
    private readonly style: Style,
  ) {}

  shape(value: Value, depth: number): Shape {
    if (depth > MAX_DEPTH) return OPEN;
    switch (value.kind) {
      case Kind.Nothing:
        return SCALAR;
      case Kind.Union:
      case Kind.Intersection:
        return merged(value.parts.map((part) => this.shape(part, depth)));
      case Kind.Parameter:
        return this.shape(defaultTypeOf(value.binding), depth + 1);
      case Kind.External:
        return SCALARS.test(value.path) ? SCALAR : OPEN;
      case Kind.Instance:
        return value.decl.file.isLibrary ? this.standard(value, depth) : this.declared(value, depth);
      default:
        return OPEN;
    }
  }

  private standard(value: Instance, depth: number): Shape {
    const { name } = value.decl;
    const [first] = typeArgumentsOf(value);
    if (this.style.hasMixedArrays) return OPEN;
    if (LISTS.test(name)) return { items: this.shape(first ?? elementTypeOf(value), depth + 1) };
    if (WRAPPERS.test(name) && first) return this.shape(first, depth);
    return SCALARS.test(name) ? SCALAR : OPEN;
  }

  private declared(value: Instance, depth: number): Shape {
    const { decl } = value;
    const isTooMuch = this.objects++ >= MAX_OBJECTS && depth > 1;
    if (decl.label === 'Enum' || this.open.includes(decl) || isTooMuch) return OPEN;
    const isShape = decl.kind === DeclKind.Shape && this.style.hasObjectTypes;
    if (decl.kind !== DeclKind.Type && !isShape) return OPEN;
    this.open.push(decl);
    const { fields, isOpen, mayBeRecased } = fieldsOf(this.code, decl, this.style.fields);
    const keys = new Map<string, Shape>();
    const inlined: Shape[] = [];
    for (const { binding, key, isOpaque } of fields) {
      if (key !== undefined && keys.has(key)) continue;
      const shape = isOpaque ? OPEN : this.shape(valueOfMember(value, binding), key === undefined ? depth : depth + 1);
      if (key === undefined) inlined.push(shape);
      else keys.set(key, shape);
    }
    // Go's `type Users []User`.
    const underlying = decl.file.bindingsIn(decl.body).find(({ name }) => name === '__underlying');
    if (underlying && !decl.parts?.length) inlined.push(this.shape(valueOfBinding(underlying), depth));
    this.open.pop();
    if (keys.size === 0 && inlined.length === 1 && (underlying || !isOpen)) return inlined[0]!;
    return merged([
      { keys: Object.fromEntries(keys), ...(isOpen && OPEN), ...(mayBeRecased && { mayBeRecased }) },
      ...inlined,
    ]);
  }
}

export const shapeOfValue = (code: Code, style: Style, value: Value, depth = 0): Shape =>
  new TypeReader(code, style).shape(value, depth);

/** A type as it is written. A dependency's generic type keeps its arguments only there. */
export function shapeOfType(type: Term, style: Style): Shape {
  if (type.op === Op.FirstKnown) return shapeOfType(type.parts[0]!, style);
  const name = type.name ?? '';
  const [first] = type.op === Op.Apply ? type.typeArgs : [];
  if (first && WRAPPERS.test(name)) return shapeOfType(first, style);
  if (first && LISTS.test(name)) return { items: shapeOfType(first, style) };
  if (type.op === Op.Union) return merged(type.parts.map((part) => shapeOfType(part, style)));
  // Axum's `(StatusCode, Json<User>)`.
  const json = type.op === Op.Tuple ? type.parts.find((part) => part.name === 'Json') : undefined;
  return json ? shapeOfType(json, style) : shapeOfValue(type.code, style, type.described);
}
