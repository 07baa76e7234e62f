// Reduces a search pattern, a glob or a prompt to the symbol names in it.

export interface Term {
  name: string;
  /** What stood before the dot. */
  qualifier?: string;
  /** It is written as code is, so it is no word of English that happens to be a name too. */
  isCode: boolean;
}

const MIN_LENGTH = 3;
const MAX_TERMS = 6;
const MAX_ALTERNATIVES = 24;
const MAX_PATTERN_LENGTH = 2000;
const MAX_PROMPT_LENGTH = 20_000;

const DECLARING = 'function func fn fun def class struct interface trait enum type impl new extends implements';
const OTHER_KEYWORDS =
  'export import from const let var val async await return public private protected static final abstract pub mut ' +
  'void default require use package module namespace this self super for while else try catch throw int string bool';
const isAmong = (words: string, word: string): boolean => ` ${words} `.includes(` ${word} `);

// Ranges, because compiling \p{L} costs a millisecond. CJK is a word of its own: prose puts no space around a name.
const NAME = /[A-Za-z_$\u00c0-\u1fff][\w$\u00c0-\u1fff]*|[\u3040-\ud7ff]+/g;
export const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^_]_+[^_]/.test(name);

/** `(get|set)User` gives `getUser` and `setUser`. Takes both the basic and the extended syntax. */
function alternativesOf(pattern: string): string[] {
  const done: string[] = [];
  const pending = [pattern.replaceAll('\\|', '|')];
  for (let next = pending.shift(); next !== undefined && done.length < MAX_ALTERNATIVES; next = pending.shift()) {
    const group =
      /(?<!\\)\((?:\?:)?((?:\\.|[^()|\\])*(?:\|(?:\\.|[^()|\\])*)+)\)/.exec(next) ??
      /\\\((\w+(?:\|\w+)+)\\\)/.exec(next);
    if (!group) done.push(...next.split('|'));
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      pending.unshift(...(group[1] ?? '').split('|').map((choice) => before + choice + after));
    }
  }
  return done;
}

/** The text that a regex without alternatives matches, with a tab for whatever is not literal. */
const literalOf = (regex: string): string =>
  regex
    .replace(/\(\?[a-zA-Z]+\)|\(\?P?<\w+>|\(\?<?[=!:]/g, ' ')
    .replace(/\[([a-z])([a-z])\]/gi, (all, a: string, b: string) => (a.toLowerCase() === b.toLowerCase() ? a : all))
    .replace(
      /\\([.(])|\\[pP]\{\w*\}|\\.|\[(?:\[:\w+:\]|[^\]])*\]|\{[\d,]*\}|\.[*+?]|\$(?!\w)|[*+?^]/g,
      (_, kept) => kept ?? '\t',
    )
    // Go names a method's type in its receiver.
    .replace(/\(\w*[ \t]+([A-Z]\w*)\t*\)?[ \t]+(?=\w)/, (all, type: string) =>
      /^\W*func\b/.test(regex) ? `${type}.` : all,
    );

function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  let previous = { name: '', end: 0 };
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const gap = text.slice(previous.end, index);
    const isMember = /(\.|::|->|#)$/.test(gap.slice(-2)) && (gap.length <= 2 || gap.endsWith('.'));
    const isDeclared = gap.trim() === '' && isAmong(DECLARING, previous.name);
    const isCalled = /^\t*\(/.test(text.slice(index + name.length, index + name.length + 4));
    const isOwnMember = isMember && /^(\$?this|self)$/.test(previous.name);
    const qualifier = (isMember && !isOwnMember && gap.length <= 2 && previous.name) || undefined;
    previous = { name, end: index + name.length };
    if (!isMember && (isAmong(DECLARING, name) || isAmong(OTHER_KEYWORDS, name))) continue;
    // In `Store.save` the search is for `save`.
    if (qualifier && terms.at(-1)?.name === qualifier) terms.pop();
    const isOwned = isOwnMember || /^[A-Z]/.test(qualifier ?? '');
    terms.push({ name, qualifier, isCode: isCompound(name) || isDeclared || isCalled || isOwned });
  }
  return terms;
}

function distinct(terms: Term[]): Term[] {
  const long = terms.filter(({ name }) => name.length >= MIN_LENGTH);
  return [...new Map(long.map((term) => [`${term.qualifier}.${term.name}`, term])).values()];
}

export function termsOfPattern(pattern: string): Term[] {
  if (pattern.length > MAX_PATTERN_LENGTH) return [];
  // Most patterns are one name, and compiling the expressions for the rest takes a millisecond.
  if (/^\w+$/.test(pattern)) return distinct(termsOf(pattern));
  const terms = alternativesOf(pattern).flatMap((alternative) => {
    const all = termsOf(literalOf(alternative));
    // Among several words, the plain ones are the text of a message or a comment.
    return all.length === 1 ? all : all.filter(({ isCode }) => isCode);
  });
  return distinct(terms).slice(0, MAX_TERMS);
}

/** Only a file that is named like a symbol says which one is wanted. */
export const termsOfGlob = (glob: string): Term[] =>
  distinct(
    termsOf(glob.slice(-MAX_PATTERN_LENGTH).replace(/^.*[\\/]|\..*$/g, '')).filter(({ name }) => isCompound(name)),
  );

export function termsOfPrompt(prompt: string): Term[] {
  const text = prompt.slice(0, MAX_PROMPT_LENGTH);
  const quoted = [...text.matchAll(/`([\w$.:#]+)(?:\(\))?`/g)].flatMap(([, name = '']) => termsOf(name));
  const written = termsOf(text).filter(
    ({ name, qualifier }) => isCompound(name) || /^[A-Z]/.test(qualifier ?? '') || text.includes(`${name}()`),
  );
  // More than in a pattern, since many of a prompt's words that look like code are not in the repository.
  return distinct([...quoted, ...written].map((term) => ({ ...term, isCode: true }))).slice(0, MAX_TERMS * 3);
}
