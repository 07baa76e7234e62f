import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { reportError } from '../terminal/output.js';
import { Access, HttpError, withoutBrackets, type AccessOptions } from './access.js';
import { readJson } from './body.js';

/** A request that has passed the guard. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  /** The JSON of a POST. */
  body: unknown;
}

export interface ListenOptions extends AccessOptions {
  /** 0 takes a free one. */
  port: number;
  /** Paths that need no token, because they tell nothing about a repository. */
  isPublic?(url: URL): boolean;
}

export interface Listening {
  /** Where this machine reaches the server, with no trailing slash. */
  url: string;
  close(): Promise<void>;
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { 'Content-Type': 'application/json; charset=utf-8', 'Cache-Control': 'no-store' });
  response.end(JSON.stringify(value));
}

function refuse({ request, response }: Pick<Exchange, 'request' | 'response'>, error: unknown): void {
  if (request.socket.destroyed) return;
  if (!(error instanceof HttpError)) reportError(error);
  if (response.headersSent) return void response.destroy();
  const { status, message } =
    error instanceof HttpError ? error : new HttpError(500, 'The server failed; see its log.');
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  // The rest is dropped unread. A connection that is cut while the client still sends would lose it the reason.
  request.resume();
  sendJson(response, status, { error: message });
}

function targetOf({ url = '' }: IncomingMessage): URL {
  if (!url.startsWith('/')) throw new HttpError(400, 'The path must start with "/".');
  return new URL(`http://localhost${url}`);
}

const LISTEN_ADVICE: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Pick another with --port',
  EACCES: 'the port is not permitted. Pick another with --port',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
  ENOTFOUND: 'the name is unknown. Check --host',
};

const ANY_ADDRESS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** Starts a server whose handler sees only requests with the right Host, Origin, token and size. */
export async function listen(
  options: ListenOptions,
  handle: (exchange: Exchange) => Promise<void> | void,
): Promise<Listening> {
  const { port, isPublic } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw new Error('--port takes an integer from 0 to 65535.');
  const access = new Access(options);
  const server = createServer(async (request, response) => {
    try {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      access.checkSite(request.headers);
      const url = targetOf(request);
      if (!isPublic?.(url)) access.checkToken(request.headers);
      await handle({ request, response, url, body: request.method === 'POST' ? await readJson(request) : undefined });
    } catch (error) {
      refuse({ request, response }, error);
    }
  });

  const host = withoutBrackets(options.host);
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const advice = LISTEN_ADVICE[error.code ?? ''];
    throw advice ? new Error(`Cannot listen on ${options.host}:${port}: ${advice}.`, { cause: error }) : error;
  });
  const reached = ANY_ADDRESS[host] ?? host;
  return {
    url: `http://${isIPv6(reached) ? `[${reached}]` : reached}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Resolves at Ctrl-C, or when the process is asked to end. */
export const interrupted = (): Promise<unknown> => Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
