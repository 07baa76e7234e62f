/** Valid TypeScript that the grammar rejects, and that means nothing to the graph. */
const GAPS = [
  /(?<=export )type(?= \*)/,
  // Variance, as in `<out T>`. After an operand, `in` is the operator.
  /(?:in out|in|out)(?= [A-Z]\w* ?(?:[,>=]|extends\b))(?<=(?:[<,] ?|\n[ \t]*)(?:in out|in|out))/,
  // As a call's type argument, this is read as a comparison.
  /<typeof import\(['"][^'"\n]*['"]\)>(?=\()/,
];
const ANY_GAP = new RegExp(GAPS.map(({ source }) => source).join('|'), 'g');

export const withoutGaps = (text: string): string => text.replace(ANY_GAP, (gap) => ' '.repeat(gap.length));
