/**
 * What each kind of evidence adds to a file's score at its strongest. One point more is about three times as likely.
 * docs/figures.md says how they were chosen.
 */
export const WEIGHTS = {
  /** BM25 over the file's whole text: for all the question, then for its title. */
  text: 1.8,
  titleText: 0.6,
  titleCover: 0.3,
  /** Its symbols' names, signatures and doc comments. */
  bestSymbol: 0.5,
  nextSymbols: 0.8,
  /** Its path. */
  wordOfName: 1,
  partOfName: 0.7,
  standsForWord: 1,
  wordOfFolder: 1.3,
  wholeName: 0.7,
  inScope: 1.1,
  /** Its lines. */
  line: 1.2,
  phrases: 1.2,
  body: 1.1,
  quote: 1.7,
  spellsName: 1.8,

  /** The question's paths, stack traces and names. */
  isNamed: 3.3,
  isInTrace: 0.4,
  isInnermost: 1.8,
  declaresTitleName: 1.6,
  declaresName: 0.5,

  /** The graph leads here from another match. */
  isCalledByName: 1,
  isCalledByMatch: 0.8,
  callsMatch: 0.6,
  hasMatchingTest: 0.6,
  isExercised: 0.3,
  isDocumented: 0.6,
  showsText: 4,
  rendersMatch: 4,

  /** The history. */
  likeCommits: 1.8,
  commitWords: 1.4,
  recency: 0.8,
  justChanged: 0.7,
  length: 0.5,

  /** What kind of file it is. */
  wantedTest: 2,
  unwantedTest: -2.2,
  isMarked: -4,
  isView: -2,
  isAside: -0.8,
};

export type Evidence = keyof typeof WEIGHTS;
