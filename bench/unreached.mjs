// Plants uncalled functions in a copy of a checkout, and counts those that `check --unreached` lists.
// It also draws some of the other claims, for reading. docs/figures.md gives the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { analyze, callTool, LocalHost, openRepo } from '../packages/core/dist/index.js';
import { main, run } from '../scripts/run.mjs';
import { shuffled } from './matches/seeded.mjs';

const USAGE = 'Usage: node bench/unreached.mjs <checkout>... [--seed 1] [--count 10]';
const CLAIMS_DRAWN = 15;
const PAGE = 1000;
const NOT_COPIED = /^(?:\.git|\.gitnexus|node_modules)$/;
const MARKED = /(?:^|\/)(?:migrat\w+|examples?|vendor|gen|generated)\/|\.d\.ts$/i;
/** Some of the verbs also start the names of frameworks' hooks. */
const VERBS = 'get build format compute parse load count merge is find'.split(' ');
const NOUNS = 'quota ledger digest margin roster tariff docket rebate parcel voucher'.split(' ');

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const pascal = (words) => words.map(capitalised).join('');
const camel = ([first, ...rest]) => first + pascal(rest);
const modifiers = (head, pattern) => (head.match(pattern) ?? []).map((word) => `${word} `).join('');

/** By extension: the name and the lines of a function of the same kind and visibility as `beside`. */
const PLANTS = {
  py(words, { kind, name: other }) {
    const name = (/^_[^_]/.test(other) ? '_' : '') + words.join('_');
    return [name, `def ${name}(${kind === 'Method' ? 'self, ' : ''}rows):`, '    return len(rows)'];
  },
  rb: (words) => [words.join('_'), `def ${words.join('_')}(rows)`, '  rows.size', 'end'],
  go(words, { kind, isExported }, head) {
    const name = isExported ? pascal(words) : camel(words);
    const receiver = kind === 'Method' ? `${/\(.*?\)/.exec(head)} ` : '';
    return [name, `func ${receiver}${name}(rows []int) int { return len(rows) }`];
  },
  cs: (words, _beside, head) => [
    pascal(words),
    `${modifiers(head, /\b(?:public|private|protected|internal|static)\b/g)}int ${pascal(words)}(int[] rows) => rows.Length;`,
  ],
  ts(words, { kind, isExported }, head) {
    const start =
      kind === 'Method'
        ? modifiers(head, /\b(?:private|protected|static)\b/g)
        : `${isExported ? 'export ' : ''}function `;
    return [camel(words), `${start}${camel(words)}(rows: number[]) { return rows.length; }`];
  },
};
const plantFor = ({ filePath }) => PLANTS[path.extname(filePath).slice(1).replace('tsx', 'ts')];

/** Top-level functions and classes' methods of the product, at most one in a file. */
async function placesIn(repo, { seed, count }) {
  const host = new LocalHost();
  const graph = await (await openRepo(repo, { host })).graph();
  host.close();
  const owners = new Set(
    ['Class', 'Struct', 'Module', 'Trait'].flatMap((kind) => graph.symbols({ kind }).map(({ name }) => name)),
  );
  const suits = (one) =>
    !one.isTest &&
    !MARKED.test(one.filePath) &&
    plantFor(one) &&
    one.endLine > one.startLine + 1 &&
    !one.uid.includes('<') &&
    (one.kind === 'Method' ? owners.has(one.owner) : one.uid === `Function:${one.filePath}:${one.name}`);
  const functions = ['Function', 'Method'].flatMap((kind) => graph.symbols({ kind })).filter(suits);
  const files = new Set();
  return shuffled(functions, ({ uid }) => seed + uid)
    .filter(({ filePath }) => !files.has(filePath) && files.add(filePath))
    .slice(0, Number(count));
}

function plant(repo, beside, words) {
  const file = path.join(repo, beside.filePath);
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  const head = lines.slice(beside.startLine - 1, beside.endLine).find((line) => line.includes(beside.name)) ?? '';
  const [indent] = /^[ \t]*/.exec(lines[beside.startLine - 1]);
  const [name, ...body] = plantFor(beside)(words, beside, head);
  fs.writeFileSync(file, lines.toSpliced(beside.endLine, 0, '', ...body.map((line) => indent + line)).join('\n'));
  return { name, beside };
}

async function claimsIn(repo, offset = 0) {
  const { unreached } = await callTool('check', { repo, unreached: true, cycles: false, limit: PAGE, offset });
  const hasMore = offset + PAGE < unreached.pagination.total;
  return [...unreached.symbols, ...(hasMore ? await claimsIn(repo, offset + PAGE) : [])];
}

async function measure(checkout, flags, repo) {
  fs.cpSync(checkout, repo, { recursive: true, filter: (from) => !NOT_COPIED.test(path.basename(from)) });
  run('git', ['init', '-q'], { cwd: repo });
  await analyze(repo);
  const names = shuffled(
    VERBS.flatMap((verb) => NOUNS.map((noun) => [verb, 'old', noun])),
    (words) => flags.seed + words,
  );
  const planted = (await placesIn(repo, flags))
    .slice(0, names.length)
    .map((beside, at) => plant(repo, beside, names[at]));
  await analyze(repo);
  const claims = await claimsIn(repo);
  const missed = planted.filter(({ name }) => !claims.some((claim) => claim.name === name));
  const others = claims.filter((claim) => !planted.some(({ name }) => claim.name === name));
  console.log(
    `${checkout}: ${planted.length - missed.length} of ${planted.length} found, ${others.length} other claims`,
  );
  for (const one of missed)
    console.log(`  missed number ${planted.indexOf(one) + 1}: ${one.name}, beside ${one.beside.uid}`);
  for (const { id } of shuffled(others, ({ id }) => flags.seed + id).slice(0, CLAIMS_DRAWN))
    console.log(`  claims ${id}`);
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: { type: 'string', default: '1' }, count: { type: 'string', default: '10' } },
  });
  if (positionals.length === 0) throw new Error(USAGE);
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gitnexus-unreached-')));
  process.env.GITNEXUS_HOME = path.join(scratch, 'home');
  try {
    for (const [at, checkout] of positionals.entries()) await measure(checkout, values, path.join(scratch, `${at}`));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
});
