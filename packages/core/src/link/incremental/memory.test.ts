import fc from 'fast-check';
import { buildGraph } from '../../engine/build-graph.js';
import { languageOf } from '../../languages/registry.js';
import { CASES } from '../../testing/cases.js';
import { inputOf } from '../../testing/check-graph.js';
import { LinkMemory } from './memory.js';

/** Links the program with what `memory` holds, expects the graph of a full link, and gives the number of files reused. */
async function relink(program, memory) {
  const input = await inputOf(program);
  const files = input.files.map((file) => ({ ...file, hash: program[file.path] ?? '' }));
  const linked = JSON.stringify(buildGraph({ ...input, files }, memory));
  const full = JSON.stringify(buildGraph({ ...input, files }));
  if (linked !== full) expect(JSON.parse(linked)).toEqual(JSON.parse(full));
  return memory.reused;
}

const SHOP = {
  'cart.ts': `export class Cart {\n  total(): number {\n    return 1;\n  }\n}\nexport class Bag { total() {} }`,
  'make.ts': `import { Cart, Bag } from './cart';\nexport const make = () => new Cart();`,
  'held.ts': `import { make } from './make';\nexport const held = make();`,
  'pay.ts': `import { held } from './held';\nexport function pay() { held.total(); }`,
  'other.ts': `export function other() {}`,
};

test.each([
  ['a body', 'cart.ts', 'return 1', 'new Bag();\n return 2', 4],
  ['a new function', 'cart.ts', 'export class Cart', 'export function fresh() {}\nexport class Cart', 4],
  ['a new method', 'cart.ts', '  total()', '  fresh() {}\n  total()', 4],
  ['a result that reaches a file through two others', 'make.ts', 'new Cart', 'new Bag', 2],
  ['an import that a result depends on', 'make.ts', '{ Cart, Bag }', '{ Bag as Cart }', 2],
  ['a wildcard', 'other.ts', 'export', `export * from './cart';\nexport`, 0],
])('an edit of %s relinks only what it affects', async (_, path, from, to, reused) => {
  const memory = new LinkMemory();
  await relink(SHOP, memory);
  expect(await relink({ ...SHOP, [path]: SHOP[path].replace(from, to) }, memory)).toBe(reused);
});

const pick = (items, at) => items[at % items.length];
const wordsOf = (text) => [...text.matchAll(/[A-Za-z_]\w*/g)];

function edited(program, [kind, file, place, other]) {
  const path = pick(Object.keys(program).filter(languageOf), file);
  const text = program[path];
  const lines = text.split('\n');
  if (kind === 'delete') lines.splice(place % lines.length, 1);
  else if (kind === 'copy') lines.splice(other % lines.length, 0, pick(lines, place));
  else if (kind === 'move') lines.splice(other % lines.length, 0, ...lines.splice(place % lines.length, 1));
  else {
    const word = pick(wordsOf(text), place);
    const [name] = pick(wordsOf(Object.values(program).join(' ')), other);
    return {
      ...program,
      [path]: word ? text.slice(0, word.index) + name + text.slice(word.index + word[0].length) : text,
    };
  }
  return { ...program, [path]: lines.join('\n') };
}

test('after any edits, in any language, a relink equals a full link', async () => {
  const number = fc.noBias(fc.nat(10_000));
  const edit = fc.tuple(fc.constantFrom('delete', 'copy', 'move', 'word', 'word'), number, number, number);
  let reused = 0;
  await fc.assert(
    fc.asyncProperty(number, fc.array(edit, { minLength: 3, maxLength: 5 }), async (at, edits) => {
      let program = pick(CASES, at).files;
      const memory = new LinkMemory();
      await relink(program, memory);
      for (const one of edits) reused += await relink((program = edited(program, one)), memory);
    }),
    { seed: 5, numRuns: 60 },
  );
  expect(reused).toBeGreaterThan(30);
});
