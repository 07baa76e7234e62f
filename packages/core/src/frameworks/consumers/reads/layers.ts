/** What must be taken off a value to reach a response's body, outermost first. A plain name is a member. */
export type Layers = readonly string[];

export const CALL = '<call>';
/** A list. `<0>` is the first place of a tuple. */
export const LIST = '<list>';
export const place = (position: number): string => `<${position}>`;
export const isPlace = (layer: string | undefined): boolean => /^<\d+>$/.test(layer ?? '');
/** A response that gives its body as `json()` or as text. */
export const RESPONSE = '<response>';
/** JSON that is not parsed yet. */
export const TEXT = '<text>';
/** A request that is built, but not sent. */
export const UNSENT = '<unsent>';
/** The builders of Spring's clients, up to `body(…)`. */
export const EXCHANGE = '<exchange>';
/** Reactor's `Mono`. */
export const MONO = '<mono>';
/** Vue's reference: scripts read its `value`, and templates leave that out. */
export const REFERENCE = '<reference>';

const OPENERS: Record<string, Record<string, Layers>> = {
  [RESPONSE]: {
    json: [CALL],
    text: [TEXT],
    content: [TEXT],
    Body: [TEXT],
    read: [TEXT],
    clone: [CALL, RESPONSE],
    raise_for_status: [CALL, RESPONSE],
    __enter__: [CALL, RESPONSE],
    __aenter__: [CALL, RESPONSE],
  },
  [TEXT]: { decode: [TEXT], trim: [TEXT], strip: [TEXT] },
  [EXCHANGE]: { body: [CALL], bodyToMono: [CALL, MONO], toEntity: [CALL, 'getBody', CALL] },
  [MONO]: { block: [CALL] },
};

/** What is left after reading the member `name`, or `undefined` if the body is not in it. */
export function opened([top, ...rest]: Layers, name: string): Layers | undefined {
  if (top === name) return rest;
  const openers = OPENERS[top!];
  if (openers && Object.hasOwn(openers, name)) return [...openers[name]!, ...rest];
  return top === EXCHANGE && name !== 'bodyToFlux' ? [CALL, EXCHANGE, ...rest] : undefined;
}
