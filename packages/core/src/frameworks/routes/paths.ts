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

/** Whether every request for `path` also fits `pattern`. A catch-all at the end takes the rest, or nothing. */
export function covers(pattern: string, path: string): boolean {
  const [wanted, given] = [pattern, path].map((one) => patternOf(one).split('/').filter(Boolean)) as [
    string[],
    string[],
  ];
  const takesRest = wanted.at(-1) === '{*}';
  const fixed = takesRest ? wanted.slice(0, -1) : wanted;
  if (takesRest ? given.length < fixed.length : given.length !== fixed.length) return false;
  return fixed.every((segment, at) => segment === given[at] || segment === '{param}' || segment === '{*}');
}

/** Whether nothing but its slashes is known of a path. */
export const isUnknownPath = (path: string): boolean => /^\/*(?:\{\?\}\/*)+$/.test(path);
