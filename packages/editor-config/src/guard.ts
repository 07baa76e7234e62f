// The guard's choices are arguments of the hook's command, so an editor's settings are their only record.
import { readText } from './files.js';
import { readEntry } from './json-entries.js';
import type { Editor, GuardChoice, Installation, JsonEntry } from './model.js';
import type { HookScript } from './steps.js';

export interface GuardPlan {
  isOn: boolean;
  failClosed: boolean;
  /** With the guard's arguments. */
  hook: HookScript;
  /** In seconds. The hook gives up by itself before that. */
  timeout: number;
  /** Plans the entries that only the guard needs: put in, taken out or left alone. */
  entries(entries: JsonEntry[]): JsonEntry[];
}

function installedGuard(file: string, event: string, marker: string): GuardChoice | undefined {
  try {
    const handler = readEntry(readText(file) ?? '', { kind: 'hook', path: ['hooks', event], value: null, marker });
    const written = JSON.stringify(handler ?? '');
    const onBroken = / --guard=(ask|deny)/.exec(written)?.[1] as GuardChoice['onBroken'] | undefined;
    return onBroken && { onBroken, failClosed: / --fail-closed|"failClosed":true/.test(written) };
  } catch {
    // The step that edits the file reports why it cannot be read.
    return undefined;
  }
}

/** `event` is the one in `file` whose handler carries the choices. */
export function guardPlan({ guard }: Installation, file: string, event: string, hook: HookScript): GuardPlan {
  const choice = guard ?? installedGuard(file, event, hook.marker);
  const flags = choice ? ` --guard=${choice.onBroken}${choice.failClosed ? ' --fail-closed' : ''}` : '';
  return {
    isOn: Boolean(choice),
    failClosed: choice ? choice.failClosed : false,
    hook: { ...hook, command: hook.command + flags },
    timeout: 60,
    entries: (entries) =>
      choice === false ? entries.map((entry) => ({ ...entry, isWithdrawn: true })) : choice ? entries : [],
  };
}

export function guardNotes(editor: Editor, { guard }: Installation): string[] {
  if (!guard) return [];
  if (!editor.sampleShellCall) return ['There is no guard for this editor.'];
  const verb = guard.onBroken === 'deny' ? 'denies' : 'asks before';
  return [`The guard ${verb} a commit or push that leaves callers broken. \`gitnexus setup --no-guard\` takes it out.`];
}
