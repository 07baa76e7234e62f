// Runs node:test files in one process, which is several times quicker than one process a file.
// It is also its own reporter: a JSON line for each test, and for each file that does not load.
import { appendFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const record = (result) => appendFileSync(process.env.RESULTS_FILE, `${JSON.stringify(result)}\n`);
const pathOf = (file) => relative('', file.startsWith('file:') ? fileURLToPath(file) : file).replaceAll('\\', '/');

export default async function* report(events) {
  for await (const { type, data } of events) {
    if (!/^test:(pass|fail)$/.test(type) || !data.file || data.skip) continue;
    const { file, line, name, details } = data;
    const failed = type === 'test:fail';
    // A suite that fails by itself has failed before its tests could run.
    if (details.type !== 'suite') record({ file: pathOf(file), line, name, failed });
    else if (failed && details.error.failureType !== 'subtestsFailed') record({ file: pathOf(file), failed });
  }
  yield '';
}

async function load(files) {
  // Commander's tests parse the real arguments.
  process.argv.length = 2;
  for (const file of files) await import(pathToFileURL(file).href).catch(() => record({ file, failed: true }));
}

if (process.env.TEST_FILES) {
  const files = JSON.parse(process.env.TEST_FILES);
  delete process.env.TEST_FILES;
  void load(files);
}
