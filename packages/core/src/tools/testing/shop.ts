/** A small program with an interface, overriders, a constructor, a callback, a field and a test. */
export const SHOP = {
  'store.ts': `export interface Store { save(item: string): void }
export class Base implements Store {
  count = 0;
  constructor() { log(); }
  save(item: string) { this.count++; }
}
export class Disk extends Base {
  save(item: string) { super.save(item); flush(); }
}
export class Cloud extends Base {
  save(item: string) { upload(); }
}
export function flush() {}
export function upload() {}
export function log() {}`,
  'cart.ts': `import { Disk, type Store } from './store';
export function checkout(store: Store) {
  store.save('a');
  store.save('b');
}
export function open() { return new Disk(); }
export function size() { return open().count; }
export function price(item: string) { return 1; }
export function total(items: string[]) { return items.map(price); }`,
  'main.ts': `import { checkout, open } from './cart';
export function main() { checkout(open()); }`,
  'cart.test.ts': `import { checkout, open } from './cart';
test('checks out', () => { checkout(open()); });`,
};
