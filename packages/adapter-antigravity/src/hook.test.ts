import {
  BRIEF,
  READ,
  SEARCHED,
  callHook,
  fixture,
  fixtureNames,
  itSurvivesBadInput,
} from '../../augment/src/testing/hook.js';
import { indexedProject } from '../../augment/src/testing/project.js';
import { handleEvent } from './index.js';

let project;
beforeAll(async () => void (project = await indexedProject()));
const sample = (name, conversation?) => project.payload(fixture('antigravity', name), conversation);
const samplesOf = (editor) => fixtureNames('antigravity').filter((name) => name.startsWith(editor));

/** The samples that are not listed give no context. */
const CONTEXT = {
  'antigravity-PostToolUse-grep_search-documented': SEARCHED,
  'antigravity-PostToolUse-run_command-documented': SEARCHED,
  'antigravity-PostToolUse-view_file-documented': READ,
  'antigravity-SessionStart-none-documented': BRIEF,
  'gemini-AfterTool-grep_search': SEARCHED,
  'gemini-AfterTool-read_file': READ,
  'gemini-AfterTool-run_shell_command': SEARCHED,
  'gemini-BeforeAgent-none': SEARCHED,
  'gemini-SessionStart-none': BRIEF,
};

describe('Gemini CLI', () => {
  it.each(samplesOf('gemini'))('answers %s', (name) => {
    expect(callHook('antigravity', sample(name), project)).toEqual(
      CONTEXT[name] && { hookSpecificOutput: { hookEventName: name.split('-')[1], additionalContext: CONTEXT[name] } },
    );
  });

  itSurvivesBadInput('antigravity', 'gemini-AfterTool-grep_search', () => project);

  it('is not triggered by its own brief', () => {
    const brief = handleEvent(JSON.parse(sample('gemini-SessionStart-none'))).hookSpecificOutput.additionalContext;
    const prompt = `<hook_context>${brief}</hook_context>\n\nhello`;
    expect(handleEvent({ ...JSON.parse(sample('gemini-BeforeAgent-none')), prompt })).toBeUndefined();
  });

  it('spends no symbol on a failed call, whose context is dropped', () => {
    const call = JSON.parse(sample('gemini-AfterTool-grep_search'));
    expect(handleEvent({ ...call, tool_response: { error: { message: 'no' } } })).toBeUndefined();
    expect(handleEvent(call).hookSpecificOutput.additionalContext).toEqual(SEARCHED);
  });
});

describe('Antigravity', () => {
  it.each(samplesOf('antigravity'))('answers %s', (name) => {
    const event = name.split('-')[1];
    const nextCall = sample('antigravity-PreInvocation-none-documented', name);
    let reply = callHook('antigravity', sample(name, name), project, event);
    if (event === 'PostToolUse') {
      expect(reply).toEqual({});
      reply = callHook('antigravity', nextCall, project, 'PreInvocation');
    }
    expect(reply).toEqual(CONTEXT[name] ? { injectSteps: [{ ephemeralMessage: CONTEXT[name] }] } : {});
    expect(handleEvent(JSON.parse(nextCall), ['PreInvocation'])).toEqual({});
  });

  it('keeps conversations apart, and takes an event without its call', () => {
    handleEvent(JSON.parse(sample('antigravity-PostToolUse-grep_search-documented', 'first')), ['PostToolUse']);
    expect(handleEvent({ conversationId: 'second' }, ['PreInvocation'])).toEqual({});
    expect(handleEvent({ conversationId: 'second' }, ['PostToolUse'])).toEqual({});
  });
});
