import { writeSync } from 'node:fs';

/** Explains on stderr, with `GITNEXUS_DEBUG=1`, why a hook said nothing. */
export function debug(reason: string): undefined {
  if (process.env.GITNEXUS_DEBUG === '1') writeSync(2, `[GitNexus debug] ${reason}\n`);
  return undefined;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For a part of a reply whose failure must not cost the other parts. */
export function attempt<T>(what: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    return debug(`${what}: ${messageOf(error).slice(0, 200)}`);
  }
}
