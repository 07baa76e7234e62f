import { client, groupOf, server } from '../../groups/testing/in-memory.js';

const api = {
  'app.py': `from flask import Flask, jsonify
import requests
app = Flask(__name__)
def read_row(): return requests.get("http://ledger/balance")
def load(): return read_row()
@app.get("/users/<id>")
def getUser(id):
    load()
    return jsonify({"id": id, "fullName": "x"})
@app.get("/tags")
def tags(): return jsonify({"tags": []})
`,
};
const web = {
  'src/api.ts': `export async function getUser(id) {
  const user = await (await fetch(\`/users/\${id}\`)).json();
  return user.id +
    user.name;
}
export function getTags() { return fetch('/tags'); }
export function profile() { return getUser(1); }
export function home() { getUser(1); getTags(); }
`,
  'tools/user-seed.ts': 'export function seedUser() {}',
};
let ask;
beforeAll(async () => ({ ask } = await groupOf({ api, ledger: server({ balance: 'GET /balance' }), web })));

const names = (items) => items.map(({ name }) => name);
const located = (items) => items.map(({ repo, name }) => `${repo}:${name}`);

describe('impact', () => {
  test('reaches the consumers, their callers and the line that reads a missing key', async () => {
    const { cross, risk, local, truncated } = await ask('impact', { target: 'read_row', direction: 'upstream' });
    expect([risk, local.target.name, truncated]).toEqual(['HIGH', 'read_row', false]);
    expect(cross).toMatchObject([
      {
        repo_path: 'web',
        contract: { id: 'http::GET::/users/{param}', match_type: 'exact' },
        by_depth: { 1: [{ name: 'getUser', lines: [2] }], 2: [{ name: 'profile' }, { name: 'home' }] },
        mismatches: [{ key: 'name', filePath: 'src/api.ts', line: 4, confidence: 'high' }],
      },
    ]);
  });

  test('says what maxDepth and subgroup leave out', async () => {
    const upstream = { target: 'read_row', direction: 'upstream' };
    expect(await ask('impact', { ...upstream, maxDepth: 1 })).toMatchObject({
      cross: [],
      notes: ["1 more of the group's contracts lie past maxDepth."],
    });
    expect(await ask('impact', { ...upstream, subgroup: 'ledger' })).toMatchObject({
      cross: [],
      outOfScope: [{ to: 'web' }],
    });
  });

  test('crosses as many links as crossDepth, either way', async () => {
    const repos = async (args) => (await ask('impact', args)).cross.map(({ repo_path }) => repo_path);
    expect(await repos({ target: 'balance', direction: 'upstream' })).toEqual(['api']);
    expect(await repos({ target: 'balance', direction: 'upstream', crossDepth: 2 })).toEqual(['api', 'web']);
    expect(await repos({ target: 'profile', direction: 'downstream', crossDepth: 2 })).toEqual(['api', 'ledger']);
  });

  test('takes the first member that has the target, unless one is named', async () => {
    const args = { target: 'getUser', direction: 'upstream' };
    expect(await ask('impact', args)).toMatchObject({
      repo_path: 'api',
      notes: [expect.stringContaining('also one in web')],
    });
    expect(await ask('impact', { ...args, repo: '@g/web' })).toMatchObject({ repo_path: 'web', cross: [] });
    expect(await ask('impact', { ...args, target: 'getUsr' })).toMatchObject({
      risk: 'UNKNOWN',
      suggestions: ['getUser'],
    });
    await expect(ask('impact', { ...args, repo: '@g/app' })).rejects.toThrow('There are: api, ledger, web');
  });
});

