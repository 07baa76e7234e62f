import type { Framework } from '../framework.js';
import { pythonMcp } from './mcp-python.js';
import { typeScriptMcp } from './mcp-typescript.js';
import { trpc } from './trpc.js';

export const TOOLS: readonly Framework[] = [typeScriptMcp, pythonMcp, trpc];
