/**
 * What later stages work out piece by piece, such as the queries of one file or the responses of one route. A whole
 * link stores each result with what it rests on, and a layer works out only those whose grounds have changed:
 *
 * - the keys that it looked up, which include each file that it read code in and each function whose callers it asked;
 * - the answers to searches of all files, which have no keys and are compared instead;
 * - which lambdas of those files had been given a node by then.
 */
import { remembered } from '../../base/memoized.js';
import type { Handler } from '../additions.js';
import { hashOfText, keyOfWholeFile, type Key } from '../reads/keys.js';
import type { Kept, Solver } from '../solver.js';

type Result = [name: string, text: string, handlerCount: number, ...searches: number[]];

export interface StoredResults {
  results: Result[];
  /** Those that results rest on, each with a hash of its answer. */
  searches: [topic: string, digest: number][];
  /** In the order in which they got their nodes. */
  handlers: string[];
}

export interface EarlierResults extends StoredResults {
  /** The position of each result, by its name. */
  positions: ReadonlyMap<string, number>;
  /** The positions of the results that looked up any of these. */
  readersOf(keys: Iterable<Key>): Set<number>;
}

/** An answer that several results use, with the searches that it rests on. */
export type Shared<Subject, Value> = Kept<Subject, { value: Value; topics: ReadonlySet<string> }>;

const textOfHandler = ({ decl, node }: Handler): string => `${decl.file.path}\n${decl.id}\n${node}`;

export class Results {
  /** What each result that was worked out has looked up. */
  readonly keys: Int32Array[] = [];
  /** Runs a search that no reader has run yet, if its topic says enough. */
  searchAgain: (topic: string) => void = () => {};
  private readonly made: { name: string; handlerCount: number; topics: Set<string> }[] = [];
  private readonly texts = new Map<string, string>();
  private readonly answers = new Map<string, () => unknown>();
  private readonly digests = new Map<string, number>();
  private readonly moved = new Map<string, Set<number>>();
  /** Shared answers that a cycle touched. They last as long as the linker's own. */
  private readonly circular = new Map<unknown, Map<unknown, unknown>>();
  private topics: Set<string> | undefined;

  constructor(
    private readonly solver: Solver,
    private readonly handlers: readonly Handler[],
    readonly earlier?: EarlierResults & { stale: ReadonlySet<number> },
  ) {}

  /** `name` stands for `work` and all that it is given. Inside other work, it is a part of that. */
  keep(name: string, work: () => string): string {
    if (this.topics) return work();
    return remembered(this.texts, name, () => this.earlierText(name) ?? this.workOut(name, work));
  }

  /** Says that the open work rests on a search. `answer` gives what it found, as JSON would hold it. */
  restsOn(topic: string, answer: () => unknown): void {
    if (!this.answers.has(topic)) this.answers.set(topic, answer);
    this.topics?.add(topic);
  }

  /** `compute()`, once for each subject. Whoever reuses the answer rests on all that it did. */
  share<Subject, Value>(known: Shared<Subject, Value>, subject: Subject, compute: () => Value): Value {
    const outer = this.topics;
    const make = () => {
      const topics = (this.topics = new Set());
      const value = compute();
      this.topics = outer;
      return { value, topics };
    };
    let shared = this.circular.get(known)?.get(subject) as ReturnType<typeof make> | undefined;
    if (shared) this.solver.memo.cyclesMet++;
    else {
      shared = this.solver.keep(known, subject, subject, make) as ReturnType<typeof make>;
      if (!known.has(subject)) remembered(this.circular, known, () => new Map()).set(subject, shared);
    }
    for (const topic of shared.topics) outer?.add(topic);
    return shared.value;
  }

  pack(): StoredResults {
    const topics = new Map<string, number>();
    const results = this.made.map(({ name, handlerCount, topics: own }): Result => {
      const searches = Array.from(own, (topic) => remembered(topics, topic, () => topics.size));
      return [name, this.texts.get(name)!, handlerCount, ...searches];
    });
    return {
      results,
      searches: Array.from(topics.keys(), (topic) => [topic, this.digestOf(topic)!]),
      handlers: this.handlers.map(textOfHandler),
    };
  }

  private workOut(name: string, work: () => string): string {
    const [keys, topics] = [new Set<Key>(), (this.topics = new Set<string>())];
    this.forgetCycles();
    const text = this.solver.reads.record(keys, undefined, work);
    this.forgetCycles();
    this.topics = undefined;
    this.made.push({ name, handlerCount: this.handlers.length, topics });
    this.keys.push(Int32Array.from(keys));
    return text;
  }

  private earlierText(name: string): string | undefined {
    const position = this.earlier?.positions.get(name);
    if (position === undefined) return undefined;
    const { results, searches, stale } = this.earlier!;
    const [, text, handlerCount, ...used] = results[position]!;
    if (stale.has(position) || this.withOtherHandlers(handlerCount).has(position)) return undefined;
    if (used.some((at) => this.digestOf(searches[at]![0]) !== searches[at]![1])) return undefined;
    // Whether or not it was worked out, what follows starts from the same answers.
    this.forgetCycles();
    return text;
  }

  private digestOf(topic: string): number | undefined {
    if (!this.answers.has(topic)) this.searchAgain(topic);
    const answer = this.answers.get(topic);
    return answer && remembered(this.digests, topic, () => hashOfText(JSON.stringify(answer())));
  }

  /** The results that read a file whose handlers are not the first `count` of the earlier link. */
  private withOtherHandlers(count: number): Set<number> {
    return remembered(this.moved, `${count} ${this.handlers.length}`, () => {
      const [were, are] = [new Set(this.earlier!.handlers.slice(0, count)), new Set(this.handlers.map(textOfHandler))];
      const others = [...were, ...are].filter((text) => were.has(text) !== are.has(text));
      return this.earlier!.readersOf(others.map((text) => keyOfWholeFile(text.replace(/\n\d+\n\d+$/, ''))));
    });
  }

  private forgetCycles(): void {
    this.solver.memo.forgetCycles();
    if (this.circular.size > 0) this.circular.clear();
  }
}
