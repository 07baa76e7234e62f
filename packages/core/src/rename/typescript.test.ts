import { checkRename, renamed } from './testing/rename-in-memory.js';

test('a function is renamed through imports and re-exports, and aliases keep their names', () =>
  checkRename(
    {
      'a.ts': `export function «tidy»(text: string): string;
        export function «tidy»(text: any) { return «tidy»(text); }
        export default «tidy»;`,
      'index.ts': `export { «tidy», «tidy» as clean } from './a';`,
      'b.ts': `import { «tidy», clean, «tidy» as again } from './index';
        import * as all from './a';
        «tidy»(''); clean(''); again(''); all.«tidy»('');
        type Tidy = typeof «tidy»;
        function other(tidy: number) { return tidy + 1; }`,
      'c.ts': `export function tidy() {}\ntidy();`,
      'd.ts': `import tidy from './a';\ntidy('');`,
    },
    'a.ts:tidy',
    'neat',
    ['alias d.ts:1'],
  ));

test('shorthand and destructured names keep their meaning', async () => {
  await checkRename(
    {
      'a.ts': `export function «tidy»() {}
        export const tools = { «tidy|tidy: neat» };
        tools.tidy();`,
      'b.ts': `async function run() { const { «tidy|neat: tidy» } = await import('./a'); tidy(); }`,
    },
    'a.ts:tidy',
    'neat',
  );
  await checkRename(
    {
      'a.ts': `interface Options { «size»: number }
        function make(size: number): Options { return { «size|count: size» }; }
        function read({ «size|count: size» = 1 }: Options, other: Options) { const { «size»: own } = other; return size + own; }
        const fixed: Options = { «size»: 2 };
        fixed.«size»;`,
    },
    'a.ts:Options.size',
    'count',
  );
});

test('CommonJS exports follow the symbol only where they share its token', () =>
  checkRename(
    {
      'a.js': `function «tidy»() {}\nmodule.exports = { «tidy» };`,
      'b.js': `const { «tidy» } = require('./a');\n«tidy»();\nexports.tidy = «tidy»;`,
      'c.js': `const { tidy } = require('./b');\ntidy();`,
      'd.js': `const tidy = require('./a').«tidy»;\ntidy();`,
    },
    'a.js:tidy',
    'neat',
    ['code b.js:3', 'code d.js:1'],
  ));

test('a method is renamed with all that override or implement it, and no namesake', () =>
  checkRename(
    {
      'a.ts': `interface Store { «save»(): void }
        class Base { «save»() {} }
        class Disk extends Base implements Store {}
        class Fast extends Disk { override «save»() { super.«save»(); } static save() {} }
        class Game { save() {} load() {} }
        function use(store: Store, game: Game, anything: any, either: Disk | Game) {
          store.«save»(); game.save(); Fast.save(); new Fast()?.«save»();
          anything.save();
          either.save();
          // save
          return 'save';
        }
        use({ «save»() {} });`,
      'README.md': 'Call save.',
    },
    'a.ts:Base.save#0',
    'persist',
    [
      'shared a.ts:9',
      'unresolved a.ts:8',
      'structural a.ts:5',
      'string a.ts:11',
      'comment a.ts:10',
      'text README.md:1',
    ],
  ));

test('classes, components and accessors', async () => {
  await checkRename(
    {
      'a.tsx': `export class «Card» { constructor() {} static of(): «Card» { return new «Card»(); } }
        export interface «Card» { extra: number }
        class Big extends «Card» { constructor() { super(); } }
        const all: Array<«Card»> = [<«Card»>x</«Card»>, <«Card» />];`,
    },
    'a.tsx:Card',
    'Tile',
  );
  await checkRename(
    { 'a.ts': `class A { get «size»() { return 1; } set «size»(n) {} grow() { this.«size» += this.«size»; } }` },
    'a.ts:A.size#0',
    'count',
  );
  await checkRename(
    {
      'a.ts': `export const «Id» = () => 1;\nexport type «Id» = number;`,
      'b.ts': `import { «Id» } from './a';\nconst id: «Id» = «Id»();`,
    },
    'Function:a.ts:Id',
    'Key',
  );
});

