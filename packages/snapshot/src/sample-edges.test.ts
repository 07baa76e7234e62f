import fc from 'fast-check';
import { encodeSnapshot, readSnapshot } from './index.js';
import { anyGraph, graphWith } from './testing/graphs.js';

it('samples and counts the same edges that it reads in full', () => {
  const property = fc.property(anyGraph, fc.nat(2), (graph, limit) => {
    const snapshot = readSnapshot(encodeSnapshot(graph));
    graph.nodes.forEach(({ startLine, endLine }, node) => {
      expect(snapshot.lines(node)).toEqual([startLine, endLine]);
      const edges = snapshot.incoming(node);
      const samples = snapshot.sampleEdges('incoming', node, limit);
      expect(samples.reduce((sum, { total }) => sum + total, 0)).toBe(edges.length);
      for (const { type, total, first } of samples) {
        const all = edges.filter((edge) => edge.type === type);
        expect(first).toHaveLength(Math.min(total, limit));
        expect(all.map(({ from, lines, step }) => ({ other: from, line: lines?.[0], step }))).toEqual(
          expect.arrayContaining(first),
        );
      }
    });
  });
  fc.assert(property, { seed: 11, numRuns: 40 });
});

it('counts the edges into a much-used node from its abridged record', () => {
  const nodes = Array.from({ length: 400 }, (_, at) => ({
    id: `${at}`,
    label: 'Function',
    name: 'f',
    filePath: 'a',
    startLine: 1,
    endLine: 1,
  }));
  const edges = nodes.map((_, from) => ({
    type: from % 50 ? 'CALLS' : 'USES',
    from,
    to: 7,
    confidence: 1,
    reason: '',
    lines: [from, 900],
  }));
  const snapshot = readSnapshot(encodeSnapshot(graphWith({ nodes, edges })));
  const whole = snapshot.sampleEdges('incoming', 7, 400);
  expect(whole.map(({ total }) => total)).toEqual([8, 392]);
  expect(snapshot.sampleEdges('incoming', 7, 16)).toEqual(
    whole.map((sample) => ({ ...sample, first: sample.first.slice(0, 16) })),
  );
});
