import fc from 'fast-check';
import { addressOf } from './address/address.js';
import { callsIn, expectCalls } from './testing/calls.js';

test('fetch: templates, concatenation, methods and queries', () =>
  expectCalls(
    {
      'a.ts': `const API = '/api';
        export const one = (id) => fetch(\`\${API}/users/\${id}?full=1\`);
        export const two = (user) => window.fetch(API + '/users/' + encodeURIComponent(user.id || 0), { method: 'put' });
        export const three = () => fetch(new URL('/tags', process.env.BASE));
        export const four = (on) => fetch('https://example.com/star', { method: on ? 'POST' : 'DELETE' });
        export const five = (query) => fetch(\`/search\${query}\`, makeOptions());
        export const six = (link) => fetch(window.next);
        export const seven = (host, model) => [host.fetch('/other'), model.fetch('name')];`,
      'a.test.ts': `fetch('/from/a/test');`,
    },
    [
      'GET /api/users/{id} a.ts:2',
      'PUT /api/users/{param} a.ts:3',
      'GET ~/tags a.ts:4',
      'POST example.com/star a.ts:5',
      'DELETE example.com/star a.ts:5',
      '* /search a.ts:6',
      'GET ~/{next} a.ts:7',
      'GET /other a.ts:8',
    ],
  ));

test("a wrapper's call is where its path is written, with that caller's method", () =>
  expectCalls(
    {
      'http.ts': `async function send(path, options = {}) { return fetch(\`/api\${path}\`, { method: 'GET', ...options }); }
        export const http = { get: (path) => send(path), remove: (path) => send(path, { method: 'DELETE' }) };
        export const call = ({ verb, url }) => fetch(url, { method: verb });
        export const unused = (path) => fetch('/api/' + path);`,
      'users.ts': `import { http, call } from './http';
        export const user = (id) => http.get(\`/users/\${id}\`);
        export const drop = (id) => http.remove('/users/' + id);
        call({ verb: 'PATCH', url: '/me' });
        user('7');`,
    },
    ['GET /api/users/{id} users.ts:2', 'DELETE /api/users/{id} users.ts:3', 'PATCH /me users.ts:4'],
  ));

test('a sum is an address also where no operand is a written string', () =>
  expectCalls(
    {
      'a.js': `const send = (path, query) => fetch(base() + path + (query ? '?' + query : ''));
        send('/users');`,
    },
    ['GET ~/users a.js:2'],
  ));

test('axios and ky: instances, bases and options', () =>
  expectCalls(
    {
      'client.ts': `import axios from 'axios'; import ky from 'ky';
        export default axios.create({ baseURL: '/api/v1/' });
        export const other = axios.create({ baseURL: import.meta.env.URL });
        export const light = ky.create({ prefixUrl: '/ky' });
        axios.post('/plain');`,
      'use.ts': `import backend, { other, light } from './client';
        backend.get('users');
        backend({ url: '/orders', method: 'post' });
        other.request({ url: '/orders' });
        light.put('things/1');
        new Map().get('/users');`,
    },
    [
      'POST /plain client.ts:5',
      'GET /api/v1/users use.ts:2',
      'POST /api/v1/orders use.ts:3',
      'GET ~/orders use.ts:4',
      'PUT /ky/things/1 use.ts:5',
    ],
  ));

test('each subclass fills in the path of a shared method, for the calls on that subclass', () =>
  expectCalls(
    {
      'a.ts': `abstract class Crud { abstract base: string; one(id) { return fetch(\`\${this.base}/\${id}\`); } all() { return fetch(this.base); } }
        class Users extends Crud { base = '/users'; }
        class Tags extends Crud { base = '/tags'; }
        new Users().one(id);`,
    },
    ['GET /users/{id} a.ts:4', 'GET /users a.ts:1', 'GET /tags a.ts:1'],
  ));

