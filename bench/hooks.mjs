// Times each built hook, as a whole process, against `node -e 0`: one at a time, and 50 at once.
// Usage: node bench/hooks.mjs [corpus name or folder] [--runs 21]
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { cli, main, node } from '../scripts/run.mjs';
import { copyCorpus, getCorpus } from './corpus.mjs';
import { markdownTable } from './table.mjs';

const BURST = 50;
const BURST_ROUNDS = 3;
const TARGET = { one: 1.5, burst: 2 };
const BARE = { args: ['-e', '0'], input: '' };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed({ args, input }, env) {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.on('error', () => {}).end(input);
  const [reply, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}.`);
  return { ms: performance.now() - start, hasContext: reply.includes('[GitNexus]') };
}

/** Functions that are called, spread evenly over the repository, and the one with the most callers. */
function pickSymbols(repo, env, count) {
  const statement = `MATCH (a)-[:CodeRelation {type: 'CALLS'}]->(f:Function) WHERE size(f.name) > 7
    RETURN f.name, f.filePath, count(a) AS callers ORDER BY callers DESC, f.filePath, f.name LIMIT 5000`;
  const { markdown } = JSON.parse(node([cli, 'cypher', statement, '--limit', '5000'], { cwd: repo, env }));
  const rows = markdown
    .split('\n')
    .slice(2)
    .map((row) => row.split('|').map((cell) => cell.trim()));
  const all = rows.map(([, name, file]) => ({ name, file: path.join(repo, file) }));
  return {
    busiest: all[0],
    spread: Array.from({ length: count }, (_, at) => all[Math.floor(((at + 0.5) * all.length) / count)]),
  };
}

/** Each call is the first of its conversation, so that no hook can get by with "said before". */
function calls(home, repo, busiest) {
  const call = (adapter, payload, ...args) => ({
    args: [path.join(home, 'hooks', `gitnexus-${adapter}.cjs`), ...args],
    input: JSON.stringify({ session_id: randomUUID(), cwd: repo, ...payload }),
  });
  const tool = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });
  const antigravity = (payload, event) =>
    call('antigravity', { conversationId: randomUUID(), workspacePaths: [repo], ...payload }, event);
  const bash = (command) => call('claude', tool('PreToolUse', 'Bash', { command }));
  return {
    'Cursor, search': ({ name }) => call('cursor', tool('postToolUse', 'Shell', { command: `rg -n ${name}` })),
    'Cursor, read': ({ file }) => call('cursor', tool('postToolUse', 'Read', { file_path: file })),
    'Claude Code and Codex, search': ({ name }) => bash(`grep -rn '\\b${name}(' . | head`),
    'The same, most called function': () => bash(`rg ${busiest.name}`),
    'The same, unknown name': ({ name }) => bash(`rg ${name}ThatIsNowhere`),
    'The same, no search': () => bash('npm test'),
    'Prompt that names a symbol': ({ name }) =>
      call('claude', { hook_event_name: 'UserPromptSubmit', prompt: `debug \`${name}\`` }),
    'Gemini CLI, search': ({ name }) => call('antigravity', tool('AfterTool', 'grep_search', { pattern: name })),
    'Antigravity, search': ({ name }) =>
      antigravity({ toolCall: { name: 'grep_search', args: { Query: name } } }, 'PostToolUse'),
    'Antigravity, before a model call': () => antigravity({}, 'PreInvocation'),
    'Conversation start': () => call('claude', { hook_event_name: 'SessionStart' }),
    Edit: ({ file }) => call('claude', tool('PostToolUse', 'Edit', { file_path: file })),
  };
}

/** The running processes that were started from this run's home folder. */
function leftProcesses(home) {
  if (process.platform !== 'linux') return 'not counted';
  const isOurs = (pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(home);
    } catch {
      return false;
    }
  };
  return fs.readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && isOurs(pid)).length;
}

/** A refresh that a hook detached would slow the next measurement. */
async function settle(home) {
  if (process.platform !== 'linux') return sleep(3000);
  while (leftProcesses(home) > 0) await sleep(50);
}

async function burst(make, symbols, env) {
  const start = performance.now();
  const results = await Promise.all(symbols.map((symbol) => timed(make(symbol), env)));
  return { ms: performance.now() - start, answered: results.filter(({ hasContext }) => hasContext).length };
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string', default: '21' } },
  });
  const [corpus = 'go-stdlib'] = positionals;
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gitnexus-hooks-')));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const [repo, home] = [path.join(scratch, 'repo'), path.join(scratch, '.gitnexus')];
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone doubles a Node start, which would flatter the ratio.
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: scratch, USERPROFILE: scratch };
  copyCorpus(fs.existsSync(corpus) ? corpus : getCorpus(corpus), repo);
  node([cli, 'analyze'], { cwd: repo, env });
  node([cli, 'setup', '-c', 'cursor,claude,antigravity'], { cwd: repo, env });

  const runs = Number(values.runs);
  const { busiest, spread } = pickSymbols(repo, env, Math.max(runs, BURST));
  const kinds = calls(home, repo, busiest);
  const rows = [['Hook', 'Median ms', '`node -e 0`', 'Ratio', 'Replies with context']];
  let isMet = true;
  for (const [title, make] of Object.entries(kinds)) {
    const [hooks, bare] = [[], []];
    for (let run = 0; run < runs; run++) {
      bare.push((await timed(BARE, env)).ms);
      hooks.push(await timed(make(spread[Math.floor((run * spread.length) / runs)]), env));
      await settle(home);
    }
    const [ms, base] = [median(hooks.map((hook) => hook.ms)), median(bare)];
    isMet &&= ms / base <= TARGET.one;
    rows.push([
      title,
      ms.toFixed(1),
      base.toFixed(1),
      (ms / base).toFixed(2),
      `${hooks.filter((hook) => hook.hasContext).length}/${runs}`,
    ]);
  }

  const [together, bare] = [[], []];
  for (let round = 0; round < BURST_ROUNDS; round++) {
    bare.push((await burst(() => BARE, spread.slice(0, BURST), env)).ms);
    together.push(await burst(kinds['Cursor, search'], spread.slice(0, BURST), env));
  }
  const [ms, base] = [median(together.map((round) => round.ms)), median(bare)];
  const answered = Math.min(...together.map((round) => round.answered));
  rows.push([
    `${BURST} searches at once`,
    ms.toFixed(0),
    base.toFixed(0),
    (ms / base).toFixed(2),
    `${answered}/${BURST}`,
  ]);
  const [slots, processes] = [fs.readdirSync(path.join(repo, '.gitnexus/.hook-locks')).length, leftProcesses(home)];

  console.log(`${corpus}, Node ${process.version}, ${os.availableParallelism()} cores\n\n${markdownTable(rows)}\n`);
  console.log(`Left behind: ${slots} slots, ${processes} processes.`);
  if (!isMet || ms / base > TARGET.burst || slots > 0 || processes > 0)
    throw new Error(
      `Missed a target: ${TARGET.one} times for one hook, ${TARGET.burst} times for ${BURST}, nothing left behind.`,
    );
});
