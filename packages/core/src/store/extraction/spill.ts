/** Compressed facts are not needed between their extraction and the end of the link, so they wait on disk. */
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { PRIVATE_FILE } from '@gitnexus/snapshot/disk';
import { StoredFacts, type CachedFacts } from './fact-cache.js';

export class Spill {
  private readonly fd: number;
  private end = 0;

  constructor(private readonly path: string) {
    this.fd = openSync(path, 'wx+', PRIVATE_FILE);
  }

  /** What it gives holds until `close`. */
  take({ hash, size, facts, compressed }: CachedFacts): CachedFacts {
    writeFileSync(this.fd, compressed);
    const stored = new StoredFacts(hash, size, this, this.end, compressed.length);
    this.end += compressed.length;
    stored.facts = facts;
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
}
