/** The JSDoc tags that give JavaScript its types. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { oneLine } from '../../facts/text.js';
import { BindingFlag, DeclKind, Op, RefFlag, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { parseDocType } from './jsdoc-types.js';
import type { Reader } from './reader.js';

export interface DocTag {
  tag: string;
  /** What stands between the braces. */
  type: Token | undefined;
  name: Token | undefined;
}

const TAG = /@(param|arg|returns?|type|typedef|callback|prop(?:erty)?|template|this|implements)\b[ \t]*/g;
const NAME = /[ \t]*\[?([\p{ID_Continue}$.]+)/uy;
const IMPORT = /@import\s+(?:\{([^}]*)\}|(\*\s*as\s+)?([\w$]+))\s+from\s+['"]([^'"]+)/g;
const SYNONYMS: Record<string, string> = { arg: 'param', return: 'returns', prop: 'property' };

/** The part of a comment or type from `from` to `to`. */
export function slice({ text, start, line }: Token, from: number, to: number): Token {
  for (let at = text.indexOf('\n'); at >= 0 && at < from; at = text.indexOf('\n', at + 1)) line++;
  return { text: text.slice(from, to), start: start + from, end: start + to, line };
}

function tagsOf(node: SyntaxNode | undefined): DocTag[] {
  if (node?.type !== 'comment') return [];
  const { text, start, end, line } = node;
  if (!text.startsWith('/**')) return [];
  const comment = { text, start, end, line };
  return [...text.matchAll(TAG)].map((match) => {
    let at = match.index + match[0].length;
    let type: Token | undefined;
    if (text[at] === '{') {
      const from = ++at;
      for (let depth = 1; depth > 0 && at < text.length; at++)
        depth += text[at] === '{' ? 1 : text[at] === '}' ? -1 : 0;
      type = slice(comment, from, at - 1);
    }
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[1];
    return {
      tag: SYNONYMS[match[1]!] ?? match[1]!,
      type,
      name: name ? slice(comment, NAME.lastIndex - name.length, NAME.lastIndex) : undefined,
    };
  });
}

const definesTypes = (tags: DocTag[]): boolean => tags.some(({ tag }) => tag === 'typedef' || tag === 'callback');

export function tagsAbove(node: SyntaxNode): DocTag[] {
  const tags = tagsOf(node.previous);
  return definesTypes(tags) ? [] : tags;
}

/** A tag's type. `any` and `object` count as none, since the code says more. */
export function docType(r: Reader, tag: DocTag | undefined): Expr {
  const type = tag?.type && parseDocType(r, tag.type);
  return type?.op === Op.Unknown ? undefined : type;
}

export function documentTypeParameters(r: Reader, tags: readonly DocTag[]): void {
  for (const tag of tags) if (tag.tag === 'template' && tag.name) r.b.typeParameter(tag.name.text, docType(r, tag));
}

export function documentFunction(r: Reader, decl: DeclDraft, tags: readonly DocTag[]): void {
  documentTypeParameters(r, tags);
  for (const tag of tags) {
    if (tag.tag === 'this') decl.body!.self = x.instanceOf(docType(r, tag)) ?? decl.body!.self;
    if (tag.tag !== 'returns') continue;
    decl.type = docType(r, tag);
    decl.typeText = oneLine(tag.type?.text ?? '');
  }
}

/** An instance of the `@type` above a node. */
export function documentedValue(r: Reader, node: SyntaxNode | undefined): Expr {
  const tag = r.untyped && node ? tagsAbove(node).find((each) => each.tag === 'type') : undefined;
  return x.instanceOf(docType(r, tag));
}

/** A comment's type may lie outside the repository, so the value stays as a second choice. */
export function described(r: Reader, node: SyntaxNode | undefined, value: Expr): Expr {
  const documented = documentedValue(r, node);
  x.expect(value, documented);
  return documented ? x.firstKnown([documented, value]) : value;
}

/** The type of a parameter, which `@param {T} options.key` lines may spell out. */
export function parameterType(r: Reader, tags: readonly DocTag[], tag: DocTag | undefined): Expr {
  const type = docType(r, tag);
  if (type || !tag?.name) return type;
  const prefix = `${tag.name.text}.`;
  const keys = tags.filter(({ name }) => name?.text.startsWith(prefix) && !name.text.includes('.', prefix.length));
  if (keys.length === 0) return undefined;
  const shape = r.b.declare({ kind: DeclKind.Shape, span: r.b.decl!.span });
  for (const key of keys) {
    r.b.bind(key.name!.text.slice(prefix.length), {
      scope: shape.body,
      spaces: Space.Value,
      type: parameterType(r, tags, key) ?? x.unknown(),
    });
  }
  return x.declared(shape);
}

/** Declares what the file's top-level `@typedef`, `@callback` and `@import` comments name. */
export function declareTypedefs(r: Reader, root: SyntaxNode): void {
  if (!/@(typedef|callback|import)\b/.test(r.source.text)) return;
  for (const comment of root.childrenOfType('comment')) {
    importTags(r, comment);
    const tags = tagsOf(comment);
    tags.forEach((tag, at) => {
      if (!definesTypes([tag]) || !tag.name) return;
      const next = tags.findIndex((other, position) => position > at && definesTypes([other]));
      typedef(r, comment, tag, tags.slice(at + 1, next < 0 ? undefined : next));
    });
  }
}

function typedef(r: Reader, span: SyntaxNode, tag: DocTag, details: DocTag[]): void {
  const { b } = r;
  const binding = { spaces: Space.Type, flags: BindingFlag.Exported };
  if (tag.type?.text.startsWith('import(')) {
    b.bind(tag.name!.text, { ...binding, flags: binding.flags | BindingFlag.Alias, value: docType(r, tag) });
    return;
  }
  const isCallback = tag.tag === 'callback';
  b.declare({ kind: DeclKind.Alias, label: 'TypeAlias', name: tag.name, span, binding }, (alias) => {
    alias.type =
      docType(r, tag) ??
      x.declared(
        b.declare({ kind: isCallback ? DeclKind.Function : DeclKind.Shape, span }, (decl) => {
          if (isCallback) documentFunction(r, decl, details);
          for (const detail of details) {
            if (detail.tag === 'param' && isCallback)
              b.parameter(detail.name?.text ?? '', { type: docType(r, detail) });
            if (detail.tag === 'property')
              b.bind(detail.name?.text ?? '', { spaces: Space.Value, type: docType(r, detail) });
          }
        }),
      );
  });
}

function importTags({ b }: Reader, comment: SyntaxNode): void {
  for (const match of comment.text.matchAll(IMPORT)) {
    const [whole, list, star, single, specifier] = match;
    const module = b.import(specifier!, comment.line, RefFlag.TypeOnly);
    const flags = BindingFlag.Alias;
    if (single) b.bind(single, { flags, value: star ? module : b.member(module, 'default', Space.Any) });
    for (const { 1: name, 2: alias, index } of list?.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g) ?? []) {
      const from = match.index + whole.indexOf('{') + 1 + index;
      b.bind(alias ?? name!, {
        flags,
        value: b.member(module, slice(comment, from, from + name!.length), Space.Any, Role.Import),
      });
    }
  }
}
