import fc from 'fast-check';
import { encodeSnapshot, LastingVocabulary, readSnapshot } from '../index.js';
import { anyGraph } from '../testing/graphs.js';

it('finds the same, whatever its vocabulary has read before', () => {
  const vocabulary = new LastingVocabulary();
  fc.assert(
    fc.property(anyGraph, (graph) => {
      const [fresh, ...reused] = [undefined, vocabulary, vocabulary].map((one) =>
        readSnapshot(encodeSnapshot(graph, one)),
      );
      for (const { name, description = '' } of graph.nodes) {
        const query = `${name} ${description}`;
        for (const snapshot of reused) expect(snapshot.search(query, 10)).toEqual(fresh.search(query, 10));
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});
