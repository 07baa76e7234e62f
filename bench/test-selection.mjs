// Breaks seeded random functions of a real repository in turn, and asks whether detect_changes selects a test that fails.
// The first tests that it selects are run first, and the whole suite only if they pass.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { analyze, callTool } from '../packages/core/dist/index.js';
import { main, run } from '../scripts/run.mjs';
import { cache } from './corpus.mjs';
import { shuffled } from './matches/seeded.mjs';
import { markdownTable } from './table.mjs';
import { SUBJECTS } from './test-selection/subjects.mjs';

const USAGE = `Usage: node bench/test-selection.mjs ${Object.keys(SUBJECTS).join('|')} [--seed 1] [--count 20] [--from <clone>]`;
const SHORT_LIST = 25;

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const idOf = ({ file, line, name }) => `${file}:${line}:${name}`;

/** What the suite does with a break does not depend on GitNexus, so it is run once. */
function remembered(file, compute) {
  if (!fs.existsSync(file)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(compute()));
  }
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

const holds = (subject, selection) => (test) =>
  selection.some(
    (one) =>
      one.filePath === test.file && (!test.name || test.file.endsWith(one.name) || subject.isSameTest(one, test)),
  );

/** The tests that pass in the unbroken `repo`, and the ones among some of them that fail once a function is broken. */
function suiteOf(subject, repo, resultsFile) {
  const resultsOf = (key, tests) =>
    remembered(path.join(cache, 'test-selection', subject.commit, `${key.replace(/\W/g, '_')}.json`), () =>
      subject.runTests(repo, resultsFile, tests),
    );
  const baseline = resultsOf('baseline');
  const failsAnyway = new Set(baseline.filter(({ failed }) => failed).map(idOf));
  const passing = baseline.filter((test) => !failsAnyway.has(idOf(test)));
  if (passing.length === 0) throw new Error(`The suite of ${subject.url} does not run here.`);

  function failuresAmong(candidates, target) {
    const tests = candidates.filter(subject.mayNotice?.(target, baseline) ?? (() => true));
    if (tests.length === 0) return [];
    const results = resultsOf(`${idOf(target)}:${hash('sha1', tests.map(idOf).join())}`, tests);
    return results.length > 0 ? results.filter((test) => test.failed && !failsAnyway.has(idOf(test))) : tests;
  }
  return { passing, failuresAmong };
}

/** The place of the first selected test that fails: `Infinity` if only others do, and nothing if none does. */
function rankOfFailure(subject, { passing, failuresAmong }, target, selected) {
  const rankOf = (failures) => selected.findIndex((one) => failures.some(holds(subject, [one]))) + 1 || Infinity;
  const rank = rankOf(failuresAmong(passing.filter(holds(subject, selected.slice(0, SHORT_LIST))), target));
  if (rank <= SHORT_LIST) return rank;
  const failures = failuresAmong(passing, target);
  return failures.length > 0 ? rankOf(failures) : undefined;
}

async function measure(name, { seed, count, from }, scratch) {
  const subject = SUBJECTS[name];
  const repo = path.join(scratch, name);
  run('git', ['clone', '-q', '--no-checkout', '--', from ?? subject.url, repo]);
  run('git', ['checkout', '-q', subject.commit], { cwd: repo });
  Object.assign(process.env, { GITNEXUS_HOME: path.join(scratch, 'home'), GITNEXUS_AUTO_REFRESH: '0' });
  await analyze(repo);
  const suite = suiteOf(subject, repo, path.join(scratch, 'results'));

  const trials = [];
  let unnoticed = 0;
  for (const target of shuffled(subject.functions(repo), (one) => `${seed}:${idOf(one)}`)) {
    fs.writeFileSync(path.join(repo, target.file), target.broken);
    const { tests } = await callTool('detect_changes', { repo, limit: 10_000 });
    const rank = rankOfFailure(subject, suite, target, tests);
    run('git', ['checkout', '-q', '--', '.'], { cwd: repo });

    const share = suite.passing.filter(holds(subject, tests)).length / suite.passing.length;
    console.error(`${idOf(target)}: ${rank ? `rank ${rank}` : 'no test fails'}, ${percent(share)} selected`);
    if (rank) trials.push({ rank, share });
    else unnoticed++;
    if (trials.length === Number(count)) break;
  }
  return { trials, unnoticed, size: suite.passing.length };
}

function report(name, { trials, unnoticed, size }) {
  const within = (most) => `${trials.filter(({ rank }) => rank <= most).length} of ${trials.length}`;
  const shares = trials.map(({ share }) => share).sort((a, b) => a - b);
  console.log(`${name}: ${size} tests. ${unnoticed} more breaks failed none of them.\n`);
  console.log(
    markdownTable([
      ['The first 5 include a failing test', `The first ${SHORT_LIST}`, 'All selected', 'Median share selected'],
      [within(5), within(SHORT_LIST), within(Number.MAX_SAFE_INTEGER), percent(shares[shares.length >> 1])],
    ]),
  );
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '20' },
      from: { type: 'string' },
    },
  });
  const [name] = positionals;
  if (!Object.hasOwn(SUBJECTS, name)) throw new Error(USAGE);
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gitnexus-tests-')));
  try {
    report(name, await measure(name, values, scratch));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
});
