// The process of a hook, and tolerant readers for what editors send it.
import { readFileSync, writeSync } from 'node:fs';
import { attempt, debug } from './debug.js';
import { resolvePath } from './paths.js';

export type Payload = Record<string, unknown>;

/** Accepts an object, or one as a JSON string. Anything else is empty. */
export function asObject(value: unknown): Payload {
  const parsed: unknown = typeof value === 'string' ? attempt('unreadable input', () => JSON.parse(value)) : value;
  return typeof parsed === 'object' && parsed !== null ? (parsed as Payload) : {};
}

/** The first that is a string with something in it. */
export const firstText = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === 'string' && value !== '');

export const texts = (...values: unknown[]): string[] => values.flat().flatMap((value) => firstText(value) ?? []);

/** Where a call runs: its own folder, which may be relative, else the event's, else the roots of the workspace. */
export function foldersOf(own: unknown, cwd: unknown, ...roots: unknown[]): string[] {
  const bases = firstText(cwd) ? texts(cwd) : texts(...roots);
  const folder = firstText(own);
  return folder ? [resolvePath(resolvePath('', bases[0] ?? ''), folder)] : bases;
}

export const asLine = (value: unknown): number | undefined => (Number(value) >= 1 ? Number(value) : undefined);

/** The lines of a read that is given as a first line and a count. */
export function lineRange(first: unknown, count: unknown): { startLine?: number; endLine?: number } {
  const [startLine, length] = [asLine(first), asLine(count)];
  return { startLine, endLine: length && (startLine ?? 1) + length - 1 };
}

/**
 * Reads one event from stdin and prints the handler's reply as JSON. On any failure it prints nothing, or
 * the `fallback` reply, and the exit code stays 0: some editors throw the tool's result away otherwise.
 */
export function runHook(
  handle: (payload: Payload, args: string[]) => object | undefined,
  fallback?: (args: string[]) => object | undefined,
): void {
  try {
    const args = process.argv.slice(2);
    const handled = attempt('the hook failed', () => {
      // Not process.stdin and console, whose streams cost a fifth of a Node start.
      const input = readFileSync(0, 'utf8').replace(/^\uFEFF/, '');
      debug(`event: ${input.slice(0, 500)}`);
      return handle(asObject(JSON.parse(input)), args);
    });
    const reply = handled ?? fallback?.(args);
    if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
  } catch {
    // Even stderr is closed.
  }
}
