import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const HOT_GLOBALS =
  'Array, Boolean, DataView, Int32Array, JSON, Map, Math, Number, Object, RegExp, Set, String, Symbol, Uint8Array, Uint32Array, WeakMap';

/** In a sandbox, each read of a global calls into C++. A constant of the same name and value does not. */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${HOT_GLOBALS} } = globalThis;`, this.getVmContext());
  }
}
