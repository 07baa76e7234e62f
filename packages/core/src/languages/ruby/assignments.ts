import { BindingFlag, Role, ScopeKind, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { constantDefinition, instanceVariableAssignment } from './definitions.js';
import { expression } from './expressions.js';

/** A name is a variable from its first assignment on, in its method and the blocks inside. Otherwise it is a call. */
export function isVariable({ scope }: FactsBuilder, name: string): boolean {
  for (let at: typeof scope | undefined = scope; at && at.kind !== ScopeKind.Type; at = at.parent) {
    if (at.bindings?.get(name)?.some(({ spaces }) => spaces === Space.Value)) return true;
  }
  return false;
}

export function assign(
  b: FactsBuilder,
  target: SyntaxNode | undefined,
  value: Expr,
  from: number,
  role = Role.Write,
): void {
  switch (target?.type) {
    case 'identifier':
      if (isVariable(b, target.text) && !b.scope.bindings?.has(target.text)) b.assign(target.text, value, from);
      else b.bind(target.text, { spaces: Space.Value, flags: BindingFlag.Assignment, value, from });
      return;
    case 'instance_variable':
    case 'class_variable':
      b.member(b.this(), target, Space.Value, role);
      return instanceVariableAssignment(b, target, value);
    case 'call': {
      const name = target.field('method');
      return void (name && b.member(expression(b, target.field('receiver')), name, Space.Callable, role));
    }
    case 'element_reference': {
      const [object, key] = target.children.map((part) => expression(b, part));
      return void b.subscript(x.index(object, key), target, value ?? x.unknown());
    }
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'destructured_parameter':
      return target.children.forEach((part, position) => assign(b, part, x.item(value, position), from));
    case 'rest_assignment':
    case 'exception_variable':
      return assign(b, target.firstChild, value, from);
    default:
      expression(b, target);
  }
}

export function assignment(b: FactsBuilder, node: SyntaxNode): Expr {
  const target = node.field('left');
  const right = node.field('right');
  if (target?.type === 'constant') return void constantDefinition(b, node, target, () => expression(b, right));
  const operator = node.field('operator')?.type;
  const value = expression(b, right);
  if (operator === '||=' && target?.type === 'identifier' && isVariable(b, target.text)) {
    assign(b, target, x.union([b.name(target), value]), node.end);
  } else if (operator && operator !== '||=' && target?.type === 'identifier') {
    b.name(target);
  } else {
    assign(b, target, value, node.end, operator ? Role.ReadWrite : Role.Write);
  }
  return value;
}
