import { ByteReader } from './bytes.js';
import { DamagedIndexError } from './errors.js';
import { HEADER_WORDS, Header, MAGIC, PAGE_SIZE, SNAPSHOT_VERSION, pageChecksum } from './layout.js';

/** Where a snapshot's bytes come from, such as an open file. */
export interface ByteSource {
  readonly size: number;
  /** The snapshot keeps the bytes, so they must not be reused. */
  read(offset: number, length: number): Uint8Array;
  close(): void;
}

/** A snapshot's bytes, each page fetched and checked on first use. */
export class PagedFile {
  readonly bodyLength: number;
  private readonly checksums: Int32Array;
  private readonly pages: (Uint8Array | undefined)[];

  constructor(private readonly source: ByteSource) {
    if (source.size < HEADER_WORDS * 4) throw new DamagedIndexError('it is cut short');
    const header = this.fetch(0, HEADER_WORDS * 4);
    if (header[Header.Magic] !== MAGIC) throw new DamagedIndexError('it is not a GitNexus snapshot');
    const version = header[Header.Version];
    if (version !== SNAPSHOT_VERSION) {
      throw new DamagedIndexError(`it has format ${version}, and this version reads format ${SNAPSHOT_VERSION}`);
    }
    this.bodyLength = header[Header.BodyLength]! >>> 0;
    const pageCount = Math.ceil(this.bodyLength / PAGE_SIZE);
    if (this.bodyLength + pageCount * 4 !== source.size) throw new DamagedIndexError('it has the wrong length');
    this.checksums = this.fetch(this.bodyLength, source.size);
    this.pages = new Array<undefined>(pageCount);
  }

  private fetch(start: number, end: number): Int32Array {
    let bytes = this.source.read(start, end - start);
    if (bytes.length !== end - start) throw new DamagedIndexError('it is cut short');
    if (bytes.byteOffset % 4 !== 0) bytes = new Uint8Array(bytes);
    return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  }

  /** Loads the pages from `first` to `last` in one read, and returns the first. */
  private load(first: number, last: number): Uint8Array {
    if (!(last < this.pages.length)) throw new DamagedIndexError('an offset is out of range');
    const fetched = this.fetch(first * PAGE_SIZE, Math.min((last + 1) * PAGE_SIZE, this.bodyLength));
    for (let page = first; page <= last; page++) {
      const words = fetched.subarray(((page - first) * PAGE_SIZE) / 4, ((page - first + 1) * PAGE_SIZE) / 4);
      if (pageChecksum(words, page) !== this.checksums[page]) throw new DamagedIndexError('its contents were altered');
      this.pages[page] = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
    }
    return this.pages[first]!;
  }

  byteAt(at: number): number {
    const page = (at / PAGE_SIZE) | 0;
    return (this.pages[page] ?? this.load(page, page))[at % PAGE_SIZE] ?? 0;
  }

  wordAt(at: number): number {
    return (
      (this.byteAt(at) | (this.byteAt(at + 1) << 8) | (this.byteAt(at + 2) << 16) | (this.byteAt(at + 3) << 24)) >>> 0
    );
  }

  reader(start: number, end: number): ByteReader {
    if (start > end || end > this.bodyLength) throw new DamagedIndexError('an offset is out of range');
    const first = (Math.min(start, end - 1) / PAGE_SIZE) | 0;
    const last = ((end - 1) / PAGE_SIZE) | 0;
    let bytes = this.pages[first] ?? this.load(first, last);
    if (last > first) {
      bytes = new Uint8Array((last - first + 1) * PAGE_SIZE);
      for (let page = first; page <= last; page++) {
        bytes.set(this.pages[page] ?? this.load(page, last), (page - first) * PAGE_SIZE);
      }
    }
    return new ByteReader(bytes, start - first * PAGE_SIZE, end - first * PAGE_SIZE);
  }

  verify(): void {
    this.load(0, this.pages.length - 1);
  }
}
