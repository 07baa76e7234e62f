import fc from 'fast-check';
import { covers, joinPaths, patternOf } from './paths.js';
import { pathsOfRegex } from './regex-paths.js';

const SEEDED = { seed: 7, numRuns: 200 };
const word = fc.stringMatching(/^[a-z][a-z0-9_]{0,6}$/);
const segments = fc.array(fc.record({ word, isParameter: fc.boolean() }), { minLength: 1, maxLength: 6 });
const SYNTAXES = [
  (name) => `:${name}`,
  (name) => `{${name}}`,
  (name) => `<int:${name}>`,
  (name) => `[${name}]`,
  (name) => `{${name}:[0-9]{2}}`,
];
const pathOf = (parts, spell) => joinPaths(parts.map(({ word, isParameter }) => (isParameter ? spell(word) : word)));

test('every syntax of a path has one pattern, which covers the URLs that it serves and no longer one', () =>
  fc.assert(
    fc.property(segments, (parts) => {
      const regex = pathsOfRegex(`^${pathOf(parts, (name) => `(?P<${name}>\\d+)`)}/?$`);
      const paths = [...SYNTAXES.map((spell) => pathOf(parts, spell)), ...regex];
      const url = pathOf(parts, () => '42');
      expect(new Set(paths.map(patternOf)).size).toBe(1);
      for (const path of paths)
        expect([covers(path, url), covers(path, `${url}/x`), covers(`${path}/*`, `${url}/x`)]).toEqual([
          true,
          false,
          true,
        ]);
    }),
    SEEDED,
  ));

test('any text, taken as a regular expression, gives a few paths', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'()[]{}|?*+\\:<>P/a1'), maxLength: 200 }), (source) => {
      expect(pathsOfRegex(source).length).toBeLessThanOrEqual(16);
    }),
    SEEDED,
  ));
