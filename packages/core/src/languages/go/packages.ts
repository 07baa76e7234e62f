/** A Go package is the files of one folder that give the same package name. */

export const isTestFile = (path: string): boolean => path.endsWith('_test.go');

/** The package's namespace. It has no dots, which would nest it, and no identifier can spell it. */
export const packageKey = (folder: string, name: string): string => `${folder.replaceAll('.', '\\')}:${name}`;

export const packageName = (key: string): string => key.slice(key.lastIndexOf(':') + 1);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

/** The conventional name of a package that is not here to ask: `yaml` for `gopkg.in/yaml.v3`, `redis` for `go-redis/v9`. */
export function guessPackageName(importPath: string): string {
  const last = importPath
    .replace(/\/v(?:[2-9]|[1-9]\d+)$/, '')
    .split('/')
    .at(-1)!;
  return last.replace(/^go[-.]|[-.](?:go|git|v\d+)$/g, '').replaceAll('-', '');
}
