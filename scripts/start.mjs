// `npm start -- [path]`: from a fresh clone to a real answer about a repository, this one by default.
import { spawnSync } from 'node:child_process';
import { relative, resolve } from 'node:path';
import { cli, main, node, root } from './run.mjs';
import { buildWorkspace } from './workspace.mjs';

const MOST_CALLED = `MATCH (caller)-[:CodeRelation {type: 'CALLS'}]->(f)
  WHERE label(f) IN ['Function', 'Method'] AND NOT f.isTest
  RETURN f.id AS id, count(caller) AS callers ORDER BY callers DESC, id LIMIT 1`;

/** npm runs scripts in the package's folder, and says here where the user was. */
const userFolder = process.env.INIT_CWD ?? process.cwd();
const quoted = (word) => (/^[\w./\\:@-]+$/.test(word) ? word : JSON.stringify(word));

/** Runs the CLI for the user to see. It reports its own failures. */
function show(...args) {
  const { status } = spawnSync(process.execPath, [cli, ...args, '--no-json'], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

await main(() => {
  const repo = process.argv[2] === undefined ? root : resolve(userFolder, process.argv[2]);
  buildWorkspace({ onlyCli: true });
  show('analyze', repo);

  const { markdown = '' } = JSON.parse(node([cli, 'cypher', MOST_CALLED, '--repo', repo]));
  const uid = /^\| (.+) \| \d+ \|$/m.exec(markdown)?.[1].replaceAll('\\|', '|');
  if (uid) {
    console.log('\nIts most called function, as `gitnexus context` shows it:\n');
    show('context', '--uid', uid, '--repo', repo, '--limit', '5');
  }
  const folder = quoted(relative(userFolder, resolve(root, 'packages/cli')).replace(/^(?![./]|\w:)/, './'));
  console.log(
    `\nFor more, put the command on your PATH with \`npm install -g ${folder}\`, then run \`gitnexus --help\`.`,
  );
});
