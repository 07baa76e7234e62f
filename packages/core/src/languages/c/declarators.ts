/** Reads C's inside-out declarators, such as `*(*table[4])(int)`. */
import type { SyntaxNode } from '../../syntax/node.js';

export interface Declarator {
  /** Missing in a type or an unnamed parameter. */
  name: SyntaxNode | undefined;
  /** The pointers, references, arrays and parameter lists around the name, from the written type inwards. */
  layers: SyntaxNode[];
  /** What follows `=`, or the arguments of a constructor. */
  value: SyntaxNode | undefined;
}

export const isFunctionLayer = (layer: SyntaxNode | undefined): boolean =>
  layer?.type.endsWith('function_declarator') === true;

export const isPointer = (layers: readonly SyntaxNode[]): boolean => layers.at(-1)?.type === 'pointer_declarator';

export function readDeclarator(outermost: SyntaxNode | undefined): Declarator {
  const result: Declarator = { name: undefined, layers: [], value: undefined };
  let node = outermost;
  while (node?.type.endsWith('declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') result.value = node.field('value');
    else if (!/parenthesized|attributed/.test(node.type)) result.layers.push(node);
    node =
      node.field('declarator') ??
      (/reference|parenthesized|attributed|variadic/.test(node.type)
        ? node.children.find((child) => child.type !== 'ms_call_modifier')
        : undefined);
  }
  result.name = node;
  // `operator bool()` holds its own parameter list.
  let last = node;
  while (last?.type === 'qualified_identifier') last = last.field('name');
  if (last?.type === 'operator_cast') result.layers = readDeclarator(last.field('declarator')).layers;
  return result;
}
