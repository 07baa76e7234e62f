/** The regions of a source file, from its tree. Grammars name their nodes alike, so no language needs code here. */
import { Column, type FlatTree, type GrammarNames } from '../syntax/flat-tree.js';
import { isCaption, markupRegions, paintComment, regionOfString } from './prose.js';
import { Region, type Regions } from './regions.js';

enum Part {
  Other,
  Keyword,
  Comment,
  String,
  /** Code inside a string. */
  Insertion,
  Key,
  Shorthand,
  /** A key, where it stands first in a pair. Other names there are values. */
  Property,
  Pair,
  /** Its first name is a key. */
  Keyed,
  /** The markup around a script. */
  Host,
  Statement,
}

const PARTS: [Part, RegExp][] = [
  [Part.Comment, /comment$|^(?:jsx_text|shebang\w*|hash_bang_line|package_(?:clause|declaration|header))$/],
  [
    Part.String,
    /^(?:(?:template_|encapsed_|bare_)?string|\w*string_literal|interpolated_string_expression|(?:here|now)doc_body|regex(?:_literal)?|(?:simple|delimited|bare)_symbol|symbol_literal|char(?:acter)?_literal|rune_literal)$/,
  ],
  [Part.Insertion, /^(?:\w*interpolation|template_substitution|interpolated_expression)$/],
  [Part.Key, /^(?:hash_key_symbol|value_argument_label)$/],
  [Part.Keyed, /^(?:(?:keyword_|named_|value_)?argument|element_value_pair|jsx_attribute)$/],
  [Part.Shorthand, /^shorthand_/],
  [Part.Property, /^property_identifier$/],
  [Part.Pair, /^pair$/],
  [Part.Host, /^text$/],
  [Part.Statement, /^expression_statement$/],
];

const partsByGrammar = new WeakMap<GrammarNames, Uint8Array>();

function partsOf(names: GrammarNames): Uint8Array {
  if (!partsByGrammar.has(names)) {
    const partOf = (type: string, id: number): Part => {
      const isNamed = names.isChild[id] || type.endsWith('comment');
      return isNamed ? (PARTS.find(([, types]) => types.test(type))?.[0] ?? Part.Other) : Part.Keyword;
    };
    partsByGrammar.set(names, Uint8Array.from(names.types, partOf));
  }
  return partsByGrammar.get(names)!;
}

const DOC_STRING = /^[ru]?(?:"""|''')/i;

const KEY = /\w+\s*(?::(?!:)|=(?![=>]))/y;

function startsWithKey(text: string, start: number): boolean {
  KEY.lastIndex = start;
  return KEY.test(text);
}

/** `text` is the file as written. What its grammar never saw is code or, where the code lies in a `host`, that. */
export function syntaxRegions({ nodes, names, source: parsed }: FlatTree, text: string, host?: Regions): Regions {
  const regions = new Uint8Array(text.length);
  const parts = partsOf(names);
  const hasInsertion = (string: number, end: number): boolean => {
    for (let at = string; at < nodes.length && nodes[at + Column.Start]! < end; at += Column.Width)
      if (parts[nodes[at + Column.Type]!] === Part.Insertion) return text[nodes[at + Column.Start]!] === '#';
    return false;
  };
  let markup = host;
  // The strings of an element's `className` are its CSS classes.
  let stylesEnd = 0;
  for (let at = 0; at < nodes.length; at += Column.Width) {
    const part = parts[nodes[at + Column.Type]!];
    if (!part || part === Part.Statement || part === Part.Pair) continue;
    const [start, end] = [nodes[at + Column.Start]!, nodes[at + Column.End]!];
    const parentType = nodes[nodes[at + Column.Parent]! * Column.Width + Column.Type]!;
    const parent = parts[parentType];
    if (part === Part.Keyword) {
      // In an error a name may have been taken for a keyword.
      if (parent !== undefined && text.charCodeAt(start) > 0x40) regions.fill(Region.Explained, start, end);
    } else if (part === Part.Comment) {
      paintComment(regions, text, start, end);
    } else if (part === Part.String) {
      const written = text.slice(start, end);
      if (start < stylesEnd || text.endsWith('className += ', start) || isCaption(text, start, end))
        regions.fill(Region.Prose, start, end);
      else if (parent === Part.Statement && DOC_STRING.test(written)) paintComment(regions, text, start, end);
      else regions.fill(regionOfString(written, written.includes('#{') && hasInsertion(at, end)), start, end);
    } else if (part === Part.Insertion) {
      regions.fill(Region.Code, start, end);
    } else if (part === Part.Host) {
      regions.set((markup ??= markupRegions(text)).subarray(start, end), start);
    } else if (part === Part.Shorthand) {
      regions[start] = Region.Shorthand;
    } else if (part === Part.Keyed ? startsWithKey(text, start) : part === Part.Key || parent === Part.Pair) {
      regions[start] = Region.Key;
      if (text.startsWith('className=', start) && names.types[nodes[at + Column.Type]!] === 'jsx_attribute')
        stylesEnd = end;
    }
  }
  if (parsed === text) return regions;
  for (let at = 0; at < text.length; at++) {
    if (text.charCodeAt(at) !== parsed.charCodeAt(at)) regions[at] = host ? host[at]! : Region.Code;
  }
  return regions;
}
