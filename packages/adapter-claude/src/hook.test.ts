import {
  BRIEF,
  READ,
  SEARCHED,
  callHook,
  fixture,
  fixtureNames,
  itSurvivesBadInput,
} from '../../augment/src/testing/hook.js';
import { git, indexedProject } from '../../augment/src/testing/project.js';
import { handleEvent } from './index.js';

let project;
beforeAll(async () => void (project = await indexedProject()));
const sample = (name, conversation?) => JSON.parse(project.payload(fixture('claude', name), conversation));

/** The samples that are not listed get no reply. */
const CONTEXT = {
  'claude-PostToolUse-Bash': SEARCHED,
  'claude-PostToolUse-Grep': SEARCHED,
  'claude-PostToolUse-Read': READ,
  'claude-PreToolUse-Bash': SEARCHED,
  'claude-PreToolUse-Grep': SEARCHED,
  'claude-SessionStart-none': BRIEF,
  'claude-UserPromptSubmit-none': SEARCHED,
  'codex-PostToolUse-Bash': SEARCHED,
  'codex-PostToolUse-Bash-workdir': READ,
  'codex-PreToolUse-Bash': SEARCHED,
  'codex-SessionStart-none': BRIEF,
  'codex-UserPromptSubmit-none': SEARCHED,
};

it.each(fixtureNames('claude'))('answers %s', (name) => {
  const [editor, hookEventName] = name.split('-');
  expect(callHook('claude', JSON.stringify(sample(name)), project, editor)).toEqual(
    CONTEXT[name] && { hookSpecificOutput: { hookEventName, additionalContext: CONTEXT[name] } },
  );
});

itSurvivesBadInput('claude', 'claude-PreToolUse-Bash', () => project);

it('says a symbol once, again to a subagent, and again after a compaction', () => {
  const isAnswered = (name, changes = {}) => handleEvent({ ...sample(name, 'one'), ...changes }) !== undefined;
  expect(isAnswered('claude-PreToolUse-Bash')).toBe(true);
  expect(isAnswered('claude-PostToolUse-Bash')).toBe(false);
  expect(isAnswered('claude-PreToolUse-Bash', { agent_id: 'helper' })).toBe(true);
  isAnswered('claude-SessionStart-none', { source: 'compact' });
  expect(isAnswered('claude-PreToolUse-Bash')).toBe(true);
});

it('keeps its context for the event on which Cursor delivers it', () => {
  const call = { ...sample('claude-PreToolUse-Bash'), cursor_version: '3.0.0', tool_name: 'Shell' };
  expect(
    ['PreToolUse', 'preToolUse', 'postToolUse'].map((name) => handleEvent({ ...call, hook_event_name: name })),
  ).toEqual([...[undefined, undefined, { additional_context: SEARCHED }]]);
});

it('notices a commit once it has moved HEAD', () => {
  const commit = { ...sample('claude-PostToolUse-Bash'), tool_input: { command: 'git add -A && git commit -m "x"' } };
  expect(handleEvent(commit)).toBeUndefined();
  git(project.repo, 'commit', '--allow-empty', '-m', 'second');
  git(project.repo, 'pack-refs', '--all');
  const head = git(project.repo, 'rev-parse', 'HEAD').slice(0, 7);
  expect(handleEvent({ ...commit, hook_event_name: 'PreToolUse' })).toBeUndefined();
  expect(handleEvent(commit).hookSpecificOutput.additionalContext).toContain(
    `HEAD is ${head}. Run \`gitnexus analyze\``,
  );
  expect(handleEvent(commit)).toBeUndefined();
});
