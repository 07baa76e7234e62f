import { Column, type FlatTree } from './flat-tree.js';

/** A stretch of a file: UTF-16 offsets and 1-based lines. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
}

/** A name as written. A syntax node is one; an extractor makes its own where the name is only part of a node. */
export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

const typeOf = (nodes: Int32Array, node: number): number => nodes[node * Column.Width + Column.Type]!;
const fieldOf = (nodes: Int32Array, node: number): number => nodes[node * Column.Width + Column.Field]!;
const parentOf = (nodes: Int32Array, node: number): number => nodes[node * Column.Width + Column.Parent]!;
const after = (nodes: Int32Array, node: number): number => nodes[node * Column.Width + Column.Next]!;

/**
 * A cheap view of one node. Two views of a node are different objects: compare them with `is`.
 * Extractors mostly run unoptimised, where a getter costs several times as much as a field.
 */
export class SyntaxNode implements Span, Token {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
  private knownText: string | undefined = undefined;

  constructor(
    private readonly tree: FlatTree,
    private readonly index = 0,
  ) {
    const { nodes } = tree;
    const at = index * Column.Width;
    this.type = tree.names.types[nodes[at + Column.Type]!] ?? 'ERROR';
    this.start = nodes[at + Column.Start]!;
    this.end = nodes[at + Column.End]!;
    this.line = nodes[at + Column.Row]! + 1;
    this.endLine = nodes[at + Column.EndRow]! + 1;
  }

  get text(): string {
    return (this.knownText ??= this.tree.source.slice(this.start, this.end));
  }
  /** The field of its parent that this node fills. */
  get fieldName(): string | undefined {
    const { nodes, names } = this.tree;
    return names.fields[fieldOf(nodes, this.index)] || undefined;
  }
  get parent(): SyntaxNode | undefined {
    const { tree, index } = this;
    return index === 0 ? undefined : new SyntaxNode(tree, parentOf(tree.nodes, index));
  }

  /** The sibling before it, be it a comment or punctuation. */
  get previous(): SyntaxNode | undefined {
    const { tree, index } = this;
    const parent = parentOf(tree.nodes, index);
    let node = index - 1;
    if (index === 0 || node === parent) return undefined;
    while (parentOf(tree.nodes, node) !== parent) node = parentOf(tree.nodes, node);
    return new SyntaxNode(tree, node);
  }

  /** Named children, less comments. */
  get children(): SyntaxNode[] {
    const { tree, index } = this;
    const { nodes } = tree;
    const found: SyntaxNode[] = [];
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      if (tree.names.isChild[typeOf(nodes, child)] !== 0) found.push(new SyntaxNode(tree, child));
    }
    return found;
  }

  /** Every child, with keywords, punctuation and comments. */
  get allChildren(): SyntaxNode[] {
    const { tree, index } = this;
    const { nodes } = tree;
    const found: SyntaxNode[] = [];
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      found.push(new SyntaxNode(tree, child));
    }
    return found;
  }

  get firstChild(): SyntaxNode | undefined {
    const { tree, index } = this;
    const { nodes } = tree;
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      if (tree.names.isChild[typeOf(nodes, child)] !== 0) return new SyntaxNode(tree, child);
    }
    return undefined;
  }

  field(name: string): SyntaxNode | undefined {
    const { tree, index } = this;
    const { nodes } = tree;
    const { fields } = tree.names;
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      if (fields[fieldOf(nodes, child)] === name) return new SyntaxNode(tree, child);
    }
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.childrenWith(Column.Field, this.tree.names.fields, name);
  }

  /** The first child of that type, which may be a keyword such as `async`. */
  child(type: string): SyntaxNode | undefined {
    const { tree, index } = this;
    const { nodes } = tree;
    const { types } = tree.names;
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      if (types[typeOf(nodes, child)] === type) return new SyntaxNode(tree, child);
    }
    return undefined;
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.childrenWith(Column.Type, this.tree.names.types, type);
  }

  is(other: SyntaxNode | undefined): boolean {
    return this.index === other?.index;
  }

  private childrenWith(column: Column, names: readonly string[], name: string): SyntaxNode[] {
    const { tree, index } = this;
    const { nodes } = tree;
    const found: SyntaxNode[] = [];
    for (let child = index + 1, end = after(nodes, index); child < end; child = after(nodes, child)) {
      if (names[nodes[child * Column.Width + column]!] === name) found.push(new SyntaxNode(tree, child));
    }
    return found;
  }
}
