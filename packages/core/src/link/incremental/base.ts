/**
 * Finds the files that the edits since a whole link have reached. It compares each edited file with its earlier facts,
 * and the keys that differ name the files that looked them up. Those looked up all that their answers rest on, however
 * many files away, so the search ends there. Only what a file derives for others, such as the type that an extension
 * extends, can carry it further.
 *
 *     export function open(): Store { return new Store(); }
 *
 * After an edit of this body no key differs, and only its own file is linked again. After an edit of the result type,
 * so are the files that looked up `open` in it.
 */
import type { Snapshot } from '@gitnexus/snapshot';
import { byPath } from '../../base/order.js';
import { familyOf, languageNamed } from '../../languages/registry.js';
import { prepareLinks } from '../link-file.js';
import { NO_NODE, type FileSource, type LinkedFile } from '../linked-file.js';
import { openProgram, readFacts, sourceOf, type ExtractedFile, type Program } from '../program.js';
import { LISTINGS, type Listing } from '../reads/directory.js';
import type { Key } from '../reads/keys.js';
import { changedKeys } from './changed-keys.js';
import { settingOf, type Ledger } from './ledger.js';
import { changedAnswers, type ChangedAnswers } from './questions.js';
import { RecentLinks } from './recent-links.js';

/** Past this share of the files, and this many, linking all is about as quick. */
const MAX_REACHED_SHARE = 0.25;
const FEW_FILES = 64;

export interface Reached {
  program: Program;
  files: Set<LinkedFile>;
  /** The source files of the base that are gone. */
  removed: Set<string>;
  /** As in `ChangedAnswers`. */
  importers: Set<string>;
  /** The keys that find something else than in the base. */
  keys: Set<Key>;
}

const familyNamed = ({ families }: Program, name: string) => families.find((family) => family.name === name)!;

/** A whole graph and its ledger. A process that makes one layer after another keeps it. */
export class Base {
  readonly recent: RecentLinks;
  private readonly sources: FileSource[];
  private program: Program | undefined;
  /** By family: how its files stood when its resolvers were last asked again, and what that changed. */
  private readonly replays = new Map<string, { state: string } & ChangedAnswers>();

  constructor(
    readonly snapshot: Snapshot,
    readonly ledger: Ledger,
    factsOf: (path: string) => Uint8Array,
  ) {
    this.recent = new RecentLinks(snapshot.nodeCount);
    const { paths, hashes, languages, namespaces } = ledger.catalog;
    this.sources = paths.map((path, position) => ({
      path,
      hash: hashes[position]!,
      language: languages[position]!,
      namespace: namespaces[position] ?? undefined,
      specifiers: () => ledger.specifiersAt(position),
      facts: () => readFacts(factsOf(path)),
      nodeAt: (id) => ledger.nodeAt(position, id),
    }));
  }

  /** Nothing where the edits reach so far that a whole link is as good. */
  reachedIn(extracted: readonly ExtractedFile[], manifests: ReadonlyMap<string, string>): Reached | undefined {
    const { ledger } = this;
    const { paths } = ledger.catalog;
    const limit = Math.max(FEW_FILES, paths.length * MAX_REACHED_SHARE);
    const edited = new Set(extracted.flatMap((file) => (ledger.positionOf(file) === undefined ? file.path : [])));
    if (edited.size > limit) return undefined;
    const sources = extracted
      .toSorted(byPath)
      .map((file) => (edited.has(file.path) ? sourceOf(file) : this.sources[ledger.positions.get(file.path)!]!));
    const editedSources = sources.filter(({ path }) => edited.has(path));
    const present = new Set(extracted.map(({ path }) => path));
    const removed = new Set(paths.filter((path) => !present.has(path)));

    const reached = new Set([...removed, ...edited]);
    const changed = new Set<Key>();
    const reach = (keys: readonly Key[]): void => {
      for (const key of keys) changed.add(key);
      for (const path of ledger.readersOf(keys)) reached.add(path);
    };
    // The files for which the stored rows of derived listings no longer hold.
    const moved = new Set(edited);
    for (;;) {
      const movedBefore = moved.size;
      const program = this.open(sources, manifests, edited, new Set(moved));
      if (settingOf(program) !== ledger.catalog.setting) return undefined;
      const earlier = (this.program ??= this.open(this.sources, manifests, new Set(), new Set()));
      const files = new Map(program.allFiles.map((file) => [file.path, file]));
      const answers = this.changedModules(earlier, program, editedSources, removed);
      reach(answers.flatMap(({ keys }) => keys));
      const findings = new Map<Key, string>();
      // The loop also meets the files that it adds.
      for (const path of reached) {
        if (reached.size > limit) return undefined;
        const states = [earlier.allFiles[ledger.positions.get(path) ?? -1], files.get(path)];
        for (const name of new Set(states.flatMap((file) => file?.family.name ?? []))) {
          const [before, after] = states.map((file) => (file?.family.name === name ? file : undefined));
          const [was, is] = [earlier, program].map((one) => familyNamed(one, name).directory);
          const { keys, hasMoved } = changedKeys({
            before,
            after,
            isEdited: edited.has(path) || removed.has(path),
            listings: [...LISTINGS.values()].filter((listing) => ledger.listing(name, listing.name)),
            hasFlipped: (listing, key) => was!.has(listing, key) !== is!.has(listing, key),
          });
          reach(keys.map(([key]) => key));
          for (const [key, found] of keys) findings.set(key, `${findings.get(key) ?? ''}${path} ${found}\n`);
          if (hasMoved && after) moved.add(path);
        }
      }
      if (moved.size === movedBefore) {
        const linked = [...reached].flatMap((path) => files.get(path) ?? []).filter((file) => !file.isLibrary);
        const modules = JSON.stringify(this.projectOf(editedSources, removed, true));
        this.recent.moveTo(program, { findings, modules });
        const importers = new Set(answers.flatMap((one) => one.importers));
        return { program, files: new Set(linked), removed, importers, keys: changed };
      }
    }
  }

