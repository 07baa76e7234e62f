/** The state of one program's questions: which are open, for which file, and how much has been joined. */
import type { FileFacts } from '../facts/file-facts.js';
import { Memo } from './memo.js';
import { Answers, type LinkedFile } from './linked-file.js';
import type { Key } from './reads/keys.js';
import type { FileKeys } from './reads/postings.js';
import { Reads, Traced } from './reads/reads.js';

/** The last kind of declaration that has been joined. Each kind is worked out with only the earlier ones in place. */
export enum Phase {
  Partials,
  Extensions,
  /** Of a type that an extension declares, and of one that such an extension declares. */
  LateExtensions,
  LastExtensions,
  Forwards,
}

export type Kept<Name, Item> = Map<Name, Item | Traced<Item>>;

/** The rows and answers of this many bytes of facts take about 400 MB of heap. */
export const MAX_LOADED_BYTES = 300e6;

export class Solver {
  readonly reads = new Reads<LinkedFile>();
  /** What each file has looked up. A file may come more than once. */
  readonly readKeys: FileKeys[] = [];
  phase = Phase.Forwards;
  memo = new Memo(this.reads);
  /** Those of `reads.own`. */
  ownAnswers: Answers | undefined;
  private readonly memos = Array.from({ length: Phase.Forwards }, () => new Memo(this.reads));
  private readonly loaded = new Set<LinkedFile>();
  private loadedBytes = 0;
  private readonly caches: Map<unknown, unknown>[] = [];

  constructor(private readonly maxLoadedBytes = MAX_LOADED_BYTES) {}

  /** For what holds rows of files. It is emptied when they are unloaded. */
  cache<Name, Item>(): Map<Name, Item> {
    return this.caches[this.caches.push(new Map()) - 1] as Map<Name, Item>;
  }

  onLoad(file: LinkedFile, { byteLength }: FileFacts): void {
    this.loaded.add(file);
    this.loadedBytes += byteLength;
  }

  /** Starts afresh if too much is loaded. Call it only where the caller holds no row. */
  rest(): void {
    if (this.loadedBytes <= this.maxLoadedBytes || !this.reads.isIdle) return;
    for (const file of this.loaded) this.unload(file);
    for (const cache of this.caches) cache.clear();
  }

  /** For work that reads one file and leaves none of its rows behind. */
  glanceAt(file: LinkedFile, work: () => void): void {
    const wasLoaded = this.loaded.has(file);
    this.reads.record(undefined, undefined, work);
    if (!wasLoaded && this.loadedBytes > this.maxLoadedBytes) this.unload(file);
  }

  /** Links one file. Its answers about itself are dropped afterwards. */
  link<T>(file: LinkedFile, work: () => T): T {
    this.ownAnswers = new Answers(file.facts);
    const result = this.recordFor(file, file, work);
    this.ownAnswers = undefined;
    return result;
  }

  /** Other work whose result is kept with a file, and holds while what it read does. No question may be open. */
  readFor<T>(file: LinkedFile, work: () => T): T {
    return this.recordFor(file, undefined, work);
  }

  /** `compute(subject, name)`, kept unless a cycle touched it. Unlike `Memo.remember`, it must not meet itself. */
  keep<Name, Subject, Item>(
    kept: Kept<Name, Item>,
    name: Name,
    subject: Subject,
    compute: (subject: Subject, name: Name) => Item,
    isShared = true,
  ): Item {
    const { reads, memo } = this;
    const known = kept.get(name);
    if (known !== undefined) return known instanceof Traced ? reads.reuse(known) : known;
    const { cyclesMet } = memo;
    const start = isShared ? reads.open() : 0;
    const item = compute(subject, name);
    const traced = isShared ? reads.close(start, item) : item;
    if (memo.cyclesMet === cyclesMet) kept.set(name, traced);
    return item;
  }

  /** For use inside `keep`. An earlier phase has its own questions, so the result is the same whoever asks. */
  inPhase<T>(phase: Phase, work: () => T): T {
    const outer = { phase: this.phase, memo: this.memo };
    this.phase = phase;
    this.memo = this.memos[phase]!;
    const result = work();
    this.memo.forgetCycles();
    Object.assign(this, outer);
    return result;
  }

  private unload(file: LinkedFile): void {
    if (!this.loaded.delete(file)) return;
    this.loadedBytes -= file.facts.byteLength;
    file.unload();
  }

  private recordFor<T>(file: LinkedFile, own: LinkedFile | undefined, work: () => T): T {
    const keys = new Set<Key>();
    this.memo.forgetCycles();
    const result = this.reads.record(keys, own, work);
    this.memo.forgetCycles();
    keys.delete(file.wholeKey);
    if (keys.size > 0 || own) this.readKeys.push({ file: file.position, keys: Int32Array.from(keys) });
    return result;
  }
}
