import { remembered } from '../base/memoized.js';
import type { ExprId } from '../facts/file-facts.js';
import { Role } from '../facts/vocabulary.js';
import type { LinkedGraph } from '../link/additions.js';
import type { Family } from '../link/family.js';
import type { Notes } from '../link/incremental/notes.js';
import type { Results } from '../link/incremental/results.js';
import { SYMBOLS } from '../link/listings.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Decl, Ref } from '../link/rows.js';
import type { Program } from '../link/program.js';
import { hashOfText, keyOf } from '../link/reads/keys.js';
import { callsTo, refsBy } from './callers.js';
import { filesUsing, isInTest, refsIn, Use } from './named-refs.js';
import { ofOneFile, shared } from './shared.js';
import { fromText, toIdentity, toText } from './stored.js';
import { Term } from './term.js';
import { classesOf, lineOfDescent } from './types.js';

const outsideTests = (refs: Ref[]): Ref[] =>
  refs.filter((ref) => !isInTest(ref.within)).sort((a, b) => a.start - b.start);

const callRefsIn = ofOneFile((file: LinkedFile) => refsBy([file], [Role.Call, Role.Type], ({ call }) => call));
const callSitesOf = shared((_, decl: Decl, graph: LinkedGraph) => callsTo(graph, decl));

const MENTIONS = 'mentions ';
const IMPORTED = 'has an import ';
const IMPORTERS = 'imports ';
const ANCESTORS = 'ancestors';
const FILE_AT = 'file at ';
const FILES = 'files';

const textOfPattern = ({ source, flags }: RegExp): string => JSON.stringify([source, flags]);

interface Surroundings {
  graph: LinkedGraph;
  program: Program;
  notes: Notes;
  results: Results;
}

/**
 * The product code of one language family: no tests and no library outlines.
 *
 * Work that follows values through it belongs in `keep` or one of its variants, so that an edit repeats only the pieces
 * that it concerns. Such work adds nothing to the graph, takes nothing from its surroundings but what it is `given`,
 * and returns plain data, which may hold files, declarations and references. Each of those loads its file when it is
 * used again, and a node's index does not.
 */
export class Code {
  readonly results: Results;
  private specifiers: string[] | undefined;
  private heirs: Map<number, Set<LinkedFile>> | undefined;
  private readonly list: readonly LinkedFile[];
  private readonly byPath: ReadonlyMap<string, LinkedFile>;

  constructor(
    readonly family: Family,
    private readonly surroundings: Surroundings,
  ) {
    this.results = surroundings.results;
    this.list = [...family.files.values()].filter((file) => !file.isLibrary && !file.isTest);
    this.byPath = new Map(this.list.map((file) => [file.path, file]));
  }

  get files(): readonly LinkedFile[] {
    this.restsOn(FILES, () => [...this.byPath.keys()]);
    return this.list;
  }

  /** Whether any file imports a module whose specifier matches. Java, Kotlin, C# and PHP have none: use `filesMentioning`. */
  imports(pattern: RegExp): boolean {
    this.specifiers ??= [...new Set(this.list.flatMap(({ source }) => source.specifiers()))];
    const isImported = this.specifiers.some((specifier) => pattern.test(specifier));
    this.restsOn(IMPORTED + textOfPattern(pattern), () => isImported);
    return isImported;
  }

  filesImporting(pattern: RegExp): LinkedFile[] {
    return this.filesWhere(IMPORTERS + textOfPattern(pattern), (file) =>
      file.specifiers().some((one) => pattern.test(one)),
    );
  }

  /** The files in which one of these is a name or a whole string. */
  filesMentioning(...words: string[]): LinkedFile[] {
    const wanted = new Set(words);
    // A schema has thousands of names, and a scan for each would be quadratic.
    return this.filesWhere(MENTIONS + JSON.stringify(words), ({ facts: { strings } }) =>
      words.length > 8 ? strings.some((text) => wanted.has(text)) : words.some((word) => strings.includes(word)),
    );
  }

  /** Remembered from edit to edit under `topic`: see `Notes` for what `test` may read. */
  filesWhere(topic: string, test: (file: LinkedFile) => boolean): LinkedFile[] {
    return this.search(topic, (file) => (test(file) ? [1] : [])).map(([file]) => file);
  }

