import {
  asLine,
  asObject,
  debug,
  firstText,
  foldersOf,
  queueContext,
  respond,
  takeContext,
  texts,
  type Payload,
  type ToolAction,
} from '@gitnexus/augment';

export interface AntigravityReply {
  injectSteps?: { ephemeralMessage: string }[];
}

function actionOf(tool: unknown, args: Payload): ToolAction | undefined {
  const subject = firstText(args.CommandLine, args.Query, args.Pattern, args.AbsolutePath, args.TargetFile);
  if (!subject) return undefined;
  switch (tool) {
    case 'run_command':
      return { kind: 'shell', command: subject };
    case 'grep_search':
      return { kind: 'search', pattern: subject, paths: texts(args.SearchPath) };
    case 'find_by_name':
      return { kind: 'find', glob: subject, paths: texts(args.SearchDirectory) };
    case 'view_file':
      return { kind: 'read', path: subject, startLine: asLine(args.StartLine), endLine: asLine(args.EndLine) };
    case 'write_to_file':
    case 'replace_file_content':
    case 'multi_replace_file_content':
      return { kind: 'edit', paths: [subject] };
    default:
      return undefined;
  }
}

const inject = (text: string | undefined): AntigravityReply =>
  text ? { injectSteps: [{ ephemeralMessage: text }] } : {};

/** Antigravity does not say which event it sends, so the registered command names it. */
export function handleAntigravityEvent(payload: Payload, named: string | undefined): AntigravityReply | undefined {
  const call = asObject(payload.toolCall);
  const args = asObject(call.args);
  const base = {
    editor: 'antigravity',
    conversation: firstText(payload.conversationId),
    folders: foldersOf(args.Cwd, undefined, payload.workspacePaths),
  };
  switch (named ?? ('stepIdx' in payload ? 'PostToolUse' : 'invocationNum' in payload && 'PreInvocation')) {
    case 'PostToolUse': {
      // This reply cannot carry context; the one before the next model call can.
      const action = actionOf(call.name, args);
      if (action) queueContext(base, respond({ ...base, type: 'Tool', phase: 'after', action }));
      else debug('no use for this tool call');
      return {};
    }
    case 'PreInvocation':
      return inject(takeContext(base));
    case 'SessionStart':
      return inject(respond({ ...base, type: 'PreRun' }));
    case 'Stop':
      respond({ ...base, type: 'PostRun' });
      return {};
    default:
      return debug('no use for this event');
  }
}
