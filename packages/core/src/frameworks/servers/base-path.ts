/** The prefix that a JVM application's configuration gives to all its routes. */
import type { DocumentFormat, Documents } from '../contracts/documents.js';
import { entriesIn } from '../contracts/entries.js';

/** Outermost first, without dashes and in lower case, as Spring compares keys. */
const KEYS = {
  spring: ['server.servlet.contextpath', 'server.contextpath', 'spring.mvc.servlet.path', 'spring.webflux.basepath'],
  'jax-rs': [
    'server.servlet.contextpath',
    'quarkus.http.rootpath',
    'quarkus.rest.path',
    'quarkus.resteasy.path',
    'quarkus.resteasyreactive.path',
    'spring.jersey.applicationpath',
  ],
  ktor: ['ktor.deployment.rootpath'],
};
const ALL_KEYS = Object.values(KEYS).flat();
/** A profile may be off, so its files and documents do not count. */
const PROFILE = /^spring\.(?:config\.activate\.|profiles$)/;

export const basePaths: DocumentFormat<Record<string, string>> = {
  name: 'base paths',
  claims: (path) => /(?:^|\/)application\.(?:ya?ml|properties)$/i.test(path) && !/(?:^|\/)src\/test\//.test(path),
  read({ path, text }) {
    if (!/path/i.test(text)) return undefined;
    const found = entriesIn(path, text).flatMap((entries) => {
      const pairs = entries.flatMap(({ path, value }) =>
        value === undefined
          ? []
          : [
              [
                path.join('.').replace(/[-_]/g, '').toLowerCase(),
                value.replace(/\$\{[^:}]*:([^}]*)\}/g, '$1'),
              ] as const,
            ],
      );
      return pairs.some(([key]) => PROFILE.test(key))
        ? []
        : pairs.filter(([key, value]) => ALL_KEYS.includes(key) && /^[\w/.~-]+$/.test(value));
    });
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  },
};

/** The folder that holds `src`, or `config`. */
export const moduleOf = (path: string): string =>
  path.replace(/(?:^|(?<=\/))(?:src\/.*|(?:config\/|resources\/)?[^/]*)$/, '');

export function basePathFor(
  { documents }: { documents: Documents },
  file: { path: string },
  server: keyof typeof KEYS,
): string {
  const own = documents.of(basePaths).filter(({ path }) => moduleOf(path) === moduleOf(file.path));
  return KEYS[server].flatMap((key) => own.map(({ outline }) => outline[key]).find(Boolean) ?? []).join('/');
}
