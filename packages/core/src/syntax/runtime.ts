import { Parser } from 'web-tree-sitter';

/** The part of a wasm memory that is read here. Growing it replaces the buffer. */
export interface Heap {
  readonly buffer: ArrayBuffer;
}

// Only the DOM's types declare this global, which Node has too.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Heap };

/** The runtime's own sizes: 32 MB, growing to 2 GB. */
const PAGES = { initial: 512, maximum: 32_768 };

let started: Promise<Heap> | undefined;

async function start(): Promise<Heap> {
  const wasmMemory = new WebAssembly.Memory(PAGES);
  await Parser.init({ wasmMemory });
  return wasmMemory;
}

/** Starts tree-sitter once per thread, in a memory that we can read. */
export const startRuntime = (): Promise<Heap> => (started ??= start());
