import fc from 'fast-check';
import { encodeSnapshot, readSnapshot } from './index.js';
import { anyGraph } from './testing/graphs.js';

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
