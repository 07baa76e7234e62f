/** A name that code builds at run time is known by its fixed ends: `on_*`, `*Handler` or `get_*_display`. */

/** `parts` are its pieces of text, with nothing in the place of each value. There is no pattern without a fixed end. */
export function patternOfParts(parts: readonly (string | undefined)[]): string | undefined {
  const [, start, end] = /^(\w*)\*(?:[\w*]*\*)?(\w*)[?!=]?$/.exec(parts.map((part) => part ?? '*').join('')) ?? [];
  return /[a-z]/i.test(`${start ?? ''}${end ?? ''}`) ? `${start}*${end}` : undefined;
}

/** Where a word of a name starts or ends. */
const BOUNDARY = /(?<=_)|(?=_)|(?<=[a-z\d])(?=[A-Z])/g;

/** The patterns that `name` fits. Their ends are whole words of it, so `${noun}s` is no pattern of `status`. */
export function patternsOfName(name: string): string[] {
  const word = name.replace(/[?!=]$/, '');
  const cuts = [...new Set([0, ...Array.from(word.matchAll(BOUNDARY), ({ index }) => index), word.length])];
  return cuts.flatMap((from, at) => cuts.slice(at + 1).map((to) => `${word.slice(0, from)}*${word.slice(to)}`));
}
