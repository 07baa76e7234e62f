import fc from 'fast-check';
import { checksumsOf } from './format/table-writer.js';
import { DamagedIndexError, NODE_LABELS, encodeSnapshot, graphOfSnapshot, readSnapshot } from './index.js';
import { anyGraph, graphWith, sourceOf } from './testing/graphs.js';

const runs = (numRuns) => ({ seed: 7, numRuns });
const positions = (list, matches) => list.flatMap((item, index) => (matches(item) ? [index] : []));

/** Every answer a snapshot can give about `graph`. */
function answers(bytes, graph) {
  const snapshot = readSnapshot(sourceOf(bytes));
  return {
    nodes: graph.nodes.map(({ id, name, filePath }, index) => [
      [snapshot.node(index), snapshot.label(index), snapshot.isTest(index), snapshot.findById(id)],
      [snapshot.outgoing(index), snapshot.incoming(index), snapshot.nodesInFile(filePath)],
      [snapshot.findByName(name), snapshot.unresolved(name), snapshot.unresolvedIn(index), snapshot.search(name, 3)],
    ]),
    rest: [snapshot.files(), snapshot.coverage(), [...snapshot.names()], snapshot.nodesWithLabel('File')],
  };
}

describe('a snapshot', () => {
  it('answers as the graph that it was made from', () => {
    const property = fc.property(anyGraph, fc.boolean(), (graph, inMemory) => {
      const { nodes } = graph;
      const edges = [...graph.edges];
      const bytes = encodeSnapshot(graph);
      const snapshot = readSnapshot(inMemory ? Uint8Array.of(0, ...bytes).subarray(1) : sourceOf(bytes));
      expect([snapshot.nodeCount, snapshot.edgeCount]).toEqual([nodes.length, edges.length]);

      nodes.forEach((node, index) => {
        expect(snapshot.node(index)).toEqual(node);
        expect([snapshot.label(index), snapshot.isTest(index)]).toEqual([node.label, node.isTest ?? false]);
        expect(snapshot.findById(node.id)).toBe(index);
        expect(snapshot.findByName(node.name)).toEqual(
          positions(nodes, ({ name }) => name.toLowerCase() === node.name.toLowerCase()),
        );
        expect(snapshot.outgoing(index)).toEqual(edges.filter(({ from }) => from === index));
        expect(snapshot.incoming(index)).toEqual(edges.filter(({ to }) => to === index));
        expect(snapshot.incoming(index, ['CALLS', 'CFG'])).toEqual(
          edges.filter(({ to, type }) => to === index && ['CALLS', 'CFG'].includes(type)),
        );
        expect(snapshot.unresolvedIn(index)).toEqual(graph.unresolved.filter(({ from }) => from === index));
        expect(snapshot.unresolved(node.name)).toEqual(graph.unresolved.filter(({ name }) => name === node.name));
      });
      expect(NODE_LABELS.map((label) => snapshot.nodesWithLabel(label))).toEqual(
        NODE_LABELS.map((label) => positions(nodes, (node) => node.label === label)),
      );
      expect([...snapshot.names()]).toEqual([...new Set(nodes.map(({ name }) => name))]);
      expect(graph.files.map(({ path }) => snapshot.file(path))).toEqual(graph.files);

      const grouped = (list) => list.toSorted((a, b) => a.from - b.from);
      const whole = graphOfSnapshot(snapshot);
      expect({ ...whole, edges: [...whole.edges] }).toEqual({
        ...graph,
        edges: grouped(edges),
        unresolved: grouped(graph.unresolved),
      });
    });
    fc.assert(property, runs(40));
  });

  it('holds an empty graph', () => {
    const snapshot = readSnapshot(encodeSnapshot(graphWith({})));
    expect(graphOfSnapshot(snapshot)).toEqual(graphWith({}));
    expect(snapshot.search('anything', 5)).toEqual({ hits: [], total: 0 });
    expect([snapshot.findById('x'), snapshot.file('x'), snapshot.nodesInFile('x')]).toEqual([undefined, undefined, []]);
  });

  it('lists a file before its symbols, and nothing for a folder', () => {
    const node = (label, filePath) => ({ id: label, label, name: label, filePath, startLine: 1, endLine: 1 });
    const nodes = [node('Folder', 'src'), node('Class', 'src/a.ts'), node('File', 'src/a.ts'), node('Process', '')];
    const snapshot = readSnapshot(encodeSnapshot(graphWith({ nodes })));
    expect(['src/a.ts', 'src', ''].map((path) => snapshot.nodesInFile(path))).toEqual([[2, 1], [], []]);
  });

  it('finds an id that was cut inside a surrogate pair', () => {
    const nodes = [{ id: 'test \ud83d', label: 'Function', name: 'x', filePath: '', startLine: 1, endLine: 1 }];
    const snapshot = readSnapshot(encodeSnapshot(graphWith({ nodes })));
    expect(snapshot.findById(snapshot.node(0).id)).toBe(0);
  });

  it('reads a small part of a large file to answer about one symbol', () => {
    const nodes = Array.from({ length: 20_000 }, (_, at) => {
      const [name, filePath] = [`handler${at}`, `src/file${at >> 5}.ts`];
      return { id: `Function:${filePath}:${name}`, label: 'Function', name, filePath, startLine: 1, endLine: 2 };
    });
    const edges = nodes.map((_, from) => ({ type: 'CALLS', from, to: (from * 7) % 20_000, confidence: 1, reason: '' }));
    const bytes = encodeSnapshot(graphWith({ nodes, edges }));
    let bytesRead = 0;
    const snapshot = readSnapshot(sourceOf(bytes, (length) => (bytesRead += length)));
    const [found] = snapshot.findByName('handler700');
    expect(snapshot.incoming(found).map(({ from }) => snapshot.node(from).name)).toEqual(['handler100']);
    expect(bytesRead).toBeLessThan(bytes.length / 20);
  });
});

