/** Assignment, which in Python also declares: locals, module variables, fields and instance attributes. */
import type { BindingSpec } from '../../facts/scope-builder.js';
import type { BindingDraft, DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { oneLine } from '../../facts/text.js';
import { BindingFlag, CastKind, DeclFlag, DeclKind, Op, Role, ScopeKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { annotation } from './annotations.js';
import { modelField } from './django-models.js';
import { offerUserModel } from './django.js';
import { extendExportList } from './exports.js';
import { expression, subscript } from './expressions.js';
import { declareTypeName } from './type-names.js';
import { KEYWORD_FIELDS, looksLikeClass, type Walk } from './walk.js';

type Binder = (name: SyntaxNode, value: Expr) => void;

export function assignment(w: Walk, node: SyntaxNode): Expr {
  const left = node.field('left');
  const right = node.field('right');
  const typeNode = node.field('type');
  if (left?.type === 'identifier') {
    if (left.text === '__all__' && w.frame === w.module) return extendExportList(w, right);
    if (declareTypeName(w, node, left, typeNode, right)) return undefined;
    offerUserModel(w, left, right);
    if (isNewVariable(w, left.text)) return declareVariable(w, node, left, typeNode, () => expression(w, right));
  }
  const type = annotation(w, typeNode);
  const value = expression(w, right);
  if (left?.type === 'attribute') assignAttribute(w, left, value, type, typeNode);
  else if (left?.type === 'identifier' && type) annotateName(w, left, type, value, node.end);
  else {
    bindTarget(w, left, value, (name, part) => {
      if (isNewVariable(w, name.text)) declareVariable(w, node, name, undefined, () => part);
      else bindName(w, name, part, node.end);
    });
  }
  return value;
}

export function augmentedAssignment(w: Walk, node: SyntaxNode): void {
  const left = node.field('left');
  if (left?.text === '__all__' && w.frame === w.module) return extendExportList(w, node.field('right'));
  const target = left?.type === 'subscript' ? subscript(w, left, ['[]', '[]=']) : expression(w, left);
  const value = expression(w, node.field('right'));
  w.b.store(target, value, Role.ReadWrite);
  w.b.operator(node.field('operator')?.type ?? '', node, target, value);
}

export function deletion(w: Walk, target: SyntaxNode): void {
  if (target.type === 'subscript') subscript(w, target, ['del']);
  else if (!/^(?:delete_statement|expression_list|tuple)$/.test(target.type)) expression(w, target);
  else for (const part of target.children) deletion(w, part);
}

/** Takes `value` apart as `target` does, and hands each name to `bind`. */
export function bindTarget(w: Walk, target: SyntaxNode | undefined, value: Expr, bind: Binder): void {
  switch (target?.type) {
    case 'identifier':
      return bind(target, value);
    case 'attribute':
      return assignAttribute(w, target, value);
    case 'as_pattern_target':
    case 'parenthesized_expression':
    case 'list_splat_pattern':
    case 'list_splat':
      return bindTarget(w, target.firstChild, value, bind);
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
    case 'tuple':
    case 'list': {
      if (target.type === 'tuple_pattern' && !target.child(',')) return bindTarget(w, target.firstChild, value, bind);
      let afterStar = false;
      return target.children.forEach((part, position) => {
        const isStar = part.type.startsWith('list_splat');
        afterStar ||= isStar;
        const element = afterStar ? x.step(value, 'element') : x.item(value, position);
        bindTarget(w, part, isStar ? x.collection('list', [element]) : element, bind);
      });
    }
    case 'subscript': {
      const read = subscript(w, target, ['[]=']);
      const element = read?.op === Op.FirstKnown ? (read.a as Expr[])[0] : read;
      if (element?.op === Op.Index) w.b.subscript(element, target, value ?? x.unknown());
      return;
    }
    default:
      expression(w, target);
  }
}

/** Gives `name` a value from the offset `from` on, without making it a node. */
export function bindName(w: Walk, name: SyntaxNode, value: Expr, from: number): void {
  const { b, frame } = w;
  const { text } = name;
  if (frame.outerNames.has(text) || (frame.scope.kind !== ScopeKind.Function && frame.bound.has(text))) {
    b.name(name, Space.Value, Role.Write);
  }
  bindLocal(w, text, value, from);
}

export function bindLocal({ b, frame }: Walk, name: string, value: Expr, from: number): void {
  frame.writes.push({ path: name, value, depth: frame.depth });
  if (frame.typed.has(name)) return b.assign(name, value, from, CastKind.Refining);
  if (frame.outerNames.has(name)) return b.assign(name, value, from);
  // `previous = None` above a loop stands for what the loop assigns, so it must not hide that.
  const isPlaceholder = value?.op === Op.Nothing && !frame.bound.has(name);
  const binding = b.bind(name, { scope: frame.scope, flags: BindingFlag.Assignment, value, from });
  if (isPlaceholder) binding.from = frame.end + 1;
  frame.bound.add(name);
}

function annotateName(w: Walk, name: SyntaxNode, type: Expr, value: Expr, from: number): void {
  const isLocal = w.frame.scope.kind === ScopeKind.Function;
  if (!isLocal) w.b.name(name, Space.Value, Role.Write);
  w.b.bind(name.text, { spaces: Space.Value, type, value, from: isLocal ? from : 0 });
  w.frame.bound.add(name.text);
  if (!isLocal) return;
  w.frame.typed.add(name.text);
  if (value?.op === Op.Call) bindLocal(w, name.text, value, from);
  else w.frame.writes.push({ path: name.text, value: x.instanceOf(type), depth: w.frame.depth });
}

const isNewVariable = ({ frame }: Walk, name: string): boolean =>
  frame.scope.kind !== ScopeKind.Function && !frame.bound.has(name) && name !== '_' && name !== '__slots__';

function declareVariable(
  w: Walk,
  node: SyntaxNode,
  name: SyntaxNode,
  typeNode: SyntaxNode | undefined,
  initialiser: () => Expr,
): Expr {
  const { frame } = w;
  const { text } = name;
  const isField = frame.scope.kind === ScopeKind.Type;
  const isKeyword = isField && typeNode && !frame.members.has('__init__');
  const spaces = typeNode ? Space.Value | (isKeyword ? KEYWORD_FIELDS : 0) : Space.Any;
  const label = isField ? 'Property' : /^_*[A-Z][A-Z\d_]*$/.test(text) ? 'Const' : 'Variable';
  const decl = w.b.declare({ kind: DeclKind.Variable, span: node, label, name, binding: { spaces } }, (open) => {
    describe(open, typeNode);
    open.binding!.type = annotation(w, typeNode);
    open.binding!.value = initialiser();
    x.expect(open.binding!.value, x.instanceOf(open.binding!.type));
  });
  const { value } = decl.binding!;
  if (frame.decl?.label === 'Enum' && value && !text.startsWith('_')) decl.binding!.type = x.declared(frame.decl);
  else if (isField && value?.op === Op.Call) {
    readAsDescriptor(decl.binding!);
    const written = node.field('right');
    if (written?.type === 'call') modelField(w, decl, written, value);
  }
  frame.bound.add(text);
  return value;
}

/** A field that holds an object with `__get__` reads as what that returns. */
function readAsDescriptor(binding: BindingDraft): void {
  if (binding.type) binding.type = x.typeOf(x.step(x.instanceOf(binding.type), 'unwrap'));
  else binding.value = x.step(binding.value, 'unwrap');
}

function describe(decl: DeclDraft, typeNode: SyntaxNode | undefined): void {
  if (typeNode) decl.typeText = oneLine(typeNode.text);
  if (!decl.name.startsWith('_')) decl.flags |= DeclFlag.Exported;
}

/** `self.x = …` declares `x`, unless the class has it already. */
function assignAttribute(w: Walk, target: SyntaxNode, value: Expr, type?: Expr, typeNode?: SyntaxNode): void {
  const { b } = w;
  const subject = b.mark(expression(w, target), Role.Write);
  // Until it is assigned again, the attribute holds what was just built, whatever else it may hold elsewhere.
  const isBuilt = value?.op === Op.Call && looksLikeClass((value.a as Expr)?.ref?.name ?? '');
  if (isBuilt && !type) b.assume([{ subject, test: x.typeOf(value), holds: true }]);
  const { receiver, writes, depth } = w.frame;
  writes.push({ path: target.text, value, depth });
  const object = target.firstChild;
  const name = target.field('attribute');
  if (!receiver || !name || object?.type !== 'identifier' || object.text !== receiver.name) return;
  const { members, decl: owner, scope } = receiver.owner;
  const binding: BindingSpec = { spaces: Space.Value, flags: type ? 0 : BindingFlag.Assignment, type, value };
  const known = members.get(name.text);
  if (known === 'variable') b.bind(name.text, { scope, ...binding });
  if (known || name.text === '__class__') return;
  members.set(name.text, 'variable');
  const span = target.parent?.type === 'assignment' ? target.parent : target;
  describe(b.declare({ kind: DeclKind.Variable, span, label: 'Property', name, owner, binding }), typeNode);
}
