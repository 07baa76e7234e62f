/** Reads a question by its parts. A bug report says the most in its title, and much of the rest is not about the fault. */
import type { Mark, QueryPart } from '@gitnexus/snapshot';

export type PartKind = 'title' | 'prose' | 'error' | 'code' | 'trace';

export interface Part extends QueryPart {
  kind: PartKind;
}

export interface Question {
  text: string;
  /** The title comes first. A short question is all title. */
  parts: Part[];
  title: string;
  /** It tells of a problem at length, so a name or a place in it is a clue, and not what is asked for. */
  isReport: boolean;
  /** It asks how things are, and not where to change them. */
  asksToExplain: boolean;
}

const WEIGHTS: Record<PartKind, number> = { title: 1, prose: 0.35, error: 0.35, code: 0.25, trace: 0.1 };
/** Beyond this, a part is a log or a listing, and each of its words says less. */
const LONG_PART_WORDS = 60;
const MAX_TITLE_WORDS = 30;
const MIN_REPORT_WORDS = 12;

const FENCE = /^\s*(?:```|~~~)(?!.*```)/;
const FRAME = /\.\w{1,8}(?:", line \d|:(?:line )?\d+\b|\(\d+\)| in [\w<])/;
const TRACE_HEAD = /^\W*(?:Traceback|Stack ?trace|Backtrace|goroutine \d)|most recent call/i;
const ERROR = /(?:Error|Exception|Warning|\b(?:error|warning|panic|fatal|ERROR|WARNING|FATAL))(?:\[\w+\])?: \S/;
const CODE = /^(?: {4}|\t|\s*(?:>>>|\.\.\. |\$ |In \[\d+\]|Out\[\d+\]))/;
/** `numpy: 1.2.3`, `- Node version: 20.1` or `left-pad==1.0`. */
const VERSION = /^[\s*-]*[\w@/ .*-]{1,40}?(?:[:=@ ]+v?\d+\.\d+|: None$)[^,]{0,60}$/;
/** What the report's form asked, such as `### Steps to reproduce` or `**Expected behavior**`. */
const FORM_HEADING = /^(?:#{1,6} .{0,40}|\*\*[^*]{1,70}\*\*:?|\s*- \[[ xX]\] .*)\s*$/;
const ASIDE = /<!--[^]*?-->|!\[[^\]\n]*\]\([^)\n]*\)/g;
/** A link to a line of a file is kept as that place. Any other says nothing of the code. */
const LINK_TO_SOURCE = /\bhttps?:\/\/[\w./-]+?\/blob\/[\w.-]+\/([\w./-]+)(?:#L(\d+)(?:-L\d+)?)?/g;
const LINK = /\bhttps?:\/\/[^\s)>"']+/g;
const EXPLAIN = /^\W*(?:how|where|what|which|who|when|explain)\b/i;
/** The verbs that any such question is built with. */
const SCAFFOLD =
  /^\W*explain\b|(?<= )(?:turn(?:s|ed)? into|becomes?|ends? up|gets?(?= \w+ed\b)|handled|defined|decided|determined|enforced|performed)(?=[ ?]|$)/gi;

const wordCount = (text: string): number => text.match(/\S+/g)?.length ?? 0;

function kindOf(line: string, isFenced: boolean, above: PartKind | undefined): PartKind | undefined {
  if (TRACE_HEAD.test(line)) return 'trace';
  if (ERROR.test(line)) return 'error';
  if (FRAME.test(line) && (isFenced || /^\s|^\S+$|\bFile "|^at /.test(line))) return 'trace';
  // A frame may quote its source.
  if (above === 'trace' && /^(?:\s|-*>|$)/.test(line)) return 'trace';
  if (VERSION.test(line) && !line.includes(' = ')) return undefined;
  if (isFenced || CODE.test(line)) return 'code';
  return FORM_HEADING.test(line) ? undefined : 'prose';
}

/** Neighbouring lines of one kind are one part. */
function partsOfLines(lines: string[]): Part[] {
  const parts: Part[] = [];
  let isFenced = false;
  let above: PartKind | undefined;
  for (const line of lines) {
    const isFence = FENCE.test(line);
    if (isFence) isFenced = !isFenced;
    const kind: PartKind | undefined = isFence ? undefined : kindOf(line, isFenced, above);
    if (kind && kind === above) parts.at(-1)!.text += `\n${line}`;
    else if (kind) parts.push({ kind, text: line, weight: WEIGHTS[kind] });
    above = kind;
  }
  return parts
    .filter(({ text }) => text.trim())
    .map((part) => ({ ...part, weight: part.weight * Math.min(1, Math.sqrt(LONG_PART_WORDS / wordCount(part.text))) }));
}

/** The first line, or its first sentence where a report has lost its line breaks. */
function titleIn(line: string): string {
  if (FENCE.test(line) || kindOf(line, false, undefined) === 'trace') return '';
  if (wordCount(line) <= MAX_TITLE_WORDS) return line;
  return new RegExp(`^\\s*(?:\\S+\\s+){3,${MAX_TITLE_WORDS}}?\\S*[.?!](?=\\s)|^\\s*(?:\\S+\\s+){15}`).exec(line)![0];
}

export function readQuestion(asked: string): Question {
  const text = asked
    .trim()
    .replace(LINK_TO_SOURCE, (_, path: string, line?: string) => (line ? `${path}:${line}` : path));
  const [first = '', ...lines] = (text.replace(ASIDE, '').trim() || text).split(/\r\n?|\n/);
  const title = titleIn(first);
  const body = partsOfLines([first.slice(title.length), ...lines].map((line) => line.replace(LINK, '')));
  const prose = body.filter(({ kind }) => kind === 'prose' || kind === 'code').map((part) => part.text);
  // Without a title, the strongest part stands in for it.
  const strongest = title ? 1 : Math.max(...body.map(({ weight }) => weight));
  const asksToExplain = EXPLAIN.test(title) && body.length === 0;
  return {
    text,
    parts: [
      { kind: 'title', text: asksToExplain ? title.replace(SCAFFOLD, '') : title, weight: WEIGHTS.title },
      ...body.map((part) => ({ ...part, weight: part.weight / strongest })),
    ],
    title,
    isReport: wordCount(prose.join(' ')) >= MIN_REPORT_WORDS,
    asksToExplain,
  };
}

/** A change to make, in a line, as a commit's subject or a ticket's title words it. */
export const isTask = ({ isReport, asksToExplain }: Question): boolean => !isReport && !asksToExplain;

const SCOPE = /^(?:\w+\(([^)]+)\)!?:|\[([^\]]+)\]|([\w/.-]+): )/;

/** The part of the product that a title opens with, as in `fix(router): …`, `[Router] …` or `net/http: …`. */
export const scopeOf = ({ title }: Question): string => SCOPE.exec(title)?.slice(1).find(Boolean) ?? '';

/** A report may well show a test that fails, and still be about the code under it. */
export const asksForTests = ({ title, isReport }: Question): boolean =>
  !isReport && /\b(?:tests?|testing|tested|specs|bench(?:mark)?s?)\b/i.test(title);

const ASKS_FOR_MARK: Record<Mark, RegExp> = {
  generated: /\bgenerated\b/i,
  migration: /\bmigrations?\b/i,
  example: /\b(?:examples?|samples?|demos?)\b/i,
  vendored: /\b(?:vendor(?:ed)?|third.party)\b/i,
};

export const isUnwanted = ({ title, isReport }: Question, mark: Mark | undefined): boolean =>
  mark !== undefined && (isReport || !ASKS_FOR_MARK[mark].test(title));

const ABOUT_THE_INTERFACE =
  /\b(?:ui|page|screen|button|form|dialog|modal|menu|sidebar|editor|template|view|component|layout|render|show|display|draw|styl|click|drag|front.?end)/i;

/** A page has the users' words for all that it shows, and does little of it. */
export const asksForLogic = ({ title, asksToExplain }: Question): boolean =>
  asksToExplain && !ABOUT_THE_INTERFACE.test(title);
