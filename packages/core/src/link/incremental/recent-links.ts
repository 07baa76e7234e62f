/**
 * Each layer is made from the base, and holds every file that the edits since have reached. This spares the next layer
 * the links that its own edit leaves as they were.
 */
import type { NodeIndex } from '@gitnexus/snapshot';
import { remembered } from '../../base/memoized.js';
import { linkFile, type FileLinks } from '../link-file.js';
import type { LinkedFile } from '../linked-file.js';
import type { Program } from '../program.js';
import type { Key } from '../reads/keys.js';

/** How one state of the files differs from the base. */
export interface Differences {
  /** What each changed key now finds. */
  findings: ReadonlyMap<Key, string>;
  /** All that module resolvers see otherwise. */
  modules: string;
}

export class RecentLinks {
  private readonly links = new Map<string, { hash: string; links: FileLinks; keys: Int32Array }>();
  private readonly indexes = new Map<string, NodeIndex>();
  private last: Differences | undefined;
  private program: Program | undefined;

  constructor(private readonly firstFreeIndex: NodeIndex) {}

  /** For a node that the base lacks. Kept links hold it, so it stays the same from layer to layer. */
  indexOf(uid: string): NodeIndex {
    return remembered(this.indexes, uid, () => this.firstFreeIndex + this.indexes.size);
  }

  /** Drops the links that read something which is not as it was in the last layer. */
  moveTo(program: Program, next: Differences): void {
    const { last, links } = this;
    // A listing that the base never used is not compared.
    const isBlind = this.program?.families.some(({ directory }) =>
      [...directory.lists.values()].some((one) => !one.stored),
    );
    if (!last || isBlind || last.modules !== next.modules) links.clear();
    const keys = [...(last?.findings.keys() ?? []), ...next.findings.keys()];
    const changed = new Set(keys.filter((key) => last?.findings.get(key) !== next.findings.get(key)));
    for (const [path, kept] of links) if (kept.keys.some((key) => changed.has(key))) links.delete(path);
    this.last = next;
    this.program = program;
  }

  of(file: LinkedFile): FileLinks {
    const { path, hash, solver } = file;
    if (this.links.get(path)?.hash !== hash) {
      const links = linkFile(file);
      this.links.set(path, { hash, links, keys: solver.readKeys.at(-1)!.keys });
    }
    return this.links.get(path)!.links;
  }
}
