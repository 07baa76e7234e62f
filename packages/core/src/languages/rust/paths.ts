/** Paths such as `crate::a::B::<T>::new`, in expressions, types, patterns and `use`. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { isCapitalised, nameAt, type RustFile } from './file.js';
import { typeArguments, typeExpr } from './types.js';

const PRIMITIVES: ReadonlySet<string> = new Set(
  'bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize'.split(' '),
);

/** The module `levels` above the current one. The resolver knows `self` and `super::super` of a file by those names. */
function moduleAbove(file: RustFile, levels: number): Expr {
  const { b, modules } = file;
  const depth = modules.length - levels;
  if (depth < 0) return b.name(Array(-depth).fill('super').join('::'), Space.Type);
  return modules
    .slice(0, depth)
    .reduce((module, { name }) => b.member(module, name, Space.Type), b.name('self', Space.Type));
}

/** A path's segments, without type arguments. That of `::a` starts with `undefined`. */
export function segmentsOf(node: SyntaxNode | undefined): (SyntaxNode | undefined)[] {
  if (node?.type === 'scoped_identifier' || node?.type === 'scoped_type_identifier')
    return [...segmentsOf(node.field('path')), node.field('name')];
  return node?.type.startsWith('generic_type') ? segmentsOf(node.field('type')) : [node];
}

export const lastName = (node: SyntaxNode | undefined): string => nameAt(segmentsOf(node).at(-1))?.text ?? '';

/** True for `Shape::Circle` and `Self::Circle`, which name something of a type and not of a module. */
export const isOfType = (path: SyntaxNode): boolean => isCapitalised(lastName(path.field('path')));

export const selfType = (file: RustFile): Expr => x.typeOf(file.b.this());

/** The module that leading `crate`, `self` or `super` segments name, and how many of them there are. */
export function keywordRoot(file: RustFile, segments: readonly (SyntaxNode | undefined)[]): [Expr, number] {
  const words = segments.map((segment) => segment?.text);
  if (words[0] === 'crate' || words[0] === '$crate') return [file.b.name('crate', Space.Type), 1];
  let length = words[0] === 'self' ? 1 : 0;
  let levels = 0;
  for (; words[length] === 'super'; length++) levels++;
  return [length > 0 ? moduleAbove(file, levels) : undefined, length];
}

/** Naming a module on the way to something is no use of it. */
function qualifier(file: RustFile, node: SyntaxNode): Expr {
  const role = isCapitalised(lastName(node)) ? Role.Type : Role.Mention;
  return PRIMITIVES.has(node.text) ? x.builtin(node.text) : pathExpr(file, node, Space.Type, role);
}

function scopedPath(file: RustFile, node: SyntaxNode, spaces: Space, role: Role): Expr {
  const { b } = file;
  const path = node.field('path');
  const name = nameAt(node.field('name'));
  if (!name) return undefined;
  if (name.text === 'super') return keywordRoot(file, segmentsOf(node))[0];
  if (!path) return b.name(`::${name.text}`, Space.Type);

  return b.member(qualifier(file, path), name, spaces, role);
}

export function pathExpr(file: RustFile, node: SyntaxNode | undefined, spaces: Space, role: Role): Expr {
  switch (node?.type) {
    case undefined:
      return undefined;
    case 'identifier':
    case 'type_identifier': {
      const name = nameAt(node);
      if (!name) return keywordRoot(file, [node])[0];
      return name.text === 'Self' ? selfType(file) : file.b.name(name, spaces, role);
    }
    case 'crate':
    case 'self':
    case 'super':
    case 'metavariable':
      return keywordRoot(file, [node])[0];
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return scopedPath(file, node, spaces, role);
    case 'generic_type':
    case 'generic_type_with_turbofish':
      return x.apply(pathExpr(file, node.field('type'), spaces, role), typeArguments(file, node));
    default:
      return typeExpr(file, node);
  }
}