describe('a damaged snapshot', () => {
  const graphs = fc.sample(anyGraph, runs(6));
  const samples = graphs.map((graph) => ({ graph, bytes: encodeSnapshot(graph) }));
  const damage = [fc.constantFrom(...samples), fc.noBias(fc.nat()), fc.integer({ min: 1, max: 255 })];

  /** The answers, or `undefined` where the damage is reported. Any other error fails the test. */
  function answersIfSound(bytes, graph) {
    try {
      return answers(bytes, graph);
    } catch (error) {
      if (error instanceof DamagedIndexError) return undefined;
      throw error;
    }
  }

  it('never gives a wrong answer, and fails verification', () => {
    const property = fc.property(...damage, ({ graph, bytes }, at, flip) => {
      const altered = bytes.slice();
      altered[at % bytes.length] ^= flip;
      expect(() => readSnapshot(altered).verify()).toThrow(DamagedIndexError);
      const given = answersIfSound(altered, graph);
      if (given) expect(given).toEqual(answers(bytes, graph));
    });
    fc.assert(property, runs(150));
  });

  it('stays within bounds even when its checksums were forged', () => {
    let refused = 0;
    const property = fc.property(...damage, ({ graph, bytes }, at, flip) => {
      const words = new Int32Array(bytes.slice().buffer);
      new Uint8Array(words.buffer)[12 + (at % (words[2] - 12))] ^= flip;
      words.set(checksumsOf([new Uint8Array(words.buffer, 0, words[2])]), words[2] / 4);
      if (!answersIfSound(new Uint8Array(words.buffer), graph)) refused++;
    });
    fc.assert(property, runs(150));
    expect(refused).toBeGreaterThan(0);
  });

  it('is refused when it is cut short', () => {
    const property = fc.property(...damage, ({ bytes }, at) => {
      expect(() => readSnapshot(sourceOf(bytes.subarray(0, at % bytes.length)))).toThrow(/gitnexus analyze/);
    });
    fc.assert(property, runs(50));
  });

  it('names a format that it does not read', () => {
    const bytes = samples[0].bytes.slice();
    bytes[4] = 99;
    expect(() => readSnapshot(bytes)).toThrow(/has format 99/);
  });
});
