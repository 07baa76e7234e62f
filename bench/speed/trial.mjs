import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { copyCorpus } from '../corpus.mjs';
import { closeTree, folderBytes, median, percentile, profileProcess } from './measure.mjs';

const POLL_MS = 10;
const GIVE_UP_MS = 60_000;
/** Lets a server finish what it does after an answer, so that one edit is not billed to the next. */
const SETTLE_MS = 1000;

/** One tool at work on its own copy of a corpus. */
export class Trial {
  constructor(contender, source, scratch) {
    const folder = mkdtempSync(join(scratch, 'trial-'));
    this.contender = contender;
    this.cwd = copyCorpus(source, join(folder, 'repo'));
    this.home = join(folder, 'home');
  }

  launch(args) {
    return this.contender.launch(args, this);
  }

  /** Indexes from nothing. */
  async index() {
    const index = join(this.cwd, this.contender.indexFolder);
    for (const folder of [index, this.home]) rmSync(folder, { recursive: true, force: true });
    mkdirSync(this.home);
    return { ...(await profileProcess(this.launch(this.contender.commands.index))), indexBytes: folderBytes(index) };
  }

  /** Indexes from nothing, then times the question that has to build the database. */
  async firstCypher() {
    const { indexBytes } = await this.index();
    const { ms } = await profileProcess(this.launch(this.contender.commands.cypher));
    return { ms, databaseBytes: folderBytes(join(this.cwd, this.contender.indexFolder)) - indexBytes };
  }

  async withServer(work) {
    const client = new Client({ name: 'gitnexus-bench', version: '1' });
    const transport = new StdioClientTransport({ ...this.launch(this.contender.commands.serve), stderr: 'pipe' });
    let lastWords = '';
    transport.stderr.on('data', (text) => (lastWords = (lastWords + text).slice(-500)));
    try {
      await client.connect(transport);
      return await work(async (request) => {
        const { isError, content } = await client.callTool(request, undefined, { timeout: GIVE_UP_MS });
        const [{ text }] = content;
        if (isError) throw new Error(`${this.contender.name} refused ${JSON.stringify(request)}: ${text}`);
        return text;
      });
    } catch (cause) {
      throw new Error(`${this.contender.name}: ${cause.message}\n${lastWords}`, { cause });
    } finally {
      await closeTree(transport.pid, () => client.close());
    }
  }

  /** The 95th percentile of each kind of question, after one of each has warmed the server. */
  warmAnswers(symbols) {
    return this.withServer(async (ask) => {
      const result = {};
      for (const [kind, question] of Object.entries(this.contender.questions)) {
        const times = [];
        for (const symbol of [symbols.at(-1), ...symbols]) {
          const start = performance.now();
          const answer = await ask(question(symbol));
          times.push(performance.now() - start);
          if (answer.startsWith('{"error"'))
            throw new Error(`${this.contender.name} failed on ${symbol.id}: ${answer}`);
        }
        result[kind] = percentile(times.slice(1), 0.95);
      }
      return result;
    });
  }

  /** Puts each file as it is before its edit. */
  prepare(edits) {
    for (const { path, before } of edits) {
      if (before === undefined) rmSync(join(this.cwd, path), { force: true });
      else writeFileSync(join(this.cwd, path), before);
    }
  }

  /** The time from saving a file to the first answer that shows the edit, on a new server. Infinite if none does. */
  editsToAnswers(edits) {
    const { find, shows, findCallers } = this.contender;
    return this.withServer(async (ask) => {
      const isShown = async ({ name, callee }) =>
        callee ? (await ask(findCallers(callee))).includes(name) : shows(await ask(find(name)), name);
      const timeUntil = async (edit, wanted, start) => {
        while ((await isShown(edit)) !== wanted) {
          if (performance.now() - start > GIVE_UP_MS) return Infinity;
          await sleep(POLL_MS);
        }
        return performance.now() - start;
      };
      await isShown(edits[0]);
      const times = [];
      for (const edit of edits) {
        await sleep(SETTLE_MS);
        const start = performance.now();
        writeFileSync(join(this.cwd, edit.path), edit.after);
        times.push(await timeUntil(edit, true, start));
        if (times.at(-1) === Infinity) break;
      }
      this.prepare(edits);
      await timeUntil(edits[times.length - 1], false, performance.now());
      return {
        first: times[0],
        median: times.includes(Infinity) ? Infinity : median(times),
        slowest: Math.max(...times),
      };
    });
  }
}
