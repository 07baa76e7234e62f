/** The keywords and symbols that name an object's fields: in `new`, and in Active Record's writes and queries. */
import { BindingFlag, Role, Space, x, type DeclDraft, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { classInString } from './class-strings.js';
import { RECORD } from './library.js';
import { alsoNamed } from './members.js';
import { nameIn } from './words.js';

const WRITES =
  /^(?:new|build|(?:create|update|(?:find_or_create|create_or_find)_by)!?|find_or_initialize_by|assign_attributes)$/;
const READS = /^(?:where|not|find_by!?|exists\?)$/;
const LOADS = /^(?:includes|preload|eager_load|(?:left_(?:outer_)?)?joins)$/;
/** The columns of inheritance and of polymorphic associations. */
const HOLDS_CLASS = /(?:^|_)type$/;

const keyName = (name: string): string => `${name}:`;
/** A parameter keeps its name when the attribute that it fills gets another. */
const parameterName = (name: string): string => `initialize ${name}:`;

/** Lets a keyword name this member. */
export const takeAsKeyword = (b: FactsBuilder, decl: DeclDraft): void => alsoNamed(b, decl, [keyName(decl.name)]);

/** After a class's body: `initialize(size:)` fills the attribute `size`, if it assigns `@size`. */
export function fillAttributes(b: FactsBuilder, { body }: DeclDraft): void {
  const named = (name: string) => body!.bindings?.get(name)?.[0]?.decl;
  const constructor = named('initialize');
  for (const { name, flags } of constructor?.parameters ?? []) {
    const attribute = flags & BindingFlag.Keyword && named(`@${name}`) ? named(name) : undefined;
    if (attribute?.label === 'Property') alsoNamed(b, attribute, [parameterName(name)]);
  }
}

/** It stays in doubt besides, since a column is no symbol and the receiver may be no model. */
function field(b: FactsBuilder, record: Expr, { text, start, end, line }: Token, role: Role): void {
  const key = b.keyword(x.union([record, x.unknown()]), { text: keyName(text), start, end, line }, Space.Callable);
  key!.ref!.name = text;
  b.mark(key, role);
}

const recordOf = (b: FactsBuilder, value: Expr): Expr => b.call(b.member(value, RECORD, Space.Callable));

/** `includes(:author, comments: [:votes])`. */
function loadAssociations(b: FactsBuilder, record: Expr, node: SyntaxNode | undefined): void {
  if (node?.type === 'array' || node?.type === 'hash')
    return node.children.forEach((one) => loadAssociations(b, record, one));
  const written = node?.type === 'pair' ? node.field('key') : node;
  const name = written?.type.endsWith('symbol') && nameIn(written);
  if (!name) return;
  field(b, record, name, Role.Read);
  if (node!.type === 'pair')
    loadAssociations(b, recordOf(b, b.call(b.member(record, name.text, Space.Callable))), node!.field('value'));
}

export function nameFields(b: FactsBuilder, method: string, receiver: Expr, args: readonly SyntaxNode[]): void {
  if (LOADS.test(method)) return args.forEach((arg) => loadAssociations(b, recordOf(b, receiver), arg));
  const role = WRITES.test(method) ? Role.Write : READS.test(method) ? Role.Read : undefined;
  if (role === undefined || args.at(-1)?.type !== 'pair') return;
  const isNew = method === 'new';
  const record = isNew ? x.instanceOf(receiver) : recordOf(b, receiver);
  for (const pair of args) {
    const [key, value] = [pair.field('key'), pair.field('value')];
    if (key?.type !== 'hash_key_symbol') continue;
    if (isNew) b.imply(b.member(record, parameterName(key.text), Space.Callable), key, Role.Write);
    // Without a value, the token is a variable too.
    if (value) field(b, record, key, role);
    if (!isNew && HOLDS_CLASS.test(key.text)) classInString(b, value);
  }
}
