/** The words in which every language describes a file to the linker. */

/**
 * An expression is an operation with up to three operands. Types are expressions too: the name of a class yields the
 * class itself, and a place that expects a type (an annotation, a cast) takes its instances.
 */
export enum Op {
  Unknown,
  /** name, spaces, scope: found by the linker, outside the enclosing functions. */
  Name,
  /** bindings: a name declared in an enclosing function or block, with the assignments that reach it. */
  Local,
  /** name: a type of the language's prelude, whatever shadows it. */
  Builtin,
  /** object, name, spaces */
  Member,
  /** callee, arguments, type arguments */
  Call,
  /** type, arguments, type arguments */
  New,
  /** name, value: a keyword argument. */
  Named,
  /** value: `...rest`, `*args`. */
  Spread,
  /** scope */
  This,
  /** scope */
  Super,
  /** builtin type's name, text */
  Literal,
  /** `null`, `None`, `void`: it has no members, and a union forgets it. */
  Nothing,
  /** builtin type's name, parts: a string joined from literals and values. */
  Template,
  /** builtin type's name, items (values, pairs or spreads): a list, set or map written out. */
  Collection,
  /** key, value: a map's entry, or as a guard's test "the member `key` equals `value`". */
  Pair,
  /** items */
  Tuple,
  /** alternatives */
  Union,
  /** parts */
  Intersection,
  /** alternatives: the first of them that is known. */
  FirstKnown,
  /** declaration: a lambda, class expression, object literal, function type or object type. */
  Declared,
  /** import */
  Import,
  /** generic, type arguments */
  Apply,
  /** value: its type. `typeof x`, `type(x)`; around a class, `type[X]`; around `This`, `Self`. */
  TypeOf,
  /** value, type, `CastKind` */
  Cast,
  /** value, protocol */
  Step,
  /** value, key: on a tuple or object a literal key picks the part; otherwise the `index` protocol. */
  Index,
  /** value, position: destructuring. A tuple's part, or else an element. */
  Item,
  /** value, test, whether the test holds. The test is a type, a pair or a predicate. */
  Narrow,
  /** call, argument position (-1 for the receiver): the type that the callee asserts of that argument. */
  Predicate,
  /** call, argument position, what is expected of the call itself: the type that the callee expects there. */
  Expected,
  /** declaration: the type that its surroundings expect of a lambda or object literal. */
  Context,
  /** callable, position: the type of that parameter. */
  Parameter,
  /** type: a supertype that is implemented, where its label alone would say "extended". */
  Implements,
  /** module, names as literals: a wildcard's source, less the names that it hides. */
  Except,
  /** first operand, further operands, the key of its row in `Semantics.operators`. */
  Operator,
  /** value or type: a plain pointer to it, which has its members and none of its operators. */
  Pointer,
  /** callable: the type that it is declared to return. */
  Result,
  /** type, keys as literal types, whether they are the members that it keeps or those that it loses. */
  Mask,
  /** namespace, another family's name: all that other files offer under a topic. See `offers.ts`. */
  Offered,
  /** The file itself, as a module. */
  OwnFile,
}

