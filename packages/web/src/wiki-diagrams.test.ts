import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Sandbox } from '../../cli/src/testing/run-cli.js';
import { listenOnLoopback, useBrowser } from './testing/browser.js';

const open = useBrowser();
const NAMES = [
  'end',
  '__init__',
  'a"]-->b["c',
  '<img src=x>',
  '`**b**`',
  '$$x$$',
  'fa:fa-car',
  '%%{init}%%',
  '1. é #35;',
];

test("the wiki's diagrams render in Mermaid, and show names as they are written", async () => {
  const methods = NAMES.map((name) => `'${name}'() { done(); }`);
  const box = new Sandbox({
    'app.js': `function done() {}\nconst steps = {\n${methods.join(',\n')}\n};
      export function main() { ${NAMES.map((name) => `steps['${name}']();`).join(' ')} }`,
  });
  await box.json('analyze');
  const { folder } = await box.json('wiki');
  const diagrams = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .flatMap((path) => [...readFileSync(join(folder, path), 'utf8').matchAll(/```mermaid\n(.*?)\n```/gs)])
    .map(([, diagram]) => diagram);

  const site = await listenOnLoopback((_, response) => response.end());
  try {
    const page = await open(site.url);
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('@mermaid-js/tiny/dist/mermaid.tiny.js') });
    for (const [at, diagram] of diagrams.entries()) {
      const { svg } = await page.evaluate(([id, text]) => globalThis.mermaid.render(id, text), [`d${at}`, diagram]);
      await page.evaluate((html) => globalThis.document.body.insertAdjacentHTML('beforeend', html), svg);
    }
    const labels = await page.locator('.nodeLabel').allTextContents();
    expect(labels).toEqual(expect.arrayContaining(NAMES.map((name) => `steps.${name}`)));
  } finally {
    site.close();
  }
});
