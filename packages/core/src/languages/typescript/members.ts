/** The members of classes, interfaces and object types. */
import type { DeclDraft } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { BindingFlag, DeclFlag, Role, Space } from '../../facts/vocabulary.js';
import type { Span, SyntaxNode } from '../../syntax/node.js';
import { expression, memberName } from './expressions.js';
import { declareFunction } from './functions.js';
import { define } from './naming.js';
import { within, type Naming, type Reader } from './reader.js';
import { statements } from './statements.js';
import { annotation } from './types.js';

const MODIFIER_FLAGS = new Map([
  ['static', DeclFlag.Static],
  ['static get', DeclFlag.Static | DeclFlag.Getter],
  ['get', DeclFlag.Getter],
  ['set', DeclFlag.Setter],
  ['private_property_identifier', DeclFlag.Private],
]);

export const modifiersOf = (node: SyntaxNode): DeclFlag =>
  node.allChildren.reduce((flags, child) => flags | (MODIFIER_FLAGS.get(child.type) ?? 0), DeclFlag.None);

/** Reads the body of `owner`, which is open. Its members are nodes of the graph if they are `labelled`. */
export function members(r: Reader, owner: DeclDraft, body: SyntaxNode | undefined, labelled: boolean): void {
  let decorators: SyntaxNode[] = [];
  for (const node of body?.children ?? []) {
    // TypeScript's grammar puts a method's decorators before it, and JavaScript's inside it.
    if (node.type === 'decorator') decorators.push(node);
    else {
      member(r, owner, node, decorators, labelled);
      decorators = [];
    }
  }
}

function member(r: Reader, owner: DeclDraft, node: SyntaxNode, before: SyntaxNode[], labelled: boolean): void {
  const { b } = r;
  const naming = (): Naming => {
    const flags = modifiersOf(node);
    const first = before[0] ?? node;
    const span: Span = { start: first.start, line: first.line, end: node.end, endLine: node.endLine };
    const isStatic = (flags & DeclFlag.Static) !== 0;
    return {
      name: memberName(r, node.field('name') ?? node.field('property')),
      label: labelled ? 'Method' : undefined,
      span,
      flags,
      anchor: node,
      binding: { spaces: Space.Value, flags: isStatic ? BindingFlag.Static : BindingFlag.None },
      decorators: [...before, ...node.childrenOfType('decorator')],
      holder: { decl: owner, isStatic },
    };
  };
  switch (node.type) {
    case 'method_definition':
    case 'method_signature':
    case 'abstract_method_signature':
      return method(r, node, naming());
    case 'public_field_definition':
    case 'field_definition':
    case 'property_signature': {
      const field = naming();
      // It is no symbol, so only this says what its token means.
      if (!labelled && typeof field.name === 'object')
        b.member(x.declared(owner), field.name, Space.Value, Role.Mention);
      const self = field.holder!.isStatic ? x.declared(owner) : b.this();
      define(r, {
        self,
        dataLabel: labelled ? 'Property' : undefined,
        initial: node.field('value'),
        initialSelf: field.holder!.isStatic ? self : undefined,
        written: node.field('type'),
        ...field,
      });
      return;
    }
    case 'call_signature':
    case 'construct_signature':
      declareFunction(r, node, { name: '__call', span: node, binding: { spaces: Space.Value } });
      return;
    case 'index_signature':
      b.bind(node.field('index_type')?.text === 'number' ? '__index' : '__key', {
        spaces: Space.Value,
        type: annotation(r, node.field('type')),
      });
      return;
    case 'class_static_block':
      return within(r, 'holder', { decl: owner, isStatic: true }, () =>
        b.block(() => statements(r, node.children), x.declared(owner)),
      );
    default:
      expression(r, node);
  }
}

function method(r: Reader, node: SyntaxNode, naming: Naming): void {
  const inClass = node.parent?.type === 'class_body';
  if (inClass && typeof naming.name === 'object' && naming.name.text === 'constructor') naming.label = 'Constructor';
  if (node.type !== 'method_definition') {
    naming.flags! |= inClass && node.type === 'method_signature' ? DeclFlag.Forward : DeclFlag.Abstract;
  }
  const decl = declareFunction(r, node, naming);
  // An interface's overloads are all signatures, and the first stands for them.
  const overloads = decl.flags & DeclFlag.Abstract ? (decl.outer.bindings?.get(decl.name) ?? []) : [];
  if (overloads.length > 1 && !(decl.flags & (DeclFlag.Getter | DeclFlag.Setter))) {
    for (const overload of overloads) if (overload.decl) overload.decl.flags |= DeclFlag.Forward;
  }
}
