import type { SpawnSyncOptionsWithStringEncoding } from 'node:child_process';
import { homeFolder } from '@gitnexus/snapshot/disk';
import { attempt, debug } from '../debug.js';
import type { LifecycleEvent } from '../events.js';
import { childProcess } from '../processes.js';
import type { EventSettings } from './settings.js';

const DEFAULT_TIMEOUT = 5;
const MAX_INJECTED_BYTES = 2000;
/** A command that prints more than this is stopped. */
const MAX_OUTPUT_BYTES = 2 ** 20;

/** Runs the user's own command for an event, and gives its output if that is to reach the agent. */
export function runUserCommand(event: LifecycleEvent, settings: EventSettings): string | undefined {
  if (!settings.command) return undefined;
  const { type, editor, conversation, prompt, folders } = event;
  const ownGroup = process.platform !== 'win32';
  const options: SpawnSyncOptionsWithStringEncoding & { detached: boolean } = {
    shell: true,
    // Not the repository, where `./notify.sh` would be a stranger's file.
    cwd: homeFolder(),
    input: JSON.stringify({ version: 1, event: type, editor, conversation_id: conversation, cwd: folders[0], prompt }),
    encoding: 'utf8',
    timeout: Math.ceil(1000 * (settings.timeout ?? DEFAULT_TIMEOUT)),
    maxBuffer: MAX_OUTPUT_BYTES,
    killSignal: 'SIGKILL',
    detached: ownGroup,
    windowsHide: true,
  };
  const { pid, status, stdout, stderr, error } = childProcess().spawnSync(settings.command, options);
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (ownGroup && pid > 0 && (code === 'ETIMEDOUT' || code === 'ENOBUFS'))
    attempt("the command's children had ended", () => process.kill(-pid, 'SIGKILL'));
  if (status !== 0 && code !== 'ENOBUFS')
    return debug(`the ${type} command failed: ${error?.message ?? `exit code ${status}: ${stderr.slice(0, 200)}`}`);
  if (!settings.inject_stdout) return undefined;

  const bytes = Buffer.from(stdout.trim());
  const shown = bytes.subarray(0, MAX_INJECTED_BYTES).toString();
  return bytes.length > MAX_INJECTED_BYTES ? `${shown}\n[cut at ${MAX_INJECTED_BYTES} bytes]` : shown;
}
