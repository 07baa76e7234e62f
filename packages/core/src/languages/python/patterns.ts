/** The patterns of `match`. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { bindName } from './assignments.js';
import type { Walk } from './walk.js';

function dottedValue(w: Walk, node: SyntaxNode | undefined): Expr {
  const [head, ...rest] = node?.children ?? [];
  return head && rest.reduce((object, name) => w.b.member(object, name), w.name(head));
}

/** Binds what `pattern` captures of `subject`, and gives the class that a match proves, if there is one. */
export function casePattern(w: Walk, pattern: SyntaxNode | undefined, subject: Expr): Expr {
  const children = pattern?.children ?? [];
  const [first, second] = children;
  switch (pattern?.type) {
    case 'case_pattern':
      return casePattern(w, first, subject);
    case 'dotted_name':
      if (second) dottedValue(w, pattern);
      else if (first) bindName(w, first, subject, pattern.end);
      return undefined;
    case 'splat_pattern':
      if (first) bindName(w, first, x.collection('list', [subject]), pattern.end);
      return undefined;
    case 'as_pattern': {
      const type = casePattern(w, first, subject);
      if (second) bindName(w, second, type ? x.narrow(subject, type) : subject, pattern.end);
      return type;
    }
    case 'union_pattern': {
      const types = children.map((alternative) => casePattern(w, alternative, subject));
      return types.every(Boolean) ? x.union(types) : undefined;
    }
    case 'class_pattern': {
      const type = dottedValue(w, first);
      for (const argument of children.slice(1)) classArgument(w, argument, x.instanceOf(type));
      return type;
    }
    case 'list_pattern':
    case 'tuple_pattern': {
      const isFixed = !children.some((part) => part.firstChild?.type === 'splat_pattern');
      children.forEach((part, at) => casePattern(w, part, isFixed ? x.item(subject, at) : x.step(subject, 'element')));
      return undefined;
    }
    case 'dict_pattern':
      for (const part of children) casePattern(w, part, part.fieldName === 'value' ? x.index(subject) : undefined);
      return undefined;
    default:
      return undefined;
  }
}

function classArgument(w: Walk, argument: SyntaxNode, object: Expr): void {
  const inner = argument.firstChild;
  // The grammar reads `key=C() as name` as `(key=C()) as name`.
  const alias = inner?.type === 'as_pattern' ? inner.children[1] : undefined;
  const keyword = alias ? inner?.firstChild?.firstChild : inner;
  if (keyword?.type !== 'keyword_pattern') return void casePattern(w, argument, undefined);
  const [name, pattern] = keyword.children;
  const value = name && w.b.member(object, name);
  const type = casePattern(w, pattern, value);
  if (alias) bindName(w, alias, type ? x.narrow(value, type) : value, argument.end);
}
