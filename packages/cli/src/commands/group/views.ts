import type { GroupContracts, GroupMismatch } from '@gitnexus/core';
import type { Lines } from '../../terminal/layout.js';
import { bold, dim, NOTICE, place } from '../../terminal/style.js';
import { remarks } from '../../views/symbols.js';

export const notices = (messages: string[] = []): Lines => messages.map((message) => `${NOTICE} ${message}`);

export const undetected = (kinds: string[]): Lines =>
  kinds.length > 0 && dim(`Not detected: ${kinds.join(', ')}. Only http is; state the others under links.`);

export const placeIn = (repo: string, filePath: string, line?: number): string =>
  `${dim(`[${repo}]`)} ${filePath ? place(filePath, line) : dim('not found in the code')}`;

export const mismatchLine = ({ repo, key, filePath, line, provider, contractId, confidence }: GroupMismatch): string =>
  `${bold(key)}  ${placeIn(repo, filePath, line)}  ${remarks(`${contractId} in ${provider}`, confidence === 'low' && 'unsure')}`;

export const linkRow = ({ contractId, from, to, matchType }: GroupContracts['crossLinks'][number]): string[] => [
  contractId,
  placeIn(from.repo, from.symbolRef.filePath, from.line),
  `→ ${placeIn(to.repo, to.symbolRef.filePath, to.line)}`,
  remarks(matchType === 'wildcard' && 'guessed', matchType === 'manifest' && 'manual'),
];
