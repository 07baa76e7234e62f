// The chat completions API, which most hosted and local models speak.

export interface Endpoint {
  url: string;
  model: string;
  key: string;
}

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

export type Reply = { role: 'assistant'; content: string | null; tool_calls?: ToolCall[] };

export type Message =
  { role: 'system' | 'user'; content: string } | { role: 'tool'; tool_call_id: string; content: string } | Reply;

export interface Completion {
  messages: Message[];
  tools: { type: 'function'; function: object }[];
  tool_choice?: 'none';
}

/** Takes a base such as `…/v1`, or the whole address. */
function completionsUrl(base: string): URL {
  const url = new URL(base);
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '/chat/completions');
  return url;
}

export async function complete(
  { url, model, key }: Endpoint,
  request: Completion,
  signal: AbortSignal,
): Promise<Reply> {
  const response = await fetch(completionsUrl(url), {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, ...request }),
    signal,
  }).catch((cause: unknown) => {
    throw new Error(`${url} does not answer, or does not allow requests from ${location.origin} (CORS).`, { cause });
  });
  const body = await response.json().catch(() => undefined);
  const reply: Reply | undefined = body?.choices?.[0]?.message;
  if (response.ok && reply) return reply;
  const said: unknown = body?.error?.message ?? body?.error;
  throw new Error(
    `The endpoint answered ${response.status}: ${typeof said === 'string' ? said : 'not a chat completion'}`,
  );
}
