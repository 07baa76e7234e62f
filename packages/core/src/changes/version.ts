import { encodeSnapshot, readSnapshot, type GraphNode, type Snapshot } from '@gitnexus/snapshot';
import { buildGraph, type GraphInput } from '../engine/build-graph.js';
import type { Family } from '../link/family.js';
import { NO_NODE, type Decl, type LinkedFile } from '../link/model.js';
import { nodeOf, numberNodes } from '../link/nodes.js';
import { loadProgram } from '../link/program.js';

/** One state of the code. Its references are resolved only when they are asked about. */
export class Version {
  readonly files: ReadonlyMap<string, LinkedFile>;
  readonly families: readonly Family[];
  readonly nodes: readonly GraphNode[];
  #decls: Map<string, Decl> | undefined;

  constructor(readonly input: GraphInput) {
    const { files, families } = loadProgram(input.files, input.manifests);
    this.files = new Map(files.map((file) => [file.path, file]));
    this.families = families;
    this.nodes = numberNodes(files);
  }

  nodeOf(decl: Decl): GraphNode | undefined {
    return decl.file.isLibrary ? undefined : this.nodes[nodeOf(decl)];
  }

  declOf(id: string): Decl | undefined {
    this.#decls ??= new Map(
      [...this.files.values()]
        .flatMap(({ decls }) => decls.filter(({ node }) => node !== NO_NODE))
        .map((decl) => [this.nodes[decl.node]!.id, decl]),
    );
    return this.#decls.get(id);
  }

  /** The symbol whose text holds a declaration. */
  holderOf(decl: Decl): Decl | undefined {
    let holder = decl.parent;
    while (holder?.node === NO_NODE) holder = holder.parent;
    return holder;
  }

  isIndexedIn(snapshot: Snapshot): boolean {
    const indexed = snapshot.files();
    return indexed.length === this.files.size && indexed.every(({ path, hash }) => this.files.get(path)?.hash === hash);
  }

  /** Links all of it, which takes as long as it does in `analyze`. */
  buildSnapshot(): Snapshot {
    return readSnapshot(encodeSnapshot(buildGraph(this.input)));
  }
}
