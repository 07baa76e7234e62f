import { callTool, LocalHost, resultText, toolText, UsageError, type AnyTool, type CallOptions } from '@gitnexus/core';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import manifest from '../package.json' with { type: 'json' };
import { instructionsFor } from './instructions.js';
import { progressSender } from './progress.js';
import { getPrompt, listPrompts } from './prompts.js';
import { listResources, listResourceTemplates, readResource } from './resources.js';
import { openFolders } from './roots.js';
import { toolsOf, type ServerSettings } from './settings.js';
import { listedTool } from './tool-list.js';

/** Why the settings hide a tool, if they do. */
function barTo({ name, access = 'read' }: AnyTool, settings: ServerSettings): string | undefined {
  const { readOnly, hidesWrites, allowedRepos } = settings;
  const isForGroups = name.startsWith('group_');
  if (readOnly && (access !== 'read' || isForGroups)) return 'this server is read-only';
  if (hidesWrites && access === 'write') return 'this server writes only if started with GITNEXUS_MCP_READ_ONLY=0';
  return allowedRepos && isForGroups ? 'this server is limited to some repositories' : undefined;
}

async function answer(
  name: string,
  args: Record<string, unknown>,
  host: LocalHost,
  settings: ServerSettings,
  options: CallOptions,
) {
  const tools = toolsOf(settings);
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw new UsageError(`Unknown tool "${name}". There are: ${tools.map(({ name }) => name).join(', ')}.`);
  const bar = barTo(tool, settings);
  if (bar) throw new UsageError(`${name} is not available: ${bar}.`);
  const isCapped = 'maxTokens' in tool.input.shape && settings.defaultMaxTokens !== undefined;
  const capped = isCapped ? { ...args, maxTokens: args.maxTokens ?? settings.defaultMaxTokens } : args;
  const result = await callTool(tool, capped, host, { ...options, form: settings.text ? 'text' : 'json' });
  return settings.text ? toolText(tool, result, { args }) : resultText(result);
}

/** Turns a caller's mistake into the protocol's own error for it. */
async function orInvalidParams<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UsageError ? new McpError(ErrorCode.InvalidParams, error.message) : error;
  }
}

/** A server that leaves `host` open when its client goes. `prepare` runs before anything that opens a repository. */
export function serverOver(host: LocalHost, settings: ServerSettings, prepare = async () => {}): Server {
  const offered = toolsOf(settings).filter((tool) => !barTo(tool, settings));
  const server = new Server(
    { name: 'gitnexus', version: manifest.version },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions: instructionsFor(settings) },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: offered.map(listedTool) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra): Promise<CallToolResult> => {
    const options = { onProgress: progressSender(extra), signal: extra.signal };
    try {
      await prepare();
      return {
        content: [{ type: 'text', text: await answer(params.name, params.arguments ?? {}, host, settings, options) }],
      };
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      return { content: [{ type: 'text', text: `Error: ${message}` }], isError: true };
    }
  });

  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: listResources() }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: listResourceTemplates({ host, offered }),
  }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params }) => {
    await prepare();
    return {
      contents: [await orInvalidParams(() => readResource(params.uri, { host, offered, text: settings.text }))],
    };
  });

  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: listPrompts() }));
  server.setRequestHandler(GetPromptRequestSchema, async ({ params }) => {
    await prepare();
    return orInvalidParams(() => getPrompt(params.name, params.arguments ?? {}, { host, offered }));
  });
  return server;
}

/** A server with every tool, resource and prompt, to be connected to any transport. */
export function createServer(settings: ServerSettings = {}): Server {
  const host = new LocalHost({ ...settings, expectsEdits: true });
  const server = serverOver(host, settings, async () => host.workIn(await folders()));
  const folders = openFolders(server, settings.workspace);
  server.onclose = () => host.close();
  return server;
}
