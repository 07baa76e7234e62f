// What a hook asks the installed CLI, and its answer. A committed hook may be older or newer than that CLI.

export const GUARD_PROTOCOL = 1;

/** Absolute pathspecs that the command line stages before it commits. `update` leaves untracked files out. */
export interface Staging {
  add: string[];
  update: string[];
}

export type GuardQuestion = { folder: string } & (
  | { kind: 'commit'; staging: Staging }
  /** With `staging`, the command line first makes that commit. */
  | { kind: 'push'; source: string; remote?: string; destination?: string; staging?: Staging }
  | { kind: 'rename'; args: Record<string, unknown> }
  | { kind: 'stop' }
);

export interface Finding {
  kind: 'broken' | 'risky' | 'undecided';
  /** For the user and the agent alike. */
  message: string;
  /** One for each broken site. It outlasts a shift of the site's line. */
  keys?: string[];
}
