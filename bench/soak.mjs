// Makes many edits under one MCP server. Fails if an answer misses one, or if memory, open files or disk use grow.
// Usage: node bench/soak.mjs [--corpus mongodb] [--edits 1000]. Linux only: it reads /proc.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { main } from '../scripts/run.mjs';
import { copyCorpus, CORPORA, getCorpus } from './corpus.mjs';
import { gitnexus } from './speed/contenders.mjs';
import { folderBytes, median, timeProcess } from './speed/measure.mjs';
import { editsOf } from './speed/workload.mjs';

const PARTS = 5;
const EDITS_PER_CYPHER = 25;
/** The last part may exceed the second by this factor. The first part is warm-up. */
const ALLOWED_GROWTH = { 'memory MB': 1.25, 'open files': 1.1, 'disk MB': 1.1 };
const MB = 2 ** 20;

const processTree = (pid) => [
  pid,
  ...readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .flatMap(processTree),
];

function usageOf(pid, indexFolder) {
  const sum = (measure) => processTree(pid).reduce((total, member) => total + measure(member), 0);
  return {
    'memory MB': sum((member) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${member}/status`, 'utf8'))[1] / 1024),
    'open files': sum((member) => readdirSync(`/proc/${member}/fd`).length),
    'disk MB': folderBytes(indexFolder) / MB,
  };
}

async function soak(client, pid, cwd, edits) {
  const ask = async (request) => (await client.callTool(request)).content[0].text;
  const samples = [];
  for (const [at, { path, name, text }] of edits.entries()) {
    const file = join(cwd, path);
    const original = readFileSync(file, 'utf8');
    const start = performance.now();
    writeFileSync(file, original + text);
    const answer = await ask(gitnexus.find(name));
    if (!gitnexus.shows(answer, name)) throw new Error(`Edit ${at} is missing from the answer: ${answer}`);
    const ms = performance.now() - start;
    if (at % EDITS_PER_CYPHER === 0) {
      const statement = 'MATCH (n) WHERE n.name = $name RETURN n.filePath';
      const rows = await ask({ name: 'cypher', arguments: { statement, params: { name } } });
      if (!rows.includes(path)) throw new Error(`Edit ${at} is missing from the database: ${rows}`);
    }
    samples.push({ 'edit to answer ms': ms, ...usageOf(pid, join(cwd, gitnexus.indexFolder)) });
    // The repository keeps its size, so that any growth is ours.
    writeFileSync(file, original);
  }
  return samples;
}

function judge(samples) {
  const size = Math.floor(samples.length / PARTS);
  const parts = Array.from({ length: PARTS }, (_, part) => {
    const own = samples.slice(part * size, (part + 1) * size);
    const medians = Object.keys(own[0]).map((key) => [
      key,
      Number(median(own.map((sample) => sample[key])).toFixed(1)),
    ]);
    return { edits: (part + 1) * size, ...Object.fromEntries(medians) };
  });
  console.table(parts);
  const grown = Object.keys(ALLOWED_GROWTH).filter((key) => parts.at(-1)[key] > parts[1][key] * ALLOWED_GROWTH[key]);
  if (grown.length > 0) throw new Error(`These grew: ${grown.join(', ')}.`);
}

await main(async () => {
  const options = { corpus: { type: 'string', default: 'mongodb' }, edits: { type: 'string', default: '1000' } };
  const { corpus, edits } = parseArgs({ options }).values;
  if (!(Number(edits) >= PARTS)) throw new Error(`--edits must be at least ${PARTS}.`);
  if (!existsSync('/proc/self/task')) throw new Error('The soak test needs Linux.');
  const scratch = mkdtempSync(join(tmpdir(), 'gitnexus-soak-'));
  const client = new Client({ name: 'soak', version: '0' });
  try {
    const place = { cwd: copyCorpus(getCorpus(corpus), join(scratch, corpus)), home: join(scratch, 'home') };
    await timeProcess(gitnexus.launch(gitnexus.commands.index, place));
    const transport = new StdioClientTransport(gitnexus.launch(gitnexus.commands.serve, place));
    await client.connect(transport);
    judge(await soak(client, transport.pid, place.cwd, editsOf(place.cwd, CORPORA[corpus].language, Number(edits))));
  } finally {
    await client.close();
    rmSync(scratch, { recursive: true, force: true });
  }
});
