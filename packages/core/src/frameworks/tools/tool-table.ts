import { grouped } from '../../base/grouping.js';
import type { Decl } from '../../semantic/index.js';
import type { Contract } from '../contracts/table.js';
import type { Workspace } from '../framework.js';
import type { Place } from '../routes/table.js';

export interface ToolSpec {
  name: string;
  /** `mcp`, or in tRPC `query`, `mutation` or `subscription`. */
  kind: string;
  description: string | undefined;
  /** Absent where it was not found. */
  handler: Decl | undefined;
  place: Place;
}

const MAX_DESCRIPTION_LENGTH = 240;

export function addTools({ graph, contracts }: Workspace, tools: readonly ToolSpec[]): Contract[] {
  const distinct = new Map(tools.map((tool) => [`${tool.name}\n${tool.place.file.path}`, tool]));
  const byHandler = grouped(tools, ({ handler }) => handler);
  const isShared = (handler: Decl): boolean => byHandler.get(handler)!.length > 1;
  return [...distinct.values()].map(({ name, description, handler, place, kind }) => {
    const symbol = handler && graph.handlerNode(handler, isShared(handler) ? 'call tool' : name, place.within);
    const { file, line } = place;
    const tool = contracts.define({
      kind: 'tool',
      name,
      scope: file.path,
      path: file.path,
      line,
      description:
        description
          ?.replace(/\\n|\s+/g, ' ')
          .trim()
          .slice(0, MAX_DESCRIPTION_LENGTH) || undefined,
      properties: { kind, handlerSymbolId: symbol === undefined ? '' : graph.node(symbol).id },
    });
    const provider =
      symbol === undefined ? { node: file.node, line } : { node: symbol, line: graph.node(symbol).startLine };
    contracts.provide(tool, provider, kind);
    return tool;
  });
}
