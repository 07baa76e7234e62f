import { serveStdio } from '@gitnexus/mcp';
import { defineCommand } from '../command.js';
import { renewInstalledHooks } from '../editors/renew.js';

export default defineCommand({
  flags: (parser) => parser,
  run() {
    if (process.stdin.isTTY) console.error('This is the MCP server that editors start; see `gitnexus setup`.');
    renewInstalledHooks();
    return serveStdio();
  },
});
