import type { BindingDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { RefFlag, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { isCapitalised, nameAt, VALUES, type RustFile } from './file.js';
import { isOfType, lastName, pathExpr } from './paths.js';

/** A variant's payload is a hidden field of its enum, so that the enum's type arguments apply to it. */
export const payloadName = (variant: string, field: string | number): string => `${variant}.${field}`;

/** The name of the variable, for a pattern that only names one. */
export function plainName(pattern: SyntaxNode | undefined): string | undefined {
  if (pattern?.type === 'mut_pattern' || pattern?.type === 'ref_pattern') return plainName(pattern.children.at(-1));
  const name = pattern?.type === 'identifier' ? nameAt(pattern)?.text : undefined;
  return name && !isCapitalised(name) ? name : undefined;
}

export const bindLocal = (file: RustFile, name: string, value: Expr, from: number, type?: Expr): BindingDraft =>
  file.b.bind(name, { spaces: VALUES, value, type, from });

/** The grammar gives `_` no named node, but it takes a position. */
export const partsOf = (list: SyntaxNode): SyntaxNode[] =>
  list.allChildren.filter((part) => !/^[(),|]$|comment$|^attribute_item$/.test(part.type));

function bindTupleStruct(file: RustFile, pattern: SyntaxNode, subject: Expr, from: number): void {
  const { b } = file;
  const [path, ...parts] = partsOf(pattern);
  const constructor = pathExpr(file, path, VALUES, Role.Read);
  const name = lastName(path);
  let afterRest = false;
  parts.forEach((part, position) => {
    afterRest ||= part.type === 'remaining_field_pattern';
    const payload = (): Expr => {
      if ((name === 'Some' || name === 'Ok') && !isOfType(path!)) return x.step(subject, 'unwrap');
      const declared = x.parameterOf(constructor, position);
      if (name === 'Err' || isOfType(path!))
        return x.firstKnown([subject && b.member(subject, payloadName(name, position)), declared]);
      const field = String(position);
      return x.firstKnown([subject && b.member(subject, field), b.member(x.instanceOf(constructor), field), declared]);
    };
    bindPattern(file, part, afterRest ? undefined : payload(), from);
  });
}

function bindStruct(file: RustFile, pattern: SyntaxNode, subject: Expr, from: number): void {
  const { b } = file;
  const [path, ...fields] = pattern.children;
  if (!path) return;
  const isVariant = isOfType(path);
  const named = pathExpr(file, path, Space.Any, isVariant ? Role.Read : Role.Type);
  for (const field of fields) {
    const name = nameAt(field.field('name'));
    if (!name) continue;
    const payload = payloadName(lastName(path), name.text);
    const value = isVariant
      ? x.firstKnown([subject && b.member(subject, payload), b.member(named, payload)])
      : x.firstKnown([
          subject && b.member(subject, name.text),
          fieldOf(file, x.instanceOf(named), field.field('name'), Role.Read, !field.field('pattern')),
          b.member(named, payload),
        ]);
    if (field.field('pattern')) bindPattern(file, field.field('pattern'), value, from);
    else bindLocal(file, name.text, value, from);
  }
}

/** A field named in a struct pattern or literal, where one word may be both the field and a variable. */
export function fieldOf(file: RustFile, owner: Expr, node: SyntaxNode | undefined, role: Role, short: boolean): Expr {
  const name = nameAt(node);
  return name && file.b.mark(file.b.member(owner, name), role, short ? RefFlag.Shorthand : RefFlag.None);
}

/** Binds the variables of a pattern, from the offset `from` on, to the parts of `subject`. */
export function bindPattern(file: RustFile, pattern: SyntaxNode | undefined, subject: Expr, from: number): void {
  switch (pattern?.type) {
    case undefined:
      return;
    case 'identifier':
    case 'scoped_identifier': {
      const name = plainName(pattern);
      if (name) bindLocal(file, name, subject, from);
      else pathExpr(file, pattern, VALUES, Role.Read);
      return;
    }
    case 'tuple_struct_pattern':
      return bindTupleStruct(file, pattern, subject, from);
    case 'struct_pattern':
      return bindStruct(file, pattern, subject, from);
    case 'tuple_pattern': {
      let afterRest = false;
      return partsOf(pattern!).forEach((part, position, parts) => {
        afterRest ||= part.type === 'remaining_field_pattern';
        const isGroup = parts.length === 1 && !part.parent!.child(',');
        bindPattern(file, part, afterRest ? undefined : isGroup ? subject : x.item(subject, position), from);
      });
    }
    case 'slice_pattern':
      for (const part of pattern.children)
        bindPattern(file, part, part.child('remaining_field_pattern') ? subject : x.step(subject, 'element'), from);
      return;
    default:
      for (const part of pattern?.children ?? []) bindPattern(file, part, subject, from);
  }
}
