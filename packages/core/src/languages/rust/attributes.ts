/** What every item has in common: attributes, a doc comment and a visibility. */
import type { DeclSpec } from '../../facts/scope-builder.js';
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { docAbove, signatureOf } from '../../facts/text.js';
import { DeclFlag, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { stringLiteral } from './expressions.js';
import { isPublic, nameAt, visibility, type RustFile } from './file.js';
import { lastName } from './paths.js';

export type Attributes = readonly SyntaxNode[];

/** They speak to the compiler only. */
const BUILT_IN = new Set('allow cfg cfg_attr cold deny deprecated derive doc expect inline must_use repr'.split(' '));

/** `test` for both `#[test]` and `#[tokio::test(…)]`. */
export const attributeName = (attribute: SyntaxNode): string => lastName(attribute.firstChild?.firstChild);

/** The string of `#[name = "…"]`. */
export const attributeValue = (attributes: Attributes, name: string): string | undefined =>
  attributes
    .find((attribute) => attributeName(attribute) === name)
    ?.firstChild?.field('value')
    ?.child('string_content')?.text;

/** `rename = "id"` and `flatten`, as keyword arguments. */
const serdeOptions = (attribute: SyntaxNode): Expr[] =>
  [...attribute.text.matchAll(/(\w+)(?:\s*\(\s*serialize)?\s*(?:=\s*"([^"]*)")?(?=\s*[,)])/g)].map(([, name, text]) =>
    x.named(name!, x.literal('str', text)),
  );

/** Attributes as calls with their string arguments, such as `#[get("/")]`. */
export function decoratorsOf({ b }: RustFile, attributes: Attributes): Expr[] {
  return attributes
    .filter((attribute) => !BUILT_IN.has(attributeName(attribute)))
    .map((attribute) =>
      b.call(
        b.name(attributeName(attribute), Space.Any),
        attributeName(attribute) === 'serde'
          ? serdeOptions(attribute)
          : attribute.firstChild?.field('arguments')?.childrenOfType('string_literal').map(stringLiteral),
      ),
    );
}

export function describeItem(
  node: SyntaxNode,
  attributes: Attributes,
  spaces: Space,
  flags = DeclFlag.None,
): Omit<DeclSpec, 'kind'> {
  const { start, line } = attributes[0] ?? node;
  return {
    name: nameAt(node.field('name')),
    span: { start, line, end: node.end, endLine: node.endLine },
    flags: isPublic(node) ? flags | DeclFlag.Exported : flags,
    binding: { spaces, flags: visibility(node) },
    signature: signatureOf(node, node.field('body') ?? node.child('=') ?? node.child(';')),
    doc: docAbove(node, ['attribute_item']),
  };
}
