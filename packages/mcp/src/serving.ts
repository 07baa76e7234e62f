import type { LocalHost, Tool } from '@gitnexus/core';

/** What one server may show: resources and prompts stay within it. */
export interface Serving {
  host: LocalHost;
  offered: readonly Tool[];
}

export const repoUri = (name: string, rest: string): string => `gitnexus://repo/${encodeURIComponent(name)}/${rest}`;
