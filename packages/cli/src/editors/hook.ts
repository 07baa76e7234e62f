import { text } from 'node:stream/consumers';
import { LIFECYCLE_EVENTS, asObject, firstText, readHookSettings, respond, type Payload } from '@gitnexus/augment';
import { defineCommand } from '../command.js';
import { warn } from '../terminal/output.js';

async function readEvent(): Promise<Payload> {
  const input = process.stdin.isTTY ? '' : (await text(process.stdin)).trim();
  try {
    return asObject(JSON.parse(input || '{}'));
  } catch (cause) {
    throw new Error('Standard input must be empty or a JSON object, such as {"prompt":"…"}.', { cause });
  }
}

/** The lifecycle hooks for a host that has no adapter: an event in, the text for the agent out. */
export default defineCommand({
  flags: (parser) =>
    parser
      .positional('action', { choices: ['run'] as const, demandOption: true })
      .positional('event', { choices: LIFECYCLE_EVENTS, demandOption: true })
      .options({
        prompt: { type: 'string', describe: "The user's prompt; with it, standard input is not read" },
        conversation: { type: 'string', describe: 'An id under which to remember what was said' },
        cwd: { type: 'string', describe: "The agent's working directory" },
      }),

  async run(flags) {
    const input = flags.prompt === undefined ? await readEvent() : {};
    const { problem } = readHookSettings();
    if (problem) warn(problem);
    const context = respond({
      type: flags.event,
      editor: firstText(input.editor) ?? 'cli',
      conversation: firstText(flags.conversation, input.conversation_id, input.session_id),
      folders: [firstText(flags.cwd, input.cwd) ?? process.cwd()],
      prompt: firstText(flags.prompt, input.prompt),
    });
    if (flags.json) process.stdout.write(`${JSON.stringify({ context: context ?? null })}\n`);
    else if (context) process.stdout.write(`${context}\n`);
  },
});
