/** What the parts of the extractor share while they read one file. */
import type { FactsBuilder } from '../../facts/builder.js';
import type { DeclSpec } from '../../facts/scope-builder.js';
import type { BindingDraft, DeclDraft, Expr, ScopeDraft } from '../../facts/drafts.js';
import { BindingFlag, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import type { SourceText } from '../language.js';

/** Namespaces have a space of their own, so that no variable or interface hides the `a` of the type `a.B`. */
export const NAMESPACE_SPACE = Space.Callable;
export const EXPORT_ONLY = BindingFlag.Exported | BindingFlag.ExportOnly;
/** The namespace that scripts and `declare global` share. */
export const GLOBALS = 'globalThis';
/** The export behind `module.exports = …` and `export = …`. */
export const WHOLE_EXPORT = 'export=';
/** The specifier of the importer itself, which `exports` stands for. */
export const OWN_MODULE = '<exports>';

/** Something that assignments add members to: a class, its instances or an object. */
export interface Holder {
  decl: DeclDraft;
  isStatic: boolean;
}

/** The name that a function, class or object takes from the place where it stands. */
export interface Naming extends Omit<DeclSpec, 'kind'> {
  /** The node that the doc comment precedes. */
  anchor?: SyntaxNode;
  decorators?: readonly SyntaxNode[];
  /** What `this` is in a function that is no arrow. */
  self?: Expr;
  holder?: Holder;
  /** Filled in once the value is declared. */
  decl?: DeclDraft;
}

export interface Reader {
  readonly b: FactsBuilder;
  readonly source: SourceText;
  readonly root: ScopeDraft;
  /** JavaScript: types come from JSDoc, and assignments declare members. */
  readonly untyped: boolean;
  /** A Vue or Svelte file. */
  readonly isComponent: boolean;
  /** Functions that are used as classes, by name. */
  readonly constructorNames: ReadonlySet<string>;
  /** Names that wait for the value that starts at an offset, under any casts and wrappers. */
  readonly namings: Map<number, Naming>;
  /** For each function that has been given properties, the extension that holds them. */
  readonly functionProperties: Map<DeclDraft, DeclDraft>;
  /** Work that needs every declaration of the file. */
  readonly afterwards: (() => void)[];
  /** Inside `declare`, where everything is exported without saying so. */
  ambient: boolean;
  /** Inside the arguments of a call in a function. Callbacks there are part of that function, not symbols. */
  inArguments: boolean;
  /** What `this.x = …` adds a member to. */
  holder: Holder | undefined;
}

/** Where a declaration stands. */
export interface Placement {
  /** The whole statement, with `export` and `declare`. */
  anchor: SyntaxNode;
  exported: boolean;
}

/** Changes part of the reader's state while `body` runs. */
export function within<Key extends 'ambient' | 'inArguments' | 'holder', T>(
  r: Reader,
  key: Key,
  value: Reader[Key],
  body: () => T,
): T {
  const outer = r[key];
  r[key] = value;
  const result = body();
  r[key] = outer;
  return result;
}

export const memberOf = (decl: DeclDraft, name: string): BindingDraft | undefined =>
  decl.body?.bindings?.get(name)?.[0];
