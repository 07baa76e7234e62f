import type { GraphNode, NodeLabel } from '@gitnexus/snapshot';

/** How a report lists a symbol. */
export interface SymbolRow {
  id: string;
  name: string;
  owner?: string;
  type: NodeLabel;
  filePath: string;
  line: number;
}

export function symbolRow({ id, name, owner, label, filePath, startLine }: GraphNode): SymbolRow {
  return { id, name, owner, type: label, filePath, line: startLine };
}
