import type { Tables } from '../format/table.js';
import type { NodeIndex } from '../graph.js';
import type { Occurrence, TextSearch } from '../snapshot.js';
import { parseQuery, type QueryWord } from './query.js';
import { filesWithTerm } from './text-postings.js';
import { forEachTerm, hashOfTerm } from './text-terms.js';
import { rarityOf } from './weights.js';

function filesWithWord({ textPostings }: Tables, { text, matches }: QueryWord): Map<NodeIndex, number> {
  const files = filesWithTerm(textPostings, hashOfTerm(text));
  for (const { term, share } of matches.filter((match) => match.term.text !== text)) {
    for (const [file, strength] of filesWithTerm(textPostings, hashOfTerm(term.text))) {
      files.set(file, Math.max(files.get(file) ?? 0, strength * share));
    }
  }
  return files;
}

function locate(wordByHash: Map<number, number>, text: string): Occurrence[] {
  const found: Occurrence[] = [];
  let line = 1;
  let lineEnd = text.indexOf('\n');
  let previous: number | undefined;
  forEachTerm(text, (hash, offset) => {
    const word = wordByHash.get(hash);
    if (word !== undefined) {
      for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
      found.push({ word, line, continuesPhrase: previous === word - 1 });
    }
    previous = word;
  });
  return found;
}

/** BM25 with each file's whole text as one document. */
export function searchText(tables: Tables, query: string): TextSearch {
  const words = parseQuery(tables, query);
  const scores = new Map<NodeIndex, number>();
  const weights = words.map((word) => {
    const files = filesWithWord(tables, word);
    const weight = files.size === 0 ? 0 : word.weight * rarityOf(files.size, tables.fileByPath.count);
    for (const [file, strength] of files) scores.set(file, (scores.get(file) ?? 0) + weight * strength);
    return weight;
  });
  const wordByHash = new Map(words.map(({ text }, word) => [hashOfTerm(text), word]));
  return { scores, weights, locate: (text) => locate(wordByHash, text) };
}
