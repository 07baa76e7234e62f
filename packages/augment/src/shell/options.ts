/** The options of a program that take a value: its short letters, and its long names. */
export interface ValueOptions {
  short: string;
  long?: string;
}

export interface Arguments {
  options: [name: string, value: string][];
  operands: string[];
}

/** Reads arguments as getopt does: `-rn`, `-A3`, `-e foo`, `--glob=x`, `--glob x` and `--`. */
export function readArguments(words: string[], { short, long = '' }: ValueOptions): Arguments {
  const result: Arguments = { options: [], operands: [] };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') result.operands.push(...rest.splice(0));
    else if (word.startsWith('--')) {
      const [name = '', ...value] = word.slice(2).split('=');
      const takesNext = value.length === 0 && ` ${long} `.includes(` ${name} `);
      result.options.push([name, takesNext ? (rest.shift() ?? '') : value.join('=')]);
    } else if (/^-./.test(word)) {
      for (let at = 1; at < word.length; at++) {
        const letter = word.charAt(at);
        const takesValue = short.includes(letter);
        result.options.push([letter, takesValue ? word.slice(at + 1) || (rest.shift() ?? '') : '']);
        if (takesValue) break;
      }
    } else result.operands.push(word);
  }
  return result;
}

export const valuesOf = ({ options }: Arguments, ...names: string[]): string[] =>
  options.filter(([name]) => names.includes(name)).map(([, value]) => value);

export const has = (args: Arguments, ...names: string[]): boolean => valuesOf(args, ...names).length > 0;
