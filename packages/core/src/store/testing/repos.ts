import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { assetUrl } from '../../assets.js';
import { indexFolder } from '../refresh/analyze.js';
import { findRepository, openIndex } from '../index.js';

export const scratch = () => realpathSync(mkdtempSync(join(tmpdir(), 'my repö ')));

/** Writes `{ path: content }` under `root`. `null` deletes. */
export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path), { recursive: true });
    else writeFileSync(join(root, path), content);
  }
  return root;
}

const GIT_SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'commit.gpgsign=false',
  'core.autocrlf=false',
  'protocol.file.allow=always',
];

export const gitIn = (root, ...args) =>
  execFileSync('git', [...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: root,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

export function commit(root, files = {}) {
  write(root, files);
  gitIn(root, 'add', '-A');
  gitIn(root, 'commit', '--allow-empty', '-m', 'Change');
  return gitIn(root, 'rev-parse', 'HEAD');
}

export function gitRepo(files, root = scratch()) {
  mkdirSync(root, { recursive: true });
  gitIn(root, 'init', '-b', 'main');
  commit(root, files);
  return root;
}

/** `analyze` with no worker started ahead. */
export const quickIndex = (root, options = {}) => indexFolder(root, options, { isRefresh: true });

export const functionsIn = ({ snapshot }) =>
  snapshot
    .nodesWithLabel('Function')
    .map((node) => snapshot.node(node).name)
    .sort();

export const storeFiles = (root, extension) =>
  readdirSync(join(root, '.gitnexus/store'))
    .filter((name) => name.endsWith(extension))
    .map((name) => join(root, '.gitnexus/store', name));

const opened = [];

export function open(root, options) {
  opened.push(openIndex(findRepository(root), options));
  return opened.at(-1);
}

/** Gives each test of a file its own home folder and variables. */
export function isolateEachTest() {
  const variables = { ...process.env };
  beforeEach(() => {
    process.env = { ...variables, GITNEXUS_HOME: scratch(), GITNEXUS_REFRESH_DEADLINE_MS: '100000' };
  });
  afterEach(() => {
    for (const index of opened.splice(0)) index.close();
  });
}

/** Runs a script in another process, with the built library as `core` and `args` as given. */
export async function runBuilt(script, args, nodeFlags = []) {
  const source = `const core = await import(${JSON.stringify(assetUrl('store.js').href)}); const args = ${JSON.stringify(args)}; ${script}`;
  const child = spawn(process.execPath, [...nodeFlags, '--input-type=module', '-e', source], { env: process.env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  return { code, output: output.trim() };
}
