import fc from 'fast-check';
import { indexed } from '../testing/ask.js';
import { shortestCycle, tangles } from './cycles.js';

const importing = (...names) => names.map((name) => `import './${name}';`).join('\n');

test('type-only and lazy imports make no cycle', async () => {
  const ask = await indexed({
    'a.ts': "import './b';\nimport './c';\nexport interface A {}",
    'b.ts': "import type { A } from './a';",
    'c.ts': "export const load = () => import('./a');",
    'd.py': 'import e\n',
    'e.py': 'def late():\n    import d\n',
  });
  expect(await ask('check')).toMatchObject({ status: 'clean', cycleCount: 0, cycles: [] });
});

test('a plain cycle is counted, with the lines of its imports', async () => {
  const ask = await indexed({ 'a.ts': importing('b'), 'b.ts': importing('c', 'a'), 'c.ts': '' });
  expect(await ask('check')).toMatchObject({
    status: 'cycles_found',
    enumeration: 'complete',
    cycleCount: 1,
    cycles: [{ files: ['a.ts', 'b.ts', 'a.ts'], lines: [1, 2] }],
  });
});

test('a tangle shows its shortest cycle, and tangles are paged', async () => {
  const ask = await indexed({
    'a.ts': importing('b'),
    'b.ts': importing('c'),
    'c.ts': importing('a', 'b'),
    'x.ts': importing('y'),
    'y.ts': importing('x'),
  });
  expect(await ask('check', { limit: 1 })).toMatchObject({
    enumeration: 'component-representatives',
    cycleCount: null,
    componentCount: 2,
    truncated: true,
    cycles: [{ files: ['b.ts', 'c.ts', 'b.ts'], componentSize: 3 }],
    pagination: { total: 2, nextOffset: 1 },
  });
  expect((await ask('check', { offset: 1 })).cycles).toMatchObject([{ files: ['x.ts', 'y.ts', 'x.ts'] }]);
});

test('components and shortest cycles agree with all-pairs distances', () => {
  const vertices = [0, 1, 2, 3, 4, 5, 6];
  const graphs = fc.tuple(
    ...vertices.map((from) =>
      fc.subarray(
        vertices.filter((to) => to !== from),
        { maxLength: 2 },
      ),
    ),
  );
  fc.assert(
    fc.property(graphs, (successors) => {
      const far = vertices.map((from) => vertices.map((to) => (successors[from].includes(to) ? 1 : Infinity)));
      for (const k of vertices)
        for (const i of vertices) for (const j of vertices) far[i][j] = Math.min(far[i][j], far[i][k] + far[k][j]);
      const components = tangles(successors);
      for (const vertex of vertices) {
        const mutual = vertices.filter((other) => far[vertex][other] + far[other][vertex] < Infinity);
        expect(components.find((component) => component.includes(vertex)) ?? []).toEqual(mutual);
      }
      for (const component of components) {
        const cycle = shortestCycle(successors, component);
        expect(cycle).toHaveLength(Math.min(...component.map((vertex) => far[vertex][vertex])));
        cycle.forEach((vertex, at) => expect(successors[vertex]).toContain(cycle[(at + 1) % cycle.length]));
      }
    }),
    { seed: 2 },
  );
});

test('a very long cycle does not overflow the stack', () => {
  const ring = Array.from({ length: 50_000 }, (_, vertex) => [(vertex + 1) % 50_000]);
  expect(shortestCycle(ring, tangles(ring)[0])).toHaveLength(50_000);
});
