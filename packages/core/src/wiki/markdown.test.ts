import fc from 'fast-check';
import { code, flowchart, plain } from './markdown.js';

const anyText = fc.string({ unit: fc.constantFrom(...'a1 .\n`*_[]()<>&|"#\\$é') });

test('no text can open markup, or leave its cell or its label', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(plain(text).replace(/\\./g, '')).not.toMatch(/[\n`*[\]<>|\\]/);
      expect(code(text)).not.toContain('\n');
      const [, , node] = flowchart('LR', [{ from: 0, to: 1 }], () => text).split('\n');
      expect(node).toMatch(/^ {2}n0\["(?:[\p{L}\p{N} ./?_]|#\d+;)+"\]$/u);
    }),
    { seed: 9 },
  );
});

test('ordinary names stay readable', () => {
  expect(['Cart.add_item', '__init__', 'List<T>'].map(plain)).toEqual([
    'Cart.add_item',
    '\\_\\_init\\_\\_',
    'List&lt;T&gt;',
  ]);
});
