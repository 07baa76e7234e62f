import { DamagedIndexError } from './errors.js';
import { HEADER_WORDS, Header, MAGIC, PAGE_SIZE, SNAPSHOT_VERSION, pageChecksum } from './layout.js';

/** Where a snapshot's bytes come from, such as an open file. */
export interface ByteSource {
  readonly size: number;
  read(offset: number, length: number): Uint8Array;
  close(): void;
}

/**
 * A snapshot's bytes, each page fetched and checked on first use. The buffer spans the whole file, but the system only
 * backs the pages that are touched.
 */
export class PagedFile {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly bodyLength: number;
  private readonly source: ByteSource | undefined;
  private readonly isLoaded: Uint8Array;

  constructor(source: ByteSource | Uint8Array) {
    if (ArrayBuffer.isView(source)) {
      this.bytes = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
    } else {
      this.source = source;
      this.bytes = new Uint8Array(source.size);
    }
    const size = this.bytes.length;
    if (size < HEADER_WORDS * 4) throw new DamagedIndexError('it is cut short');
    this.words = new Int32Array(this.bytes.buffer, this.bytes.byteOffset, size >>> 2);

    this.fetch(0, HEADER_WORDS * 4);
    if (this.words[Header.Magic] !== MAGIC) throw new DamagedIndexError('it is not a GitNexus snapshot');
    const version = this.words[Header.Version];
    if (version !== SNAPSHOT_VERSION) {
      throw new DamagedIndexError(`it has format ${version}, and this version reads format ${SNAPSHOT_VERSION}`);
    }
    this.bodyLength = this.words[Header.BodyLength]! >>> 0;
    const pageCount = Math.ceil(this.bodyLength / PAGE_SIZE);
    if (this.bodyLength + pageCount * 4 !== size) throw new DamagedIndexError('it has the wrong length');
    this.isLoaded = new Uint8Array(pageCount);
    this.fetch(this.bodyLength, size);
    this.load(0, HEADER_WORDS * 4);
  }

  /** Makes `bytes` trustworthy from `start` up to `end`. */
  load(start: number, end: number): void {
    if (start < 0 || start > end || end > this.bodyLength) throw new DamagedIndexError('an offset is out of range');
    if (start === end) return;
    const last = Math.floor((end - 1) / PAGE_SIZE);
    for (let page = Math.floor(start / PAGE_SIZE); page <= last; page++) {
      if (!this.isLoaded[page]) return this.loadPages(page, last);
    }
  }

  private loadPages(first: number, last: number): void {
    // Fetching replaces pages that were checked before, so they lose their mark too.
    this.isLoaded.fill(0, first, last + 1);
    this.fetch(first * PAGE_SIZE, Math.min((last + 1) * PAGE_SIZE, this.bodyLength));
    for (let page = first; page <= last; page++) {
      if (pageChecksum(this.words, page, this.bodyLength) !== this.words[(this.bodyLength >>> 2) + page]) {
        throw new DamagedIndexError('its contents were altered');
      }
      this.isLoaded[page] = 1;
    }
  }

  private fetch(start: number, end: number): void {
    if (!this.source) return;
    const fetched = this.source.read(start, end - start);
    if (fetched.length !== end - start) throw new DamagedIndexError('it is cut short');
    this.bytes.set(fetched, start);
  }

  close(): void {
    this.source?.close();
  }
}
