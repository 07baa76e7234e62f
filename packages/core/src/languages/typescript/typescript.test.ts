import { check, graphOf } from '../../testing/check-graph.js';

const PETS = `
  export class Cat { kind = 'cat' as const; speak() {} purr() {} }
  export class Dog { kind = 'dog' as const; speak() {} }
  export class Fox { kind = 'fox' as const; speak() {} }`;

const calls = (from, to) => `CALLS a.ts#${from} -> pets.ts#${to}`;
const checkPets = (code, present, absent = []) =>
  check({ 'pets.ts': PETS, 'a.ts': `import { Cat, Dog, Fox } from './pets';\n${code}` }, present, absent);

describe('types reach the receiver', () => {
  test.each([
    ['an array callback', 'function f(all: Cat[]) { all.filter(Boolean).forEach((one) => one.speak()); }'],
    ['a map entry', 'function f(all: Map<Dog, Cat>) { for (const [, one] of all) one.speak(); }'],
    ['a record key', 'function f(all: Record<string, Cat>) { all.tom.speak(); }'],
    ['record values', 'function f(all: { [name: string]: Cat }) { Object.values(all)[0].speak(); }'],
    ['a promise chain', 'function f() { Promise.resolve().then(async () => new Cat()).then((one) => one.speak()); }'],
    [
      'Promise.all',
      'async function f(c: Promise<Cat>) { const [, one] = await Promise.all([new Dog(), c]); one.speak(); }',
    ],
    ['a generator', 'function* all() { yield new Cat(); } function f() { for (const one of all()) one.speak(); }'],
    [
      'an iterable class',
      'class Bag { *[Symbol.iterator]() { yield new Cat(); } } function f(b: Bag) { for (const one of b) one.speak(); }',
    ],
    ['an array that starts empty', 'function f() { const all = []; all.push(new Cat()); all[0].speak(); }'],
    [
      'a returned pair',
      'const two = () => [new Dog(), new Cat()]; function f() { const [, one] = two(); one.speak(); }',
    ],
    [
      'an awaited generic call',
      'declare function get<T>(): Promise<T>; async function f() { (await get<Cat>()).speak(); }',
    ],
    ['a constructor type', 'declare function make<T>(type: new () => T): T; function f() { make(Cat).speak(); }'],
    [
      'an overload',
      'function g(x: string): Dog; function g(x: number): Cat; function g(x: any): any {} function f() { g(1).speak(); }',
    ],
    [
      'a literal overload',
      `interface Zoo { get(k: 'd'): Dog; get(k: 'c'): Cat } function f(z: Zoo) { z.get('c').speak(); }`,
    ],
    [
      'utility types',
      `const g = async () => ({ cat: new Cat() }); function f(x: Partial<Awaited<ReturnType<typeof g>>>['cat']) { x!.speak(); }`,
    ],
    ['a mapped type', 'type Open<T> = { -readonly [K in keyof T]: T[K] }; function f(x: Open<Cat>) { x.speak(); }'],
    ['a variance annotation', 'interface Box<in D, out C> { cat: C } function f(x: Box<Dog, Cat>) { x.cat.speak(); }'],
    [
      'a typed callback key',
      'declare function on(o: { done(c: Cat): void }): void; function f() { on({ done: (one) => one.speak() }); }',
    ],
    ['a getter', 'class Home { get pet() { return new Cat(); } } function f(h: Home) { h.pet.speak(); }'],
    ['a cast callee', 'function f(x: Cat) { (x.speak as () => void)(); }'],
    ['call', 'function f(x: Dog) { Cat.prototype.speak.call(x); }'],
    ['bind', 'function f(x: Cat) { const speak = x.speak.bind(x); speak(); }'],
    ['using', 'function f() { using one = new Cat(); one.speak(); }'],
    ['a global augmentation', 'declare global { interface Window { cat: Cat } } function f() { window.cat.speak(); }'],
    ['Angular', `import { inject, signal } from '@angular/core'; function f() { signal(inject(Cat))().speak(); }`],
    [
      'a Pinia setup',
      `import { defineStore } from 'pinia'; const use = defineStore('a', () => ({ cat: new Cat() })); function f() { use().cat.speak(); }`,
    ],
    [
      'Pinia options',
      `import { defineStore } from 'pinia'; const use = defineStore('a', { actions: { cat: () => new Cat() } }); function f() { use().cat().speak(); }`,
    ],
    ['instanceof', 'function f(x: Cat | Dog) { if (x instanceof Cat) x.speak(); }'],
    ['an early return', 'function f(x: Cat | Dog) { if (x instanceof Dog) return; x.speak(); }'],
    [
      'a predicate',
      'declare function isCat(x: unknown): x is Cat; function f(x: Cat | Dog) { isCat(x) && x.speak(); }',
    ],
    [
      'an assertion',
      'declare function assertCat(x: unknown): asserts x is Cat; function f(x: Cat | Dog) { assertCat(x); x.speak(); }',
    ],
    ['a tag', `function f(x: Cat | Dog) { return x.kind !== 'cat' ? 0 : x.speak(); }`],
    [
      'case labels',
      `function f(x: Cat | Dog | Fox) { switch (x.kind) { case 'dog': break; case 'cat': case 'fox': x.speak(); } }`,
    ],
    [
      'an enum tag',
      'enum K { C, D } function f(x: { k: K.C; pet: Cat } | { k: K.D; pet: Dog }) { if (x.k === K.C) x.pet.speak(); }',
    ],
  ])('through %s', (_, code) => checkPets(code, [calls('f', 'Cat.speak')], [calls('f', 'Dog.speak')]));
});

