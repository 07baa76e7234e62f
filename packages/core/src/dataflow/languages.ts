import type { Dialect } from './form.js';

/** The languages that have control and data flow, by the name that the index gives them. */
export const DIALECTS: Readonly<Record<string, Dialect | undefined>> = {
  TypeScript: 'script',
  JavaScript: 'script',
  Vue: 'script',
  Svelte: 'script',
  Python: 'python',
  Go: 'go',
  Java: 'java',
};
