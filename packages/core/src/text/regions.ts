/** What each character of a file is part of. A word takes the region of its first character. */

export enum Region {
  /** The default, so that whatever nobody painted stays in doubt. */
  Code,
  /** The key of an object or an argument. */
  Key,
  /** `{ name }`, which refers to something even where it also declares a variable. */
  Shorthand,
  /** A keyword, or a token that a fact covers. */
  Explained,
  Prose,
  /** A type in a doc comment. */
  DocType,
  /** A string that is one name, or a dotted path to one. */
  String,
  /** A string without spaces that has slashes or is a file's name. */
  Path,
  /** A string with code in it. Its sentences are prose. */
  MixedString,
  /** Inside a template's tag or braces. */
  Markup,
  /** Between them. Its sentences are prose. */
  MixedMarkup,
}

export type Regions = Uint8Array;
