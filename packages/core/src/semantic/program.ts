import type { GraphNode } from '@gitnexus/snapshot';
import { DeclFlag } from '../facts/vocabulary.js';
import type { Family } from '../link/family.js';
import { NO_NODE, type LinkedFile } from '../link/linked-file.js';
import { Decl, type Ref } from '../link/rows.js';
import { nodeOf, numberNodes } from '../link/nodes.js';
import { loadProgram, type ExtractedFile } from '../link/program.js';
import { sourceOf } from '../link/references.js';
import { meaningOf, targetsOf } from './references.js';

export interface Sources {
  files: readonly ExtractedFile[];
  manifests: ReadonlyMap<string, string>;
}

const byPath = (files: readonly LinkedFile[]) => new Map(files.map((file) => [file.path, file]));

/** For questions that need no nodes. */
export const linkedFilesOf = ({ files, manifests }: Sources): ReadonlyMap<string, LinkedFile> =>
  byPath(loadProgram(files, manifests).files);

/** One state of the code, with the nodes that its graph would have. References are resolved only when asked about. */
export class LinkedProgram {
  /** Sorted by path, without the standard library's outlines. */
  readonly files: ReadonlyMap<string, LinkedFile>;
  readonly families: readonly Family[];
  readonly nodes: readonly GraphNode[];
  #decls: Map<string, Decl> | undefined;

  constructor(sources: Sources) {
    const { files, families } = loadProgram(sources.files, sources.manifests);
    this.files = byPath(files);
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

  /** The symbols that a reference names: the overload that suits it, and what an import's alias stands for. */
  symbolsNamedBy(ref: Ref): GraphNode[] {
    return [...new Set(meaningOf(ref).named.flatMap((named) => (named instanceof Decl && this.nodeOf(named)) || []))];
  }

  /** The symbol whose name is declared or used at a UTF-16 offset, not counting a byte order mark. */
  symbolAt(path: string, offset: number): GraphNode | undefined {
    const file = this.files.get(path);
    const covers = (start: number, name: string): boolean =>
      start >= 0 && start <= offset && offset < start + name.length;
    const declared = file?.decls.flatMap((decl) => (covers(decl.nameStart, decl.name) && this.nodeOf(decl)) || []);
    const refs = [...(file?.refs() ?? [])].filter(({ start, name }) => covers(start, name));
    return declared?.[0] ?? refs.flatMap((ref) => this.symbolsNamedBy(ref))[0];
  }

  /** The symbol or file that a reference lies in. */
  nodeAround(ref: Ref): GraphNode {
    return this.nodes[sourceOf(ref)]!;
  }

  /** The symbol or module that a reference is proven to mean. A prototype alone defines nothing. */
  targetOf(ref: Ref): { node: GraphNode; isPrototype: boolean } | undefined {
    for (const target of targetsOf(ref)) {
      const node = target instanceof Decl ? this.nodeOf(target) : this.nodes[target.node];
      if (node) return { node, isPrototype: target instanceof Decl && target.is(DeclFlag.Forward) };
    }
    return undefined;
  }
}
