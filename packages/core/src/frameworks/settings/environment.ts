/** Where code reads and sets environment variables. */
import { Op, Role } from '../../facts/vocabulary.js';
import {
  baseNames,
  classesOf,
  fieldOf,
  functionsCalledBy,
  isStore,
  lineOfDescent,
  membersOf,
  propertyOf,
  sourcesOf,
  textOf,
  usesIn,
  type Code,
  type Decl,
  type Ref,
  type Term,
} from '../../semantic/index.js';
import { siteOf, siteOfDecl, type Site } from '../contracts/sites.js';
import type { Framework } from '../framework.js';
import { namesIn } from './names.js';
import { variableNamed } from './settings.js';

interface Use {
  name: string;
  site: Site;
  isSet?: boolean;
}

/** They take a variable's name first. */
interface Functions {
  names: string[];
  path: RegExp;
  /** Their names are common, so they are looked for only where this is imported. */
  module?: RegExp;
}

interface Style {
  family: Framework['family'];
  /** The names of the objects that hold all variables, and a pattern for their paths. */
  holder?: [names: string[], path: RegExp];
  functions: Functions[];
  /** Variables are also members of the holder. */
  hasMembers?: boolean;
  /** The fields that a library fills from variables. */
  fields?(code: Code): Use[];
}

const SETS = /^(?:set_?(?:env|var|default|EnvironmentVariable)?|store|putenv)$/i;
const GETS = /^(?:get|fetch|pop|has|key\?|has_key\?|include\?|getOrDefault|containsKey|setdefault|set|store)$/;
/** They check the environment against a schema, and give an object with the same names. */
const VALIDATORS = /^(?:createEnv|cleanEnv|parse|parseEnv|validateSync)$/;

/** `import.meta` is no expression that the linker knows. */
const pathOf = (term: Term): string =>
  term.op === Op.Member && term.object.op === Op.Unknown ? `?.${term.name}` : (term.externalPath ?? term.name ?? '');

function isHolder(term: Term, path: RegExp): boolean {
  const isPlain = (one: Term): boolean => !one.isCall && one.op !== Op.Literal && path.test(pathOf(one));
  const isMade = (call: Term): boolean =>
    call.isCall &&
    (path.test(`${call.callee.externalPath}()`) ||
      (VALIDATORS.test(call.name!) && (call.name === 'createEnv' || call.args.some(isPlain))));
  return isPlain(term) || sourcesOf(term, { intoCallers: false }).some((source) => isPlain(source) || isMade(source));
}

/** `holder.NAME`, `holder["NAME"]` and `holder.get("NAME")`. */
function usesThrough(holder: Term, ref: Ref, hasMembers?: boolean): Use[] {
  const { parents, refs } = usesIn(ref.file);
  return (parents.get(holder.id) ?? []).flatMap((id): Use[] => {
    const [part, own] = [holder.at(id), refs.get(id)];
    if (part.op === Op.Narrow || part.op === Op.Cast) return usesThrough(part, ref, hasMembers);
    const named = (term: Term | undefined, isSet?: boolean) =>
      namesIn(term, own ?? ref).map(([name, site]) => ({ name, site, isSet }));
    if (part.op === Op.Index) return named(part.subscript, own && isStore(own));
    if (part.op !== Op.Member || !own) return [];
    if (own.role === Role.Call && GETS.test(own.name)) return named(holder.at(own.call).args[0], SETS.test(own.name));
    const isVariable = hasMembers && /^(?:[A-Z_][A-Z\d_]*|[a-z]+_\w+)$/.test(own.name);
    return isVariable ? [{ name: own.name, site: siteOf(own), isSet: own.role === Role.Write }] : [];
  });
}

function usesInCode(code: Code, style: Style): Use[] {
  const [holders = [], holderPath] = style.holder ?? [];
  // A subscript is a reference without a name.
  const holderAt = ({ file, expr, name }: Ref): Term => (name ? code.term(file, expr) : code.term(file, expr).object);
  const heldAt = (ref: Ref): Use[] =>
    (ref.role === Role.Read || !ref.name) && isHolder(holderAt(ref), holderPath!)
      ? usesThrough(holderAt(ref), ref, style.hasMembers)
      : [];
  const namedBy = (call: Term, path: RegExp): Use[] =>
    functionsCalledBy(call).length === 0 && path.test(pathOf(call.callee))
      ? namesIn(call.arg('key', 0), call.ref!).map(([name, site]) => ({ name, site, isSet: SETS.test(call.name!) }))
      : [];
  return [
    ...code.keepByRefs('holds the environment', holders, (refs) => refs.flatMap(heldAt)),
    ...style.functions.flatMap(({ names, path, module }) =>
      module && !code.imports(module)
        ? []
        : code.keepByCalls('reads the environment', names, (call) => namedBy(call, path)),
    ),
    ...(style.fields?.(code) ?? []),
  ];
}

