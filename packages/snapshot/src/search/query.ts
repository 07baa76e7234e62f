/** Turns what a user typed into the indexed terms to look for. */
import { lookUp } from '../format/lookup.js';
import type { Tables } from '../format/table.js';
import { FILLER_WORDS, TASK_WORDS, TERM_GROUP_LENGTH, groupOf, termOf } from './terms.js';
import { splitWords } from './words.js';

/** Words past this many are ignored, so a pasted page costs no more than a long question. */
const MAX_QUERY_WORDS = 48;
const MAX_RELATED_TERMS = 8;
const MAX_COMPOUND_LENGTH = 24;
const TASK_WORD_WEIGHT = 0.3;

interface Term {
  text: string;
  id: number;
  nodeCount: number;
}

/** One word of the query: the terms that count as a match for it, each with its share of a full match. */
export interface QueryWord {
  text: string;
  matches: { term: Term; share: number }[];
  weight: number;
}

function termsLike({ termGroups, termGroupLookup }: Tables, text: string): Term[] {
  const [position] = lookUp(termGroupLookup, groupOf(text), (group) => termGroups.text(group));
  if (position === undefined) return [];
  const terms: Term[] = [];
  const record = termGroups.record(position);
  const group = record.text();
  while (record.hasMore) terms.push({ text: group + record.text(), id: record.uint(), nodeCount: record.uint() });
  return terms;
}

function findTerm(tables: Tables, word: string): Term | undefined {
  const text = termOf(word);
  return termsLike(tables, text).find((term) => term.text === text);
}

/** The word itself, and for a part of the score its longer and shorter forms: `auth` and `authenticate`. */
function matchesOf(tables: Tables, text: string): QueryWord['matches'] {
  const terms = termsLike(tables, text);
  const same = terms.filter((term) => term.text === text).map((term) => ({ term, share: 1 }));
  if (text.length < TERM_GROUP_LENGTH) return same;
  const related = terms
    .filter((term) => term.text !== text && (term.text.startsWith(text) || text.startsWith(term.text)))
    .sort((a, b) => b.nodeCount - a.nodeCount || (a.text < b.text ? -1 : 1))
    .slice(0, MAX_RELATED_TERMS);
  return [...same, ...related.map((term) => ({ term, share: 0.25 }))];
}

/** `websocket` as `web` and `socket`, where the code more often spells it as two words. */
function partsOf(tables: Tables, word: string): Term[] {
  if (word.length < 6 || word.length > MAX_COMPOUND_LENGTH) return [];
  let best: Term[] = [];
  let bestCount = findTerm(tables, word)?.nodeCount ?? 0;
  for (let at = 3; at <= word.length - 3; at++) {
    const head = findTerm(tables, word.slice(0, at));
    const tail = head && head.nodeCount > bestCount ? findTerm(tables, word.slice(at)) : undefined;
    if (!head || !tail || tail.nodeCount <= bestCount || head.text === termOf(word)) continue;
    best = [head, tail];
    bestCount = Math.min(head.nodeCount, tail.nodeCount);
  }
  return best;
}

export function parseQuery(tables: Tables, text: string): QueryWord[] {
  // `#123` refers to a ticket, not to code.
  const tokens = text
    .replace(/(?<!\w)#\d+\b/g, ' ')
    .split(/[\s(),:!?]+/)
    .filter(Boolean);
  const telling = tokens.filter((token) => !FILLER_WORDS.has(token.toLowerCase()));
  const words = splitWords((telling.length > 0 ? telling : tokens).join(' ')).slice(0, MAX_QUERY_WORDS);

  const byTerm = new Map<string, QueryWord>();
  const subject = new Set(splitWords(tokens.filter((token) => !TASK_WORDS.has(token.toLowerCase())).join(' ')));
  for (const word of words) {
    const term = termOf(word);
    const weight = Math.max(byTerm.get(term)?.weight ?? 0, subject.has(word) ? 1 : TASK_WORD_WEIGHT);
    byTerm.set(term, { text: term, matches: matchesOf(tables, term), weight });
  }
  const addRespelling = (term: Term, weight: number) => {
    if (!byTerm.has(term.text)) byTerm.set(term.text, { text: term.text, matches: [{ term, share: 1 }], weight });
  };
  words.forEach((word, at) => {
    for (const part of subject.has(word) ? partsOf(tables, word) : []) addRespelling(part, 0.5);
    const joined = at > 0 ? findTerm(tables, words[at - 1] + word) : undefined;
    if (joined) addRespelling(joined, 1);
  });
  return [...byTerm.values()];
}
