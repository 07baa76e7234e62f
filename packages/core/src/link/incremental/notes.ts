/** What later stages found in each file, so that after an edit they search only the files that it reached. */
import type { LinkedFile } from '../linked-file.js';

/** By topic. A file in which nothing was found is left out. */
export type Findings = Record<string, [path: string, ids: number[]][]>;

export class Notes {
  readonly findings: Findings = {};

  constructor(private readonly last?: { findings: Findings; reached: ReadonlySet<LinkedFile> }) {}

  /**
   * Each file in which `search` finds something, with that, by path. `topic` stands for `files` and `search`, which may
   * read only the file's facts and what the linker records.
   */
  search(
    topic: string,
    files: ReadonlyMap<string, LinkedFile>,
    search: (file: LinkedFile) => number[],
  ): [LinkedFile, number[]][] {
    this.findings[topic] ??= this.find(this.last?.findings[topic], files, search);
    return this.findings[topic].map(([path, ids]) => [files.get(path)!, ids]);
  }

  private find(
    known: Findings[string] | undefined,
    files: ReadonlyMap<string, LinkedFile>,
    search: (file: LinkedFile) => number[],
  ): Findings[string] {
    const reached = known && this.last!.reached;
    const found = known?.filter(([path]) => files.has(path) && !reached!.has(files.get(path)!)) ?? [];
    for (const file of reached ?? files.values()) {
      const ids = files.has(file.path) ? file.solver.readFor(file, () => search(file)) : [];
      if (ids.length > 0) found.push([file.path, ids]);
    }
    // Whether or not any file was searched, what follows starts from the same answers.
    files.values().next().value?.memo.forgetCycles();
    return found.sort(([a], [b]) => (a < b ? -1 : 1));
  }
}
