import type * as ChildProcess from 'node:child_process';
import { debug } from './debug.js';

/** Loaded on use: most hooks start no process, and the module takes milliseconds to load. */
export const childProcess = (): typeof ChildProcess => process.getBuiltinModule('node:child_process');

/** Starts a program that outlives the hook and holds none of the editor's pipes. */
export function detach(program: string, args: string[], options: ChildProcess.SpawnOptions = {}): void {
  childProcess()
    .spawn(program, args, { ...options, detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', (error) => debug(`${program} did not start: ${error.message}`))
    .unref();
}
