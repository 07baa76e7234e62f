import {
  asLine,
  asObject,
  debug,
  firstText,
  foldersOf,
  respond,
  texts,
  type AgentEvent,
  type Payload,
  type ToolAction,
} from '@gitnexus/augment';

export interface GeminiReply {
  hookSpecificOutput: { hookEventName: string; additionalContext: string };
}

function actionOf(tool: unknown, input: Payload): ToolAction | undefined {
  const path = firstText(input.file_path, input.absolute_path);
  const [command, pattern] = [firstText(input.command), firstText(input.pattern)];
  switch (tool) {
    case 'run_shell_command':
      return command ? { kind: 'shell', command } : undefined;
    case 'grep_search':
    case 'search_file_content':
      return pattern ? { kind: 'search', pattern } : undefined;
    case 'glob':
      return pattern ? { kind: 'find', glob: pattern } : undefined;
    case 'read_file':
      return path
        ? { kind: 'read', path, startLine: asLine(input.start_line), endLine: asLine(input.end_line) }
        : undefined;
    case 'replace':
    case 'write_file':
      return { kind: 'edit', paths: texts(path) };
    default:
      return undefined;
  }
}

function eventOf(payload: Payload): AgentEvent | undefined {
  const input = asObject(payload.tool_input);
  const base = {
    editor: 'gemini',
    conversation: firstText(payload.session_id),
    folders: foldersOf(input.dir_path, payload.cwd),
  };
  switch (payload.hook_event_name) {
    case 'AfterTool': {
      const action = actionOf(payload.tool_name, input);
      const isReplyLost = Boolean(asObject(payload.tool_response).error);
      return action && { ...base, type: 'Tool', phase: 'after', action, isReplyLost };
    }
    case 'SessionStart':
      return { ...base, type: 'PreRun', hasForgotten: payload.source === 'clear' };
    case 'BeforeAgent': {
      // The prompt may begin with our own brief, which lists every trigger word.
      const prompt = firstText(payload.prompt)?.replace(/^(?:\s*<hook_context>[^]*?<\/hook_context>)+\s*/, '');
      return { ...base, type: 'UserSubmit', prompt };
    }
    case 'SessionEnd':
      return { ...base, type: 'PostRun' };
    default:
      return undefined;
  }
}

export function handleGeminiEvent(payload: Payload): GeminiReply | undefined {
  const event = eventOf(payload);
  if (!event) return debug('no use for this event or tool');
  const text = respond(event);
  return text && event.type !== 'PostRun'
    ? { hookSpecificOutput: { hookEventName: String(payload.hook_event_name), additionalContext: text } }
    : undefined;
}
