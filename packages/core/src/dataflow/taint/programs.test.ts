// Model-labelled pairs of programs. `«a¦b»` is `a` in the vulnerable one and `b` in the safe one.
// A file starts with `prelude <path>`, whose text opens that file in each program. `=== <kind>: <title>` starts a pair,
// and `--- <path>` another file of it.
import { readdirSync, readFileSync } from 'node:fs';
import { layerOf } from '../testing/layer.js';

const folder = new URL('../testing/programs/', import.meta.url);

function pairsIn(name) {
  const [head, ...sections] = readFileSync(new URL(name, folder), 'utf8').replaceAll('\r', '').split(/^=== /m);
  const [, main, prelude] = /^prelude (\S+)\n(.*)/s.exec(head);
  return sections.map((section) => {
    const [, kind, title, text] = /^(\S+): (.*?)\n(.*)/s.exec(section);
    const [body, ...others] = text.split(/^--- /m);
    const files = [[main, prelude + body], ...others.map((other) => /^(\S+)\n(.*)/s.exec(other).slice(1))];
    const variant = (choice) =>
      Object.fromEntries(files.map(([path, code]) => [path, code.replace(/«(.*?)¦(.*?)»/gs, choice)]));
    return { kind, title, vulnerable: variant('$1'), safe: variant('$2') };
  });
}

async function kindsIn(program) {
  const { layer, graph } = await layerOf(program);
  expect([layer.report.skipped, graph.files.filter((file) => file.hasSyntaxErrors)]).toEqual([[], []]);
  return layer.report.findings.map(({ kind }) => kind);
}

describe.each(readdirSync(folder))('%s', (name) => {
  it.each(pairsIn(name))('$kind: $title', async ({ kind, vulnerable, safe }) => {
    expect({ vulnerable: await kindsIn(vulnerable), safe: await kindsIn(safe) }).toEqual({
      vulnerable: expect.arrayContaining([kind]),
      safe: [],
    });
  });
});
