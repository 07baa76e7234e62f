import fc from 'fast-check';
import { encodeSnapshot, graphOfSnapshot, readSnapshot, SnapshotEncoder } from './index.js';
import { anyGraph } from './testing/graphs.js';

const answersOf = (snapshot, { nodes }) => ({
  graph: JSON.stringify(graphOfSnapshot(snapshot)),
  names: [...snapshot.names()],
  found: nodes.map(({ id, name, filePath, description = '' }) => [
    [snapshot.findById(id), snapshot.findByName(name), snapshot.nodesInFile(filePath), snapshot.unresolved(name)],
    snapshot.search(`${name} ${description} ${filePath}`, 10),
  ]),
});

const fileNode = (id) => ({ id, label: 'File', name: 'a.ts', filePath: 'a.ts', startLine: 1, endLine: 9 });

it('answers the same, whatever its encoder has met before', () => {
  const encoder = new SnapshotEncoder();
  let shared = [];
  fc.assert(
    fc.property(anyGraph, fc.nat(12), (made, cut) => {
      const ids = new Set(made.nodes.map(({ id }) => id));
      const kept = shared.slice(0, cut).filter(({ id }) => !ids.has(id));
      const graph = { ...made, nodes: [...made.nodes, fileNode('kept\0'), ...kept, fileNode('last\0')] };
      const fresh = answersOf(readSnapshot(encodeSnapshot(graph)), graph);
      expect(answersOf(readSnapshot(encoder.encode(graph)), graph)).toEqual(fresh);
      shared = [...kept, ...made.nodes];
    }),
    { seed: 3, numRuns: 80 },
  );
});
