// The repositories: their functions, how to break one, and how to run the suite. None of it uses GitNexus.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { run } from '../../scripts/run.mjs';
import { listFiles } from '../corpus.mjs';

const SUITE_TIMEOUT_MS = 600_000;
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const matching = (repo, pattern) => listFiles(repo).filter((file) => pattern.test(file));

function scriptFunctions(repo, file) {
  const text = fs.readFileSync(path.join(repo, file), 'utf8');
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const found = [];
  (function visit(node) {
    const name = ts.isConstructorDeclaration(node) ? node.parent.name : ts.getNameOfDeclaration(node);
    if (ts.isFunctionLike(node) && name && node.body && ts.isBlock(node.body)) {
      const at = node.body.getStart() + 1;
      const line = source.getLineAndCharacterOfPosition(at).line + 1;
      const broken = `${text.slice(0, at)} throw new Error('broken');${text.slice(at)}`;
      found.push({ file, name: name.getText(), line, broken });
    }
    ts.forEachChild(node, visit);
  })(source);
  return found;
}

function pythonFunctions(repo, files) {
  return JSON.parse(run('python3', [beside('functions.py'), ...files], { cwd: repo })).map(({ indent, ...found }) => {
    const lines = fs.readFileSync(path.join(repo, found.file), 'utf8').split('\n');
    const raise = `${' '.repeat(indent)}raise RuntimeError("broken")`;
    return { ...found, broken: lines.toSpliced(found.line - 1, 0, raise).join('\n') };
  });
}

function runNodeTests(repo, results, tests) {
  const files = matching(repo, /^tests\/[^/]*\.test\.[cm]?js$/).filter(
    (file) => tests?.some((test) => test.file === file) ?? true,
  );
  const script = beside('node-suite.mjs');
  fs.writeFileSync(results, '');
  const env = { ...process.env, RESULTS_FILE: results, TEST_FILES: JSON.stringify(files) };
  spawnSync(process.execPath, ['--test-reporter', script, script], { cwd: repo, env, timeout: SUITE_TIMEOUT_MS });
  return fs.readFileSync(results, 'utf8').split('\n').filter(Boolean).map(JSON.parse);
}

function runPytest(repo, _results, tests = []) {
  const ids = new Set(tests.map(({ file, name }) => `${file}::${name.replaceAll('.', '::')}`));
  const env = { ...process.env, PYTHONPATH: ['src', beside('.')].join(path.delimiter), PYTHONDONTWRITEBYTECODE: '1' };
  const args =
    '-m pytest -q -rpfE --tb=no --assert=plain -p no:cacheprovider -p without_stress --continue-on-collection-errors'.split(
      ' ',
    );
  const options = { cwd: repo, env, encoding: 'utf8', maxBuffer: Infinity, timeout: SUITE_TIMEOUT_MS };
  const lines = spawnSync('python3', [...args, ...ids], options).stdout.matchAll(
    /^(PASSED|FAILED|ERROR) (\S+?\.py)(?:::([\w:]+))?/gm,
  );
  return [...lines].map(([, outcome, file, name]) => ({
    file,
    name: name?.replaceAll('::', '.'),
    failed: outcome !== 'PASSED',
  }));
}

function runDjango(repo, resultsFile, tests = []) {
  const labels = tests.map(({ label }) => label);
  const env = { ...process.env, DJANGO_SETTINGS_MODULE: 'hc.settings', PYTHONDONTWRITEBYTECODE: '1' };
  fs.writeFileSync(resultsFile, '{"results": []}');
  const options = { cwd: repo, env, stdio: 'ignore', timeout: SUITE_TIMEOUT_MS };
  spawnSync('python3', [beside('django_suite.py'), resultsFile, ...labels], options);
  const { results, shared } = JSON.parse(fs.readFileSync(resultsFile, 'utf8'));
  return results.map((test, at) => (at === 0 ? { ...test, shared } : test));
}

/** A test that never enters the broken function runs as before. */
function entersFunction({ file, start }, [{ shared }]) {
  const key = `${file}:${start}`;
  return ({ entered }) => shared.includes(key) || entered.includes(key);
}

/**
 * `runTests` runs at least the tests that it is given, or all. A result without a name stands for a file that failed as
 * a whole. No results at all: the suite did not start.
 */
export const SUBJECTS = {
  commander: {
    url: 'https://github.com/tj/commander.js',
    commit: 'ba6d13ddb4243e5913367734f8c159089ffe7834',
    functions: (repo) => matching(repo, /^lib\/.*\.js$/).flatMap((file) => scriptFunctions(repo, file)),
    runTests: runNodeTests,
    isSameTest: (selected, { line }) => selected.line <= line && line <= selected.endLine,
  },
  click: {
    url: 'https://github.com/pallets/click',
    commit: '2c8cd3ac958a7eb316d67f2d316c27086c4c0369',
    functions: (repo) => pythonFunctions(repo, matching(repo, /^src\/.*\.py$/)),
    runTests: runPytest,
    isSameTest: (selected, { name }) => selected.name === name,
  },
  healthchecks: {
    url: 'https://github.com/healthchecks/healthchecks',
    commit: '5daa13a57f4f47a7647350f76c66ea5f1fd0b7c5',
    functions: (repo) => pythonFunctions(repo, matching(repo, /^hc\/(?!.*\b(?:migrations|tests?)\b).*\.py$/)),
    runTests: runDjango,
    mayNotice: entersFunction,
    isSameTest: (selected, { name }) => selected.name === name,
  },
};
