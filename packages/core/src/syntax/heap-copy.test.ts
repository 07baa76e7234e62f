import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Language, Parser } from 'web-tree-sitter';
import { grammars } from '../../../../scripts/bundle.mjs';
import { copyFromHeap } from './heap-copy.js';
import { startRuntime } from './runtime.js';
import { copyByCursor } from './testing/cursor-copy.js';
import { SAMPLES } from './testing/samples.js';

const NOISE = ['(', ')', '{', '}', '"', '`', ';', ',', '\n', '\r\n', '\0', '😀', '/*', '#', '\\', '<', 'class '];
const damage = fc.array(fc.record({ at: fc.nat(), cut: fc.nat(12), insert: fc.constantFrom('', ...NOISE) }), {
  minLength: 1,
  maxLength: 5,
});

describe.each(grammars())('the heap copy in $name', ({ name, path }) => {
  const sample = SAMPLES[name] ?? SAMPLES.java;
  let heap;
  let parser;

  beforeAll(async () => {
    heap = await startRuntime();
    parser = new Parser().setLanguage(await Language.load(new Uint8Array(readFileSync(path))));
  });

  function expectSameAsCursor(source) {
    const tree = parser.parse(source);
    const [actual, expected] = [copyFromHeap(tree, heap.buffer), copyByCursor(tree)];
    const { hasError } = tree.rootNode;
    tree.delete();
    expect({ depth: actual.depth, nodes: actual.nodes.join() }).toEqual({
      depth: expected.depth,
      nodes: expected.nodes.join(),
    });
    return hasError;
  }

  it('matches the cursor on valid code', () => {
    const hasError = expectSameAsCursor(sample);
    if (name in SAMPLES) expect(hasError).toBe(false);
  });

  it('matches it on empty files, other languages, and gaps or tokens too long to be inlined', () => {
    const stretched = [sample.replaceAll('\n', '\n'.repeat(20)), sample.replace(/Store|node|List/g, 'x'.repeat(300))];
    for (const source of ['', '\n\n ', '\0', ...stretched, SAMPLES.python, SAMPLES.rust]) expectSameAsCursor(source);
  });

  it('matches it on damaged code', () => {
    const property = fc.property(damage, (edits) => {
      expectSameAsCursor(
        edits.reduce((text, { at, cut, insert }) => {
          const start = at % text.length;
          return text.slice(0, start) + insert + text.slice(start + cut);
        }, sample),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
