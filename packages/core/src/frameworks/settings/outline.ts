/** The names that a configuration file sets and refers to. Their values are dropped here, and so never stored. */
import { linesOf } from '../../base/text.js';
import { baseName } from '../../base/paths.js';
import { entriesIn, type Entry } from '../contracts/entries.js';

export type Named = [name: string, line: number];

export interface SettingsOutline {
  variables: Named[];
  /** The keys of an application's own configuration, such as `server.port` or `Smtp:Host`. */
  keys: Named[];
  /** What `${NAME}` fills in. */
  uses: Named[];
}

const DOTENV = /^\.env(?:rc|[.-].*)?$|\.env(?:\.\w+)?$|^env[.-](?:example|sample|template|dist)$/i;
const DOCKERFILE = /^(?:Docker|Container)file(?:[.-].*)?$|\.dockerfile$/i;
const JVM_KEYS = /^(?:application|bootstrap|microprofile-config)(?:-[\w-]+)?\.(?:ya?ml|properties)$/i;
const DOTNET_KEYS = /^appsettings(?:[.-][\w.-]+)?\.json$/i;
const DEPLOYMENT = /\.ya?ml$|^(?:launchSettings|app|vercel|\.?devcontainer)\.json$/i;
const COMPOSE = /compose/i;

export const holdsSettings = (path: string): boolean =>
  [DOTENV, DOCKERFILE, JVM_KEYS, DOTNET_KEYS, DEPLOYMENT].some((pattern) => pattern.test(baseName(path)));

/** A line of a key or a certificate may end in `=` too, but has letters of both cases. */
export const isVariableName = (name: string): boolean =>
  /^(?:[A-Z_][A-Z\d_]*|[A-Za-z]\w*__\w+|[a-z]+(?:_[a-z]+)*)$/.test(name);

/** An example file also lists a variable by commenting it out. A quoted value may span lines. */
const ASSIGNMENT =
  /^[ \t]*(#[ \t]*)?(?:export[ \t]+)?(\w+)[ \t]*=(?!=)[ \t]*(?:(?<!#.*)(?:"(?:[^"\\]|\\[^])*"|'[^']*'|-----BEGIN[^]*?-----END))?.*/gm;
const PLACEHOLDER = /(?<!\$)\$\{([A-Za-z_][\w.-]*?)(?=[}:?]|-[^}]*\}(?<=\{[A-Z\d_]+-[^}]*\}))/g;

export const placeholdersIn = (text: string): string[] => Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name!);

function dotenvVariables(path: string, text: string): Named[] {
  const lineAt = linesOf(text);
  const isExample = /example|sample|template|dist|default/i.test(baseName(path));
  return [...text.matchAll(ASSIGNMENT)].flatMap(({ 1: comment, 2: name = '', index }): Named[] =>
    isVariableName(name) && (!comment || (isExample && /^[A-Z]/.test(name))) ? [[name, lineAt(index).number]] : [],
  );
}

function dockerVariables(text: string): Named[] {
  const lineAt = linesOf(text);
  return [...text.matchAll(/^[ \t]*ENV[ \t]+((?:.*\\\n)*.*)/dgim)].flatMap(({ 1: pairs = '', indices }) => {
    // The old form sets one variable to the rest of its line.
    const pattern = /^\w+[ \t]/.test(pairs) ? /^(\w+)/g : /(\w+)=(?:"(?:[^"\\]|\\[^])*"|'[^']*'|\\.|\S)*/g;
    return [...pairs.matchAll(pattern)].map(({ 1: name, index }): Named => [
      name!,
      lineAt(indices![1]![0] + index).number,
    ]);
  });
}

const ENVIRONMENT = /(?:^|[-_]|[a-z](?=E))[eE]nv(?:ironment)?(?:[-_]?[vV]ar(?:iable)?s)?$|^variables$/;

/** The forms of Compose, Kubernetes, Helm's values and the CI systems. */
function variableIn({ path, value = '' }: Entry, isConfigMap: boolean): string | undefined {
  const [last, parent, above] = [path.at(-1), path.at(-2), path.at(-3)];
  const isEnvironment = (key: unknown): boolean => typeof key === 'string' && ENVIRONMENT.test(key);
  if (typeof parent === 'number' && isEnvironment(above))
    return last === 'name' || last === 'key' ? value : /^[A-Z]/.test(`${last}`) ? `${last}` : undefined;
  if (typeof last === 'number') return isEnvironment(parent) ? /^\w+(?==|$)/.exec(value)?.[0] : undefined;
  const isData = isConfigMap && path.length === 2 && /^(?:data|stringData)$/.test(`${parent}`);
  return isEnvironment(parent) || isData ? last : undefined;
}

function deployedVariables(entries: Entry[]): Named[] {
  const isConfigMap = entries.some(
    ({ path, value }) => path.join() === 'kind' && /^(?:ConfigMap|Secret)$/.test(value!),
  );
  return entries.flatMap((entry): Named[] => {
    const name = variableIn(entry, isConfigMap) ?? '';
    // In lower case it is more often the name of a stage, as in `environment: { name: production }`.
    return isVariableName(name) && /[A-Z]/.test(name) ? [[name, entry.line]] : [];
  });
}

/** A list is one key, whatever its items hold. */
const keysIn = (entries: Entry[], separator: string): Named[] =>
  entries.flatMap(({ path, line, value }, at): Named[] => {
    const isList = typeof entries[at + 1]?.path[path.length] === 'number';
    const isKey = (value !== undefined || isList) && path.every((key) => typeof key === 'string');
    // Quarkus writes a profile before the key.
    return isKey ? [[path.join(separator).replace(/^%[\w,-]+\.|\[\d+\].*/g, ''), line]] : [];
  });

export function settingsOutline(path: string, written: string): SettingsOutline {
  const [name, text] = [baseName(path), written.replace(/\r\n?/g, '\n')];
  const outline: SettingsOutline = { variables: [], keys: [], uses: [] };
  if (DOCKERFILE.test(name)) return { ...outline, variables: dockerVariables(text) };
  const hasKeys = JVM_KEYS.test(name) || DOTNET_KEYS.test(name);
  if (!hasKeys && !DEPLOYMENT.test(name)) return { ...outline, variables: dotenvVariables(path, text) };
  if (!hasKeys && !/env|variables|ConfigMap|Secret|\$\{/i.test(text)) return outline;
  for (const entries of entriesIn(path, text)) {
    // Argo CD's applications bear the same file name as Spring's.
    const isManifest = entries.some(({ path }) => path.join() === 'apiVersion');
    if (hasKeys && !isManifest) outline.keys.push(...keysIn(entries, JVM_KEYS.test(name) ? '.' : ':'));
    else outline.variables.push(...deployedVariables(entries));
    if (!JVM_KEYS.test(name) && !COMPOSE.test(path)) continue;
    for (const { value = '', line } of entries)
      outline.uses.push(...placeholdersIn(value).map((one): Named => [one, line]));
  }
  return outline;
}