  /** The files that may call one of these names. None is loaded. */
  filesCalling(names: Iterable<string>): LinkedFile[] {
    return this.filesUsing(names, Use.Call);
  }

  /** The files that may have a symbol of one of these names. None is loaded. Not for use in `keep`. */
  filesDeclaring(names: readonly string[]): LinkedFile[] {
    const files = names.flatMap((name) => this.family.directory.rows(SYMBOLS, hashOfText(name), (file) => file));
    return [...new Set(files)].filter(({ path }) => this.byPath.has(path)).sort((a, b) => a.position - b.position);
  }

  /** Of the family, tests included. */
  fileAt(path: string): LinkedFile | undefined {
    const file = this.family.files.get(path);
    this.restsOn(FILE_AT + path, () => file !== undefined);
    return file;
  }

  /** The classes that descend from one. */
  descendantsOf(base: Decl): Decl[] {
    const files = this.heirsByName().get(hashOfText(base.name)) ?? [];
    return classesOf([...files]).filter((type) => type !== base && lineOfDescent(type).includes(base));
  }

  term(file: LinkedFile, id: ExprId): Term {
    file.readWhole();
    return new Term(this, file, id);
  }

  /** The references with one of these names, in the order of the source. */
  refsNamed(names: Iterable<string>, files?: readonly LinkedFile[]): Ref[] {
    const wanted = new Set(names);
    return (files ?? this.filesUsing(wanted, Use.Any)).flatMap((file) => outsideTests(refsIn(file, wanted)));
  }

  /** The calls whose callee is written with one of these names. */
  callsNamed(names: Iterable<string>, files?: readonly LinkedFile[]): Term[] {
    const wanted = new Set(names);
    return this.refsNamed(wanted, files ?? this.filesCalling(wanted)).flatMap((ref) =>
      ref.role === Role.Call ? this.term(ref.file, ref.call) : [],
    );
  }

  /** `work()`, or what it gave before. `given` names the work, and holds all that it takes from its surroundings. */
  keep<Data>(given: unknown, work: () => Data): Data {
    return this.kept(this.topicOf(given), work);
  }

  /** As `keep`, for each file. */
  keepByFile<Item>(given: unknown, files: readonly LinkedFile[], work: (file: LinkedFile) => Item[]): Item[] {
    const topic = this.topicOf(given);
    return files.flatMap((file) => this.kept(`${topic} ${file.path}`, () => (file.readWhole(), work(file))));
  }

  /** As `keep`, for the `refsNamed` of each file. What concerns only some names is best given by `givenFor`. */
  keepByRefs<Item>(
    given: unknown,
    names: Iterable<string>,
    work: (refs: Ref[], file: LinkedFile) => Item[],
    givenFor?: (name: string) => string,
  ): Item[] {
    return this.keepByUse(given, names, Use.Any, (own, file) => work(this.refsNamed(own, [file]), file), givenFor);
  }

  /** As `keep`, for the `callsNamed` of each file. */
  keepByCalls<Item>(given: unknown, names: Iterable<string>, work: (call: Term) => Item | Item[]): Item[] {
    return this.keepByUse(given, names, Use.Call, (own, file) => this.callsNamed(own, [file]).flatMap(work));
  }

  /** The `callsNamed` that pass `test`, which is work as in `keep`. */
  callsWhere(given: unknown, names: readonly string[], test: (call: Term) => boolean): Term[] {
    const found = this.keepByCalls(given, names, (call) => (test(call) ? { file: call.file, id: call.id } : []));
    return found.map(({ file, id }) => this.term(file, id));
  }

  /** The calls of a dependency's functions, under any local name. It looks at every call of `files`: pass few. */
  callsOf(externalPath: RegExp, files: readonly LinkedFile[]): Term[] {
    return files.flatMap((file) =>
      [...file.refs()]
        .filter((ref) => ref.role === Role.Call && !isInTest(ref.within))
        .map((ref) => this.term(file, ref.call))
        .filter((call) => externalPath.test(call.callee.externalPath ?? '')),
    );
  }

  /** The calls that run a function, directly or through a method that it implements. */
  callersOf(decl: Decl): Term[] {
    return callSitesOf(this, decl, this.surroundings.graph).flatMap((ref) =>
      isInTest(ref.within) ? [] : this.term(ref.file, ref.call),
    );
  }

