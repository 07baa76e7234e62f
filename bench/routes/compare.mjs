// Compares the routes that GitNexus finds in a folder with the list that the running framework gives.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const [folder, truthFile] = process.argv.slice(2);
if (!truthFile) {
  console.error('Usage: node bench/routes/compare.mjs <folder> <truth.json>');
  process.exit(2);
}

function foundRoutes() {
  const cli = fileURLToPath(new URL('../../packages/cli/dist/gitnexus.js', import.meta.url));
  const home = mkdtempSync(join(tmpdir(), 'gitnexus-routes-'));
  const env = { ...process.env, GITNEXUS_HOME: home, GITNEXUS_STORAGE_ROOT: join(home, 'indexes') };
  const run = (...args) => execFileSync(process.execPath, [cli, ...args], { cwd: folder, env, maxBuffer: 1 << 28 });
  try {
    run('analyze', '--skip-git');
    const routes = [];
    for (let offset = 0; offset !== undefined;) {
      const page = JSON.parse(run('route-map', '--json', '--limit', '1000', '--offset', String(offset)));
      routes.push(...page.routes);
      offset = page.pagination.nextOffset;
    }
    return routes;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Parameters are compared by their place only. */
const keyOf = (method, path) =>
  `${method} ${path.startsWith('regex:') ? path : path.replace(/<[^>]*>|\{[^}]*\}/g, '{}')}`;

const truth = new Set(JSON.parse(readFileSync(truthFile, 'utf8')).map(([method, path]) => keyOf(method, path)));
const found = new Set(foundRoutes().map(({ method, route }) => keyOf(method, route)));
/** A route that is a regular expression is the same as the paths that it matches once their parameters are filled in. */
function isSame(real, ours) {
  const [, method, regex] = /^(\S+) regex:(.*)$/.exec(real) ?? [];
  if (!regex || truth.has(ours)) return real === ours;
  const fillings = ['x', '@x'].map((value) =>
    ours
      .slice(method.length + 1)
      .replace('{}', value)
      .replaceAll('{}', 'x'),
  );
  return ours.startsWith(`${method} `) && fillings.some((url) => new RegExp(regex).test(url));
}

const missed = [...truth].filter((real) => ![...found].some((ours) => isSame(real, ours)));
const extra = [...found].filter((ours) => ![...truth].some((real) => isSame(real, ours)));
for (const key of missed) console.log(`missed  ${key}`);
for (const key of extra) console.log(`extra   ${key}`);
const hits = truth.size - missed.length;
console.log(`found ${hits} of ${truth.size} (${((100 * hits) / truth.size).toFixed(1)}%), ${extra.length} extra`);
