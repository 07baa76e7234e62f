import { client, groupOf, server } from './testing/in-memory.js';

const api = server({
  users: 'GET /users',
  user: 'GET /users/<int:id>',
  me: 'GET /users/me',
  drop: 'DELETE /users/<id>',
  health: 'GET /health',
});

test('calls link by method and path, and the rest are unmatched', async () => {
  const web = client({ a: 'GET /users/${id}', b: 'GET /users/me?x=1', c: 'DELETE /users/7', d: 'PUT /users/7' });
  const { links, unmatchedCalls } = await groupOf({ api, web });
  expect(links).toEqual(['a → api:user exact', 'b → api:me exact', 'c → api:drop exact']);
  expect(unmatchedCalls).toEqual(['d']);
});

test('a public host is a member only if most of its calls fit', async () => {
  const web = client({
    a: 'GET https://shop.example.com/users',
    b: 'GET https://shop.example.com/users/me',
    profile: 'GET https://api.forge.example/users/${id}',
    stars: 'GET https://api.forge.example/stars',
    lone: 'GET https://other.example/health',
  });
  const { links, unmatchedCalls } = await groupOf({ api, web });
  expect(links).toEqual(['a → api:users exact', 'b → api:me exact', 'lone → api:health wildcard']);
  expect(unmatchedCalls).toEqual(['profile', 'stars']);
});

test('a prefix that a proxy removes or adds is believed of many calls, not of one', async () => {
  const web = client({ a: 'GET /backend/users', b: 'DELETE /backend/users/${id}', old: 'GET /legacy/users' });
  expect((await groupOf({ api, web })).links).toEqual(['a → api:users wildcard', 'b → api:drop wildcard']);
  const mounted = server({ users: 'GET /v2/users', tags: 'GET /v2/tags' });
  expect((await groupOf({ mounted, web: client({ a: 'GET /users', b: 'GET /tags' }) })).links).toHaveLength(2);
  expect((await groupOf({ mounted, web: client({ a: 'GET /users', b: 'GET /x' }) })).links).toEqual([]);
});

test('a host or a gateway path picks among members with the same route', async () => {
  const orders = server({ health: 'GET /health' });
  const web = client({ a: 'GET http://orders:8080/health', b: 'GET /api/orders/health', c: 'GET /health' });
  expect((await groupOf({ api, orders, web })).links.sort()).toEqual([
    'a → orders:health exact',
    'b → orders:health wildcard',
    'c → api:health wildcard',
    'c → orders:health wildcard',
  ]);
});

test("a relative call of a member's own route stays at home", async () => {
  const web = { ...client({ a: 'GET /users', b: 'GET /health' }), ...server({ own: 'GET /users' }) };
  expect(await groupOf({ api, web })).toMatchObject({ links: ['b → api:health exact'], unmatchedCalls: [] });
});

test('paths can be excluded, and detection turned off', async () => {
  const programs = { api, web: client({ a: 'GET /users/1', b: 'GET /health' }) };
  expect((await groupOf(programs, 'matching: {exclude_links_paths: ["/users/:id/"]}')).links).toHaveLength(1);
  expect((await groupOf(programs, 'detect: {http: no}')).links).toEqual([]);
});

test('manual links find the code at both ends, and replace a guess', async () => {
  const orders = {
    ...server({ health: 'GET /health' }),
    'rpc.py': 'class Orders:\n    def Create(self): pass\ndef emit(bus):\n    bus.send("order.paid")\n',
  };
  const web = {
    ...client({ ping: 'GET /health' }),
    'use.ts': `export function buy(stub) { stub.create(); }\nexport function listen(bus) { bus.on('order.paid'); }`,
  };
  const yaml = `links:
  - { from: web, to: orders, type: http, contract: "GET::/health" }
  - { from: orders, to: web, type: grpc, contract: shop.Orders/Create, role: provider }
  - { from: web, to: orders, type: topic, contract: order.paid, role: consumer }
  - { from: web, to: orders, type: custom, contract: nothing }`;
  expect((await groupOf({ api, orders, web }, yaml)).links).toEqual([
    'ping → orders:health manifest',
    'buy → orders:Create manifest',
    'listen → orders:emit manifest',
    ' → orders: manifest',
  ]);
});