test('generated and injected clients are known by their look, and routes are not taken for them', () =>
  expectCalls(
    {
      'sdk.ts': `export const a = () => __request(OpenAPI, { method: 'DELETE', url: '/items/{id}' });
        export const b = (options) => options.client.post({ url: '/items', ...options });
        export const c = ($http) => $http.get('api/owners');
        export const d = (cache) => cache.get('/items');`,
      'server.ts': `import express from 'express'; import * as handlers from 'elsewhere';
        const api = express(); api.get('/served', handlers.list);`,
    },
    ['DELETE ~/items/{id} sdk.ts:1', 'POST ~/items sdk.ts:2', 'GET ~/api/owners sdk.ts:3'],
  ));

test('requests and httpx', () =>
  expectCalls(
    {
      'a.py': `import requests, httpx
from urllib.parse import urljoin
class Api:
    def __init__(self, base): self.base = base; self.session = requests.Session()
    def send(self, method, path): return self.session.request(method, urljoin(self.base, path))
    def user(self, uid): return self.send("GET", "/users/{}".format(uid))
async def tags(name):
    async with httpx.AsyncClient(base_url="http://tags:8000/v1") as client:
        return await client.delete(f"/tags/{name}")
requests.post(url="http://localhost/a/%s/b" % 3).json().get("/not/a/call")`,
    },
    ['GET ~/users/{uid} a.py:6', 'DELETE tags:8000/v1/tags/{name} a.py:9', 'POST localhost/a/3/b a.py:10'],
  ));

test('net/http, with an address that is built from itself', () =>
  expectCalls(
    {
      'a.go': `package a
import ("fmt"; "net/http"; "net/url")
type C struct{ base string }
func (c *C) do(method, path string) { c.base = c.base + ""; u, _ := url.Parse(c.base + path); http.NewRequest(method, u.String(), nil) }
func (c *C) Drop(id int) { c.do(http.MethodDelete, fmt.Sprintf("/v1/feeds/%d", id)) }
func Ping(r *http.Request) { http.Get("http://localhost/ping"); r.Header.Get("/no") }`,
    },
    ['DELETE ~/v1/feeds/{id} a.go:5', 'GET localhost/ping a.go:6'],
  ));

test("Spring's clients", () =>
  expectCalls(
    {
      'A.java': `@FeignClient(name = "pets", path = "/api") interface Pets { @GetMapping("/pets/{id}") Pet one(int id); }
        class A { RestTemplate rest; WebClient web = WebClient.create("http://vets"); Pets pets; java.util.Map<String, String> map;
          void a(int id) { rest.getForObject("http://owners/owners/" + id, Owner.class); }
          void b() { rest.exchange("/owners", HttpMethod.PUT, null, Owner.class); map.put("/a", "b"); }
          void c() { web.post().uri("/vets/{id}", 1).retrieve(); }
          void d() { pets.one(1); } }`,
    },
    [
      'GET owners/owners/{id} A.java:3',
      'PUT ~/owners A.java:4',
      'POST vets/vets/{id} A.java:5',
      'GET /api/pets/{id} A.java:6',
    ],
  ));

test('a call reaches its route, unless it names a host on the internet', async () => {
  const calls = await callsIn({
    'server.js': `require('express')().get('/users/:id', (req, res) => res.end());`,
    'web app/é.js': `\uFEFFfetch('/users/7');\r\nfetch('/api/users/7');\r\nfetch('https://example.com/users/7');`,
  });
  expect(calls.map(({ line, routes }) => [line, ...routes])).toEqual([
    [1, 'Route:GET /users/:id'],
    [2, 'Route:GET /users/:id'],
    [3],
  ]);
});

test('a path survives any base before it', () => {
  const path = fc
    .array(fc.constantFrom('/users', '/{id}', '/a-b'), { maxLength: 4 })
    .map((rest) => `/v1${rest.join('')}`);
  const base = fc.constantFrom(
    '',
    '{base}',
    '{base}/',
    'http://host:80',
    'https://{host}',
    '{scheme}://{host}:{port}',
    '.',
  );
  fc.assert(
    fc.property(base, path, (head, tail) => void expect(addressOf(head + tail).path).toBe(tail)),
    { seed: 7 },
  );
});
