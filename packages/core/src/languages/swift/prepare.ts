/** Rewrites what the grammar misreads, keeping every offset. One such error can cost a file all its declarations. */

const blank = (text: string): string => text.replace(/./g, ' ');

/** `Box<Item>` becomes `Box[Item]`, which `specialised` reads back. */
function bracketed(text: string): string {
  const areTypes = !/(?<!\w)[a-z\d]/.test(text) && text.split('<').length === text.split('>').length;
  return areTypes ? text.replace(/[#?]/g, ' ').replaceAll('<', '[').replaceAll('>', ']') : text;
}

const GENERIC = String.raw`[A-Z]\w{0,80}<[\w.,:?<>[\] ]{1,200}>`;

const REWRITES: [pattern: string, rewrite: (text: string) => string][] = [
  // Strings and comments stay as they are.
  [String.raw`"""[^]*?(?:"""|$(?![^]))|"(?:\\.|[^"\\\n])*"?|//.*|/\*[^]*?(?:\*/|$(?![^]))`, (text) => text],
  // The grammar takes directives only between statements. Without them, every branch is read.
  [String.raw`^[ \t]*#(?:if|elseif|else|endif)\b(?:(?!/\*).)*`, blank],
  // After `await`, the block of an `if` or `switch` is taken for a trailing closure.
  [String.raw`\bawait(?<!\.await)(?= [\w$(!])`, blank],
  [String.raw`\((?<=\bthrows\()[\w. ]+\)|\((?<=\bnonisolated\()\w+\)`, blank],
  [String.raw`\bdo throws(?:\([\w. ]+\))?`, (text) => 'do'.padEnd(text.length)],
  [String.raw`\b(?:sending|isolated)(?= (?:[A-Z([@]|any |some |deinit))(?<=(?::|->) \w+|^[ \t]*isolated)`, blank],
  // A macro with no arguments, as a default value.
  [String.raw`#(?<== #)(?=\w+\s*[,)])`, () => '_'],
  // The empty tuple as a value.
  [String.raw`\(\)(?<=(?:\(|: |return |= )\(\))(?=[ \t]*(?:[,);}]|\r?$))`, () => '__'],
  // In an expression, these angle brackets are taken for comparisons.
  [String.raw`(?<![\w\\])${GENERIC}(?=\.[a-z])|(?:#|\b(?<=[^=]= |return ))${GENERIC}(?= ?\{)`, bracketed],
  [
    String.raw`\x60(?<=func \x60)[^\x60\n]+\x60`,
    (text) => text.replace(/[^\p{L}\d\x60]/gu, (odd) => '_'.repeat(odd.length)),
  ],
];

const ANY_REWRITE = new RegExp(REWRITES.map(([pattern]) => `(${pattern})`).join('|'), 'gm');

export const prepare = (text: string): string =>
  text.replace(ANY_REWRITE, (found, ...groups: unknown[]) => REWRITES[groups.indexOf(found)]![1](found));
