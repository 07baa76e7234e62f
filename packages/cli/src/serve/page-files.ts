import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { HttpError, type Exchange } from '../http/index.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
  '.wasm': 'application/wasm',
};

/** Serves the built page and the grammars. They are listed once, so no path of a request reaches the disk. */
export function pageFiles(dist: string): (exchange: Exchange) => Promise<void> {
  const listed = (folder: string, prefix: string) =>
    readdirSync(join(dist, folder)).map((name) => [prefix + name, join(dist, folder, name)] as const);
  const files = new Map([...listed('web', '/'), ...listed('grammars', '/grammars/')]);
  return async ({ url, response }) => {
    const file = files.get(url.pathname === '/' ? '/index.html' : url.pathname);
    if (!file) throw new HttpError(404, 'There is no such page.');
    const bytes = await readFile(file);
    response.writeHead(200, {
      'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
      'Cache-Control': 'no-cache',
      'X-Frame-Options': 'DENY',
    });
    response.end(bytes);
  };
}
