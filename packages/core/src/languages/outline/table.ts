/** What is written down about a language of the outline tier. */
import type { NodeLabel } from '@gitnexus/snapshot';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import type { Language, Semantics } from '../language.js';

/** A name, and what is written before it: `Repo` in `Repo.insert`. That is `''` where it is not a name itself. */
export interface Named {
  name: Token | undefined;
  of?: string;
}

export interface Declared extends Named {
  /** Without one it only holds other declarations, as a category does. A `Function` in a type becomes a `Method`. */
  label?: NodeLabel;
  /** Where its signature ends, if the grammar's `body` field does not say. */
  body?: SyntaxNode;
}

/** By the grammar's node type. */
type Rules<Found> = Readonly<Record<string, (node: SyntaxNode) => Found | false | undefined>>;

export interface Outline extends Pick<Language, 'name' | 'interpreters' | 'recognises' | 'outlinedAs'> {
  /** With their dots, between spaces. */
  extensions: string;
  /** The build takes it from this npm package. */
  grammar: { package: string; file: string; license: string; source: string };
  sees: NonNullable<Semantics['linksByName']>;
  /** A name is the same in any letter case. */
  ignoresCase?: boolean;
  /** Paths of tests, besides those in a folder of tests. */
  tests?: RegExp;
  /** Declarations of one name that follow each other are one function. */
  hasClauses?: boolean;
  declares: Rules<Declared>;
  calls?: Rules<Named>;
  uses?: Rules<Named>;
  /** Each gives how the imported file's path ends. A `|` parts alternatives. */
  imports?: Rules<string>;
}

export const byField =
  (label: NodeLabel, field = 'name') =>
  (node: SyntaxNode): Declared => ({ label, name: node.field(field) });

export const itself = (name: SyntaxNode): Named => ({ name });

/** `name` as a member of `object`. */
export const member = (object: SyntaxNode | undefined, name: Token | undefined): Named => ({
  name,
  of: object && object.end - object.start < 200 && /^[\w.]+$/.test(object.text) ? object.text : '',
});

/** The last name of `a.b.C`, with those before it. */
export function dotted(token: Token | undefined): Named {
  const at = (token?.text.lastIndexOf('.') ?? -1) + 1;
  if (!token || at === 0) return { name: token };
  const { text, start, end, line } = token;
  return { name: { text: text.slice(at), start: start + at, end, line }, of: text.slice(0, at - 1) };
}

/** What a written path ends with, after its quotes and its last variable: `lib/a.sh` in `"$ROOT/lib/a.sh"`. */
export const pathIn = (node: SyntaxNode | undefined): string | undefined =>
  node?.text
    .replace(/["'<>]/g, '')
    .replaceAll('\\', '/')
    .trim()
    .replace(/^.*[$)}][^/]*\//s, '');
