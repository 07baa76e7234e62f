// How to drive each tool. CodeGraph is a black box: only its documented commands and MCP tools are used.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, npm, readManifest } from '../../scripts/run.mjs';
import { cache } from '../corpus.mjs';

const PEER = { name: '@colbymchenry/codegraph', version: '1.6.1' };

/** Extra certificates add about 50 ms to every start of Node, which would flatter the ratios to `node -e 0`. */
export const baseEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(GITNEXUS_|CODEGRAPH_|NODE_EXTRA_CA_CERTS$)/.test(name)),
);

export const gitnexus = {
  name: 'GitNexus',
  indexFolder: '.gitnexus',
  launch: (args, { cwd, home }) => ({
    command: process.execPath,
    args: [cli, ...args],
    cwd,
    // A merge would run on into the rows that follow.
    env: { ...baseEnv, GITNEXUS_HOME: home, GITNEXUS_MERGE_AFTER_MS: '3600000' },
  }),
  commands: {
    index: ['analyze'],
    update: ['analyze'],
    serve: ['mcp'],
    cypher: ['cypher', 'MATCH (f:File) RETURN count(*)'],
  },
  find: (name) => ({ name: 'context', arguments: { name } }),
  findCallers: (name) => ({ name: 'context', arguments: { name } }),
  shows: (answer, name) => JSON.parse(answer).symbol?.name === name,
  questions: {
    context: ({ id }) => ({ name: 'context', arguments: { uid: id } }),
    impact: ({ id }) => ({ name: 'impact', arguments: { target_uid: id, direction: 'upstream' } }),
    query: ({ name }) => ({ name: 'query', arguments: { search_query: name } }),
    explore: ({ name }) => ({
      name: 'explore',
      arguments: { question: `${name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')} gives a wrong result for empty input` },
    }),
  },
};

function installPeer() {
  const prefix = join(cache, `.codegraph-${PEER.version}`);
  const folder = join(prefix, 'node_modules', PEER.name);
  if (!existsSync(folder)) {
    console.error(`Installing ${PEER.name} ${PEER.version} in ${prefix}…`);
    mkdirSync(prefix, { recursive: true });
    writeFileSync(join(prefix, 'package.json'), '{ "private": true }');
    npm(['install', '--ignore-scripts', '--no-audit', '--no-fund', `${PEER.name}@${PEER.version}`], { cwd: prefix });
  }
  return join(folder, readManifest(folder).bin.codegraph);
}

/** On Linux, a network namespace of its own keeps the peer offline. */
function offlinePrefix() {
  const prefix = ['unshare', '--map-root-user', '--net'];
  if (spawnSync(prefix[0], [...prefix.slice(1), 'true']).status === 0) return prefix;
  console.error('`unshare` is not available: CodeGraph runs with telemetry off, but is not cut off from the network.');
  return [];
}

export function codegraph() {
  const [command, ...program] = [...offlinePrefix(), process.execPath, installPeer()];
  return {
    name: `CodeGraph ${PEER.version}`,
    indexFolder: '.codegraph',
    launch: (args, { cwd, home }) => ({
      command,
      args: [...program, ...args],
      cwd,
      env: {
        ...baseEnv,
        HOME: home,
        USERPROFILE: home,
        CODEGRAPH_TELEMETRY: '0',
        DO_NOT_TRACK: '1',
        // A daemon would outlive the benchmark.
        CODEGRAPH_NO_DAEMON: '1',
        // Its shortest wait after an edit; the default is two seconds.
        CODEGRAPH_WATCH_DEBOUNCE_MS: '100',
        CODEGRAPH_MCP_TOOLS: 'search,callers,impact',
      },
    }),
    commands: { index: ['init', '.'], update: ['sync', '.'], serve: ['serve', '--mcp'] },
    find: (name) => ({ name: 'codegraph_search', arguments: { query: name } }),
    findCallers: (symbol) => ({ name: 'codegraph_callers', arguments: { symbol } }),
    shows: (answer, name) => answer.includes(`**${name}**`),
    questions: {
      context: ({ name }) => ({ name: 'codegraph_callers', arguments: { symbol: name } }),
      impact: ({ name }) => ({ name: 'codegraph_impact', arguments: { symbol: name, depth: 3 } }),
      query: ({ name }) => ({ name: 'codegraph_search', arguments: { query: name } }),
    },
  };
}
