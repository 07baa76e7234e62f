/** Where JVM and .NET code reads the keys of its application's configuration. */
import { DeclFlag, DeclKind, Op } from '../../facts/vocabulary.js';
import {
  annotationNamed,
  classesOf,
  classOf,
  declaredTypeOf,
  membersOf,
  sourcesOf,
  stringsOf,
  textOf,
  textsOf,
  usesIn,
  vocabularyOf,
  type Code,
  type Decl,
  type Ref,
  type Term,
} from '../../semantic/index.js';
import { siteOfDecl, type Site } from '../contracts/sites.js';
import type { ContractTable } from '../contracts/table.js';
import type { Framework } from '../framework.js';
import { namesIn } from './names.js';
import { placeholdersIn } from './outline.js';
import { consumeSetting, keyNamed } from './settings.js';

const MAX_NESTING = 6;

/** Each property of a class that a section is bound to reads the keys of its name, where a file sets them. */
function bindSection(contracts: ContractTable, type: Decl, section: string, separator: string, depth = 0): void {
  for (const member of membersOf(type).filter(
    ({ kind, flags }) => kind === DeclKind.Variable && !(flags & DeclFlag.Static),
  )) {
    const name = section + separator + member.name;
    const inner = classOf(declaredTypeOf(member.binding ?? member));
    if (inner && inner.label !== 'Enum' && depth < MAX_NESTING)
      bindSection(contracts, inner, name, separator, depth + 1);
    else for (const key of keysFrom(contracts, name, separator)) contracts.consume(key, siteOfDecl(member), 'binding');
  }
}

/** The key of this name, or those below it. */
function keysFrom(contracts: ContractTable, name: string, separator: string) {
  const { key } = keyNamed(name);
  return contracts.ofKind('setting').filter((one) => one.key === key || one.key.startsWith(key + separator));
}

/** The keys in `@Value("${a.b:1}")`, and in any other annotation's placeholders. */
function keysOfAnnotation(mark: Term): string[] {
  if (mark.name === 'ConfigProperty') return stringsOf(mark.arg('name'));
  if (mark.name === 'ConditionalOnProperty') {
    const prefix = textOf(mark.arg('prefix'))?.replace(/\.?$/, '.') ?? '';
    return stringsOf(mark.arg('name') ?? mark.arg('value', 0)).map((name) => prefix + name);
  }
  return mark.allArgs
    .flatMap((arg) => (arg.op === Op.Named ? arg.inner : arg))
    .flatMap((arg) => (arg.parts.length > 0 && arg.op !== Op.Template ? arg.parts : arg))
    .flatMap((arg) => textsOf(arg).flatMap(({ text }) => placeholdersIn(text)));
}

const MARKS = ['ConfigProperty', 'ConditionalOnProperty'];
const JVM_GETTERS = ['getProperty', 'getRequiredProperty', 'containsProperty', 'getValue', 'getOptionalValue'];
const JVM_CONFIGURATION =
  /\b(?:(?:Configurable)?Environment|PropertyResolver|microprofile\.config\.Config|getEnvironment\(\)|ConfigProvider\.getConfig\(\))\.\w+$/;

export const jvmKeys: Framework = {
  name: 'JVM configuration',
  family: 'jvm',
  isUsed: (code) => code.filesMentioning('springframework', 'microprofile', 'micronaut').length > 0,
  read({ code, contracts }) {
    const files = code.filesWhere('may read a key', (file) =>
      vocabularyOf(file).some((text) => text.includes('${') || text === 'Value' || MARKS.includes(text)),
    );
    for (const decl of files.flatMap(({ decls }) => decls)) {
      for (const written of decl.decorators.map((id) => code.term(decl.file, id))) {
        const mark = written.op === Op.Named ? written.inner : written;
        const site = siteOfDecl(decl, mark.ref?.line ?? lineOfMark(decl, mark));
        for (const name of keysOfAnnotation(mark)) consumeSetting(contracts, name, site, mark.name!);
      }
    }
    for (const type of classesOf(code.filesMentioning('ConfigurationProperties'))) {
      const mark = annotationNamed(code, type, 'ConfigurationProperties');
      const prefix = textOf(mark?.arg('prefix') ?? mark?.arg('value', 0));
      if (prefix) bindSection(contracts, type, prefix, '.');
    }
    for (const call of code.callsWhere('reads a key', JVM_GETTERS, ({ callee }) =>
      JVM_CONFIGURATION.test(callee.externalPath ?? ''),
    ))
      for (const [name, site] of namesIn(call.args[0], call.ref!)) consumeSetting(contracts, name, site, call.name!);
  },
};

const lineOfMark = ({ file }: Decl, mark: Term): number | undefined => usesIn(file).refs.get(mark.callee.id)?.line;

const SECTIONS = ['GetSection', 'GetRequiredSection'];
const DOTNET_CONFIGURATION =
  /(?:\bIConfiguration(?:Root|Section)?|\.Configuration|\bConfigurationManager|ConfigurationBuilder.*\.Build\(\))$/;

/** The key that a configuration or one of its sections starts at, with a colon. Nothing for any other value. */
function sectionOf(term: Term | undefined, depth = 0): string | undefined {
  if (!term || depth > MAX_NESTING) return undefined;
  const made = sourcesOf(term, { intoCallers: false }).find(({ isCall, name }) => isCall && SECTIONS.includes(name!));
  if (!made)
    return DOTNET_CONFIGURATION.test(term.externalPath ?? '') && !term.externalPath!.endsWith('Section')
      ? ''
      : undefined;
  const [outer, name] = [sectionOf(made.receiver, depth + 1), textOf(made.args[0])];
  return outer === undefined || name === undefined ? undefined : `${outer}${name}:`;
}

function readSubscripts(code: Code, contracts: ContractTable): void {
  const keysAt = (ref: Ref): [string, Site][] => {
    const { object, subscript } = code.term(ref.file, ref.expr);
    const section = sectionOf(object);
    return section === undefined ? [] : namesIn(subscript, ref).map(([name, site]) => [section + name, site]);
  };
  // A subscript is a reference without a name.
  for (const [name, site] of code.keepByRefs('reads a key', [''], (refs) => refs.flatMap(keysAt)))
    consumeSetting(contracts, name, site, 'IConfiguration');
}

export const dotNetKeys: Framework = {
  name: '.NET configuration',
  family: 'C#',
  isUsed: () => true,
  read({ code, contracts }) {
    readSubscripts(code, contracts);
    for (const call of code.callsNamed(['GetValue', 'GetConnectionString', ...SECTIONS])) {
      const section = sectionOf(call.receiver)?.concat(call.name === 'GetConnectionString' ? 'ConnectionStrings:' : '');
      for (const [name, site] of section === undefined ? [] : namesIn(call.args[0], call.ref!)) {
        // A section that is only a step to one of its keys is no use of the others.
        if (!SECTIONS.includes(call.name!)) consumeSetting(contracts, section + name, site, 'IConfiguration');
        else
          for (const key of keysFrom(contracts, section + name, '\n')) contracts.consume(key, site, 'IConfiguration');
      }
    }
    for (const call of code.callsNamed(['Configure', 'Get', 'Bind'], code.filesMentioning(...SECTIONS))) {
      const section = sectionOf(call.args[0]) || sectionOf(call.receiver);
      const type = [...call.typeArgs, ...(call.receiver?.typeArgs ?? []), ...call.args]
        .map(({ value }) => classOf(value))
        .find(Boolean);
      if (section && type) bindSection(contracts, type, section.slice(0, -1), ':');
    }
  },
};
