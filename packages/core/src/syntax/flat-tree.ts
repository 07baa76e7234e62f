/** The columns of one node in a flat tree. Nodes lie in pre-order, so a node's first child follows it. */
export enum Column {
  Type,
  Field,
  Start,
  End,
  Row,
  EndRow,
  Parent,
  /** The index just past the node's last descendant. */
  Next,
  Width,
}

export interface GrammarNames {
  types: readonly string[];
  /** Per type: 1 for a named node that is no comment. */
  isChild: Uint8Array;
  /** The first, which means no field, is empty. */
  fields: readonly string[];
}

/** A whole syntax tree in one array, so that reading it never crosses into wasm. Offsets are UTF-16. */
export interface TreeShape {
  nodes: Int32Array;
  /** How deep its deepest node lies. */
  depth: number;
  hasErrors: boolean;
}

export interface FlatTree extends TreeShape {
  source: string;
  names: GrammarNames;
}

export function flatTree({ nodes, depth, hasErrors }: TreeShape, source: string, names: GrammarNames): FlatTree {
  return { nodes, depth, hasErrors, source, names };
}

/** Moves the tree of a fragment to where that fragment lies in `source`. Its nodes then read their text from there. */
export function placeIn(fragment: FlatTree, source: string, start: number, line: number): FlatTree {
  const { nodes } = fragment;
  for (let at = 0; at < nodes.length; at += Column.Width) {
    nodes[at + Column.Start]! += start;
    nodes[at + Column.End]! += start;
    nodes[at + Column.Row]! += line - 1;
    nodes[at + Column.EndRow]! += line - 1;
  }
  return flatTree(fragment, source, fragment.names);
}
