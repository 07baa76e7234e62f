/** Functions, methods and closures. */
import {
  BindingFlag,
  DeclFlag,
  DeclKind,
  docAbove,
  oneLine,
  Role,
  signatureOf,
  Space,
  x,
  type DeclDraft,
  type DeclSpec,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { declareProperty } from './classes.js';
import { DocBlock } from './doc-block.js';
import { argumentsOf, expression } from './expressions.js';
import { ARRAY } from './library.js';
import { qualifiedName } from './namespaces.js';
import { mentionNamedArguments, mentionPromoted } from './promotion.js';
import { statement } from './statements.js';
import { type } from './types.js';
import { addDerivedNames } from './laravel.js';

export function flagsOf(node: SyntaxNode): DeclFlag {
  const visibility = node.child('visibility_modifier')?.text ?? 'public';
  return visibility === 'public' ? DeclFlag.Exported : visibility === 'private' ? DeclFlag.Private : DeclFlag.None;
}

/** An attribute is kept as a call with its arguments, but it uses its class rather than running it. */
export function attributes(b: FactsBuilder, node: SyntaxNode): Expr[] {
  const list = node.field('attributes')?.children.flatMap((group) => group.children) ?? [];
  return list.map((attribute) => {
    const named = attribute.firstChild && qualifiedName(b, attribute.firstChild, Space.Type, Role.Type);
    const call = b.call(named, argumentsOf(b, attribute.field('parameters')));
    b.mark(named, Role.Type);
    mentionNamedArguments(b, attribute.field('parameters'), named);
    return call;
  });
}

function parameter(b: FactsBuilder, node: SyntaxNode, doc: DocBlock): void {
  const variable = node.field('name');
  const name = variable?.text.replace('&', '') ?? '';
  const written = type(b, node.field('type'), doc.typeOf(b, 'param', name));
  const isRest = node.type === 'variadic_parameter';
  const fallback = node.field('default_value');
  expression(b, fallback);
  b.parameter(name, {
    type: isRest ? x.builtin(ARRAY, [written]) : written,
    flags: isRest ? BindingFlag.Rest : fallback ? BindingFlag.Optional : BindingFlag.None,
  });
  const owner = node.type === 'property_promotion_parameter' && b.enclosing(DeclKind.Type);
  if (owner)
    declareProperty(b, owner, node, (variable?.child('variable_name') ?? variable)?.firstChild, () => ({
      type: written ?? x.unknown(),
    }));
}

function signatureAndBody(b: FactsBuilder, node: SyntaxNode, decl: DeclDraft, doc: DocBlock): void {
  const result = node.field('return_type');
  const body = node.field('body');
  decl.decorators = attributes(b, node);
  doc.declareTemplates(b);
  doc.typed(b, 'throws');
  decl.type = type(b, result, doc.typed(b, 'return').at(-1)?.type);
  decl.typeText = oneLine(result?.text ?? '');
  for (const one of node.field('parameters')?.children ?? []) parameter(b, one, doc);
  if (node.type === 'arrow_function') b.returns(expression(b, body));
  else if (body) statement(b, body);
}

function isTest(node: SyntaxNode, name: string, owner: DeclDraft | undefined, doc: DocBlock): boolean {
  if (!owner?.name.endsWith('Test')) return false;
  return (
    name.startsWith('test') || doc.texts('test').length > 0 || /\bTest\b/.test(node.field('attributes')?.text ?? '')
  );
}

export function namedFunction(b: FactsBuilder, node: SyntaxNode, owner?: DeclDraft): void {
  const name = node.field('name');
  const body = node.field('body');
  const doc = new DocBlock(node);
  // A static method is not flagged as one: `$this` never occurs in it, and `static` is the type of `This` everywhere.
  const flags =
    flagsOf(node) | (body ? 0 : DeclFlag.Abstract) | (isTest(node, name?.text ?? '', owner, doc) ? DeclFlag.Test : 0);
  const spec: DeclSpec = {
    kind: DeclKind.Function,
    label: !owner ? 'Function' : name?.text.toLowerCase() === '__construct' ? 'Constructor' : 'Method',
    span: node,
    name,
    flags,
    binding: { spaces: Space.Callable, flags: BindingFlag.Exported },
    signature: signatureOf(node, body, node.field('attributes')?.end),
    doc: docAbove(node),
  };
  const declared = b.declare(spec, (decl) => {
    signatureAndBody(b, node, decl, doc);
    if (owner && spec.label === 'Constructor') mentionPromoted(b, node, owner);
  });
  if (owner && (owner.label === 'Trait' || /\bextends\b/.test(owner.signature))) addDerivedNames(b, declared, node);
}

/** With a title it is a test, as in Pest's `it('…', function () {…})`. */
export function closure(b: FactsBuilder, node: SyntaxNode, title?: string): Expr {
  const test = title ? { label: 'Function' as const, name: title, flags: DeclFlag.Test } : {};
  return x.declared(
    b.declare({ kind: DeclKind.Function, span: node, binding: false, ...test }, (decl) =>
      signatureAndBody(b, node, decl, new DocBlock(node)),
    ),
  );
}
