import { Column, NODE_WIDTH, type FlatTree } from './flat-tree.js';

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

/** A cheap view of one node. Two views of a node are different objects: compare them with `is`. */
export class SyntaxNode implements Span, Token {
  readonly type: string;

  constructor(
    private readonly tree: FlatTree,
    private readonly index = 0,
  ) {
    this.type = tree.names.types[this.read(index, Column.Type)] ?? 'ERROR';
  }

  get start(): number {
    return this.read(this.index, Column.Start);
  }
  get end(): number {
    return this.read(this.index, Column.End);
  }
  get line(): number {
    return this.read(this.index, Column.Row) + 1;
  }
  get endLine(): number {
    return this.read(this.index, Column.EndRow) + 1;
  }
  get text(): string {
    return this.tree.source.slice(this.start, this.end);
  }
  /** The field of its parent that this node fills. */
  get fieldName(): string | undefined {
    return this.tree.names.fields[this.read(this.index, Column.Field)] ?? undefined;
  }
  get parent(): SyntaxNode | undefined {
    return this.index === 0 ? undefined : this.at(this.read(this.index, Column.Parent));
  }

  /** The sibling before it, be it a comment or punctuation. */
  get previous(): SyntaxNode | undefined {
    const parent = this.read(this.index, Column.Parent);
    let node = this.index - 1;
    if (this.index === 0 || node === parent) return undefined;
    while (this.read(node, Column.Parent) !== parent) node = this.read(node, Column.Parent);
    return this.at(node);
  }

  /** Named children, less comments. */
  get children(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let child = this.index + 1, end = this.after(this.index); child < end; child = this.after(child)) {
      if (this.isChild(child)) found.push(this.at(child));
    }
    return found;
  }

  /** Every child, with keywords, punctuation and comments. */
  get allChildren(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let child = this.index + 1, end = this.after(this.index); child < end; child = this.after(child)) {
      found.push(this.at(child));
    }
    return found;
  }

  get firstChild(): SyntaxNode | undefined {
    for (let child = this.index + 1, end = this.after(this.index); child < end; child = this.after(child)) {
      if (this.isChild(child)) return this.at(child);
    }
    return undefined;
  }

  field(name: string): SyntaxNode | undefined {
    const id = this.tree.names.fieldIds.get(name);
    for (let child = this.index + 1, end = this.after(this.index); child < end; child = this.after(child)) {
      if (this.read(child, Column.Field) === id) return this.at(child);
    }
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.allChildren.filter((child) => child.fieldName === name);
  }

  /** The first child of that type, which may be a keyword such as `async`. */
  child(type: string): SyntaxNode | undefined {
    const { types } = this.tree.names;
    for (let child = this.index + 1, end = this.after(this.index); child < end; child = this.after(child)) {
      if (types[this.read(child, Column.Type)] === type) return this.at(child);
    }
    return undefined;
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.allChildren.filter((child) => child.type === type);
  }

  is(other: SyntaxNode | undefined): boolean {
    return this.index === other?.index;
  }

  private read(node: number, column: Column): number {
    return this.tree.nodes[node * NODE_WIDTH + column]!;
  }
  private after(node: number): number {
    return this.read(node, Column.Next);
  }
  private isChild(node: number): boolean {
    return this.tree.names.isChild[this.read(node, Column.Type)] !== 0;
  }
  private at(node: number): SyntaxNode {
    return new SyntaxNode(this.tree, node);
  }
}
