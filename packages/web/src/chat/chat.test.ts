import { json } from 'node:stream/consumers';
import { BOOKSHOP, HTML } from '../testing/bookshop.js';
import { heading, listenOnLoopback, node, useBrowser } from '../testing/browser.js';
import { chooseZip, useStaticSite, zipOf } from '../testing/static-site.js';
import { MAX_ROUNDS } from './converse.js';

const open = useBrowser();
const site = useStaticSite();

const call = (name, args) => ({ id: `call_${name}`, type: 'function', function: { name, arguments: args } });
const calling = (...calls) => ({ role: 'assistant', content: null, tool_calls: calls });

/** A page with the chat open, whose model gives `replyTo(request)`: a message, or a status to fail with. */
async function chatWith(replyTo) {
  const requests = [];
  const model = await listenOnLoopback(async (request, response) => {
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', 'authorization, content-type');
    if (request.method === 'OPTIONS') return response.end();
    requests.push({ url: request.url, key: request.headers.authorization, ...(await json(request)) });
    const reply = await replyTo(requests.at(-1));
    if (typeof reply === 'number') return response.writeHead(reply).end('{"error":{"message":"Bad key"}}');
    response.end(JSON.stringify({ choices: [{ message: reply }] }));
  });
  models.push(model);
  const page = await open(site.url);
  await chooseZip(page, await zipOf(BOOKSHOP));
  await page.getByRole('button', { name: 'Ask' }).click();
  await page.getByLabel('Endpoint').fill(`${model.url}/v1/`);
  await page.getByLabel('Model', { exact: true }).fill('scripted');
  await page.getByLabel('API key').fill('dummy-key');
  await page.keyboard.press('Enter');
  const ask = async (question) => {
    await page.getByLabel('Question').fill(question);
    await page.getByLabel('Question').press('Enter');
  };
  return { page, ask, requests };
}

const models = [];
afterAll(() => models.forEach((model) => model.close()));

test('the model calls read-only tools, and what it cites lights up', async () => {
  const { page, ask, requests } = await chatWith(({ messages }) => {
    if (messages.at(-1).role === 'user')
      return calling(call('context', '{"name":"taxOf"}'), call('rename', '{}'), call('query', '{oops'));
    const [caller] = JSON.parse(messages.at(-3).content).incoming.calls;
    return {
      role: 'assistant',
      content: `\`taxOf()\` is called by \`${caller.uid}\`, not \`nothing\`. ${HTML} ![a](http://127.0.0.1:1/a.png)`,
    };
  });
  await ask('Who calls taxOf?');
  await page.locator('.answer').getByText(HTML).waitFor();
  expect(await page.locator('.citation').allTextContents()).toEqual(['taxOf', 'invoiceTotal']);
  expect(await page.locator('.answer img').count()).toBe(0);

  const [first, second] = requests;
  expect(first).toMatchObject({ url: '/v1/chat/completions', key: 'Bearer dummy-key', model: 'scripted' });
  const offered = first.tools.map((tool) => tool.function.name);
  expect(offered).toEqual(expect.arrayContaining(['query', 'context', 'impact', 'trace', 'explore', 'route_map']));
  expect(offered).not.toContain('rename');
  expect(second.messages.slice(-2).map(({ content }) => Object.keys(JSON.parse(content)))).toEqual([
    ['error'],
    ['error'],
  ]);
  expect(await page.evaluate('JSON.stringify(localStorage) + location.href')).not.toContain('dummy-key');

  const lit = () => page.locator('.node.lit').evaluateAll((nodes) => nodes.map((node) => node.ariaLabel).sort());
  expect(await lit()).toEqual(['Billing Invoice', 'Billing Tax']);
  await page.locator('.citation').last().click();
  await heading(page, 'invoiceTotal');
  expect(await lit()).toEqual(['invoiceTotal', 'taxOf']);
  await page.getByRole('link', { name: 'Draw these 2 symbols' }).click();
  await node(page, 'checkout').waitFor({ state: 'detached' });
  await node(page, 'taxOf').waitFor();
  expect(await page.locator('.edge').count()).toBe(1);
});

test('a refusal, a stop and an endless loop each end the turn, and the next starts clean', async () => {
  const { page, ask, requests } = await chatWith(({ messages }) => {
    const { content } = messages[1];
    if (content === 'refuse') return 401;
    return content === 'hang' ? new Promise(() => {}) : calling(call('check', ''));
  });
  await ask('refuse');
  await page.getByText('The endpoint answered 401: Bad key').waitFor();
  await ask('hang');
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Stopped.').waitFor();
  await ask('loop');
  await page.getByText(`no answer after ${MAX_ROUNDS} rounds`).waitFor();
  const loop = requests.filter(({ messages }) => messages[1].content === 'loop');
  expect(loop.map(({ tool_choice }) => tool_choice)).toEqual([...Array(MAX_ROUNDS).fill(undefined), 'none']);
});
