/** What Active Record's macros define. */
import { DeclFlag, Role, Space, x, type Expr } from '../../facts/index.js';
import type { Token } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { takeAsKeyword } from './fields.js';
import { alsoNamed, define, defineHidden, type MacroCall } from './members.js';
import { instanceOfOwner } from './mixins.js';
import { classNameOf, constantAt, nameIn, namesIn, optionOf, singularOf, symbolsIn } from './words.js';
import { RELATION } from './library.js';

const relationOf = (type: Expr): Expr => x.instanceOf(x.builtin(RELATION, [type]));

/** In a concern, a scope is one of the model that it is called on. */
const ownRelation = ({ b }: MacroCall): Expr => relationOf(b.this());

const roleName = (role: string): string => `owners as ${role}`;

/** The models that say `as: :role` of this one. */
const ownersAs = ({ owner }: MacroCall, role: Token): Expr =>
  x.union([x.staticOf(x.declared(owner), roleName(role.text)), x.unknown()]);

function associatedClass({ b, owner, args }: MacroCall, name: Token, isPlural: boolean): Expr {
  const option = (key: string): Token | undefined => nameIn(optionOf(args, key));
  const [written, through] = [option('class_name') ?? option('source_type'), option('through')];
  const joined = through && b.call(b.member(instanceOfOwner(owner), through, Space.Callable));
  if (through) b.mark(joined!.a as Expr, Role.Read);
  if (written) return constantAt(b, written);
  if (optionOf(args, 'class_name')) return undefined;

  const source = option('source')?.text ?? name.text;
  const derived = constantAt(b, classNameOf(isPlural || through ? singularOf(source) : source));
  if (!joined) return b.imply(derived, name, Role.Type);
  // The association of that name on the joining model says which class it is.
  const one = (value: Expr): Expr => x.firstKnown([x.step(value, 'element'), value]);
  const reached = [...new Set([source, singularOf(source)])].map((member) =>
    one(b.call(b.member(one(joined), member, Space.Callable))),
  );
  return x.typeOf(x.firstKnown([...reached, ...(option('source') ? [] : [x.instanceOf(derived)])]));
}

export function association(call: MacroCall): void {
  const { b, owner, node, macro, args } = call;
  const [name] = symbolsIn(args);
  if (!name) return;
  const isPlural = macro.includes('many');
  const decl = define(call, name, () => {
    if (optionOf(args, 'polymorphic')) return ownersAs(call, name);
    const type = associatedClass(call, name, isPlural);
    const role = nameIn(optionOf(args, 'as'));
    const value = role && instanceOfOwner(owner);
    if (role) b.extend(type, node, () => b.bind(roleName(role.text), { spaces: Space.Value, value }));
    // A scope runs on the relation.
    for (const arg of args.slice(1))
      b.block(() => expression(b, arg), arg.type === 'lambda' ? (relationOf(type) ?? x.unknown()) : undefined);
    return isPlural ? relationOf(type) : x.instanceOf(type);
  });
  const { text } = name;
  const builders = [`build_${text}`, `create_${text}`, `create_${text}!`, `reload_${text}`];
  alsoNamed(b, decl, [`${text}=`, ...(isPlural ? [] : builders)]);
  takeAsKeyword(b, decl);
}

export function delegatedType(call: MacroCall): void {
  const { b, args } = call;
  const [name] = symbolsIn(args);
  const types = optionOf(args, 'types');
  if (!name) return;
  const classes = namesIn(types);
  const decl = define(call, name, () => {
    if (classes.length > 0) return x.instanceOf(x.union(classes.map((one) => constantAt(b, one))));
    expression(b, types);
    return ownersAs(call, name);
  });
  alsoNamed(b, decl, [`${name.text}=`]);
  takeAsKeyword(b, decl);
  defineHidden(call, `${name.text}_class`, () => x.typeOf(b.call(b.member(b.this(), name.text, Space.Callable))));
}

export function scope(call: MacroCall): void {
  const { b, node, args } = call;
  const [name] = symbolsIn(args);
  const result = (): Expr => {
    for (const body of [args[1], node.field('block')]) expression(b, body);
    return ownRelation(call);
  };
  if (name) define(call, name, result, DeclFlag.Static, 'Method');
}

/** Each value of an enum gives a scope. */
export function enumeration(call: MacroCall): void {
  const [first, second] = call.args;
  const isPositional = first?.type === 'simple_symbol';
  const values = isPositional ? second : first?.field('value');
  for (const arg of call.args) expression(call.b, arg);
  if (call.args.some((arg) => /^_?(?:prefix|suffix)$/.test(nameIn(arg.field('key'))?.text ?? ''))) return;
  for (const { text } of namesIn(values)) defineHidden(call, text, () => ownRelation(call), DeclFlag.Static);
}
