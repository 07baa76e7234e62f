import type { Framework, Workspace } from '../framework.js';
import { responsesOf } from './responses/index.js';
import type { Response } from './responses/response.js';
import { mayRewrite } from './responses/rewrapping.js';
import { keysOf, merged, type ResponseShape } from './shape.js';
import type { Style } from './style.js';
import { STYLES } from './styles.js';

function shapeOf(responses: readonly Response[]): ResponseShape {
  const responseShape: ResponseShape = {};
  for (const outcome of ['success', 'error'] as const) {
    const shapes = responses.flatMap((one) => (one.outcome === outcome || one.outcome === 'either' ? one.shape : []));
    if (shapes.length > 0) responseShape[outcome] = merged(shapes);
  }
  return responseShape;
}

function addShapes({ code, graph, routes }: Workspace, style: Style): void {
  for (const route of routes.all) {
    const { handler, method, framework, middleware } = route;
    if (handler?.file.family !== code.family) continue;
    const given = ['responses', handler, method, framework, middleware.some(mayRewrite)];
    const responseShape = code.keep(given, () => shapeOf(responsesOf(code, route, style)));
    const node = graph.node(route.node);
    const [responseKeys, errorKeys] = [keysOf(responseShape.success), keysOf(responseShape.error)];
    node.properties = { ...node.properties, responseShape, responseKeys, errorKeys };
  }
}

export const SHAPES: readonly Framework[] = STYLES.map((style) => ({
  name: `${style.family} responses`,
  family: style.family,
  isUsed: () => true,
  read: (workspace) => addShapes(workspace, style),
}));