describe('refuses', () => {
  const program = {
    'a.ts': `export function tidy() {}
      export function taken() {}
      export function run(local: number) { tidy(); return fetch(local); }
      export class Base { inherited() {} }
      export class Cart extends Base { add() {} toString() { return ''; } }
      export class Gift extends Cart { wrap = 1; }
      export function outer(count: number) { return () => { function inner() {} return count; }; }`,
    'b.ts': `import { tidy } from './a';\nconst unused = 1;`,
    'c.ts': `export function sibling() {}`,
    'index.ts': `export * from './a';\nexport * from './c';`,
    'view.tsx': `function Card() { return null; }\nexport const card2 = <Card />;`,
    'stream.ts': `import { Writable } from 'node:stream';
      export class Sink extends Writable { _write() {} override cork() {} end() { super.end(); } own() { this.emit(); } }`,
  };
  test.each([
    ['a.ts:tidy', 'two words', 'invalid-name'],
    ['a.ts:tidy', '1st', 'invalid-name'],
    ['a.ts:tidy', '', 'invalid-name'],
    ['a.ts:tidy', 'class', 'invalid-name'],
    ['a.ts:tidy', 'tidy', 'invalid-name'],
    ['a.ts:Cart.add#0', '#add', 'invalid-name'],
    ['a.ts:Cart.add#0', 'constructor', 'invalid-name'],
    ['a.ts:tidy', 'taken', 'collision'],
    ['a.ts:tidy', 'unused', 'collision'],
    ['a.ts:tidy', 'sibling', 'collision'],
    ['a.ts:Cart.add#0', 'inherited', 'collision'],
    ['a.ts:Cart.add#0', 'wrap', 'collision'],
    ['a.ts:tidy', 'local', 'capture'],
    ['a.ts:tidy', 'fetch', 'capture'],
    ['a.ts:outer.inner', 'count', 'capture'],
    ['view.tsx:Card', 'card', 'capture'],
    ['stream.ts:Sink.own#0', 'emit', 'capture'],
    ['a.ts:Cart.toString#0', 'show', 'external'],
    ['stream.ts:Sink._write#0', 'put', 'external'],
    ['stream.ts:Sink.cork#0', 'hold', 'external'],
    ['stream.ts:Sink.end#0', 'stop', 'external'],
    ['c.ts', 'd', 'not-renamable'],
  ])('%s as "%s": %s', async (symbol, name, refused) => {
    expect(await renamed(program, symbol, name)).toMatchObject({ refused });
  });
});

test('an enum member in a later initialiser, and a private name before `in`', async () => {
  await checkRename(
    { 'a.ts': `const Slow = 1;\nenum Mode { «Fast» = Slow, Both = «Fast» | 2 }\nMode.«Fast»;` },
    'a.ts:Mode.Fast',
    'Quick',
  );
  await checkRename({ 'a.ts': `class A { «#p» = 1; static is(o: object) { return «#p» in o; } }` }, 'a.ts:A.#p', '#q');
  await checkRename({ 'a.ts': `class A { static «#p» = 1; is(o: object) { return «#p» in o; } }` }, 'a.ts:A.#p', '#q');
});

test('an import through an alias that no manifest shows is listed', () =>
  checkRename(
    { 'src/ui/a.ts': `export function «tidy»() {}`, 'src/b.ts': `import { tidy } from '@ui/a';\ntidy();` },
    'src/ui/a.ts:tidy',
    'neat',
    ['unresolved src/b.ts:1', 'unresolved src/b.ts:2'],
  ));

test('an attribute that shares its name with its value keeps that name', () =>
  checkRename(
    {
      'a.ts': `export let «title» = '';`,
      'A.vue': `<script setup>import { «title» } from './a';</script>
        <template><a :«title|title="hint"» /></template>`,
      'A.svelte': `<script>import { «title» } from './a';</script>
        <a {«title|...{ title: hint }»} alt={«title»} /><B bind:«title|title={hint}» />`,
    },
    'a.ts:title',
    'hint',
  ));

test("a function is renamed in every platform's file", () =>
  checkRename(
    {
      'package.json': '{ "dependencies": { "react-native": "*" } }',
      'a.ios.ts': 'export function «buzz»() {}',
      'a.android.ts': 'export function «buzz»() {}',
      'b.ts': `import { «buzz» } from './a';\n«buzz»();`,
    },
    'a.ios.ts:buzz',
    'shake',
  ));
