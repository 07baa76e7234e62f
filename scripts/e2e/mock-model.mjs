// A scripted model on loopback, in each vendor's streaming protocol.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

/** Each turns a tool call, or nothing for the closing text, into a response body. */
export const PROTOCOLS = {
  anthropic: {
    path: /^\/v1\/messages(\?|$)/,
    reply: (call, id, { model }) =>
      named([
        {
          type: 'message_start',
          message: {
            id: `msg_${id}`,
            type: 'message',
            role: 'assistant',
            model,
            content: [],
            usage: { input_tokens: 1, output_tokens: 1 },
          },
        },
        {
          type: 'content_block_start',
          index: 0,
          content_block: call
            ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} }
            : { type: 'text', text: '' },
        },
        {
          type: 'content_block_delta',
          index: 0,
          delta: call
            ? { type: 'input_json_delta', partial_json: JSON.stringify(call.args) }
            : { type: 'text_delta', text: 'done' },
        },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
        { type: 'message_stop' },
      ]),
  },
  gemini: {
    path: /:streamGenerateContent/,
    reply(call) {
      const parts = [call ? { functionCall: call } : { text: 'done' }];
      return `data: ${JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] })}\n\n`;
    },
  },
  openai: {
    path: /^\/v1\/responses$/,
    reply(call, id) {
      const item = call
        ? {
            type: 'custom_tool_call',
            call_id: `call_${id}`,
            name: 'exec',
            input: `text(await tools.${call.name}(${JSON.stringify(call.args)}))`,
          }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };
      return named([
        { type: 'response.created', response: { id: `r${id}` } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id: `r${id}` } },
      ]);
    },
  },
};

/** Makes the calls one a turn, and keeps the body of each request. */
export async function startModel(protocol, calls) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method !== 'POST' || !protocol.path.test(request.url)) return response.writeHead(404).end();
    const turn = requests.push(body) - 1;
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(protocol.reply(calls[turn], turn, JSON.parse(body)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
