// A hook loads no parser, so the installed CLI compares the code.
import { statSync } from 'node:fs';
import { homeFolder } from '@gitnexus/snapshot/disk';
import { launcherPath } from '../freshness.js';
import { childProcess } from '../processes.js';
import { GUARD_PROTOCOL, type Finding, type GuardQuestion } from './protocol.js';

/** Editors end the guard's hook after a minute. */
const TIMEOUT_S = 50;

/** Throws, with the cause, where there is no answer. */
export function askCli(questions: GuardQuestion[]): Finding[] {
  const launcher = launcherPath();
  if (!statSync(launcher, { throwIfNoEntry: false })) throw new Error('`gitnexus setup` has recorded no CLI');
  const { error, status, stdout, stderr } = childProcess().spawnSync(process.execPath, [launcher, 'guard'], {
    input: JSON.stringify({ version: GUARD_PROTOCOL, questions }),
    env: { ...process.env, GITNEXUS_HOME: homeFolder() },
    cwd: homeFolder(),
    encoding: 'utf8',
    timeout: TIMEOUT_S * 1000,
    windowsHide: true,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT')
    throw new Error(`it took over ${TIMEOUT_S} s`);
  if (status !== 0) throw new Error(stderr?.trim().slice(0, 300) || (error?.message ?? 'the CLI was ended'));
  return (JSON.parse(stdout) as { findings: Finding[] }).findings;
}
