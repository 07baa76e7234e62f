import type { Framework, Workspace } from '../framework.js';
import { responsesOf } from './responses/index.js';
import { keysOf, merged, type ResponseShape } from './shape.js';

function addShapes({ code, graph, routes }: Workspace): void {
  for (const route of routes.all) {
    if (route.handler?.file.family !== code.family) continue;
    const responses = responsesOf(code, route);
    const responseShape: ResponseShape = {};
    for (const outcome of ['success', 'error'] as const) {
      const shapes = responses.flatMap((one) => (one.outcome === outcome || one.outcome === 'either' ? one.shape : []));
      if (shapes.length > 0) responseShape[outcome] = merged(shapes);
    }
    const node = graph.node(route.node);
    const [responseKeys, errorKeys] = [keysOf(responseShape.success), keysOf(responseShape.error)];
    node.properties = { ...node.properties, responseShape, responseKeys, errorKeys };
  }
}

const FAMILIES = ['TypeScript', 'Python', 'Go', 'jvm', 'C#', 'Rust', 'PHP', 'Ruby'] as const;

export const SHAPES: readonly Framework[] = FAMILIES.map((family) => ({
  name: `${family} responses`,
  family,
  isUsed: () => true,
  read: addShapes,
}));
