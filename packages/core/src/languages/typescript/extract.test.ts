import fc from 'fast-check';
import { extractFile } from '../../engine/extract.js';
import { parser } from '../../testing/check-graph.js';

const SAMPLE = `import a, { b as c } from './a'; export * as d from './d'; const { e, f: [g = 1, ...h] } = require('./e');
/** @typedef {{ a: (b: C<D[]>) => import('./e').F }} G */ /** @param {Object} o @param {G} o.g */ function H(o) { this.i = () => o?.[j]; }
H.prototype.k = exports.l = function* () { for (var m of yield n) switch (m.o) { case 1: default: p.call(<Q r={s} {...t} />); } };
@u export default class V<W extends X> extends Y<Z> { constructor(private a: A[keyof B]) { super(); } static { this.c ||= { d() {}, [e]: f }; } }
declare module 'g' { interface H { (i: J): i is K } } namespace L.M { export enum N { O = 1 } type P = { [Q in R]: S extends infer T ? T : U } }`;

test('half-written code is still read', async () => {
  const offset = fc.nat(SAMPLE.length);
  await fc.assert(
    fc.asyncProperty(offset, offset, fc.constantFrom('a.tsx', 'a.js'), async (from, to, path) => {
      const text = SAMPLE.slice(0, Math.min(from, to)) + SAMPLE.slice(Math.max(from, to));
      expect(await extractFile(parser, { path, text })).toHaveProperty('facts');
    }),
    { seed: 1, numRuns: 100 },
  );
});
