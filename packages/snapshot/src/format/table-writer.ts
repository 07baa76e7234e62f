import { ByteWriter } from './bytes.js';
import {
  HEADER_WORDS,
  Header,
  MAGIC,
  PAGE_SIZE,
  SNAPSHOT_VERSION,
  TABLES,
  pageChecksum,
  type TableName,
} from './layout.js';

/** Record `i` is `bytes` from `offsets[i]` to `offsets[i + 1]`. */
export interface TableData {
  offsets: Uint32Array;
  bytes: Uint8Array;
}

export function tableOf<T>(items: readonly T[], write: (out: ByteWriter, item: T, index: number) => void): TableData {
  const out = new ByteWriter();
  const offsets = new Uint32Array(items.length + 1);
  for (let index = 0; index < items.length; index++) {
    write(out, items[index]!, index);
    offsets[index + 1] = out.length;
  }
  return { offsets, bytes: out.written };
}

/** Gathers pieces into records by a counting sort. Piece `i` ends at `ends[i]` and belongs to `records[i]`. */
export function gather(source: Uint8Array, ends: Int32Array, records: Int32Array, recordCount: number): TableData {
  const offsets = new Uint32Array(recordCount + 1);
  for (let piece = 0, start = 0; piece < ends.length; start = ends[piece++]!) {
    offsets[records[piece]! + 1]! += ends[piece]! - start;
  }
  for (let record = 0; record < recordCount; record++) offsets[record + 1]! += offsets[record]!;

  const bytes = new Uint8Array(offsets[recordCount]!);
  const next = offsets.slice();
  for (let piece = 0, from = 0; piece < ends.length; piece++) {
    let to = next[records[piece]!]!;
    for (const end = ends[piece]!; from < end;) bytes[to++] = source[from++]!;
    next[records[piece]!] = to;
  }
  return { offsets, bytes };
}

function doubled(list: Int32Array): Int32Array {
  const grown = new Int32Array(list.length * 2);
  grown.set(list);
  return grown;
}

/** Builds a table whose records are written a piece at a time, in any order. */
export class PieceWriter {
  readonly out = new ByteWriter();
  private ends: Int32Array;
  private records: Int32Array;
  private count = 0;

  constructor(expectedPieces = 1024) {
    this.ends = new Int32Array(expectedPieces + 1);
    this.records = new Int32Array(expectedPieces + 1);
  }

  /** Appends to `record` whatever was written to `out` since the last call. */
  appendTo(record: number): void {
    if (this.count === this.ends.length) {
      this.ends = doubled(this.ends);
      this.records = doubled(this.records);
    }
    this.ends[this.count] = this.out.length;
    this.records[this.count++] = record;
  }

  finish(recordCount: number): TableData {
    return gather(this.out.bytes, this.ends.subarray(0, this.count), this.records, recordCount);
  }
}

/** Numbers each distinct string in order of first use. */
export class StringPool {
  readonly strings: string[] = [];
  private readonly ids = new Map<string, number>();
  private lastId = 0;
  private readonly out = new ByteWriter();
  private readonly offsets = [0];

  idOf(text: string): number {
    // Paths come in long runs.
    if (text === this.strings[this.lastId]) return this.lastId;
    let id = this.ids.get(text);
    if (id === undefined) this.ids.set(text, (id = this.strings.push(text) - 1));
    return (this.lastId = id);
  }

  /** The table of the strings so far. */
  finish(): TableData {
    const { strings, out, offsets } = this;
    while (offsets.length <= strings.length) {
      out.text(strings[offsets.length - 1]!);
      offsets.push(out.length);
    }
    return { offsets: new Uint32Array(offsets), bytes: out.written };
  }
}

const wordsFor = (byteCount: number): number => Math.ceil(byteCount / 4);

export function writeChecksums(words: Int32Array): void {
  const body = words.subarray(0, words[Header.BodyLength]! / 4);
  for (let page = 0, start = 0; start < body.length; page++) {
    words[body.length + page] = pageChecksum(body.subarray(start, (start += PAGE_SIZE / 4)), page);
  }
}

export function assemble(tables: Record<TableName, TableData>, edgeCount: number): Uint8Array {
  const sizeOf = ({ offsets, bytes }: TableData) => offsets.length + wordsFor(bytes.length);
  const bodyWords = TABLES.reduce((sum, name) => sum + sizeOf(tables[name]), HEADER_WORDS);
  const bodyLength = bodyWords * 4;
  const pageCount = Math.ceil(bodyLength / PAGE_SIZE);
  const words = new Int32Array(bodyWords + pageCount);
  const file = new Uint8Array(words.buffer);

  words[Header.Magic] = MAGIC;
  words[Header.Version] = SNAPSHOT_VERSION;
  words[Header.BodyLength] = bodyLength;
  words[Header.EdgeCount] = edgeCount;
  let at = HEADER_WORDS;
  TABLES.forEach((name, position) => {
    const { offsets, bytes } = tables[name];
    words.set([at * 4, offsets.length - 1], Header.Tables + 2 * position);
    words.set(offsets, at);
    file.set(bytes, (at + offsets.length) * 4);
    at += sizeOf(tables[name]);
  });
  writeChecksums(words);
  return file;
}
