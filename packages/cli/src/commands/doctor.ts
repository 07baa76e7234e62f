import { defineCommand } from '../command.js';
import type { Check } from '../doctor/check.js';
import { installationChecks } from '../doctor/installation.js';
import { repositoryChecks } from '../doctor/repositories.js';
import { editorChecks } from '../editors/checks.js';
import { REPOSITORY_FLAGS } from '../flags.js';
import { columns } from '../terminal/layout.js';
import { print } from '../terminal/output.js';
import { BAD, GOOD, NOTICE } from '../terminal/style.js';

const MARKS = { ok: GOOD, warn: NOTICE, fail: BAD };

export default defineCommand({
  flags: (parser) => parser.options({ repo: { ...REPOSITORY_FLAGS.repo, describe: 'Check only this repository' } }),
  async run(flags) {
    const groups = await Promise.all([installationChecks(), repositoryChecks(flags.repo), editorChecks()]);
    const checks: Check[] = groups.flat();
    const ok = checks.every(({ status }) => status !== 'fail');
    if (!ok) process.exitCode = 1;
    print(flags, { ok, checks }, (safe) =>
      columns(safe.checks.map(({ name, status, detail }) => [`${MARKS[status]} ${name}`, detail])),
    );
  },
});
