/** Compressed facts are not needed between their extraction and the end of the link, so they wait on disk. */
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { PRIVATE_FILE } from '@gitnexus/snapshot/disk';
import { StoredFacts, type CachedFacts } from './fact-cache.js';

/** The system gets a block this large back when it is freed. Small ones stay with the process. */
const SLAB_BYTES = 40e6;

export class Spill {
  private readonly fd: number;
  private end = 0;
  private room = new Uint8Array();

  constructor(private readonly path: string) {
    this.fd = openSync(path, 'wx+', PRIVATE_FILE);
  }

  /** What it gives holds until `close`. */
  take({ hash, size, facts, compressed }: CachedFacts): CachedFacts {
    writeFileSync(this.fd, compressed);
    const stored = new StoredFacts(hash, size, this, this.end, compressed.length);
    this.end += compressed.length;
    stored.facts = facts && this.inSlab(facts);
    return stored;
  }

  read(offset: number, length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    readSync(this.fd, bytes, 0, length, offset);
    return bytes;
  }

  close(): void {
    closeSync(this.fd);
    rmSync(this.path, { force: true });
  }

  private inSlab(facts: Uint8Array): Uint8Array {
    if (this.room.length < facts.length) this.room = new Uint8Array(Math.max(SLAB_BYTES, facts.length));
    const copy = this.room.subarray(0, facts.length);
    copy.set(facts);
    // Facts are read as 32-bit words.
    this.room = this.room.subarray(Math.ceil(facts.length / 4) * 4);
    return copy;
  }
}