  /** The assignments to a field or variable of that name. The `call` of each is the value that it stores. */
  writesNamed(name: string): Ref[] {
    const refs = this.filesUsing([name], Use.Store).flatMap((file) => refsIn(file, new Set([name])));
    return refs.filter(({ role, call }) => call !== 0 && (role === Role.Write || role === Role.ReadWrite));
  }

  refOf({ file, id }: Term): Ref | undefined {
    return callRefsIn(file).get(id)?.at(-1);
  }

  /** Runs the search of a topic, where the topic says how. */
  searchAgain(topic: string): void {
    const listAfter = (start: string) => JSON.parse(topic.slice(start.length)) as [string, string];
    if (topic === ANCESTORS) this.heirsByName();
    else if (topic === FILES) void this.files;
    else if (topic.startsWith(FILE_AT)) this.fileAt(topic.slice(FILE_AT.length));
    else if (topic.startsWith(MENTIONS)) this.filesMentioning(...listAfter(MENTIONS));
    else if (topic.startsWith(IMPORTED)) this.imports(new RegExp(...listAfter(IMPORTED)));
    else if (topic.startsWith(IMPORTERS)) this.filesImporting(new RegExp(...listAfter(IMPORTERS)));
  }

  /** By the hash of a class's name: the files in which a class descends from one of that name. */
  private heirsByName(): Map<number, Set<LinkedFile>> {
    const found = this.search(ANCESTORS, (file) =>
      classesOf([file]).flatMap((type) =>
        lineOfDescent(type)
          .slice(1)
          .map(({ name }) => hashOfText(name)),
      ),
    );
    if (this.heirs) return this.heirs;
    const heirs = (this.heirs = new Map<number, Set<LinkedFile>>());
    for (const [file, hashes] of found) for (const hash of hashes) remembered(heirs, hash, () => new Set()).add(file);
    return heirs;
  }

  private filesUsing(names: Iterable<string>, use: Use): LinkedFile[] {
    return filesUsing(this.family, names, use).map(([file]) => file);
  }

  private keepByUse<Item>(
    given: unknown,
    names: Iterable<string>,
    use: Use,
    work: (names: string[], file: LinkedFile) => Item[],
    givenFor = (name: string) => name,
  ): Item[] {
    const topic = this.topicOf(given);
    const hashes = new Map<string, number>();
    const mix = (digest: number, name: string) =>
      keyOf(
        digest,
        remembered(hashes, name, () => hashOfText(givenFor(name))),
      );
    return filesUsing(this.family, names, use).flatMap(([file, own]) =>
      this.kept(`${topic} ${own.reduce(mix, 1)} ${file.path}`, () => work(own, file)),
    );
  }

  /** Two hashes, as results with one name would be confused. */
  private topicOf(given: unknown): string {
    const text = this.family.name + toIdentity(given);
    return [text, text.length + text].map((one) => (hashOfText(one) >>> 0).toString(36)).join('.');
  }

  private kept<Data>(name: string, work: () => Data): Data {
    const { families } = this.surroundings.program;
    const text = this.results.keep(name, () => toText(work()));
    return fromText(text, (family, path) => families.find((one) => one.name === family)!.files.get(path)!);
  }

  private restsOn(topic: string, answer: () => unknown): void {
    this.results.restsOn(`${this.family.name}\n${topic}`, answer);
  }

  private search(topic: string, search: (file: LinkedFile) => number[]): [LinkedFile, number[]][] {
    const found = this.surroundings.notes.search(`${this.family.name} ${topic}`, this.byPath, search);
    this.restsOn(topic, () => found.map(([{ path }, ids]) => [path, ids]));
    return found;
  }
}

/** By the name of its family. `notes` and `results` keep what is found from one link to the next. */
export function productCodeOf(graph: LinkedGraph, program: Program, notes: Notes, results: Results): Map<string, Code> {
  const surroundings = { graph, program, notes, results };
  const codes = new Map(program.families.map((family) => [family.name, new Code(family, surroundings)]));
  results.searchAgain = (topic) => {
    const end = topic.indexOf('\n');
    codes.get(topic.slice(0, end))?.searchAgain(topic.slice(end + 1));
  };
  return codes;
}
