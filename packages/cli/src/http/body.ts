import type { IncomingMessage } from 'node:http';
import { HttpError } from './access.js';

/** Far above any tool call: the longest is a Cypher statement with its parameters. */
export const MAX_BODY_BYTES = 1 << 20;

const tooLarge = () => new HttpError(413, `A request may hold at most ${MAX_BODY_BYTES >> 20} MB.`);

/** The JSON that a request carries. Reading stops at the limit, whatever length was announced. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpError(415, 'Send JSON, with "Content-Type: application/json".');
  }
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new HttpError(400, `The body is not JSON: ${(error as Error).message}`);
  }
}
