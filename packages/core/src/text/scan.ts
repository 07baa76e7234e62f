/** Finds every word of a text, and keeps apart those that neither its regions nor its facts explain. */
import { finishHash, Form, FORM_BITS, HASH_SEED, hashOfWord, mixCode, WordList } from '@gitnexus/snapshot';
import { isInSentence } from './prose.js';
import { Region, type Regions } from './regions.js';

export interface LooseWord {
  hash: number;
  start: number;
  line: number;
  form: Form;
}

export interface Scan {
  words: Uint8Array;
  /** In the order of the text. */
  loose: LooseWord[];
}

const FORMS: Record<Region, Form | undefined> = {
  [Region.Code]: Form.Code,
  [Region.Key]: Form.Key,
  [Region.Shorthand]: Form.Code,
  [Region.Explained]: undefined,
  [Region.Prose]: undefined,
  [Region.DocType]: Form.Type,
  [Region.String]: Form.String,
  [Region.Path]: Form.String,
  [Region.MixedString]: Form.String,
  [Region.Markup]: Form.Markup,
  [Region.MixedMarkup]: Form.Markup,
};

const enum Char {
  Unknown,
  Other,
  Digit,
  Letter,
}

/** Longer runs are hashes and encoded data. */
const MAX_WORD_LENGTH = 200;
const NEWLINE = 10;
const chars = new Uint8Array(0x10000);

function classify(code: number): Char {
  const isLetter = /[\p{ID_Continue}\p{Cs}]/u.test(String.fromCharCode(code));
  return (chars[code] = code >= 0x30 && code <= 0x39 ? Char.Digit : isLetter ? Char.Letter : Char.Other);
}

const HYPHENATED = /(?:-\w+)+/y;

/** `buoy-card` as a whole, and `total` in `"\ntotal"`. */
function otherReadingsOf(text: string, start: number, end: number): string[] {
  const readings = text[start - 1] === '\\' && /[nrt]/.test(text[start]!) ? [text.slice(start + 1, end)] : [];
  HYPHENATED.lastIndex = end;
  const rest = text[start - 1] === '-' ? undefined : HYPHENATED.exec(text)?.[0];
  return rest ? [...readings, text.slice(start, end) + rest] : readings;
}

const REST_OF_PATH = /\/|\.(?:[cm]?[jt]sx?|html?|json|txt|css|md|py|rb|php|go|ya?ml|xml|png|svg)\b/y;

/** A folder or a file's stem in a path, or one word of `Content-Type`. None of them ends a name. */
function isPartOfName(text: string, start: number, end: number, region: Region): boolean {
  REST_OF_PATH.lastIndex = end;
  if (region === Region.Path && REST_OF_PATH.test(text)) return true;
  return (
    region !== Region.MixedString &&
    /\w-$|^-\w/.test(text[end] === '-' ? text.slice(end, end + 2) : text.slice(start - 2, start))
  );
}

/** With `ignoresCase`, loose code is also found by its lower case. */
export function scanWords(text: string, regions: Regions, ignoresCase = false): Scan {
  const list = new WordList();
  const loose: LooseWord[] = [];
  for (let end = 0, line = 1; end < text.length;) {
    const start = end;
    let code = text.charCodeAt(end++);
    const first = chars[code] || classify(code);
    if (first === Char.Other) {
      if (code === NEWLINE) line++;
      continue;
    }
    let hash = mixCode(HASH_SEED, code);
    for (; end < text.length && (chars[(code = text.charCodeAt(end))] || classify(code)) !== Char.Other; end++)
      hash = mixCode(hash, code);
    if (first === Char.Digit || end - start > MAX_WORD_LENGTH) continue;
    hash = finishHash(hash);

    const region = regions[start] as Region;
    const isMixed = region === Region.MixedString || region === Region.MixedMarkup;
    const isProse = region === Region.Prose || (isMixed && isInSentence(text, start, end));
    list.add(hash, line, isProse);
    const form = isProse ? undefined : FORMS[region];
    if (form === undefined) continue;
    loose.push({
      hash,
      start,
      line,
      form: form === Form.String && isPartOfName(text, start, end, region) ? Form.Path : form,
    });
    const others = code === 0x2d || text[start - 1] === '\\' ? otherReadingsOf(text, start, end) : [];
    if (ignoresCase && /[A-Z]/.test(text.slice(start, end))) others.push(text.slice(start, end).toLowerCase());
    for (const word of others) loose.push({ hash: hashOfWord(word), start, line, form });
  }
  return { words: list.finish(), loose };
}

/** The pairs of `FileWords.unexplained`. */
export function packLoose(loose: readonly LooseWord[]): number[] {
  const pairs: number[] = [];
  for (const { hash, line, form } of loose) pairs.push(hash, (line << FORM_BITS) | form);
  return pairs;
}
