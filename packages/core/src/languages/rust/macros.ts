/** Macros are not expanded. Their arguments and rules are parsed as the code that they nearly always are. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { signatureOf } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, Op, ScopeKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { attributeName, describeItem, type Attributes } from './attributes.js';
import { expression, expressions, stringLiteral } from './expressions.js';
import { nameAt, type RustFile } from './file.js';
import { macroKey, macroSpecifier } from './module-tree.js';
import { keywordRoot, segmentsOf } from './paths.js';
import { statements } from './statements.js';

/** Each level parses its text again. */
const MAX_MACRO_DEPTH = 24;
/** Their tokens are text, or code for another program. */
const NOT_CODE = new Set(['cfg', 'stringify', 'quote', 'quote_spanned', 'parse_quote', 'parse_quote_spanned']);
const STARTS_WITH_ITEM = /^.\s*(#\[|\/\/\/|(pub|static|fn|impl|struct|enum|use|mod|let)\b)/;
const STRING_OR_DELIMITER = /"(?:\\[^]|[^"\\])*"|'\\?.'|\$\(|\(|\)(?:[ ]*[,;|]?[ ]*[*+?])?|\$(?=\w)/g;
/** A rule that, like `?`, yields what its argument wraps. */
const UNWRAPS = /^.\s*\{?\s*match \$\w+ \{\s*(?:[\w$]+::)*(?:Ok|Some)\((\w+)\) => \1\b/;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
const delimited = (open: string, text: string, close: string): string => open + text.slice(1, -1) + close;

/** An object becomes a tuple of its keys and values. */
const JSON_PUNCTUATION: Readonly<Record<string, string>> = { '{': '(', '}': ')', ':': ',' };

/** Common macros whose syntax is a few characters away from Rust's. */
const DIALECTS = new Map<string, (text: string) => string>([
  ['cfg_if', (text) => text.replace(/\bif\s*#\[[^\]]*\]|\belse(?=\s*(if\s*#|\{))/g, blank)],
  ['json', (text) => text.replace(/"(?:\\.|[^"\\])*"|::|[{}:]/g, (token) => JSON_PUNCTUATION[token] ?? token)],
  [
    'select',
    (text) =>
      text.replace(/=>|, if\b/g, (token) => ';'.padEnd(token.length)).replace(/,(?=\s*\n\s*(\}$|[\w()]+ = ))/g, ';'),
  ],
]);

/** Makes `$name` an identifier, and leaves one round of each `$( … ),*`. */
function withoutMetasyntax(text: string): string {
  if (!text.includes('$')) return text;
  const repeats: boolean[] = [];
  return text.replace(STRING_OR_DELIMITER, (token) => {
    if (token === '$') return '_';
    if (token === '(' || token === '$(') repeats.push(token === '$(');
    return token === '$(' || (token[0] === ')' && repeats.pop()) ? blank(token) : token;
  });
}

/** Runs `extract` on the one expression that `code` holds, or on all that could be made of broken code. */
function withParsed<T>(
  file: RustFile,
  code: string,
  at: { start: number; line: number },
  extract: (node: SyntaxNode) => T,
): T | undefined {
  const root = file.macroDepth < MAX_MACRO_DEPTH ? file.parseFragment(`${withoutMetasyntax(code)};`, at) : undefined;
  if (!root) return undefined;
  const [first, ...rest] = root.children.filter((node) => node.type !== 'empty_statement');
  const only = rest.length === 0 && first?.type === 'expression_statement' ? first.children : [];
  file.macroDepth++;
  const result = extract(only.length === 1 ? only[0]! : root);
  file.macroDepth--;
  return result;
}

/** Items that a macro wraps, as `cfg_if!` does in blocks, belong to the scope around it. */
function hoistItems(file: RustFile, node: SyntaxNode): void {
  const parts = node.children.map((part) => (part.type === 'expression_statement' ? (part.firstChild ?? part) : part));
  if (parts.every((part) => part.type === 'block')) for (const part of parts) hoistItems(file, part);
  else statements(file, node);
}

/** `matches!(value, pattern if guard)`, read as a `match`. The macro's name gives room for the keyword. */
function matchArguments(file: RustFile, call: SyntaxNode, tokens: SyntaxNode, comma: SyntaxNode): void {
  const { text, start } = call;
  const subject = text.slice(tokens.start + 1 - start, comma.start - start);
  const pattern = text.slice(comma.end - start, -1).replace(/,(\s*)$/, ' $1');
  const code = `match${blank(text.slice(5, tokens.start + 1 - start))}${subject}{${pattern}=>0}`;
  withParsed(file, code, call, (node) => expression(file, node));
}

function macroArguments(file: RustFile, call: SyntaxNode, name: string): Expr[] {
  const tokens = call.child('token_tree');
  if (!tokens || NOT_CODE.has(name)) return [];
  const parts = tokens.children;
  if (parts.every((part) => part.type.endsWith('literal')))
    return parts.map((part) => (part.type.endsWith('string_literal') ? stringLiteral(part) : undefined));
  const comma = tokens.child(',');
  if (name.endsWith('matches') && comma) {
    matchArguments(file, call, tokens, comma);
    return [];
  }

  const text = DIALECTS.get(name)?.(tokens.text) ?? tokens.text;
  if (STARTS_WITH_ITEM.test(text) || (text[0] === '{' && name !== 'vec' && (!comma || name === 'select'))) {
    const isItem = file.b.scope.kind !== ScopeKind.Block || STARTS_WITH_ITEM.test(text);
    const declared = file.b.file.decls.length;
    withParsed(file, delimited('{', text, '}'), tokens, (node) =>
      isItem ? hoistItems(file, node) : expression(file, node),
    );
    for (const { label, binding } of name === 'thread_local' ? file.b.file.decls.slice(declared) : [])
      if (label === 'Static' && binding) binding.type = x.builtin('__LocalKey', [binding.type]);
    return [];
  }
  const list = withParsed(file, delimited('[', text, ']'), tokens, (node) =>
    expressions(file, node).slice(0, node.field('length') ? 1 : undefined),
  );
  return list ?? [];
}

/** Macros have a scope of their own: this file, or else the resolver's search of a crate. */
function macroName(file: RustFile, path: SyntaxNode | undefined): Expr {
  const { b } = file;
  const segments = segmentsOf(path).filter(Boolean);
  const name = nameAt(segments.at(-1));
  if (!name) return undefined;
  if (segments.length === 1 && file.macros.has(name.text)) return b.name(name, Space.Macro);
  const written = keywordRoot(file, segments)[1] > 0 ? 'crate' : segments[0]!.text;
  const root = segments.length > 1 ? written : (file.useRoots.get(name.text) ?? '');
  return b.member(b.name(macroKey(root, name.text), Space.Type), name, Space.Macro);
}

/** The items with fixed names in a macro's rules come to be where it is first used. */
function adoptItems({ b, macros }: RustFile, macro: string): void {
  for (const decl of macros.get(macro)?.splice(0) ?? [])
    b.bind(decl.name, { ...decl.binding, scope: b.scope, flags: BindingFlag.Exported });
}

/** `format!("{}/users/{id}", BASE)` is a template. */
function formatted({ b }: RustFile, [format, ...values]: Expr[]): Expr {
  if (format?.op !== Op.Literal) return x.literal('String');
  const parts = (format.b as string).split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, at) => {
    if (at % 2 === 0 || piece === '{{' || piece === '}}') return x.literal('String', at % 2 === 0 ? piece : piece[0]);
    const name = /^\{([A-Za-z_]\w*)/.exec(piece)?.[1];
    return (name ? b.name(name) : values.shift()) ?? x.unknown();
  });
  return x.template('String', parts);
}

export function macroCall(file: RustFile, node: SyntaxNode): Expr {
  const path = node.field('macro');
  const name = segmentsOf(path).at(-1)?.text ?? '';
  const callee = macroName(file, path);
  const args = macroArguments(file, node, name);
  const result = file.b.call(callee, args);
  if (file.b.scope.kind === ScopeKind.Module) adoptItems(file, name);
  switch (name) {
    case 'vec':
      return x.collection('Vec', args);
    case 'format':
      return formatted(file, args);
    case 'write':
    case 'writeln':
      return x.instanceOf(x.builtin('Result', [x.builtin('()'), x.builtin('Error')]));
    case 'dbg':
    case 'pin':
      return args[0];
    case 'panic':
    case 'unreachable':
    case 'todo':
    case 'unimplemented':
    case 'bail':
      return undefined;
    default:
      return result;
  }
}

export function declareMacro(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const { b } = file;
  const name = nameAt(node.field('name'));
  if (!name) return;
  const isExported = attributes.some((attribute) => attributeName(attribute) === 'macro_export');
  const item = describeItem(node, attributes, Space.Macro, isExported ? DeclFlag.Exported : DeclFlag.None);
  // Unless it is local to a function, it outlives the inline module that it is written in.
  const isLocal = b.scope.kind !== ScopeKind.Module;
  const binding = { spaces: Space.Macro, flags: BindingFlag.Exported, scope: isLocal ? b.scope : b.file.scopes[0] };
  if (!isLocal) b.import(macroSpecifier(name.text), node.line);
  const items: DeclDraft[] = [];
  file.macros.set(name.text, items);

  const signature = signatureOf(node, node.child('{') ?? node.child('('));
  b.declare({ ...item, binding, signature, kind: DeclKind.Function, label: 'Macro' }, (decl) => {
    const bodies = node.childrenOfType('macro_rule').flatMap((rule) => rule.field('right') ?? []);
    const values = bodies.map((body) =>
      withParsed(file, delimited('{', body.text, '}'), body, (code) => expression(file, code)),
    );
    const inside = b.file.decls.slice(decl.id);
    items.push(...inside.filter((item) => item.binding && item.outer.parent === decl.body));
    if (bodies[0] && UNWRAPS.test(bodies[0].text)) {
      b.typeParameter('$T');
      decl.type = b.typeName('$T');
      b.parameter('', { type: x.builtin('__Try', [decl.type]) });
    } else b.returns(x.firstKnown(values.filter(Boolean)) ?? x.unknown());
  });
}
