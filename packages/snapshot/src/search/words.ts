const enum Kind {
  Unknown,
  Other,
  Lower,
  Upper,
  Digit,
  /** Of a script that is written without spaces, or whose particles cling to words. */
  Unspaced,
}

/** Longer runs are hashes and encoded data. */
export const MAX_WORD_LENGTH = 40;

const kinds = new Uint8Array(0x10000);

function classify(code: number): Kind {
  if (code >= 0x61 && code <= 0x7a) return Kind.Lower;
  if (code >= 0x41 && code <= 0x5a) return Kind.Upper;
  if (code >= 0x30 && code <= 0x39) return Kind.Digit;
  if (code < 0x80) return Kind.Other;
  const character = String.fromCharCode(code);
  // Outside the basic plane, letters in names are nearly all ideographs, so a surrogate counts as part of a word.
  if (!/[\p{L}\p{M}\p{N}\p{Cs}]/u.test(character)) return Kind.Other;
  // Latin accents can be shared with these scripts, but all of their own letters lie past U+0E00.
  if (/[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u.test(character) && code >= 0xe00) {
    return Kind.Unspaced;
  }
  return /\p{Lu}/u.test(character) ? Kind.Upper : Kind.Lower;
}

function kindAt(text: string, at: number): Kind {
  if (at >= text.length) return Kind.Other;
  const code = text.charCodeAt(at);
  return kinds[code] || (kinds[code] = classify(code));
}

function endOfWord(text: string, start: number, first: Kind): number {
  let end = start + 1;
  if (first === Kind.Upper && kindAt(text, end) === Kind.Upper) {
    while (kindAt(text, end) === Kind.Upper) end++;
    if (kindAt(text, end) === Kind.Lower) {
      // `URLs` is a plural, but in `HTTPServer` the last capital starts the next word.
      const isPlural = text[end] === 's' && kindAt(text, end + 1) !== Kind.Lower;
      return isPlural ? end + 1 : end - 1;
    }
  } else if (first !== Kind.Digit) {
    while (kindAt(text, end) === Kind.Lower) end++;
  }
  while (kindAt(text, end) === Kind.Digit) end++;
  return end;
}

/** Appends each word's start and end to `spans` from position 0, and returns how many numbers it wrote. */
export function findWords(text: string, spans: number[]): number {
  let count = 0;
  for (let at = 0; at < text.length;) {
    const kind = kindAt(text, at);
    if (kind === Kind.Other) {
      at++;
    } else if (kind === Kind.Unspaced) {
      // With no spaces to go by, each character and each pair is a word.
      spans[count++] = at;
      spans[count++] = at + 1;
      if (kindAt(text, ++at) === Kind.Unspaced) {
        spans[count++] = at - 1;
        spans[count++] = at + 1;
      }
    } else {
      spans[count++] = at;
      spans[count++] = at = endOfWord(text, at, kind);
    }
  }
  return count;
}

/** The lower-case words of a name or a sentence: `parseHTTPHeader_v2` gives `parse`, `http`, `header`, `v2`. */
export function splitWords(text: string): string[] {
  const spans: number[] = [];
  const words: string[] = [];
  for (let at = 0, count = findWords(text, spans); at < count; at += 2) {
    words.push(text.slice(spans[at], spans[at + 1]).toLowerCase());
  }
  return words;
}
