import { antigravity, gemini } from '@gitnexus/adapter-antigravity';
import { claude, codex } from '@gitnexus/adapter-claude';
import { cursor } from '@gitnexus/adapter-cursor';
import type { Editor } from '@gitnexus/editor-config';
import { codebuddy, opencode, qoder, vscode, windsurf } from './mcp-editors.js';

export const EDITORS: Editor[] = [
  cursor,
  claude,
  codex,
  gemini,
  antigravity,
  opencode,
  windsurf,
  vscode,
  codebuddy,
  qoder,
];
