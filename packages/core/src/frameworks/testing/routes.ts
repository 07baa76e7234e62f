import { graphOf } from '../../testing/check-graph.js';

/** A program's routes as sorted lines: `METHOD path handler [middleware]`, with `?` after a path that is partly unknown. */
export async function routesIn(program: Record<string, string>): Promise<string[]> {
  const { nodes } = await graphOf(program);
  const lines = nodes.flatMap(({ label, name, properties }) => {
    if (label !== 'Route') return [];
    const { method, handlerSymbolId, middleware, partialPath } = properties as Record<string, string & string[]>;
    const handler = handlerSymbolId.replace(/^\w+:[^:]*:|#\d+$/g, '').replace(/^<.*/, '(inline)') || '-';
    return `${method} ${name}${partialPath ? ' ?' : ''} ${handler}${middleware.length > 0 ? ` [${middleware.join(', ')}]` : ''}`;
  });
  return lines.sort();
}

export const expectRoutes = async (program: Record<string, string>, expected: string[]): Promise<void> =>
  expect(await routesIn(program)).toEqual(expected.toSorted());
