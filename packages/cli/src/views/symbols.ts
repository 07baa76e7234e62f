import { columns, indent, more, type Lines } from '../terminal/layout.js';
import { bold, dim, number, place } from '../terminal/style.js';

/** Tools call a symbol's identifier `uid` or `id`. */
interface Named {
  uid?: string;
  id?: string;
  name: string;
  filePath: string;
}

/** `Class.method`, which only the identifier holds: `Method:src/app.py:Flask.wsgi_app#2`. */
export function fullName({ uid, id, name, filePath }: Named): string {
  const qualified = (uid ?? id)?.split(`:${filePath}:`)[1] ?? '';
  const at = qualified.lastIndexOf(name);
  return at < 0 ? name : qualified.slice(0, at) + name;
}

const LINES_SHOWN = 4;

/** The first site as `file:line`, and the lines of the next few. */
export function sites(filePath: string, [first, ...others]: number[] = []): string {
  const next = others.slice(0, LINES_SHOWN).map((line) => `, ${line}`);
  return place(filePath, first) + dim(next.join('') + (others.length > LINES_SHOWN ? ', …' : ''));
}

/** Short remarks after a symbol. */
export function remarks(...notes: (string | false | undefined)[]): string {
  const text = notes.filter(Boolean).join(', ');
  return text && dim(text);
}

export function source(content: string | undefined, startLine: number): Lines {
  const lines = content?.split('\n') ?? [];
  const first = Math.max(1, startLine);
  const gutter = String(first + lines.length).length;
  return lines.map((line, at) => `${dim(String(first + at).padStart(gutter))}  ${line}`);
}

export interface Ambiguity {
  status: 'ambiguous';
  /** Which end of a trace is meant. */
  role?: string;
  totalCandidates: number;
  candidates: (Named & { line?: number; startLine?: number })[];
}

export function showCandidates({ role, totalCandidates, candidates }: Ambiguity): Lines {
  const flags = role ? `--${role}-file or --${role}-uid` : '--file, --kind or --uid';
  const rows = candidates.map((candidate) => [
    bold(fullName(candidate)),
    place(candidate.filePath, candidate.line ?? candidate.startLine),
    dim(candidate.uid ?? candidate.id),
  ]);
  return [
    `${number(totalCandidates)} symbols match. Choose one as Class.method, or with ${flags}:`,
    indent([columns(rows), more(totalCandidates, rows.length)]),
  ];
}
