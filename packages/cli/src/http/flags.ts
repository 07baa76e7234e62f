import { numberFlag, textFlag } from '../flags.js';
import type { ListenOptions } from './listen.js';

export const listenFlags = (defaultPort: number) =>
  ({
    port: numberFlag(`The port (${defaultPort}); 0 takes a free one`, 'p'),
    host: textFlag('The address to listen on (127.0.0.1); any but loopback needs a token'),
    'auth-token': textFlag('The bearer token that clients must send; or set GITNEXUS_MCP_AUTH_TOKEN'),
    'allowed-host': {
      type: 'string',
      array: true,
      nargs: 1,
      describe: "Another name that clients use, such as a proxy's; can be repeated",
    },
  }) as const;

interface ListenFlags {
  port?: number;
  host?: string;
  authToken?: string;
  allowedHost?: string[];
}

export const listenOptions = (flags: ListenFlags, defaultPort: number): ListenOptions => ({
  port: flags.port ?? defaultPort,
  host: flags.host ?? '127.0.0.1',
  token: flags.authToken ?? (process.env.GITNEXUS_MCP_AUTH_TOKEN?.trim() || undefined),
  allowedHosts: flags.allowedHost,
});
