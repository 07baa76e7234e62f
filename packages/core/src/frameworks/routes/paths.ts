/** Paths keep the parameter syntax of their framework. */

export const ANY_METHOD = '*';
export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'] as const;

/** Joins with one slash at each seam. A trailing slash survives only if `keepsSlash`: to some servers it matters. */
export function joinPaths(parts: readonly string[], keepsSlash = false): string {
  const path = `/${parts.filter(Boolean).join('/')}`.replace(/\/{2,}/g, '/');
  return keepsSlash || path === '/' ? path : path.replace(/\/$/, '');
}

const CATCH_ALL = /^(?:\*\w*\*?|\{\*+\w*\}|\{\w+(?:\.\.\.|:path)\}|<path:\w+>|\[\[?\.\.\.\w+\]\]?|:\w+[*+])$/;
const PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>|\[[^\]]*\]|(?<!\w):\w+(?:\([^)]*\)|\{[^}]*\})?\??/g;

/** The same for every framework: `{param}` for a parameter, `{*}` for the rest of the path, and no trailing slash. */
export function patternOf(path: string): string {
  const segments = path.split(/\/(?![^{<]*[}>])/).filter(Boolean);
  return `/${segments.map((segment) => (CATCH_ALL.test(segment) ? '{*}' : segment.replace(PARAMETER, '{param}'))).join('/')}`;
}
