/** Properties and local variables. */
import {
  DeclFlag,
  DeclKind,
  oneLine,
  ScopeKind,
  Space,
  x,
  type DeclSpec,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { contextParameters, functionBody } from './functions.js';
import { bindJvmNames } from './java-view.js';
import { annotations, headOf, visibilityOf } from './modifiers.js';
import { after, receiverOf } from './syntax.js';
import { type, typeParameters } from './types.js';

const NEVER_CALLED = /^(?:String|Int|Long|Float|Double|Boolean|Modifier|(?:Mutable)?(?:List|Set|Map))\b/;

/** A variable that cannot be invoked must not hide a function of its name. */
export function spacesOfVariable(written: SyntaxNode | undefined, initial: SyntaxNode | undefined): Space {
  const mayBeInvoked = written
    ? !NEVER_CALLED.test(written.text)
    : /lambda|function|reference/.test(initial?.type ?? '') || /^\p{Lu}\w*$/u.test(initial?.firstChild?.text ?? '');
  return mayBeInvoked ? Space.Value | Space.Callable : Space.Value;
}

/** Binds one variable, or each of `(a, b)` to its part of the value. */
export function bindPattern(
  b: FactsBuilder,
  target: SyntaxNode | undefined,
  value: Expr,
  from: number,
  initial?: SyntaxNode,
): void {
  if (target?.type === 'multi_variable_declaration') {
    return target.children.forEach((part, position) => bindPattern(b, part, x.item(value, position), from));
  }
  const name = target?.child('identifier');
  if (name)
    b.bind(name.text, { spaces: spacesOfVariable(after(target, ':'), initial), from, type: type(b, target), value });
}

export const targetOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('variable_declaration') ?? node.child('multi_variable_declaration');

/** Starts the member name of a constructor's parameter that has a property's name. */
export const HIDDEN_PARAMETER = 'parameter ';

/** In an initialiser, such a parameter comes before the property. */
export function asInitialiser<T>(b: FactsBuilder, body: () => T): T {
  const members = b.enclosing(DeclKind.Type)?.body?.bindings ?? [];
  return b.block(() => {
    for (const [key, [parameter]] of members) {
      if (key.startsWith(HIDDEN_PARAMETER))
        b.bind(key.slice(HIDDEN_PARAMETER.length), { spaces: parameter!.spaces, type: parameter!.type });
    }
    return body();
  });
}

function initialValue(b: FactsBuilder, node: SyntaxNode): Expr {
  const delegate = node.child('property_delegate')?.firstChild;
  if (!delegate) return expression(b, after(node, '='));
  const holder = expression(b, delegate);
  return x.firstKnown([b.member(holder, 'value'), b.call(b.member(holder, 'getValue', Space.Callable))]);
}

/** A property with accessors is a getter, so that the calls in them are its own. */
export function property(b: FactsBuilder, node: SyntaxNode): void {
  const target = targetOf(node);
  const initial = after(node, '=');
  const { kind } = b.scope;
  if (kind === ScopeKind.Block || kind === ScopeKind.Function || target?.type !== 'variable_declaration') {
    return bindPattern(b, target, initialValue(b, node), node.end, initial);
  }

  const written = after(target, ':');
  const receiver = receiverOf(node);
  const accessors = [node.child('getter'), node.child('setter')].filter((accessor) => accessor?.child('function_body'));
  const isGetter = accessors.length > 0 || receiver !== undefined;
  const head = headOf(node, node.child('=') ?? node.child('property_delegate') ?? accessors[0]);
  const spec: DeclSpec = {
    ...head,
    kind: isGetter ? DeclKind.Function : DeclKind.Variable,
    label: kind === ScopeKind.Type ? 'Property' : node.child('val') ? 'Const' : 'Variable',
    name: target.child('identifier'),
    flags: head.flags | (isGetter ? DeclFlag.Getter : 0),
    binding: {
      spaces: spacesOfVariable(written, initial) | (receiver ? Space.Extension : 0),
      flags: visibilityOf(head.flags),
    },
  };
  const whole = b.declare(spec, (decl) => {
    decl.decorators = annotations(b, node);
    decl.typeText = oneLine(written?.text ?? '');
    if (isGetter) typeParameters(b, node);
    if (isGetter) contextParameters(b, node);
    const declared = type(b, written);
    const value = asInitialiser(b, () => initialValue(b, node));
    x.expect(value, x.instanceOf(declared));
    if (!isGetter) return void (decl.binding && Object.assign(decl.binding, { type: declared, value }));
    decl.type = declared;
    decl.receiver = type(b, receiver);
    if (value) b.returns(value);
    for (const name of ['field', node.child('setter')?.child('identifier')?.text ?? ''])
      b.bind(name, { spaces: Space.Value, type: declared, value });
    for (const accessor of accessors) functionBody(b, accessor!.child('function_body'));
  });
  bindJvmNames(b, node, whole);
}
