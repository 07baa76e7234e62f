import type { Tree } from 'web-tree-sitter';
import { Column, type FlatTree } from '../flat-tree.js';

/** Flattens a tree through tree-sitter's public cursor: the slow, official answer that the heap copy must match. */
export function copyByCursor(tree: Tree): Pick<FlatTree, 'nodes' | 'depth'> {
  const nodes = new Int32Array(tree.rootNode.descendantCount * Column.Width);
  const cursor = tree.walk();
  const open: number[] = [];
  let count = 0;
  let depth = 0;
  for (;;) {
    const at = count * Column.Width;
    nodes[at + Column.Type] = cursor.nodeTypeId;
    nodes[at + Column.Field] = cursor.currentFieldId;
    nodes[at + Column.Start] = cursor.startIndex;
    nodes[at + Column.End] = cursor.endIndex;
    nodes[at + Column.Row] = cursor.startPosition.row;
    nodes[at + Column.EndRow] = cursor.endPosition.row;
    nodes[at + Column.Parent] = open.at(-1) ?? -1;
    depth = Math.max(depth, open.push(count++));
    if (cursor.gotoFirstChild()) continue;
    for (;;) {
      nodes[open.pop()! * Column.Width + Column.Next] = count;
      if (cursor.gotoNextSibling()) break;
      if (cursor.gotoParent()) continue;
      cursor.delete();
      return { nodes, depth };
    }
  }
}
