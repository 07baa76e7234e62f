import type { ExprId } from '../../facts/file-facts.js';
import { ImportColumn, RefColumn } from '../../facts/layout.js';
import { DeclFlag, Role } from '../../facts/vocabulary.js';
import type { Family } from '../../link/family.js';
import { Ref, type Decl, type LinkedFile } from '../../link/model.js';
import { addTo } from '../../link/table.js';
import type { CallerIndex } from './callers.js';
import { Term } from './term.js';

export function isInTest(decl: Decl | undefined): boolean {
  while (decl && !decl.is(DeclFlag.Test)) decl = decl.parent;
  return decl !== undefined;
}

/** The product code of one language family: no tests and no library outlines. */
export class Code {
  readonly files: readonly LinkedFile[];
  private specifiers: string[] | undefined;
  private writes: Map<string, Ref[]> | undefined;
  private readonly callRefs = new Map<LinkedFile, Map<ExprId, number>>();

  constructor(
    readonly family: Family,
    private readonly callers: CallerIndex,
  ) {
    this.files = [...family.files.values()].filter((file) => !file.isLibrary && !file.isTest);
  }

  /** Whether any file imports a module whose specifier matches. Java, Kotlin, C# and PHP have none: use `filesMentioning`. */
  imports(pattern: RegExp): boolean {
    this.specifiers ??= [...new Set(this.files.flatMap(specifiersOf))];
    return this.specifiers.some((specifier) => pattern.test(specifier));
  }

  filesImporting(pattern: RegExp): LinkedFile[] {
    return this.files.filter((file) => specifiersOf(file).some((specifier) => pattern.test(specifier)));
  }

  /** The files in which one of these is a name or a whole string. */
  filesMentioning(...words: string[]): LinkedFile[] {
    return this.files.filter(({ facts }) => words.some((word) => facts.strings.includes(word)));
  }

  term(file: LinkedFile, id: ExprId): Term {
    return new Term(this, file, id);
  }

  /** The references with one of these names, in the order of the source. */
  refsNamed(names: Iterable<string>, files = this.files): Ref[] {
    const wanted = new Set(names);
    return files.flatMap((file) => {
      const { refs, strings } = file.facts;
      const isWanted = strings.map((text) => wanted.has(text));
      const found: Ref[] = [];
      for (let id = 1; id <= refs.count; id++)
        if (isWanted[refs.get(id, RefColumn.Name)]) found.push(new Ref(file, id));
      return found.filter((ref) => !isInTest(ref.within)).sort((a, b) => a.start - b.start);
    });
  }

  /** The calls whose callee is written with one of these names. */
  callsNamed(names: Iterable<string>, files = this.files): Term[] {
    return this.refsNamed(names, files).flatMap((ref) => (ref.role === Role.Call ? this.term(ref.file, ref.call) : []));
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
    return this.callers.callsTo(decl).flatMap((ref) => (isInTest(ref.within) ? [] : this.term(ref.file, ref.call)));
  }

  /** The assignments to a field or variable of that name. The `call` of each is the value that it stores. */
  writesNamed(name: string): Ref[] {
    if (!this.writes) {
      this.writes = new Map();
      for (const file of this.files) {
        for (const ref of file.refs()) {
          const isWrite = ref.role === Role.Write || ref.role === Role.ReadWrite;
          if (isWrite && ref.call !== 0) addTo(this.writes, ref.name, ref);
        }
      }
    }
    return this.writes.get(name) ?? [];
  }

  refOf({ file, id }: Term): Ref | undefined {
    let refs = this.callRefs.get(file);
    if (!refs) {
      this.callRefs.set(file, (refs = new Map()));
      for (const ref of file.refs()) if (ref.role === Role.Call || ref.role === Role.Type) refs.set(ref.call, ref.id);
      refs.delete(0);
    }
    const found = refs.get(id);
    return found === undefined ? undefined : new Ref(file, found);
  }
}

export function specifiersOf({ facts }: LinkedFile): string[] {
  return Array.from({ length: facts.imports.count }, (_, at) =>
    facts.string(facts.imports.get(at + 1, ImportColumn.Specifier)),
  );
}
