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

/** Each part is a record. */
export function joined(parts: readonly Uint8Array[]): TableData {
  const offsets = new Uint32Array(parts.length + 1);
  parts.forEach(({ length }, at) => (offsets[at + 1] = offsets[at]! + length));
  const bytes = new Uint8Array(offsets[parts.length]!);
  parts.forEach((part, at) => bytes.set(part, offsets[at]));
  return { offsets, bytes };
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

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Offsets are signed 32-bit words. */
const MAX_BODY_LENGTH = 2 ** 31 - 1;

/** One for each page of the parts, which together are whole words. */
export function checksumsOf(parts: readonly Uint8Array[]): Int32Array {
  const sums: number[] = [];
  const page = new Int32Array(PAGE_SIZE / 4);
  const bytes = bytesOf(page);
  let filled = 0;
  for (const part of parts) {
    for (let at = 0; at < part.length;) {
      const piece = part.subarray(at, at + PAGE_SIZE - filled);
      bytes.set(piece, filled);
      at += piece.length;
      filled = (filled + piece.length) % PAGE_SIZE;
      if (filled === 0) sums.push(pageChecksum(page, sums.length));
    }
  }
  if (filled > 0) sums.push(pageChecksum(page.subarray(0, filled / 4), sums.length));
  return Int32Array.from(sums);
}

/** The file in parts, since joining them would take its size in memory again. */
export function assemble(tables: Record<TableName, TableData>, edgeCount: number): Uint8Array[] {
  const header = new Int32Array(HEADER_WORDS);
  const parts = [bytesOf(header)];
  let length = header.byteLength;
  TABLES.forEach((name, position) => {
    const { offsets, bytes } = tables[name];
    const padding = new Uint8Array(-bytes.length & 3);
    header.set([length, offsets.length - 1], Header.Tables + 2 * position);
    parts.push(bytesOf(offsets), bytes, padding);
    length += offsets.byteLength + bytes.length + padding.length;
  });
  if (length > MAX_BODY_LENGTH) {
    throw new RangeError(
      'The graph is larger than 2 GB. Name generated or vendored folders in .gitnexusignore, or index a subfolder.',
    );
  }
  header[Header.Magic] = MAGIC;
  header[Header.Version] = SNAPSHOT_VERSION;
  header[Header.BodyLength] = length;
  header[Header.EdgeCount] = edgeCount;
  return [...parts, bytesOf(checksumsOf(parts))];
}
