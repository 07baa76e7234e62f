// A compiler in another process. It first prints what it knows of the corpus, and then its errors for each line that
// it reads. Each batch is tab-separated rows, ended by `end`:
//   file <path>                      a file that is built
//   symbol <id> <path> <line> <name> a function, method or class
//   use <id> <path> <line>           a place where its name is written, the declaration included
//   tie <id> <id>                    two that must keep one name, such as a method and the one it overrides
//   pin <id>                         one that overrides or implements something outside the corpus
//   error <path> <line> <message>
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export async function externalJudge(command, args) {
  const child = spawn(command, args, {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(child, 'spawn');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function batch() {
    const rows = [];
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${command} stopped early.`);
      if (value === 'end') return (tag) => rows.filter((row) => row[0] === tag).map((row) => row.slice(1));
      rows.push(value.split('\t'));
    }
  }

  const all = await batch();
  const leaders = new Map();
  const leaderOf = (id) => (leaders.has(id) ? leaderOf(leaders.get(id)) : id);
  for (const [a, b] of all('tie')) if (leaderOf(a) !== leaderOf(b)) leaders.set(leaderOf(a), leaderOf(b));
  const pinned = new Set(all('pin').map(([id]) => leaderOf(id)));
  const uses = all('use').map(([id, file, line]) => ({ leader: leaderOf(id), file, line: Number(line) }));
  const built = new Set(all('file').flat());

  return {
    symbols: all('symbol').map(([id, file, line, name]) => ({ id, file, line: Number(line), name })),
    isBuilt: (file) => built.has(file),
    occurrences: ({ id }) => ({
      sites: uses.filter(({ leader }) => leader === leaderOf(id)),
      isPinned: pinned.has(leaderOf(id)),
    }),
    async errors() {
      child.stdin.write('\n');
      return (await batch())('error').map(([file, line, message]) => ({ file, line: Number(line), message }));
    },
    close: () => child.stdin.end(),
  };
}
