/** What Django gives a project by convention: its settings, its user model, and queries that keep their model. */
import { BindingFlag, Op, RefFlag, Role, Space, x, type Expr } from '../../facts/index.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { partOf } from '../kit/tokens.js';
import { APP, SETTINGS } from './django-modules.js';
import { dottedParts, KEYWORD_FIELDS, lastName, looksLikeClass, stringContent, type Walk } from './walk.js';

/** Under this name a settings module offers the class that its `AUTH_USER_MODEL` names. */
const USER_MODEL = 'user model';

const FINDS_ONE = /^a?get_object_or_404$/;
const FINDS_MANY = /^a?get_list_or_404$/;
const TAKES_FIELDS =
  /^a?(?:filter|exclude|get|create|update|get_or_create|update_or_create|order_by|values|values_list|only|defer|select_related|prefetch_related|earliest|latest)$/;
/** Other libraries have these methods too. */
const COMMON = /^(?:get|create|update|values|only|defer|latest)$/;
const GIVES_QUERY = /^(?:filter|exclude|order_by|annotate|select_related|prefetch_related|select_for_update)$/;
const WRITES = /create$|update$/;
const LOOKUP =
  /^(?:i?exact|i?contains|in|[gl]te?|i?startswith|i?endswith|range|isnull|i?regex|date|year|month|day|time|pk)$/;

export const settingsAt = ({ b }: Walk, line: number): Expr => b.import(SETTINGS, line, RefFlag.Lazy);

/** The path by which a name or attribute was imported from Django, such as `db.models.ForeignKey`. */
export function djangoPath(w: Walk, parts: readonly Token[]): string {
  const [head, ...rest] = parts.map(({ text }) => text);
  const origin = head === undefined ? undefined : w.origins.get(head);
  return origin?.startsWith('django.') ? [origin.slice('django.'.length), ...rest].join('.') : '';
}

export const querySetOf = (model: Expr): Expr => x.builtin('_QuerySet', [model]);

export const userModel = (w: Walk, line: number): Expr =>
  x.firstKnown([
    w.b.member(settingsAt(w, line), USER_MODEL),
    w.b.member(w.b.import('django.contrib.auth.models', line, RefFlag.TypeOnly), 'User'),
  ]);

/** The model that `"Book"` or `"library.Book"` names. */
export function modelNamed(w: Walk, label: Token): Expr {
  const { b } = w;
  const dot = label.text.indexOf('.');
  const name = partOf(label, dot + 1, label.text.slice(dot + 1));
  const app = (): Expr => b.import(APP + label.text.slice(0, Math.max(dot, 0)), label.line, RefFlag.TypeOnly);
  const isHere =
    dot < 0 && w.root.childrenOfType('class_definition').some((one) => one.field('name')?.text === name.text);
  return isHere ? w.seenFrom(w.module.scope, () => b.typeName(name)) : b.member(app(), name, Space.Any, Role.Type);
}

export function offerUserModel(w: Walk, setting: SyntaxNode, value: SyntaxNode | undefined): void {
  const label = setting.text === 'AUTH_USER_MODEL' && w.frame === w.module ? stringContent(value) : undefined;
  if (label) w.b.bind(USER_MODEL, { flags: BindingFlag.Alias, value: modelNamed(w, label) });
}

/** `Model.objects` is the manager that the class declares, if any, and a query for its instances. */
export function djangoAttribute(w: Walk, member: Expr, object: Expr, node: SyntaxNode): Expr {
  const [owner, name] = [lastName(node.firstChild), lastName(node)];
  if (name === 'user' && owner === 'request' && w.usesDjango && node.fieldName !== 'left')
    return x.intersection([member, x.instanceOf(userModel(w, node.line))]);
  const isManager = name === 'objects' || name === '_default_manager';
  const isModel = owner === 'cls' || owner === 'model' || owner === 'get_user_model' || looksLikeClass(owner);
  return isManager && isModel && node.fieldName !== 'left'
    ? x.intersection([member, x.instanceOf(querySetOf(object))])
    : member;
}

/** `author__name` is the field `name` of the model that the field `author` leads to. */
function useFields({ b }: Walk, record: Expr, path: Token, role: Role): void {
  for (const { 0: text, index } of path.text.matchAll(/[a-z\d]+(?:_[a-z\d]+)*/gi)) {
    if (LOOKUP.test(text) && index > 1) return;
    const field = b.mark(b.keyword(record, partOf(path, index, text), KEYWORD_FIELDS), role);
    record = x.firstKnown([b.member(field, '_record'), field]);
  }
}

/** A keyword's name, a string, or the strings of a list. */
function fieldPathsIn(arg: SyntaxNode | undefined): SyntaxNode[] {
  if (arg?.type === 'list' || arg?.type === 'tuple') return arg.children.flatMap(fieldPathsIn);
  const path = arg?.type === 'keyword_argument' ? arg.firstChild : stringContent(arg);
  return path && /^-?\w+$/.test(path.text) && !/^(?:defaults|flat|named|pk)$/.test(path.text) ? [path] : [];
}

function holdsQuery({ frame }: Walk, variable: SyntaxNode): boolean {
  const value = variable.type === 'identifier' && frame.writes.findLast(({ path }) => path === variable.text)?.value;
  const callee = value && value.op === Op.Call ? (value.a as Expr) : undefined;
  return callee?.op === Op.Member && GIVES_QUERY.test(callee.b as string);
}

function queryCall(w: Walk, callee: SyntaxNode, receiver: Expr, args: readonly SyntaxNode[]): void {
  const name = lastName(callee);
  if (name === 'save' || name === 'asave') {
    const fields = args.find((arg) => arg.firstChild?.text === 'update_fields')?.field('value');
    for (const path of fieldPathsIn(fields)) useFields(w, receiver, path, Role.Read);
    return;
  }
  if (!TAKES_FIELDS.test(name)) return;
  const isQuery =
    /\.objects\b|_set\b|\.(?:filter|all)\(/.test(callee.text) ||
    (w.usesDjango && !COMMON.test(name)) ||
    holdsQuery(w, callee.firstChild!);
  for (const path of isQuery ? args.flatMap(fieldPathsIn) : [])
    useFields(w, w.b.member(receiver, '_record'), path, WRITES.test(name) ? Role.Write : Role.Read);
}

/** Records the fields and settings that a call names, and gives its result where Django's is known. */
export function djangoCall(w: Walk, node: SyntaxNode, callee: Expr, nodes: readonly SyntaxNode[], args: Expr[]): Expr {
  const { b } = w;
  const name = lastName(node);
  const keywords = nodes.filter(({ type }) => type === 'keyword_argument');
  if (name === 'override_settings' || (name === 'settings' && node.firstChild?.text === 'self.settings')) {
    for (const { firstChild } of keywords) if (firstChild) b.keyword(settingsAt(w, node.line), firstChild);
    return undefined;
  }
  if (!djangoPath(w, dottedParts(node.firstChild))) {
    if (callee?.op === Op.Member) queryCall(w, node.firstChild!, callee.a as Expr, nodes);
    return undefined;
  }
  if (name === 'get_user_model') return userModel(w, node.line);
  if (!FINDS_ONE.test(name) && !FINDS_MANY.test(name)) return undefined;
  const record = x.firstKnown([b.member(args[0], '_record'), x.instanceOf(args[0])]);
  for (const path of keywords.flatMap(fieldPathsIn)) useFields(w, record, path, Role.Read);
  return FINDS_ONE.test(name) ? record : x.collection('list', [record]);
}
