/** What frameworks hand to a function: the request and response, and parameters that hold the request's data. */
import { valueOfBinding } from '../../link/bindings.js';
import { DeclKind } from '../../facts/vocabulary.js';
import { Kind, UNKNOWN, type Value } from '../../link/values.js';
import { visit } from '../expressions.js';
import { Tag, type Dialect, type Expr, type Parameter } from '../form.js';
import { externalPaths, isScalar, lastWord, SCALAR_TYPE, type Names } from './names.js';
import type { FlowProgram, Unit } from './program.js';

export interface Handler {
  /** By parameter. */
  roles: (string | undefined)[];
  isSource: boolean[];
  /** What it returns goes to a browser: always as HTML, or as HTML when it looks like it. */
  returns?: 'html' | 'markup';
}

interface Annotation {
  name: string;
  path: string;
  /** Every name and string in its arguments. */
  words: string[];
}

interface Declaration {
  unit: Unit;
  program: FlowProgram;
  annotations: Annotation[];
  classAnnotations: Annotation[];
  parameters: (Parameter & { name: string; type: Value; role?: string; notes: Annotation[] })[];
}

type Reader = (declaration: Declaration) => Partial<Omit<Handler, 'roles'>>;

const HTTP_VERB = /^(GET|POST|PUT|PATCH|DELETE)$/;
const SAYS_HTML = /text\/html|TEXT_HTML|HTMLResponse/;
const mentions = (annotations: Annotation[], pattern: RegExp): boolean =>
  annotations.some(({ words }) => words.some((word) => pattern.test(word)));

const script: Reader = ({ unit, annotations, parameters }) => {
  const isNextRoute = HTTP_VERB.test(unit.fn.name);
  const isNextPage = /(^|\/)app\/(.*\/)?page\.[jt]sx$/.test(unit.file.linked.path) && unit.decl?.parent === undefined;
  const isSource = parameters.map(({ name, notes, typeText = '' }, position) => {
    const isBound = notes.some((note) => /^(Body|Query|Param|Headers|QueryParam|UploadedFile)$/.test(note.name));
    if (isBound) return !mentions(notes, /^Parse(Int|Float|Bool|UUID|Enum)Pipe$/) && !SCALAR_TYPE.test(typeText);
    return (isNextRoute && position === 1) || (isNextPage && !name && /[pP]arams/.test(unit.fn.steps[0]!.text));
  });
  const isRoute = annotations.some(({ name }) => /^(Get|Post|Put|Patch|Delete|All)$/.test(name));
  if (!isRoute || mentions(annotations, /^(text\/plain|application\/json)/)) return { isSource };
  return { isSource, returns: mentions(annotations, SAYS_HTML) ? 'html' : 'markup' };
};

