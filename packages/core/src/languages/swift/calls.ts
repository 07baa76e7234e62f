/** Calls, constructions and subscripts. */
import { DeclKind, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import {
  expression,
  KEY_PATH_ROOT,
  memberNameOf,
  operand,
  plainName,
  receiverOf,
  reference,
  rightmost,
} from './expressions.js';
import { closure } from './functions.js';
import { type } from './types.js';

/** `\.name` stands for a closure that reads `name`. */
export function argument(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (!node?.text.startsWith('\\.')) return expression(b, node);
  const decl = b.declare({ kind: DeclKind.Function, span: node }, () => {
    b.parameter(KEY_PATH_ROOT);
    b.returns(expression(b, node));
  });
  return x.declared(decl);
}

function argumentsOf(b: FactsBuilder, suffixes: readonly SyntaxNode[]): Expr[] {
  return suffixes
    .flatMap((suffix) => suffix.children)
    .flatMap((part, at, all) => {
      if (part.type === 'lambda_literal')
        return x.named(all[at - 1]?.type === 'simple_identifier' ? all[at - 1]!.text : x.TRAILING, closure(b, part));
      return part.childrenOfType('value_argument').map((one) => {
        const label = one.child('value_argument_label');
        const value = argument(b, one.field('value'));
        return label ? x.named(plainName(label).text, value) : value;
      });
    });
}

/** `Type.init(…)`, `.init(…)`, `super.init(…)` and `self.init(…)`. */
function initialised(b: FactsBuilder, callee: SyntaxNode, keyword: SyntaxNode): Expr {
  const target = receiverOf(b, callee);
  return callee.firstChild?.type === 'self_expression' ? target : b.site(target, keyword);
}

/** A type, as `prepare` writes it in an expression: `Box[Item]` for `Box<Item>`. No subscript takes a bare type. */
const SPECIALISED = /^[A-Z]\w*[a-z]\w*\[(?:[\s.,:[\]]*[A-Z]\w*\b)+[\s\]]*\]$/;

function lastWord(node: SyntaxNode): string {
  while (node.firstChild) node = node.children.at(-1)!;
  return node.text;
}

function typeArgument(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (node?.type !== 'array_literal') return expression(b, node);
  return x.builtin('Array', [typeArgument(b, node.firstChild)]);
}

function specialised(b: FactsBuilder, generic: SyntaxNode, list: SyntaxNode): Expr {
  const types = list.children.map((one) => typeArgument(b, one.field('value')));
  return x.apply(operand(b, generic), types);
}

export function call(b: FactsBuilder, node: SyntaxNode): Expr {
  let written = node.firstChild;
  const suffixes = node.children.slice(1).filter((part) => part.type.endsWith('_suffix'));
  const list = (): SyntaxNode | undefined => suffixes[0]?.child('value_arguments');
  // `f(a) { … }` may parse as a call of a call.
  if (!list() && written?.type === 'call_expression' && !written.child('call_suffix')?.child('lambda_literal')) {
    suffixes.unshift(...written.childrenOfType('call_suffix'));
    written = written.firstChild;
  }
  if (!written) return undefined;
  if (node.type === 'constructor_expression') return b.new(type(b, written), argumentsOf(b, suffixes));

  const bracket = list()?.child('[');
  if (bracket && SPECIALISED.test(lastWord(written) + list()!.text)) {
    const applied = specialised(b, written, list()!);
    const closures = suffixes.flatMap((suffix) => suffix.childrenOfType('lambda_literal'));
    return closures.length > 0
      ? b.new(
          applied,
          closures.map((one) => x.named(x.TRAILING, closure(b, one))),
        )
      : applied;
  }
  if (bracket) {
    const token = { text: 'subscript', start: bracket.start, end: bracket.start, line: bracket.line };
    return b.call(b.member(operand(b, written), token, Space.Callable), argumentsOf(b, suffixes));
  }

  const callee = rightmost(b, written);
  const name = callee.type === 'simple_identifier' ? callee : memberNameOf(callee);
  if (name?.text === 'init') return b.new(initialised(b, callee, name), argumentsOf(b, suffixes));
  if (callee.type === 'array_literal') return x.instanceOf(x.builtin('Array', [expression(b, callee.firstChild)]));
  if (callee.type === 'dictionary_literal')
    return x.instanceOf(
      x.builtin(
        'Dictionary',
        callee.children.map((part) => expression(b, part)),
      ),
    );
  // A closure takes no labels, so a call with one never means a variable.
  const hasLabel = list()?.children.some((one) => one.child('value_argument_label'));
  const target = reference(b, callee, hasLabel ? Space.Callable : Space.Callable | Space.Value);
  if (name?.text === 'Self') b.site(target, name);
  const args = argumentsOf(b, suffixes);
  return /^_*\p{Lu}/u.test(name?.text ?? '') ? b.new(target, args) : b.call(target, args);
}
