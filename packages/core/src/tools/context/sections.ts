import type { NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { flowOf, flowsThrough } from '../shared/flows.js';

export interface ProcessStep {
  id: string;
  name: string;
  step_index: number;
  step_count: number;
}

export interface RouteReference {
  route: string;
  method: string | null;
  /** `handler` serves the route. `flow` runs in an execution flow that the route starts. */
  role: 'handler' | 'flow';
}

export interface TypedProperty {
  name: string;
  declaredType: string;
  line: number;
}

export const processesOf = (snapshot: Snapshot, symbol: NodeIndex): ProcessStep[] =>
  flowsThrough(snapshot, symbol).map(({ flow, step }) => {
    const { id, name, stepCount } = flowOf(snapshot, flow);
    return { id, name, step_index: step, step_count: stepCount };
  });

export function routesOf(snapshot: Snapshot, symbol: NodeIndex): RouteReference[] {
  const handled = snapshot.outgoing(symbol, ['HANDLES_ROUTE']).map(({ to }) => to);
  const entries = flowsThrough(snapshot, symbol)
    .flatMap(({ flow }) => snapshot.incoming(flow, ['ENTRY_POINT_OF']).map(({ from }) => from))
    .filter((entry) => snapshot.label(entry) === 'Route');
  return [...new Set([...handled, ...entries])].map((route) => {
    const { name, properties } = snapshot.node(route);
    const method = typeof properties?.method === 'string' ? properties.method : null;
    return { route: name, method, role: handled.includes(route) ? 'handler' : 'flow' };
  });
}

export const typedPropertiesOf = (snapshot: Snapshot, symbol: NodeIndex): TypedProperty[] =>
  snapshot.outgoing(symbol, ['HAS_PROPERTY']).flatMap(({ to }) => {
    const { name, startLine, properties } = snapshot.node(to);
    return properties?.declaredType ? [{ name, declaredType: String(properties.declaredType), line: startLine }] : [];
  });
