import { json } from 'node:stream/consumers';
import { GUARD_PROTOCOL, asObject, type GuardQuestion } from '@gitnexus/augment';
import { defineCommand } from '../command.js';
import { findingsFor } from './findings.js';

/** Answers a hook: questions on stdin, findings on stdout. */
export default defineCommand({
  flags: (parser) => parser,
  async run() {
    const { version, questions } = asObject(process.stdin.isTTY ? {} : await json(process.stdin).catch(() => ({})));
    if (!Array.isArray(questions)) throw new Error('Hooks run this command. To install them: gitnexus setup --guard');
    if (version !== GUARD_PROTOCOL) throw new Error('The hook is newer than this CLI. Update GitNexus.');
    process.stdout.write(`${JSON.stringify({ findings: await findingsFor(questions as GuardQuestion[]) })}\n`);
  },
});
