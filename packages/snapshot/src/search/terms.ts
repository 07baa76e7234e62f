/** Words that say nothing in a question, a doc comment or a signature. They still count inside a name. */
export const FILLER_WORDS: ReadonlySet<string> = new Set(
  (
    'a an and are as at be by do does for from how if in into is it its of on or that the this to what when where ' +
    'which who why will with ' +
    'async class const def export fn func function let private protected pub public self static var void'
  ).split(' '),
);

/** Words that say what the asker wants to do, more often than what the code is about. They count for little. */
export const TASK_WORDS: ReadonlySet<string> = new Set(
  (
    'add added adds allow avoid bug change chore correct correctly doc docs ensure feat feature fix fixed fixes ' +
    'implement implemented improve make new perf prevent refactor remove support typo update use used using ' +
    'about after also before but can code could happen happens i instead more my no not now only our should ' +
    'some than then there we work works would you'
  ).split(' '),
);

const hasVowel = (text: string): boolean => /[aeiouy]/.test(text);

const singular = (word: string): string => word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<=[^sui])s$/, '');

function withoutEnding(word: string): string {
  const [, root] = /^(.{3,}?)(?:ing|(?<!e)ed|er|(?<=[st])or|(?<=[st])ion)$/.exec(word) ?? [];
  return root !== undefined && hasVowel(root) ? root : word;
}

/**
 * The form under which a lower-case word is indexed. Accents go, and so do common English endings, so that `parse`,
 * `parser` and `parsing` meet.
 */
export function termOf(word: string): string {
  if (/[^a-z0-9]/.test(word))
    word = word
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC');
  if (word.length < 4) return word;
  // Twice, so that `rendering` ends where `render` does.
  const root = withoutEnding(withoutEnding(singular(word)));
  return root.length < 4 ? root : root.replace(/e$|(?<=([bdglmnprt]))\1$/, '').replace(/(?<=...)i$/, 'y');
}

/** Terms that begin alike are stored together, so a query finds the longer and shorter forms of a word in one read. */
export const TERM_GROUP_LENGTH = 4;

export const groupOf = (term: string): string => term.slice(0, TERM_GROUP_LENGTH);
