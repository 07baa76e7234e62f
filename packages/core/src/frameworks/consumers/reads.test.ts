import { expectReads } from './testing/calls.js';

test('through await, then, destructuring, lists and wrappers', () =>
  expectReads(
    {
      'a.ts': `const get = async (path) => { const res = await fetch(path); if (!res.ok) throw res.status; return res.json(); };
        export async function a() { const { user: { name }, tags = [] } = await get('/a');
          return tags.filter((tag) => tag.on).map(({ label }) => label).length; }
        fetch('/b').then((r) => r.text()).then((text) => { for (const row of JSON.parse(text).rows) show(row['id']); });
        export async function c() { const [x, y] = await Promise.all([get('/c'), get('/d')]);
          x.seen = true; x.seen; x.list.push(1); return y.total + { ...y, own: 1 }.own; }`,
    },
    {
      '/a': 'user:2 user.name:2 tags:2 tags[].on:3 tags[].label:3',
      '/b': 'rows:4 rows[].id:4',
      '/c': 'list:6',
      '/d': 'total:6',
    },
  ));

test("an interceptor that unwraps changes what axios's callers get", () =>
  expectReads(
    {
      'a.js': `import axios from 'axios';
        const bare = axios.create(); bare.interceptors.response.use((response) => response.data);
        bare.get('/a').then((body) => body.data.id);
        axios.get('/b').then(({ data, status }) => data.id);`,
    },
    { '/a': 'data:3 data.id:3', '/b': 'id:4' },
  ));

test('through state, props, SWR and React Query', () =>
  expectReads(
    {
      'a.tsx': `import { useState } from 'react'; import useSWR from 'swr'; import { useQuery } from '@tanstack/react-query';
        const fetcher = (url) => fetch(url).then((r) => r.json());
        const loadC = () => fetcher('/c');
        const Row = ({ user }) => <b>{user.name}</b>;
        export function Page() {
          const [users, setUsers] = useState([]); fetcher('/a').then(setUsers);
          const { data, error } = useSWR(() => (ready ? '/b' : null), fetcher);
          const c = useQuery({ queryKey: ['c'], queryFn: loadC });
          const d = useQuery({ queryFn: () => fetcher('/d'), select: (body) => body.items });
          return [users.map((user) => <Row user={user} />), data?.count, error.code, c.data.title, c.isLoading, d.data[0].id]; }`,
    },
    { '/a': '[].name:4', '/b': 'count:10', '/c': 'title:10', '/d': 'items:9 items[].id:10' },
  ));

test('a read that several responses reach is shared', () =>
  expectReads(
    {
      'a.js': `const show = (thing) => thing.title;
        fetch('/a').then((r) => r.json()).then(show);
        fetch('/b').then((r) => r.json()).then(show);`,
    },
    { '/a': 'title:1?', '/b': 'title:1?' },
  ));

test('through Redux actions, Vuex mutations and RxJS', () =>
  expectReads(
    {
      'redux.js': `export const load = (dispatch) => fetch('/a').then((r) => r.json()).then((payload) => dispatch({ type: 'A', payload }));
        export function reducer(state, action) { switch (action.type) {
          case 'A': return action.payload.mine;
          case 'B': return action.payload.other; } }`,
      'users/store.js': `export const mutations = { SET(state, body) { state.user = body.user; } };`,
      'tags/store.js': `export const mutations = { SET(state, body) { state.tag = body.tag; } };`,
      'view.js': `export const run = async (store) => store.commit('users/SET', await $fetch('/b'));`,
      'service.ts': `import { HttpClient } from '@angular/common/http'; import { inject } from '@angular/core';
        export class S { private web = inject(HttpClient);
          run() { this.web.get('/c').pipe(map((body) => body.user)).subscribe({ next: (user) => user.id }); } }`,
    },
    { '/a': 'mine:3', '/b': 'user:1', '/c': 'user:3 user.id:3' },
  ));

test("a method that one subclass overrides does not answer another's callers", () =>
  expectReads(
    {
      'a.ts': `class Base { load(): any {} }
        class Users extends Base { load() { return $fetch('/users'); } }
        class Tags extends Base {}
        export const show = async (users: Users, tags: Tags) => [(await users.load()).name, (await tags.load()).label];`,
    },
    { '/users': 'name:4' },
  ));

test('Python subscripts and get', () =>
  expectReads(
    {
      'a.py': `import requests
def load(): return requests.get("http://x/a").json()
def show():
    body = load()
    body["mine"] = 1
    for user in body["users"]:
        print(user.get("name"), body["mine"], body.keys())`,
    },
    { '/a': 'users:6 users[].name:7' },
  ));

test('the fields of a decoded struct or class go by their keys', () =>
  expectReads(
    {
      'a.go': `package a
import ("encoding/json"; "net/http")
type User struct { Name string \`json:"full_name"\`; Unused string }
func get(path string, out any) { resp, _ := http.Get(path); json.NewDecoder(resp.Body).Decode(out) }
func Show() string { var users []User; get("/a", &users); return users[0].Name }`,
      'A.java': `record Pet(@JsonProperty("pet_name") String name) {}
        class A { RestTemplate rest; String show() { Pet pet = rest.getForObject("/b", Pet.class);
          return pet.name(); } }`,
    },
    { '/a': '[].full_name:5', '/b': 'pet_name:3' },
  ));