  private open(
    sources: readonly FileSource[],
    manifests: ReadonlyMap<string, string>,
    edited: ReadonlySet<string>,
    moved: ReadonlySet<string>,
  ): Program {
    const { paths } = this.ledger.catalog;
    const changedIn = (listing: Listing) => (listing.isDerived ? moved : edited);
    const program = openProgram(sources, manifests, (family, files) => ({
      postingsOf: (listing) => this.ledger.listing(family, listing),
      keptFile: (position, listing) =>
        changedIn(listing).has(paths[position]!) ? undefined : files.get(paths[position]!),
      changedFiles: (listing) => [...changedIn(listing)].flatMap((path) => files.get(path) ?? []),
    }));
    prepareLinks(program);
    return program;
  }

  private earlierOf(path: string): FileSource | undefined {
    return this.sources[this.ledger.positions.get(path) ?? -1];
  }

  private importersOf(path: string): string[] {
    const node = this.earlierOf(path)?.nodeAt!(0) ?? NO_NODE;
    const edges = node === NO_NODE ? [] : this.snapshot.incoming(node, ['IMPORTS']);
    return edges.map(({ from }) => this.snapshot.node(from).filePath);
  }

  /** What module resolvers see otherwise than in the base, of the files that pass `test` now or did then. */
  private projectOf(
    edited: readonly FileSource[],
    removed: Iterable<string>,
    seesImports: boolean,
    test: (source: FileSource) => boolean = () => true,
  ) {
    const viewOf = (source?: FileSource) =>
      source && test(source) && [source.path, source.language, source.namespace, seesImports && source.specifiers()];
    const views = [
      ...edited.map((source) => [source.path, viewOf(source)] as const),
      ...Array.from(removed, (path) => [path, false] as const),
    ];
    return views.filter(
      ([path, view]) => JSON.stringify(view || false) !== JSON.stringify(viewOf(this.earlierOf(path)) || false),
    );
  }

  /** The resolvers' answers that have changed. They see paths and namespaces, and some see imports. */
  private changedModules(
    earlier: Program,
    { families }: Program,
    edited: readonly FileSource[],
    removed: ReadonlySet<string>,
  ): ChangedAnswers[] {
    return families.flatMap((family) => {
      const { name } = family;
      const isOwn = ({ language }: FileSource): boolean => familyOf(languageNamed(language)) === name;
      const changes = this.projectOf(edited, removed, this.ledger.catalog.readsImports.includes(name), isOwn);
      if (changes.length === 0) return [];
      const state = JSON.stringify(changes);
      if (this.replays.get(name)?.state !== state) {
        const answers = changedAnswers(this.ledger.questionsOf(name), {
          before: familyNamed(earlier, name),
          after: family,
          paths: changes.map(([path]) => path),
          importersOf: (path) => this.importersOf(path),
        });
        this.replays.set(name, { state, ...answers });
      }
      return this.replays.get(name)!;
    });
  }
}