describe('trace', () => {
  test('crosses one link', async () => {
    const { hops, edges, crossings } = await ask('trace', { from: 'profile', to: 'read_row' });
    expect(located(hops)).toEqual(['web:profile', 'web:getUser', 'api:getUser', 'api:load', 'api:read_row']);
    expect(edges.map(({ relType }) => relType)).toEqual(['CALLS', 'CONTRACT_LINK', 'CALLS', 'CALLS']);
    expect(crossings).toMatchObject([{ fromRepo: 'web', toRepo: 'api', contractId: 'http::GET::/users/{param}' }]);
    expect((await ask('trace', { from: 'profile', to: 'balance' })).suggestion).toContain('one link at most');
    expect((await ask('trace', { from: 'profile', to: 'read_row', maxDepth: 3 })).suggestion).toContain('4 hops');
  });

  test('without "to" finds the provider, and does not pick among equals', async () => {
    expect((await ask('trace', { from: 'profile' })).to).toMatchObject({ repo: 'api', name: 'getUser', startLine: 6 });
    expect(located((await ask('trace', { from: 'home' })).candidates)).toEqual(['api:getUser', 'api:tags']);
    expect((await ask('trace', { from: 'seedUser' })).status).toBe('no_path');
  });

  test('tells namesakes apart by member and by reach', async () => {
    expect(await ask('trace', { from: 'getUser' })).toMatchObject({ status: 'ambiguous', role: 'from' });
    const { hops } = await ask('trace', { repo: '@g/web', from: 'getUser', to: 'getUser' });
    expect(located(hops)).toEqual(['web:getUser', 'api:getUser']);
    expect(await ask('trace', { from: 'load', to: 'read_row' })).toMatchObject({ hopCount: 1, crossings: [] });
  });
});

test('query merges the members, in pages that neither skip nor repeat', async () => {
  const all = await ask('query', { search_query: 'user' });
  expect(located(all.results.slice(0, 3))).toContain('api:getUser');
  expect(all.per_repo.reduce((sum, { count }) => sum + count, 0)).toBe(all.results.length);
  const pages = await Promise.all(
    all.results.map((_, offset) => ask('query', { search_query: 'user', limit: 1, offset })),
  );
  expect(pages.flatMap(({ results }) => results)).toEqual(all.results);
  const narrow = await ask('query', { search_query: 'user', service: 'tools/', include_content: true });
  expect(new Set(narrow.results.map(({ filePath }) => filePath))).toEqual(new Set(['tools/user-seed.ts']));
  expect(narrow.results[0].content).toContain('seedUser');
});

test('context answers for each member, with the links of the symbol', async () => {
  const { results } = await ask('context', { name: 'getUser' });
  expect(results.map(({ payload, totalCrossLinks }) => [payload.status, totalCrossLinks])).toEqual([
    ['found', 1],
    [undefined, undefined],
    ['found', 1],
  ]);
  expect(names(results[2].payload.incoming.calls)).toEqual(['profile', 'home']);
  expect(results[0].payload).not.toHaveProperty('staleness');
  expect((await ask('context', { name: 'getUser', service: 'tools' })).error).toContain('under tools');
});

test('shape_check compares across members', async () => {
  const { routes, mismatches } = await ask('shape_check');
  expect([mismatches, routes.map(({ status }) => status)]).toEqual([1, ['MISMATCH', undefined]]);
  expect(routes[0].consumers).toMatchObject([{ repo: 'web', mismatchedAt: [{ field: 'name', line: 4 }] }]);
});

test("any other tool takes one member's address", async () => {
  expect(await ask('route_map', { repo: '@g/ledger' })).toMatchObject({ total: 1, warnings: [expect.any(String)] });
  await expect(ask('check')).rejects.toThrow('Pass one of: @g/api, @g/ledger, @g/web');
});

test('at most 50 crossings are followed, and the answer says so', async () => {
  const paths = Object.fromEntries(Array.from({ length: 52 }, (_, at) => [`f${at}`, `GET /item${at}`]));
  const wide = await groupOf({ api: server(paths), web: client(paths) });
  const answer = await wide.ask('impact', { target: 'app.py', direction: 'upstream' });
  expect(answer.cross).toHaveLength(50);
  expect(answer).toMatchObject({
    truncationReason: 'partial',
    truncatedRepos: ['web'],
    summary: { cross_repo_hits: 52 },
  });
});
