import { namesIn } from '../query/names.js';
import { readQuestion } from '../query/question.js';
import { indexed, viewOf } from '../testing/ask.js';

const GUIDE = `---
title: Guide
---
# Guide

## Rotating credentials

Rotate the credentials every month with \`renew_keys\`, after TOKEN=hunter2.

\`\`\`sh
# Not a heading
\`\`\`

## Backups

They run nightly.
`;

const PROGRAM = {
  'src/shop/checkout.py': 'from shop.totals import add_up\ndef checkout(cart):\n    return add_up(cart)\n',
  'src/shop/totals.py': 'def unrelated():\n    pass\ndef add_up(cart):\n    return cart.first + cart.rest\n',
  'src/shop/coupons.py': 'def redeem(code):\n    raise ValueError("This voucher has already been spent elsewhere")\n',
  'src/shop/vault.py': 'def renew_keys():\n    pass\n',
  'src/shop/banner.py': 'def banner(t):\n    return t("closed_notice")\n',
  'src/shop/version.py': 'def python_version():\n    "The version of Python, and the environment: Linux or macOS."\n',
  'docs/wine.md': '# Shipping wine\n\nWe dispatch a van on its route.\n',
  'src/shop/courier.py': 'def dispatch(van):\n    return van.route\n',
  'web/RedeemVoucher.tsx': 'export const RedeemVoucher = () => <p>Redeem a voucher</p>;\n',
  'examples/voucher.py': 'def redeem_voucher(code):\n    "Redeem a voucher that has been spent."\n',
  'docs/guide.md': GUIDE,
  'docs/old.rst': 'Parcels\r\n=======\r\n\r\nCouriers fetch parcels at noon.\r\n',
  'deploy/app.yaml':
    'mail:\n  relay:\n    # How long a hanging relay may take\n    timeout: 30\n    password: hunter2\n',
  'pyproject.toml': '[tool.linter]\nmax_width = 100\n',
  'db/schema.sql': 'CREATE TABLE users (id int);\n\n-- Who owes what\nCREATE TABLE debts (\n  creditor int\n);\n',
  'locales/en.json': '{\n  "closed_notice": "Our doors stay shut during public holidays"\n}\n',
};

let ask;
beforeAll(async () => {
  ask = await indexed(PROGRAM);
});

const explore = (question: string, budget?: number) => ask('explore', { question, budget });

const REPORT = `It breaks at the till
<!-- Give your Python version and environment -->
### Describe the bug
I think that something goes wrong for some of our customers, and I would expect it to work.
\`\`\`python
redeem("A1")
\`\`\`
ValueError: This voucher has already been spent elsewhere
### Environment
- Python version: 3.12.1
`;

test.each(['\n', '\r\n'])('a report is read by its parts, without its form (%j)', async (eol) => {
  const { parts, isReport } = readQuestion(REPORT.replaceAll('\n', eol));
  expect(isReport).toBe(true);
  expect(parts.map(({ kind }) => kind)).toEqual(['title', 'prose', 'code', 'error']);
  const { symbols, weakMatch } = await explore(REPORT.replaceAll('\n', eol));
  expect(symbols[0].name).toBe('redeem');
  expect(weakMatch).toBeUndefined();
});

test('a frame of an installed, older version leads to its function', async () => {
  const { symbols } = await explore(`Traceback (most recent call last):
  File "/venv/lib/site-packages/shop/checkout.py", line 3, in checkout
  File "/venv/lib/site-packages/shop/totals.py", line 2, in add_up`);
  expect(symbols.slice(0, 2).map(({ name }) => name)).toEqual(['add_up', 'checkout']);
});

test.each([
  ['a link to a line', 'see https://example.com/o/shop/blob/main/src/shop/totals.py#L4', 'add_up'],
  ['the words of the docs', 'rotate credentials every month', 'renew_keys'],
  ['a translated text', 'Our doors stay shut during public holidays', 'banner'],
  ['words that an example and a page have too', 'how is a spent voucher redeemed', 'redeem'],
  ['words about the interface', 'which page redeems a voucher', 'RedeemVoucher'],
  ['words that only the docs have', 'how is wine shipped', 'dispatch'],
])('%s: the code is found', async (_, question, name) => {
  expect((await explore(question)).symbols[0].name).toBe(name);
});

test('a task leads to the part that it opens with, and a private name is found without its underscore', async () => {
  const retry = 'def retry():\n    "Back off after a timeout."\n';
  const askOther = await indexed({
    'mail/client.py': retry,
    'store/client.py': retry,
  });
  for (const [scope, path] of [
    ['fix(mail): store', 'mail/client.py'],
    ['[Store] mail', 'store/client.py'],
    ['store: mail', 'store/client.py'],
  ])
    expect((await askOther('explore', { question: `${scope} a timeout, and back off` })).symbols[0].filePath).toBe(
      path,
    );
  const view = await viewOf({ 'mail.py': 'def _read_reply():\n    pass\n' });
  const [{ symbols }] = namesIn(view, readQuestion('read_reply hangs').parts);
  expect(symbols.map((symbol) => view.snapshot.node(symbol).name)).toEqual(['_read_reply']);
});

test('a weak match says so, and names the words that found nothing', async () => {
  const weak = {
    weakMatch: true,
    unmatchedWords: ['kubernetes', 'autoscaler'],
    warning: expect.stringContaining('weak'),
  };
  expect(await explore('cart of the kubernetes autoscaler')).toMatchObject(weak);
  expect(await ask('query', { search_query: 'cart of the kubernetes autoscaler' })).toMatchObject(weak);
  expect(await explore('where is the cart added up')).not.toHaveProperty('warning');
});

test.each([
  ['docs on rotating credentials', 'Section', 'Rotating credentials', 'docs/guide.md', 6, 12],
  ['when do couriers fetch parcels', 'Section', 'Parcels', 'docs/old.rst', 1, 4],
  ['mail relay timeout setting', 'Key', 'mail.relay.timeout', 'deploy/app.yaml', 3, 4],
  ['max_width', 'Key', 'tool.linter.max_width', 'pyproject.toml', 2, 2],
  ['creditor in the schema', 'Statement', 'CREATE TABLE debts', 'db/schema.sql', 3, 6],
])('"%s" finds a %s', async (question, kind, name, filePath, startLine, endLine) => {
  const place = { kind, name, filePath, startLine, endLine };
  const answer = await explore(question);
  expect(answer.documents[0]).toMatchObject(place);
  expect(JSON.stringify(answer)).not.toContain('hunter2');
  expect((await ask('query', { search_query: question })).documents[0]).toEqual(place);
});

test('documents stand behind code unless they are asked for', async () => {
  const keys = async (question) => Object.keys(await explore(question)).filter((key) => /symbols|documents/.test(key));
  expect(await keys('renew the keys')).toEqual(['symbols', 'documents']);
  expect(await keys('docs on renewing keys')).toEqual(['documents', 'symbols']);
  expect((await explore('docs on backups')).documents[0].content).toBe('14\t## Backups\n15\t\n16\tThey run nightly.');
  expect(Buffer.byteLength(JSON.stringify(await explore('docs on rotating credentials', 300)))).toBeLessThan(1200);
});