/** Ways to reach a value inside another. Each language says which members lead there. */
export const PROTOCOLS = ['await', 'unwrap', 'deref', 'element', 'index', 'call'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** One name may mean several things in a scope. A use finds the bindings that share a space with it. */
export enum Space {
  Value = 1,
  Type = 2,
  /** Where methods and fields may share a name, as in Java and Rust. */
  Callable = 4,
  Macro = 8,
  /** Functions called as members of their receiver's type, but found by scope. */
  Extension = 16,
  Any = Value | Type | Callable,
  /** This bit and the seven above it are a language's own, for further kinds of type name. */
  FirstOwn = 32,
  AnyType = Type | (255 * FirstOwn),
  /** A name that only the family's other languages use, as `@JvmName` gives. */
  Foreign = 256 * FirstOwn,
  /** Only on a member that is a literal's key: if the literal is a map or list, the name is a value in the file's scope. */
  Key = 512 * FirstOwn,
}

export enum ScopeKind {
  /** A file or a namespace. */
  Module,
  /** The members of a class, an extension or an object. */
  Type,
  Function,
  Block,
}

/** What a declaration is to the linker. Its label says what it is to a reader. */
export enum DeclKind {
  Function,
  /** Anything with instances or members of its own: class, interface, enum, trait. */
  Type,
  /** An object literal or object type. */
  Shape,
  /** Members and supertypes for a type declared elsewhere: an `impl`, a Go method, a prototype. */
  Extension,
  /** A named module inside a file. */
  Namespace,
  /** Another name for a type. */
  Alias,
  /** A variable, constant or field. */
  Variable,
}

export enum CastKind {
  Plain,
  /** What is known of the value refines the type. */
  Refining,
  /** The type is that of a variable's first value, and holds beside the new value's own. */
  Reassigning,
}

export enum DeclFlag {
  None = 0,
  /** Part of its module's public surface. Only shown: `BindingFlag.Exported` decides what the linker sees. */
  Exported = 1 << 0,
  /** In its body, `This` is the class. */
  Static = 1 << 1,
  /** Has no body. A type's only abstract method is what a lambda implements. */
  Abstract = 1 << 2,
  /** A prototype or overload signature. It stands for the definition of its name, and is a node only without one. */
  Forward = 1 << 3,
  /** Joins the other partial declarations of its name in its namespace. */
  Partial = 1 << 4,
  /** Reading it yields its result. */
  Getter = 1 << 5,
  Setter = 1 << 6,
  /** What it returns is wrapped in the language's promise type, unless a result type is written. */
  Async = 1 << 7,
  Test = 1 << 8,
  EntryPoint = 1 << 9,
  /** Overrides nothing and cannot be overridden. */
  Private = 1 << 10,
  /** Its first parameter takes the receiver: Python's `self`, Rust's `&self`, C#'s `this T`. */
  ExplicitSelf = 1 << 11,
  /** Is no node of the graph, although it has a name. */
  Hidden = 1 << 12,
  /** The family's other languages know it only by its names in `Space.Foreign`. */
  Renamed = 1 << 13,
  /** A literal that has a type of its own, and only has to fit its context. */
  Fitting = 1 << 14,
}

export enum BindingFlag {
  None = 0,
  /** Other files see it, through its module or its namespace. The members of a type need no flag. */
  Exported = 1 << 0,
  /** Only an export: its own scope does not see it. */
  ExportOnly = 1 << 1,
  /** A wildcard import does not bring it along. */
  NoWildcard = 1 << 2,
  Static = 1 << 3,
  /** Another name for its value, as an import is. Uses of it are uses of that value. */
  Alias = 1 << 4,
  /** Gives a variable a new value. The first one declares the variable if nothing else does. */
  Assignment = 1 << 5,
  TypeParameter = 1 << 6,
  Parameter = 1 << 7,
  Optional = 1 << 8,
  /** Takes the remaining arguments. Its `type` is that of the whole list. */
  Rest = 1 << 9,
  /** Takes the remaining keyword arguments. */
  KeywordRest = 1 << 10,
  /** On a wildcard: binds the module itself, under the name that the module gives itself. */
  SelfNamed = 1 << 11,
  /** Exported only to the files within its `reach`, which the module resolver knows. */
  Restricted = 1 << 12,
  /** A parameter that is given only by name, where the others are given only by position. */
  Keyword = 1 << 13,
  /** It has a type of its own, and its uses are uses of the declaration that it is generated from. */
  Generated = 1 << 14,
  /** A parameter without a type, whose members matter. What its callers pass is looked for. */
  Inferred = 1 << 15,
}

/** Types in library files that mean something to the linker itself. */
export enum Intrinsic {
  /** See `link/mappings.ts`. */
  Each = '__Each',
  Applied = '__Applied',
  /** A literal of this type declares its keys, as a schema does. They are uses of nothing. */
  Declaring = '__Declaring',
}

/** The name of a binding that brings in every member of its value. */
export const WILDCARD = '*';

export enum Role {
  Read,
  Write,
  ReadWrite,
  Call,
  Type,
  /** Names what an import brings in. */
  Import,
  /** Names a symbol without using it: an export list. Only `rename` cares. */
  Mention,
  /** An operator. It has no name, and only `LinkedFile.operators` gives it. */
  Operator,
}

export enum RefFlag {
  None = 0,
  /** One token is both a key and a value, as in `{ tidy }`. */
  Shorthand = 1 << 0,
  /** In a list of supertypes, which has edges of its own. */
  Heritage = 1 << 1,
  /** On an import: it loads nothing. */
  TypeOnly = 1 << 2,
  /** On an import: it loads later than its file. */
  Lazy = 1 << 3,
  /** A literal's key, an element's attribute or a named argument. It sets a member of the object that is being made. */
  Key = 1 << 4,
  /** A key that only its element's own component reads. */
  Attribute = 1 << 5,
}
