// The user's knowledge folder: a diary of conversations, kept in step with a git remote if they ask for that.
import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversation, Topic } from '../conversation.js';
import { debug } from '../debug.js';
import type { LifecycleEvent } from '../events.js';
import { childProcess, detach } from '../processes.js';
import type { EventSettings } from './settings.js';

const GIT_TIMEOUT_MS = 3000;
const MAX_LISTED = 20;
const MAX_PROMPT_LENGTH = 200;

/** Git must never wait for a password, nor take the agent's repository for this one. */
function gitEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  return { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: '0' };
}

function git(cwd: string, ...args: string[]): string | undefined {
  const options = { cwd, env: gitEnvironment(), timeout: GIT_TIMEOUT_MS, encoding: 'utf8', windowsHide: true } as const;
  const { status, stdout, stderr, error } = childProcess().spawnSync('git', args, options);
  return status === 0 ? stdout : debug(`git ${args[0]} failed in ${cwd}: ${error?.message ?? stderr.slice(0, 200)}`);
}

const commits = (count: number): string => `${count} commit${count === 1 ? '' : 's'}`;

export function syncNotice(folder: string): string | undefined {
  const hasFetched = git(folder, 'fetch', '--quiet') !== undefined;
  const counts = git(folder, 'rev-list', '--left-right', '--count', 'HEAD...@{upstream}');
  const [ahead = 0, behind = 0] = counts?.split('\t').map(Number) ?? [];
  const facts = [
    behind > 0 && `is ${commits(behind)} behind its remote (\`git pull\` there updates it)`,
    ahead > 0 && `has ${commits(ahead)} not pushed`,
    (!hasFetched || !counts) && 'could not be compared with its remote',
  ].filter(Boolean);
  return facts.length > 0 ? `[GitNexus] The knowledge folder ${folder} ${facts.join(', and ')}.` : undefined;
}

export const promptExcerpt = (prompt: string): string =>
  prompt
    .slice(0, 4 * MAX_PROMPT_LENGTH)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_PROMPT_LENGTH);

function summaryLines(conversation: Conversation): string[] {
  const recall = (topic: Topic) => conversation.recall(topic, 'summary');
  const list = (title: string, items: string[]) => {
    const more = items.length > MAX_LISTED ? ` (+${items.length - MAX_LISTED} more)` : '';
    return items.length > 0 ? [`- ${title}: ${items.slice(0, MAX_LISTED).join(', ')}${more}`] : [];
  };
  const symbolName = (key: string) => key.replace(/^.*:(?=[^:]*$)|#\d+$/g, '');
  return [
    ...recall('prompt').map((prompt) => `- Asked: ${prompt}`),
    ...list('Edited', recall('edit')),
    ...list('Looked at', recall('symbol').map(symbolName)),
    ...list('Skills', recall('skill')),
  ];
}

/** Adds what happened since the last summary to today's page. */
export function writeSummary(
  folder: string,
  event: LifecycleEvent,
  conversation: Conversation,
  { commit, push }: EventSettings,
): void {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const [day, time] = [local.slice(0, 10), local.slice(11, 16)];
  const lines = summaryLines(conversation);
  if (lines.length === 0 && conversation.recall('summary').length > 0)
    return debug('nothing happened since the last summary');
  const page = `conversations/${day}.md`;
  mkdirSync(join(folder, 'conversations'), { recursive: true });
  const title = statSync(join(folder, page), { throwIfNoEntry: false }) ? '' : `# ${day}\n`;
  const heading = `## ${time} ${event.editor} in ${event.folders[0] ?? 'no folder'}`;
  const id = event.conversation ? [`- Conversation: ${event.conversation}`] : [];
  appendFileSync(join(folder, page), `${title}\n${[heading, '', ...id, ...lines].join('\n')}\n`);
  conversation.record('summary', [local]);

  if (!commit && !push) return;
  // Only this page: whatever else the user has staged stays staged.
  git(folder, 'add', '--', page);
  const hasCommitted = git(folder, 'commit', '--quiet', '-m', `Log a conversation of ${day}`, '--', page) !== undefined;
  // Editors give a closing hook a second or so.
  if (hasCommitted && push) detach('git', ['push', '--quiet'], { cwd: folder, env: gitEnvironment() });
}
