/** A language's module resolver, with its answers kept. After a file comes or goes, its questions are asked again. */
import { remembered } from '../../base/memoized.js';
import type { ImplicitImport, Language, ModuleResolver, ModuleTarget } from '../../languages/language.js';
import type { Family } from '../family.js';
import { hashOfText, keyOf, type Key } from './keys.js';

const NO_MODULES: ModuleResolver = { resolve: (specifier) => ({ external: specifier }) };
const NO_IMPORTS: readonly ImplicitImport[] = [];

/** An import of a larger package leads only to the files whose symbols are used. */
export const MAX_FILES_PER_IMPORT = 16;

/** Each question is about a file, and one more text. */
const QUESTIONS = {
  resolve: (modules: ModuleResolver, file: string, specifier: string) => modules.resolve(specifier, file),
  submodule: (modules: ModuleResolver, file: string, name: string) => modules.submodule?.(file, name),
  global: (modules: ModuleResolver, file: string, name: string) => modules.global?.(name, file),
  implicitImports: (modules: ModuleResolver, file: string) => modules.implicitImports?.(file),
  reach: (modules: ModuleResolver, file: string, other: string) => modules.reach?.(file, other),
};

export type Question = keyof typeof QUESTIONS;
type Answer<Asked extends Question> = ReturnType<(typeof QUESTIONS)[Asked]>;

/** The answers about one file. */
interface Answered {
  place: Key;
  answers: Map<string, unknown>;
}

const placeOf = (question: Question, file: string): Key => keyOf(hashOfText(question), hashOfText(file));

/** A file's ties to others are many, and change together. */
const keyAt = (place: Key, question: Question, text: string): Key =>
  question === 'reach' ? place : keyOf(place, hashOfText(text));

export const keyOfQuestion = (question: Question, file: string, text: string): Key =>
  keyAt(placeOf(question, file), question, text);

export class RecordedResolver {
  readonly asked = new Map<Question, Map<string, Answered>>();
  /** Whether it has looked at what files import. */
  readsImports = false;
  /** Asking it directly records nothing. */
  readonly modules: ModuleResolver;
  private readonly digests = new Map<unknown, number>();

  constructor(
    readonly language: Language,
    private readonly family: Family,
  ) {
    const { files, manifests } = family;
    this.modules =
      language.modules?.({
        sources: new Set([...files.values()].filter(({ language }) => !language.embeddedIn).map(({ path }) => path)),
        manifests,
        namespaceOf: (path) => files.get(path)?.source.namespace,
        importsOf: (path) => {
          this.readsImports = true;
          return files.get(path)?.source.specifiers() ?? [];
        },
      }) ?? NO_MODULES;
  }

  resolve(specifier: string, importer: string): ModuleTarget | undefined {
    return this.ask('resolve', importer, specifier);
  }
  submodule(parent: string, name: string): ModuleTarget | undefined {
    return this.modules.submodule && this.ask('submodule', parent, name);
  }
  global(name: string, importer: string): ModuleTarget | undefined {
    return this.modules.global && this.ask('global', importer, name);
  }
  implicitImports(importer: string): readonly ImplicitImport[] {
    return (this.modules.implicitImports && this.ask('implicitImports', importer, '')) ?? NO_IMPORTS;
  }
  reach(user: string, file: string): number {
    if (!this.modules.reachesByImports) return this.modules.reach ? this.ask('reach', user, file)! : 0;
    this.family.solver.reads.note(keyOfQuestion('reach', user, file));
    return this.modules.reach!(user, file);
  }

  /** An answer that is neither kept nor recorded. */
  replay(question: Question, file: string, text: string): unknown {
    return QUESTIONS[question](this.modules, file, text);
  }

  digestOf(answer: unknown): number {
    return remembered(this.digests, answer, () => {
      const isLarge = ((answer as { files?: unknown[] } | undefined)?.files?.length ?? 0) > MAX_FILES_PER_IMPORT;
      return hashOfText(JSON.stringify(isLarge ? { ...(answer as object), files: true } : answer) ?? '');
    });
  }

  private ask<Asked extends Question>(question: Asked, file: string, text: string): Answer<Asked> {
    const byFile = this.asked.get(question) ?? remembered(this.asked, question as Question, () => new Map());
    let about: Answered | undefined = byFile.get(file);
    if (!about) byFile.set(file, (about = { place: placeOf(question, file), answers: new Map() }));
    this.family.solver.reads.note(keyAt(about.place, question, text));
    if (!about.answers.has(text)) about.answers.set(text, QUESTIONS[question](this.modules, file, text));
    return about.answers.get(text) as Answer<Asked>;
  }
}
