/** What a name means in a language, besides telling symbols apart. */
import { splitWords, type GraphNode, type Spelling } from '@gitnexus/snapshot';

/** What a framework is known to use without naming it: a kind of class, some of its members, or a module's variables. */
export interface KnownUse {
  /** Completes "used by". */
  by: string;
  file?: RegExp;
  /** Tested on the class's signature. */
  type?: RegExp;
  /** Tested on the label and name, such as `Method handle`. */
  member?: RegExp;
  variable?: RegExp;
  /** Tested on the name of a function or variable that its file exports. */
  exported?: RegExp;
  /** It is the file's entry point, under any name. */
  isEntryPoint?: true;
}

/** A class or decorator of a dependency, with all that it may call on a class of ours. Other methods can be unreached. */
export interface KnownBase {
  /** Tested on a base's path, on a decorator as `@Name`, and on the class itself as `class Name`. */
  base: RegExp;
  calls: RegExp;
  /** `if-routed`: as a controller's actions, which only a route leads to. */
  callsPublic?: true | 'if-routed';
  /** The class's other bases are mixins, whose hooks are named for them. */
  takesMixins?: true;
  /** It does not tell what the class is for, so another dependency may be given its objects and call more. */
  isIncidental?: true;
}

export type Spelled = Pick<GraphNode, 'name' | 'label' | 'filePath' | 'owner' | 'signature'>;

/** How code that finds symbols at run time is written. Each is tested on a file's text. */
interface Reflective {
  /** Global. Takes any member of the file's own types, or of the type that its group names. */
  searches?: RegExp;
  /** Takes any top-level symbol of the file. */
  searchesFile?: RegExp;
  /** Loads a module or a type by a name that is not written out. */
  loads?: RegExp;
  listsSubtypes?: RegExp;
  /** Tested on a call's name instead: it runs the method of its receiver that its first argument names. */
  sends?: RegExp;
}

export interface Conventions {
  identifier: RegExp;
  /** Methods that the language or its standard library calls by name. */
  hooks?: RegExp;
  /** The same, but only on a type that has a supertype outside the repository. With overloads: `name/arity`. */
  inheritedHooks?: RegExp;
  /** Methods of standard interfaces that a type implements without saying so. */
  implicitContracts?: RegExp;
  /** Functions that the program starts with. */
  entryPoints?: RegExp;
  /** The files whose exports a framework finds by itself. */
  frameworkFiles?: RegExp;
  /** Of the `frameworkFiles`, those that are routes, and the exports that their routers read. */
  routeFiles?: { path: RegExp; exports: RegExp };
  knownUses?: readonly KnownUse[];
  /** What libraries look up by name, as `name`, `name/arity` or `Type.name`. Never called unreached. */
  lookedUp?: RegExp;
  knownBases?: readonly KnownBase[];
  /** The paths of the bases whose methods are overridden only by one that says so. */
  markedOverrides?: RegExp;
  reflection?: Reflective;
  /** A comment above a function that offers it to the linker of the program. */
  exportingComment?: RegExp;
  /** Decorators that hand what they decorate to no other caller. */
  inertDecorators?: RegExp;
  /** The other ways in which code, frameworks and templates write a symbol's name. */
  spellings?(symbol: Spelled): Spelling[];
  /** Its first group is a type in a doc comment, which checkers read. */
  docTypes?: RegExp;
  /** Types are known by name when compiling, so a dependency can give back one of ours only if it was handed one. */
  hasNominalTypes?: boolean;
  /** The paths of the standard library's values that hold nothing of ours, such as `Math.max`. */
  standardPaths?: RegExp;
  /** What is declared outside a type can be named by no string: any such symbol, or only types without a value. */
  hiddenFromStrings?: 'top-level' | 'types';
  /** What a file does not export is a member of nothing. */
  hasPrivateModules?: boolean;
  /** Code knows another file's symbols and types only through what it imports. */
  hasClosedModules?: boolean;
  /** What a container may call on a class that is registered with it. */
  containerHooks?: RegExp;
  /** Reading a property that is only documented may run the method of that name. */
  hasMagicProperties?: boolean;
  /** A capital first letter exports a name from its package. */
  exportsByCase?: boolean;
  /** A package may declare a name again in the file for each platform. */
  platformFiles?: boolean;
  /** A top-level type's file `must` bear its name, or `may` be found by it. */
  fileNaming?: 'must' | 'may';
  /** One that starts with this stays private only while it does. */
  privatePrefix?: string;
  /** Private members that no other class sees, not even a subclass in the same file. */
  sealedNames?: RegExp;
  /** A method belongs to the trait that its block names, and has nothing to do with namesakes in other blocks. */
  implementsInBlocks?: boolean;
  /** The paths of standard functions that take any value, and ask it for no method but the `hooks`. */
  takesAnything?: RegExp;
  /** Whether a function is declared as an operator, though its name holds a word. */
  isOperator?(declared: { name: string; signature: string }): boolean;
  /** Starts a line that imports every overload of one name. */
  importKeyword?: string;
  /** Whether a type with no constructor is made by giving it this field. `head` is its decorators and signature. */
  requiresField?(field: { typeText: string; hasValue: boolean }, head: string): boolean;
  /** A call is checked against a prototype, which must then match the definition. */
  hasPrototypes?: boolean;
  /** Outlined standard types, none of which is accepted for another. */
  primitives?: RegExp;
  /** Any number of arguments is accepted, so only the words of a function's text say whether a call suits it. */
  looseCalls?: { takesAll(words: string[]): boolean; mayDoWithout(words: string[], parameter: string): boolean };
  /** Only `Keyword` parameters have names, a call's pairs are otherwise one hash, and any call may pass this block. */
  separateKeywords?: { block: string };
  /** The grammar's nodes for imports and a file's package, and for decorators that lie before their declaration's span. */
  importNodes?: RegExp;
  decoratorNode?: string;
}

export const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

export const PLAIN_NAME = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;
export const MAIN = oneOf('main');

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
export const uncapitalised = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
export const snakeCase = (name: string): string => splitWords(name).join('_');
export const kebabCase = (name: string): string => splitWords(name).join('-');
export const pascalCase = (name: string): string => splitWords(name).map(capitalised).join('');

/** Spellings that code may use too. */
export const inCode = (...words: (string | undefined)[]): Spelling[] => words.flatMap((word) => (word ? { word } : []));
/** Spellings of strings and templates alone. */
export const inText = (...words: (string | undefined)[]): Spelling[] =>
  words.flatMap((word) => (word ? { word, isTextual: true } : []));
