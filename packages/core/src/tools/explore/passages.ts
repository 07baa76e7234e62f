/** Cuts source of any language into the pieces that make sense only whole. */

export interface Passage {
  /** Positions in the lines given, both inclusive. */
  first: number;
  last: number;
  isProse: boolean;
  /** The passage that opens the block around it. */
  parent?: Passage;
}

const MAX_PASSAGE_LINES = 8;
const COMMENT = /^\s*(?:\/[/*]|\*(?:[\s/]|$)|#(?![a-z[]))/;
const DOC_QUOTES = /"""|'''/g;
const ENDS_IN_OPERATOR = /[=+|&\\]$/;
const STARTS_WITH_OPERATOR = /^\s*[.?:|&+]/;

const indentOf = (text: string): number => text.search(/\S/);

/** A brace opens a block, whose statements are passages of their own. */
function isUnfinished(lines: string[]): boolean {
  const text = lines.join('').trimEnd();
  const isOpen = text.split(/[([]/).length > text.split(/[)\]]/).length;
  return !text.endsWith('{') && (isOpen || ENDS_IN_OPERATOR.test(text));
}

/** For each line, whether it is a comment or part of a docstring. */
function proseLines(lines: string[]): boolean[] {
  let inDocstring = false;
  let inString = false;
  return lines.map((text) => {
    const opens = !inString && /^\s*r?(?:"""|''')/.test(text);
    const isProse = inDocstring || opens || (!inString && COMMENT.test(text));
    if ((text.match(DOC_QUOTES)?.length ?? 0) % 2 === 1) inString = !inString;
    inDocstring = inString && (inDocstring || opens);
    return isProse;
  });
}

/** A statement over several lines is one passage, and so is a paragraph of prose. An empty line joins the one above. */
export function passagesOf(lines: string[]): Passage[] {
  const prose = proseLines(lines);
  const passages: Passage[] = [];
  const open: Passage[] = [];
  for (const [at, text] of lines.entries()) {
    const current = passages.at(-1);
    const isProse = prose[at]!;
    const isEmpty = indentOf(text) < 0;
    if (current && at - current.first < MAX_PASSAGE_LINES) {
      const above = lines[at - 1]!;
      const goesOn = isProse
        ? !/^[\s*/#]*$/.test(above) || /\/\*/.test(above)
        : isUnfinished(lines.slice(current.first, at)) || STARTS_WITH_OPERATOR.test(text);
      if (isEmpty || (current.isProse === isProse && goesOn)) {
        current.last = at;
        continue;
      }
    }
    while (!isEmpty && open.length > 0 && indentOf(lines[open.at(-1)!.first]!) >= indentOf(text)) open.pop();
    const passage = { first: at, last: at, isProse, parent: open.at(-1) };
    passages.push(passage);
    if (!isProse && !isEmpty) open.push(passage);
  }
  return passages;
}
