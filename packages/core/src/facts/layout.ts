/**
 * The packed form of one file's facts: a header, tables of 32-bit integers, then the strings as a JSON array, one on each line.
 * Row 0 of every table is blank, so that 0 can mean "none". A list is its length followed by its items.
 */
export enum Header {
  HasSyntaxErrors,
  LineCount,
  TextKind,
  Mark,
  /** The name of its language, as a string's id. */
  Language,
  /** What the document formats made of its text, as the id of a string of JSON. */
  Outlines,
  /** The id of the string `WILDCARD`, or 0. */
  Wildcard,
  WordBytes,
  Scopes,
  Decls,
  Bindings,
  Refs,
  Imports,
  Exprs,
  Lists,
  Terms,
  Loose,
  Words,
  /** Where each string's line starts among the bytes of `Strings`, and where a further one would. */
  StringStarts,
  Strings,
  Width,
}
export enum ScopeColumn {
  Kind,
  Parent,
  Decl,
  Namespace,
  Self,
  FirstBinding,
  BindingCount,
  Width,
}
export enum DeclColumn {
  Kind,
  Label,
  Name,
  Flags,
  Parent,
  Outer,
  Body,
  Binding,
  Start,
  End,
  Line,
  EndLine,
  NameStart,
  NameLine,
  Signature,
  Doc,
  TypeText,
  Type,
  Context,
  Receiver,
  Asserts,
  AssertedPosition,
  TypeParameters,
  Parameters,
  Results,
  Supertypes,
  Decorators,
  Width,
}
export enum BindingColumn {
  Scope,
  Name,
  Spaces,
  Flags,
  Decl,
  Type,
  Value,
  Width,
}
export enum RefColumn {
  Expr,
  Name,
  RoleAndFlags,
  Call,
  Within,
  Scope,
  Start,
  Line,
  Width,
}
export enum ImportColumn {
  Specifier,
  Flags,
  Line,
  Width,
}
export enum ExprColumn {
  Op,
  A,
  B,
  C,
  Width,
}

export const ROLE_BITS = 4;
export const NO_NAMESPACE = -1;