test('a call on a union reaches each member', () =>
  checkPets('function f(x: Cat | Dog | undefined) { x?.speak(); }', [
    calls('f', 'Cat.speak'),
    calls('f', 'Dog.speak'),
  ]));

test('a namespace adds to a class, an interface or a function without hiding it', () =>
  check(
    {
      'a.ts': `
        export class Uri {} export namespace Uri { export function parse() {} }
        export interface Node { visit(): void } export namespace Node { export function is() {} export interface Leaf { drop(): void } }
        export function log() {} log.flush = () => {};`,
      'b.ts': `
        import { Uri, Node, log } from './a';
        function f(node: Node, leaf: Node.Leaf) { new Uri(); Uri.parse(); node.visit(); Node.is(); leaf.drop(); log(); log.flush(); }`,
    },
    ['Uri', 'parse', 'Node.visit', 'is', 'Leaf.drop', 'log', 'log.flush'].map((name) => `CALLS b.ts#f -> a.ts#${name}`),
  ));

test('a variable owns the methods of its object', () =>
  check({ 'a.ts': 'export const api = { open() {} };' }, ['HAS_METHOD a.ts#api -> a.ts#api.open']));

test('a module augmentation adds members to an interface', () =>
  check(
    {
      'a.ts': 'export interface Api {}',
      'b.ts': `import './a'; declare module './a' { interface Api { extra(): void } }`,
      'c.ts': `import type { Api } from './a'; function f(api: Api) { api.extra(); }`,
    },
    ['CALLS c.ts#f -> b.ts#Api.extra'],
  ));

test('decorators, tagged templates, super and `new this` are calls', () =>
  check(
    {
      'a.ts': `
        function Sealed() {} function Route(path: string) {} function sql() {}
        class Base {}
        @Sealed export class Api extends Base {
          constructor() { super(); }
          static create() { return new this(); }
          @Route('/') list() { return !sql<string>(1) && sql\`select\`; }
        }`,
    },
    [
      'CALLS a.ts#Api -> a.ts#Sealed',
      'CALLS a.ts#Api.constructor -> a.ts#Base',
      'CALLS a.ts#Api.create -> a.ts#Api',
      'CALLS a.ts#Api.list -> a.ts#Route',
      'CALLS a.ts#Api.list -> a.ts#sql',
    ],
  ));

test('a computed call names no callee, and leaves its candidates unresolved', () =>
  check(
    { 'a.ts': 'class Jobs { static run() {} } function f(name: string) { Jobs[name](); }' },
    ['UNRESOLVED a.ts#f -> run'],
    ['CALLS a.ts#f -> a.ts#Jobs', 'CALLS a.ts#f -> a.ts#Jobs.run'],
  ));

test('a callback belongs to the nearest named symbol', () =>
  check(
    {
      'a.ts': `
        import { debounce, request, socket } from 'outside';
        function write() {}
        export const save = debounce(() => write());
        function send() { request({ done() { write(); } }); }
        socket.onclose = () => write();`,
    },
    ['save', 'send', 'onclose'].map((name) => `CALLS a.ts#${name} -> a.ts#write`),
  ));

test('React hooks and props carry types', () =>
  check(
    {
      'pets.ts': PETS,
      'a.tsx': `
        import React, { createContext, useCallback, useContext, useMemo, useRef, useState } from 'react';
        import { Cat } from './pets';
        const Pet = createContext<Cat | null>(null);
        const Picker: React.FC<{ cat: Cat; onPick(cat: Cat): void }> = ({ cat }) => cat.speak();
        function State() { const [cat] = useState(() => new Cat()); cat.speak(); }
        function Ref() { useRef<Cat>(null).current?.speak(); }
        function Context() { useContext(Pet)!.speak(); }
        function Memo() { useMemo(() => new Cat(), []).speak(); }
        function Parent() { return <Picker onPick={(cat) => cat.speak()} />; }
        function Callback() { const pet = useCallback((cat: Cat) => cat.speak(), []); pet(); }`,
    },
    [
      ...['Picker', 'State', 'Ref', 'Context', 'Memo', 'Parent', 'pet'].map(
        (name) => `CALLS a.tsx#${name} -> pets.ts#Cat.speak`,
      ),
      'CALLS a.tsx#Callback -> a.tsx#pet',
    ],
  ));

test('tests and entry points are marked, and symbols keep their signature and doc', async () => {
  const { nodes } = await graphOf({
    'a.test.ts': `describe('a', () => { it.each([1])('adds %i', () => {}); /a/.test('a', 1); });`,
    'app/api/route.ts':
      '/** Lists them. */\nexport async function GET(request: Request): Promise<void> {}\nexport function helper() {}',
  });
  expect(nodes.filter((node) => node.properties?.isTestCase).map((node) => node.name)).toEqual(['adds %i']);
  expect(nodes.filter((node) => node.isEntryPoint)).toMatchObject([
    { name: 'GET', signature: 'async function GET(request: Request): Promise<void>', description: 'Lists them.' },
  ]);
});
