// What the tools are given to do. Every choice follows from the corpus alone, so runs can be compared.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { run } from '../../scripts/run.mjs';
import { commit, listFiles } from '../corpus.mjs';

const LANGUAGES = {
  typescript: { file: /(?<!\.d)\.ts$/, declare: (name) => `export function ${name}() {}` },
  javascript: { file: /\.js$/, declare: (name) => `function ${name}() {}` },
  python: { file: /\.py$/, declare: (name) => `def ${name}():\n    pass` },
  go: { file: /\.go$/, declare: (name) => `func ${name}() {}` },
  java: { file: /(?<!-info)\.java$/, declare: (name) => `class ${name} {}` },
  rust: { file: /\.rs$/, declare: (name) => `pub fn ${name}() {}` },
  c: { file: /\.c$/, declare: (name) => `void ${name}(void) {}` },
};

const spread = (items, count) =>
  Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);

/** Each edit appends one new declaration, to files spread over the corpus. */
export function editsOf(folder, language, count) {
  const { file, declare } = LANGUAGES[language];
  const sources = listFiles(folder).filter((path) => file.test(path));
  return spread(sources, count).map((path, at) => {
    const name = `benchmarkProbe${at}`;
    return { path, name, text: `\n${declare(name)}\n` };
  });
}

/** Functions and methods spread over the graph that `exportLaunch` prints. */
export function symbolsOf(exportLaunch, count) {
  const { command, args, cwd, env } = exportLaunch;
  const graph = run(command, args, { cwd, env, encoding: 'buffer' });
  const nodes = graph.subarray(0, graph.indexOf('\n{"edge"')).toString().split('\n');
  const callables = nodes
    .map((line) => JSON.parse(line).node)
    .filter(({ label, isTest }) => (label === 'Function' || label === 'Method') && !isTest);
  return spread(callables, count);
}

/** Copies whole folders, in hash order, up to a tenth of the corpus's lines. Gives the share that it took. */
export function copyTenth(source, target) {
  const files = listFiles(source);
  const linesIn = new Map();
  for (const file of files) {
    const lines = readFileSync(join(source, file), 'utf8').split('\n').length;
    linesIn.set(dirname(file), (linesIn.get(dirname(file)) ?? 0) + lines);
  }
  const total = [...linesIn.values()].reduce((sum, lines) => sum + lines);
  const hash = (folder) => createHash('sha256').update(folder).digest('hex');
  const chosen = new Set();
  let taken = 0;
  for (const folder of [...linesIn.keys()].sort((a, b) => hash(a).localeCompare(hash(b)))) {
    if (taken + linesIn.get(folder) > total / 10) continue;
    chosen.add(folder);
    taken += linesIn.get(folder);
  }
  const isManifest = (file) => ['go.mod', 'package.json', 'Cargo.toml'].includes(basename(file));
  for (const file of files) {
    if (chosen.has(dirname(file)) || isManifest(file)) cpSync(join(source, file), join(target, file));
  }
  commit(target, 'A tenth');
  return taken / total;
}
