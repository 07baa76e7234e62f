/** Finds rows of facts by name, in any file of a family, and loads no other file. */
import type { LinkedFile } from '../linked-file.js';
import type { Solver } from '../solver.js';
import { hashOfText, keyOf, type Key } from './keys.js';
import { Postings, type FileKeys } from './postings.js';

export type AddRow = (key: Key, row: number) => void;

/** One way to find rows, such as every symbol by its name. */
interface Definition {
  /** It is stored under this name. */
  name: string;
  list(file: LinkedFile, add: AddRow): void;
  /** Its entries follow from other files too. It is made by `Directory.prepare`, before anything asks for it. */
  isDerived?: true;
  /**
   * What `rows` promises of an entry, besides what its readers record themselves: they are linked again when this text
   * changes. An entry without one may come and go unnoticed, but for `has`.
   */
  promise?(file: LinkedFile, row: number): string | undefined;
}

/** Every listing, by name. After an edit each is compared for the changed files. */
export const LISTINGS = new Map<string, Listing>();

export type Listing = Definition & { rowsPlace: Key; presencePlace: Key };

/** Call it at the top of a module. */
export function defineListing(definition: Definition): Listing {
  const { name } = definition;
  const places = { rowsPlace: hashOfText(`rows of ${name}`), presencePlace: hashOfText(`presence in ${name}`) };
  return LISTINGS.set(name, { ...definition, ...places }).get(name)!;
}

/** The listings of an earlier link. */
export interface StoredListings {
  postingsOf(name: string): Postings | undefined;
  /** The file at an earlier position, if its entries still hold. */
  keptFile(position: number, listing: Listing): LinkedFile | undefined;
  /** The files whose entries may not. */
  changedFiles(listing: Listing): readonly LinkedFile[];
}

interface Lists {
  fresh: Postings;
  stored: Postings | undefined;
}

export class Directory {
  /** Each listing is made when it is first used. */
  readonly lists = new Map<Listing, Lists>();

  constructor(
    private readonly files: ReadonlyMap<string, LinkedFile>,
    /** By position. */
    private readonly allFiles: readonly LinkedFile[],
    private readonly solver: Solver,
    private readonly earlier?: StoredListings,
  ) {}

  has(listing: Listing, key: Key): boolean {
    const { fresh, stored } = this.prepare(listing);
    this.solver.reads.note(keyOf(listing.presencePlace, key));
    if (fresh.some(key, isAny)) return true;
    return stored?.some(key, (position) => this.earlier!.keptFile(position, listing) !== undefined) ?? false;
  }

  /** By path, and then as listed. A few may be of another name with the same key. */
  rows<Item>(listing: Listing, key: Key, itemAt: (file: LinkedFile, row: number) => Item): Item[] {
    const { fresh, stored } = this.prepare(listing);
    if (listing.promise) this.solver.reads.note(keyOf(listing.rowsPlace, key));
    const found: [LinkedFile, number][] = [];
    fresh.some(key, (position, place) => void found.push([this.allFiles[position]!, fresh.rowAt(place)]));
    stored?.some(key, (position, place) => {
      const file = this.earlier!.keptFile(position, listing);
      if (file) found.push([file, stored.rowAt(place)]);
    });
    if (stored) found.sort(([a], [b]) => a.position - b.position);
    return found.map(([file, row]) => itemAt(file, row));
  }

  prepare(listing: Listing): Lists {
    let lists = this.lists.get(listing);
    if (!lists) {
      const stored = this.earlier?.postingsOf(listing.name);
      const files = stored ? this.earlier!.changedFiles(listing) : [...this.files.values()];
      const entries = files.flatMap((file) => {
        if (listing.isDerived) this.solver.rest();
        return this.entriesOf(listing, file) ?? [];
      });
      const fresh = Postings.of(entries);
      this.lists.set(listing, (lists = { fresh, stored }));
    }
    return lists;
  }

  entriesOf(listing: Listing, file: LinkedFile): Required<FileKeys> | undefined {
    const [keys, rows]: [Key[], number[]] = [[], []];
    const list = (): void => listing.list(file, (key, row) => void (keys.push(key), rows.push(row)));
    if (listing.isDerived) this.solver.readFor(file, list);
    else this.solver.glanceAt(file, list);
    if (keys.length === 0) return undefined;
    return { file: file.position, keys: Int32Array.from(keys), rows: Int32Array.from(rows) };
  }
}

const isAny = (): boolean => true;
