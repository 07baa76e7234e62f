import type { NodeIndex, Snapshot } from '@gitnexus/snapshot';
import type { Change } from '../../history/history.js';
import type { RepoView } from '../host.js';
import { flowOf, flowsThrough } from '../../query/flows.js';

export interface ProcessStep {
  id: string;
  name: string;
  step_index: number;
  step_count: number;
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

export const typedPropertiesOf = (snapshot: Snapshot, symbol: NodeIndex): TypedProperty[] =>
  snapshot.outgoing(symbol, ['HAS_PROPERTY']).flatMap(({ to }) => {
    const { name, startLine, properties } = snapshot.node(to);
    return properties?.declaredType ? [{ name, declaredType: String(properties.declaredType), line: startLine }] : [];
  });

/** Following lines through all the history would take several times as long as the rest of an answer. */
const UNASKED_COMMITS = 300;

export async function lastChangesOf(view: RepoView, symbol: NodeIndex, isAskedFor: boolean): Promise<Change[]> {
  const { label, filePath, startLine, endLine } = view.snapshot.node(symbol);
  const text = startLine > 0 && view.contentRetention !== 'none' ? view.readSource(filePath) : undefined;
  const history = text === undefined ? undefined : await view.history?.();
  const lines = label === 'File' ? undefined : { text: text!, startLine, endLine };
  return history?.lastChanges(filePath, { lines, depth: isAskedFor ? undefined : UNASKED_COMMITS }) ?? [];
}
