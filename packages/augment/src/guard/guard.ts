// The guard's decisions, in no editor's words. It only ever objects: to have nothing to say is not to grant.
import { Conversation, joinParts } from '../conversation.js';
import { attempt, debug, messageOf } from '../debug.js';
import type { Origin } from '../events.js';
import { firstIndex } from '../graph/repository.js';
import { resolvePath } from '../paths.js';
import type { Payload } from '../payload.js';
import { askCli } from './ask-cli.js';
import type { Finding, GuardQuestion } from './protocol.js';
import { questionsOfShell, questionsOfTool } from './questions.js';

export interface GuardPolicy {
  onBroken: 'ask' | 'deny';
  /** Whether a check that cannot be made counts as one that failed. */
  failClosed: boolean;
}

export interface Objection {
  permission: 'ask' | 'deny';
  message: string;
}

/** The choices in a hook's command-line arguments, if the guard is on. */
export function guardPolicyIn(args: string[]): GuardPolicy | undefined {
  const onBroken = (['ask', 'deny'] as const).find((mode) => args.includes(`--guard=${mode}`));
  return onBroken && { onBroken, failClosed: args.includes('--fail-closed') };
}

const messageFrom = (findings: Finding[]): string => `[GitNexus] ${joinParts(findings.map(({ message }) => message))}`;

export function undecided(cause: string, { onBroken, failClosed }: GuardPolicy): Objection | undefined {
  const message = `[GitNexus] The guard is set to fail closed, and could not check this: ${cause}`;
  return failClosed ? { permission: onBroken, message } : debug(`the guard cannot decide: ${cause}`);
}

function judge(questionsOf: () => GuardQuestion[], policy: GuardPolicy): Objection | undefined {
  try {
    const questions = questionsOf();
    const findings = questions.length > 0 ? askCli(questions) : [];
    const [broken, risky] = ['broken', 'risky'].map((kind) => findings.filter((finding) => finding.kind === kind));
    if (broken?.length) return { permission: policy.onBroken, message: messageFrom(broken) };
    if (risky?.length) return { permission: 'ask', message: messageFrom(risky) };
    return findings[0] && undecided(findings[0].message, policy);
  } catch (error) {
    return undecided(messageOf(error), policy);
  }
}

function workingFolder(folders: string[]): string {
  const resolved = folders.map((folder) => resolvePath('', folder));
  return (resolved.length > 1 && resolved.find((folder) => firstIndex([folder]))) || resolved[0] || process.cwd();
}

/** Before a shell command. Never throws. */
export const guardShell = (command: string, folders: string[], policy: GuardPolicy): Objection | undefined =>
  judge(() => questionsOfShell(command, workingFolder(folders)), policy);

/** Before an MCP call. Never throws. */
export const guardRename = (
  tool: string,
  args: Payload,
  folders: string[],
  policy: GuardPolicy,
): Objection | undefined => judge(() => questionsOfTool(tool, args, workingFolder(folders)), policy);

/** What to tell an agent that stops with callers broken, unless it was told of them all before. Never throws. */
export function followUp(event: Origin & { folders: string[] }): string | undefined {
  return attempt('the guard cannot decide', () => {
    const folders = event.folders.map((folder) => resolvePath('', folder)).filter((folder) => firstIndex([folder]));
    if (folders.length === 0) return undefined;
    const conversation = new Conversation(event);
    const untold = askCli(folders.map((folder) => ({ kind: 'stop', folder }))).filter(
      ({ keys = [] }) => conversation.claim('broken', keys).length > 0,
    );
    return untold.length > 0 ? messageFrom(untold) : undefined;
  });
}