/** A field of Pydantic's settings reads its own name in capitals, after the class's prefix. */
function pydanticFields(code: Code): Use[] {
  if (code.filesMentioning('BaseSettings').length === 0) return [];
  const roots = classesOf(code.filesMentioning('BaseSettings')).filter((type) =>
    baseNames(type).includes('BaseSettings'),
  );
  const types = classesOf(code.filesMentioning(...roots.map(({ name }) => name))).filter((type) =>
    baseNames(type).includes('BaseSettings'),
  );
  return types.flatMap((type) => {
    const context = code.term(type.file, 0);
    const inner = lineOfDescent(type)
      .flatMap(membersOf)
      .find(({ name }) => name === 'Config');
    const written =
      propertyOf(fieldOf(context, type, 'model_config'), 'env_prefix') ??
      (inner && fieldOf(context, inner, 'env_prefix'));
    const prefix = written ? textOf(written) : '';
    const fields = membersOf(type).filter(
      ({ label, name, binding }) => label === 'Property' && binding?.type && !/^(?:_|model_config$)/.test(name),
    );
    return fields.flatMap((field) => {
      const value = context.at(field.binding!.value);
      const alias = ['validation_alias', 'alias', 'env'].map((key) => textOf(value.arg(key))).find(Boolean);
      return prefix === undefined
        ? []
        : { name: (alias ?? prefix + field.name).toUpperCase(), site: siteOfDecl(field) };
    });
  });
}

const TAG = /\benv(?:config)?:"([A-Z]\w*)/;
const tagOf = ({ signature }: Decl): string | undefined => TAG.exec(signature)?.[1];

const taggedFields = (code: Code): Use[] =>
  code.imports(/env/)
    ? code
        .filesWhere('has env tags', ({ decls }) => decls.some(tagOf))
        .flatMap(({ decls }) =>
          decls.flatMap((decl) =>
            decl.label === 'Property' && tagOf(decl) ? { name: tagOf(decl)!, site: siteOfDecl(decl) } : [],
          ),
        )
    : [];

const STYLES: readonly Style[] = [
  {
    family: 'TypeScript',
    holder: [['env', 'ENV'], /^(?:(?:node:|globalThis\.)?process|Bun|Deno|\?|\$env\/dynamic\/\w+)\.env$/],
    functions: [
      { names: ['getOrThrow', 'get'], path: /^@nestjs\/config\.ConfigService\./, module: /^@nestjs\/config$/ },
    ],
    hasMembers: true,
  },
  {
    family: 'Python',
    holder: [['environ'], /^os\.environ$/],
    functions: [
      { names: ['getenv', 'putenv'], path: /^os\.(?:get|put)env$/ },
      {
        names: ['config', 'env', 'str', 'bool', 'int', 'float', 'list', 'url', 'db', 'json'],
        path: /^decouple\.config$|^(?:environs?\.(?:FileAware)?Env|starlette\.config\.Config)\(\)(?:\.\w+)?$/,
        module: /^(?:decouple|environs?|starlette)\b/,
      },
    ],
    fields: pydanticFields,
  },
  {
    family: 'Go',
    functions: [{ names: ['Getenv', 'LookupEnv', 'Setenv'], path: /^(?:os|syscall)\./ }],
    fields: taggedFields,
  },
  { family: 'jvm', functions: [{ names: ['getenv'], path: /\bSystem\.getenv$/ }] },
  {
    family: 'C#',
    functions: [{ names: ['GetEnvironmentVariable', 'SetEnvironmentVariable'], path: /\bEnvironment\.\w+$/ }],
  },
  {
    family: 'Rust',
    functions: [
      {
        names: ['var', 'var_os', 'set_var', 'env', 'option_env'],
        path: /^(?:std\.env|dotenvy?)\.\w+$|^std\.(?:option_)?env$/,
      },
    ],
  },
  { family: 'PHP', holder: [[''], /^\$_ENV$/], functions: [{ names: ['env', 'getenv'], path: /^\w+$/ }] },
  { family: 'Ruby', holder: [['ENV'], /^ENV$/], functions: [] },
];

export const ENVIRONMENT: readonly Framework[] = STYLES.map((style) => ({
  name: `${style.family} environment`,
  family: style.family,
  isUsed: () => true,
  read({ code, contracts }) {
    for (const { name, site, isSet } of usesInCode(code, style)) {
      const variable = contracts.mention(variableNamed(name), site);
      if (isSet) contracts.provide(variable, site, 'sets');
      else contracts.consume(variable, site, 'environment');
    }
  },
}));
