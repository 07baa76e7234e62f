import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Sandbox } from '../testing/run-cli.js';

const sandbox = new Sandbox({ 'app.py': 'def save(): pass\ndef main():\n    save()\n' });
const opened = [];
let server, origin;

beforeAll(async () => {
  await sandbox.run('analyze', '--skip-git');
  Object.assign(sandbox.env, { GITNEXUS_MCP_AUTH_TOKEN: 's3cret', GITNEXUS_MCP_READ_ONLY: '1' });
  server = sandbox.start('mcp', '--http', '-p', '0');
  [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(server.stderr, 'data')));
});
afterAll(async () => {
  await Promise.all(opened.map((client) => client.close()));
  server.kill();
  await once(server, 'exit');
});

async function connect(Transport, path, token = 's3cret') {
  const client = new Client({ name: 'test', version: '0' });
  opened.push(client);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new Transport(new URL(path, origin), { requestInit }));
  return client;
}

test.each([
  ['/mcp', StreamableHTTPClientTransport],
  ['/sse', SSEClientTransport],
])('clients at %s get their own answers, within the settings', async (path, Transport) => {
  const clients = await Promise.all([connect(Transport, path), connect(Transport, path)]);
  const names = ['save', 'main'];
  const answers = await Promise.all(
    clients.map((client, at) => client.callTool({ name: 'context', arguments: { name: names[at] } })),
  );
  expect(answers.map(({ content }) => JSON.parse(content[0].text).symbol.name)).toEqual(names);
  await clients[0].close();
  expect((await clients[1].listTools()).tools.map(({ name }) => name)).not.toContain('cypher');
  expect((await clients[1].readResource({ uri: 'gitnexus://repos' })).contents[0].text).toContain('shop');
  await expect(connect(Transport, path, 'wrong')).rejects.toMatchObject({ code: 401 });
});

test('a flag of the HTTP server is not ignored on stdio', async () => {
  expect(await sandbox.run('mcp', '-p', '80')).toMatchObject({ code: 1, stderr: 'gitnexus: --port needs --http.\n' });
});