const takesScalar = (typeText = ''): boolean =>
  /^(Annotated\[)?(Optional\[|[Ll]ist\[)?(int|float|bool|(uuid\.)?UUID\d?|Decimal|date(time)?|Literal|conint|PositiveInt)\b/.test(
    typeText,
  );

const isConverted = (route: string, name: string): boolean =>
  ['int', 'float', 'uuid', 'slug'].some((converter) => route.includes(`<${converter}:${name}>`));

const python: Reader = ({ unit, program, annotations, parameters }) => {
  const routes = annotations.filter(
    ({ name, path, words }) =>
      /^(route|api_route|get|post|put|patch|delete)$/.test(name) &&
      (/^(flask|quart|fastapi|bottle)/.test(path) || words[0]?.startsWith('/')),
  );
  const paths = [...routes.flatMap(({ words }) => words), ...program.routesOf(unit)].join(' ');
  const isText = ({ name, role, type, typeText, notes }: Declaration['parameters'][number]): boolean =>
    !role &&
    !isScalar(type) &&
    !takesScalar(typeText) &&
    !isConverted(paths, name) &&
    !/^(pk|response|format)$/.test(name) &&
    !/Depends|Security|Session|Response|BackgroundTasks|Dep\b|CurrentUser|pattern=|regex=/.test(typeText ?? '') &&
    !notes.some((note) => /^(Depends|Security)$/.test(note.name) || mentions([note], /^(pattern|regex)$/));
  if (routes.length === 0) {
    const isView = parameters[0]?.role === '@request' && !program.isCalled(unit) && !unit.fn.name.startsWith('_');
    const routeWords = paths.match(/(?<=[<:{])[\p{L}\p{N}_]+/gu);
    const isNamedInRoute = (name: string): boolean => routeWords?.includes(name) === true;
    const isViewMethod = unit.fn.self === undefined || HTTP_VERB.test(unit.fn.name.toUpperCase());
    return { isSource: parameters.map((one) => ((isView && isViewMethod) || isNamedInRoute(one.name)) && isText(one)) };
  }
  const isFlask = routes.some(
    ({ name, path }) => /^(flask|quart|bottle)/.test(path) || name === 'route' || paths.includes('<'),
  );
  const isSource = parameters.map((one) => isText(one) && (!isFlask || paths.includes(`${one.name}>`)));
  return { isSource, returns: isFlask || mentions(routes, SAYS_HTML) ? 'html' : undefined };
};

const BOUND_IN_JAVA =
  /^(Request(Param|Body|Header|Part)|PathVariable|CookieValue|ModelAttribute|MatrixVariable|(Query|Path|Form|Header|Cookie|Bean)Param)$/;

const java: Reader = ({ unit, annotations: own, classAnnotations, parameters }) => {
  const isRoute = own.some(
    ({ name }) => /^(Get|Post|Put|Patch|Delete|Request)Mapping$/.test(name) || HTTP_VERB.test(name),
  );
  const annotations = [...own, ...classAnnotations];
  const isSource = parameters.map(({ notes, type, typeText = '' }) => {
    if (isScalar(type) || SCALAR_TYPE.test(typeText.replace(/^\w+<(\w+)>$/, '$1'))) return false;
    if (notes.some(({ name }) => name === 'Pattern')) return false;
    const isForm = typeText === 'String' || (type.kind === Kind.Instance && !type.decl.file.isLibrary);
    const isPlain = notes.every(({ name }) => /^(Valid|Validated|Not\w+)$/.test(name));
    return notes.some(({ name }) => BOUND_IN_JAVA.test(name)) || (isRoute && isForm && isPlain);
  });
  const { resultType = '' } = unit.fn;
  const hasBody =
    annotations.some(({ name }) => /^(RestController|ResponseBody|GET|POST)$/.test(name)) ||
    resultType.startsWith('ResponseEntity');
  if (!isRoute || !hasBody || !/^(String|Object|Response(Entity(<(String|\?|Object)>)?)?)$/.test(resultType))
    return { isSource };
  if (mentions(annotations, SAYS_HTML)) return { isSource, returns: 'html' };
  return {
    isSource,
    returns: mentions(annotations, /^(text\/plain|TEXT_PLAIN|application\/json|APPLICATION_JSON)/)
      ? undefined
      : 'markup',
  };
};

const READERS: Record<Dialect, Reader> = { script, python, java, go: () => ({}) };

function annotationOf(expr: Expr, { file }: Unit, names: Names): Annotation {
  const path = names.meaningOf(expr[0] === Tag.Call ? expr[1] : expr, file).rule.name;
  const words: string[] = [];
  const collect = (part: Expr): void => {
    const word = part[0] === Tag.Text ? part[1] : part[0] === Tag.Keyword ? part[2] : lastWord(part, file);
    if (word) words.push(word);
  };
  if (expr[0] === Tag.Call) for (const arg of expr[2]) visit(arg, collect);
  return { name: /\w+$/.exec(path)?.[0] ?? lastWord(expr, file), path, words };
}

/** A type says it; else a name does, unless the parameter is of one of the repository's own classes. */
function roleOf(unit: Unit, name: string, type: Value): string | undefined {
  const { rules } = unit.file;
  const typed = externalPaths(type)
    .map((path) => rules.ruleFor(path).name)
    .find((one) => /^@\w+$/.test(one));
  const isOurs = type.kind === Kind.Instance && type.decl.label === 'Class' && type.decl.kind === DeclKind.Type;
  return typed ?? (isOurs ? undefined : rules.conventions.get(name));
}

/** In JavaScript, a handler's parameters are told by their places. */
function rolesByPlace({ unit, program, parameters }: Declaration): (string | undefined)[] {
  const { name } = unit.fn;
  if (unit.file.flow.dialect !== 'script') return [];
  const noted = parameters.map(({ notes }) => /^Re(q|s)/.exec(notes[0]?.name ?? '')?.[1]);
  if (noted.some(Boolean)) return noted.map((letter) => letter && (letter === 'q' ? '@request' : '@response'));
  if (name === 'getServerSideProps') return ['@context'];
  if (HTTP_VERB.test(name)) return ['@request'];
  const isPlainRoute = program.routesOf(unit).length > 0 && !unit.fn.annotations && parameters.length >= 2;
  return isPlainRoute || parameters[1]?.role === '@response' ? ['@request', '@response'] : [];
}

export function handlerOf(unit: Unit, program: FlowProgram, names: Names): Handler {
  const { fn, file, decl } = unit;
  const annotationsOf = (written: Expr[] = []): Annotation[] => written.map((one) => annotationOf(one, unit, names));
  const bindings = decl?.parameters ?? [];
  const parameters = fn.parameters.map((parameter, position) => {
    const name = file.flow.variables[parameter.variable]![0];
    const binding = name ? bindings.find((one) => one.name === name) : bindings[position];
    // Only in JavaScript does a framework's call say what an untyped parameter is.
    const type = binding && (parameter.typeText || file.flow.dialect === 'script') ? valueOfBinding(binding) : UNKNOWN;
    return { ...parameter, name, type, role: roleOf(unit, name, type), notes: annotationsOf(parameter.annotations) };
  });
  const declaration = {
    unit,
    program,
    annotations: annotationsOf(fn.annotations),
    classAnnotations: annotationsOf(fn.classAnnotations),
    parameters,
  };
  const byPlace = rolesByPlace(declaration);
  const isKoa = parameters[0]?.role === '@context';
  return {
    roles: parameters.map(({ role }, position) => role ?? (isKoa ? undefined : byPlace[position])),
    isSource: [],
    ...READERS[file.flow.dialect](declaration),
  };
}
