/**
 * The strings that may become a name or a path, as `"handle_" + kind` and `./locales/${code}.ts` do. They are read from
 * the text, in any language's notation, since facts keep only the strings that the linker needs.
 */

/** Stands for a part that is known only at run time. */
const HOLE = '*';

const SLOT = String.raw`[#$]?\{[^{}\n]{0,80}\}|\$\w+\b(?:->\w+\b)?|%[sdv]|\\\([^)\n]{0,80}\)`;
const JOINED_BEFORE = String.raw`\+\s*|\s\.\s+|\$\w+\.`;
const JOINED_AFTER = String.raw`\s*\+|\s*\.\s*\$|\s+\.\s`;
const STRING = new RegExp(
  String.raw`(${JOINED_BEFORE})?(?:\b[fr]|[:$])?(["'\x60])((?:${SLOT}|[\w.:/\\*?!=@~-]){1,200})\2(?=(${JOINED_AFTER})?)`,
  'g',
);
const COMMENT_LINES = /^[ \t]*(?:#\s|\/\/|\*\s).*/gm;
/** Ruby's `"#{name}="` fixes the kind of method. */
const FIXED = /[a-z]|^\*[?!=]$/i;
const SLOTS = new RegExp(SLOT, 'g');

export interface NameStrings {
  shapes: string[];
  /** The text without comment lines, and with a variable in the place of each string that has no fixed letter. */
  code: string;
}

export function nameStringsIn(text: string): NameStrings {
  const shapes = new Set<string>();
  const code = text
    .replace(COMMENT_LINES, '')
    .replace(STRING, (whole: string, before: string | undefined, _quote, body: string, after?: string) => {
      const shape = `${before ? HOLE : ''}${body.replace(SLOTS, HOLE)}${after ? HOLE : ''}`.replace(/\*+/g, HOLE);
      shapes.add(shape);
      return shape.includes(HOLE) && !FIXED.test(shape) ? 'name' : whole;
    });
  return { shapes: [...shapes], code };
}

/** The names that a string may become. Its fixed parts are whole words of them, so `${noun}s` becomes none. */
export function patternOfNames(shape: string): RegExp | undefined {
  // A prefix that is kept in a variable, or that `startswith` looks for.
  const last = shape
    .split(/[.:/\\@]/)
    .at(-1)!
    .replace(/^[a-z]\w*_$/i, `$&${HOLE}`);
  if (!last.includes(HOLE) || !FIXED.test(last) || !/^[\w*]+[?!=]?$/.test(last)) return undefined;
  const source = last
    .replace('?', '\\?')
    .replace(/\*(?=[a-z])/g, '.*_')
    .replace(/(?<=[a-zA-Z\d])\*/g, '[^a-z].*')
    .replace(/(?<!\.)\*/g, '.+');
  return new RegExp(`^${source}$`);
}

/** The files that a string with a hole may name, from any folder. It may leave out extensions and a partial's `_`. */
export function patternOfPaths(shape: string): RegExp | undefined {
  if (!shape.includes(HOLE) || !/^[\w*./-]+$/.test(shape) || !/[a-z]/i.test(shape)) return undefined;
  const source = shape.replace(/[./]/g, '[./]_?').replaceAll(HOLE, '.+');
  return new RegExp(`(?:^|/)${source}(?:\\.\\w+)*$`);
}
