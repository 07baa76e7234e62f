import { encodeSnapshot, readSnapshot } from '@gitnexus/snapshot';
import { callTool } from '../../api/call-tool.js';
import { buildGraph } from '../../engine/build-graph.js';
import { inputOf } from '../../testing/check-graph.js';
import { parseConfig } from '../disk/parse-config.js';
import { loadGroup } from '../group.js';

/** A group `g` of programs given as `{ member: { path: text } }`. `yaml` is the rest of its `group.yaml`. */
export async function groupOf(programs, yaml = '') {
  const views = {};
  for (const [name, program] of Object.entries(programs)) {
    views[name] = {
      snapshot: readSnapshot(encodeSnapshot(buildGraph(await inputOf(program)))),
      staleness: { status: 'unknown', lastCommit: '', indexedAt: '' },
      contentRetention: 'full',
      readSource: (path) => program[path],
    };
  }
  const repos = Object.keys(programs).map((name) => `  ${name}: ${name}\n`);
  const { config } = parseConfig(`repos:\n${repos.join('')}${yaml}`, 'g', 'group.yaml');
  const groups = {
    addressIn: (repo) => (repo.startsWith('@') ? repo.slice(1) : undefined),
    read: async () => config,
    open: async (names) => names.map((name) => views[name]),
    lastSync: async () => undefined,
  };
  const host = { groups, view: async ({ repo }) => views[repo] };
  const { crossLinks, unmatched } = (await loadGroup(groups, 'g')).linkage();
  return {
    links: crossLinks.map(
      ({ from, to, matchType }) => `${from.symbolRef.name} → ${to.repo}:${to.symbolRef.name} ${matchType}`,
    ),
    unmatchedCalls: unmatched.filter(({ role }) => role === 'consumer').map(({ symbolName }) => symbolName),
    ask: async (tool, args = {}) => JSON.parse(JSON.stringify(await callTool(tool, { repo: '@g', ...args }, host))),
  };
}

/** A Flask application with a handler for each `name: 'METHOD /path'`. */
export const server = (routes) => ({
  'app.py': `from flask import Flask\napp = Flask(__name__)\n${Object.entries(routes)
    .map(([name, route]) => route.split(' ').concat(name))
    .map(([method, path, name]) => `@app.${method.toLowerCase()}("${path}")\ndef ${name}(**kw): pass\n`)
    .join('')}`,
});

/** A module with a function for each `name: 'METHOD address'`. */
export const client = (calls) => ({
  'api.ts': Object.entries(calls)
    .map(([name, call]) => call.split(' ').concat(name))
    .map(
      ([method, url, name]) => `export function ${name}(id) { return fetch(\`${url}\`, { method: '${method}' }); }\n`,
    )
    .join(''),
});
