import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '@gitnexus/core';

const MARK = '<!-- Written by `gitnexus wiki`, which overwrites edits. -->';

const isOurs = (file: string): boolean => lstatSync(file).isFile() && readFileSync(file, 'utf8').includes(MARK);

export function refuseLink(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new UsageError(`${path} is a link, and is not followed. Choose another folder with --out.`);
}

/** Replaces the pages of an earlier run. If a page would replace any other file, nothing is written. */
export function writePages(folder: string, pages: ReadonlyMap<string, string>): void {
  const subfolders = ['areas', 'flows'].map((name) => join(folder, name));
  const files = new Map([...pages].map(([path, text]) => [join(folder, path), text]));
  [...subfolders, ...files.keys()].forEach(refuseLink);
  const foreign = [...files.keys()].find((file) => existsSync(file) && !isOurs(file));
  if (foreign)
    throw new UsageError(
      `${foreign} is not a page of this wiki, and was left alone. Choose another folder with --out.`,
    );

  for (const [file, text] of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${text}\n${MARK}\n`);
  }
  for (const subfolder of subfolders.filter((path) => existsSync(path))) {
    const others = readdirSync(subfolder).map((name) => join(subfolder, name));
    for (const file of others) if (!files.has(file) && file.endsWith('.md') && isOurs(file)) rmSync(file);
  }
}
