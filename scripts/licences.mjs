import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { grammars } from './bundle.mjs';
import { readManifest, root } from './run.mjs';

/** esbuild names the source of each inlined module in a comment. */
const INLINED_PACKAGE = /^\/\/ (.*node_modules\/(?:@[^/]+\/)?[^/]+)\//gm;

function licenceIn(folder) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (files.length === 0) throw new Error(`${folder} is shipped in a package, but holds no licence file.`);
  return files.map((name) => readFileSync(join(folder, name), 'utf8').trim()).join('\n\n');
}

function packageNotice(folder) {
  const { name, version } = readManifest(folder);
  return `${name} ${version}\n\n${licenceIn(folder)}`;
}

/** A grammar that is not from npm has its licence beside its wasm file. */
const grammarNotice = (grammar) =>
  grammar.package
    ? packageNotice(join(root, 'node_modules', grammar.package))
    : `The ${grammar.name} grammar\n\n${licenceIn(dirname(grammar.path))}`;

function inlinedPackages(folder) {
  const dist = join(folder, 'dist');
  const sources = readdirSync(dist, { recursive: true })
    .filter((file) => /\.[cm]?js$/.test(file))
    .flatMap((file) => [...readFileSync(join(dist, file), 'utf8').matchAll(INLINED_PACKAGE)]);
  return [...new Set(sources.map(([, path]) => join(root, path.slice(path.indexOf('node_modules')))))];
}

/** Gives a built package our licence, and those of the grammars and libraries that it carries. */
export function writeLicences(folder) {
  copyFileSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
  const notices = new Set([
    ...(existsSync(join(folder, 'dist/grammars')) ? grammars().map(grammarNotice) : []),
    ...inlinedPackages(folder).map(packageNotice),
  ]);
  if (notices.size === 0) return;
  const parts = ['This package includes the following works.', ...[...notices].sort()];
  writeFileSync(join(folder, 'dist/THIRD-PARTY-NOTICES.txt'), `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
