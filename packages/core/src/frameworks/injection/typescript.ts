/** NestJS, Angular and Inversify, which share their decorators' shape. */
import { DeclKind, Op } from '../../facts/vocabulary.js';
import {
  annotationsOf,
  classesOf,
  classOf,
  constructorsOf,
  membersOf,
  parameterAnnotations,
  propertyOf,
  symbolOf,
  textOf,
  vocabularyOf,
  type Annotation,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { addInjections, typeWanted, type Injector, type Token } from './injector.js';

const CONTAINERS = /^(?:@nestjs\/|@angular\/core$|inversify)/;
const INJECT = /^(?:Inject|inject|multiInject)$/;

/** `forwardRef(() => Users)` stands for `Users`. */
function direct(term: Term): Term {
  const lambda = term.name === 'forwardRef' ? term.args[0]?.decl : undefined;
  return lambda?.results[0] ? term.at(lambda.results[0]) : term;
}

function tokenOf(written: Term): Token | undefined {
  const term = direct(written);
  return classOf(term.value) ?? textOf(term) ?? term.bindings[0];
}

function registerProviders(code: Code, file: LinkedFile, injector: Injector): void {
  const register = (token: Term | undefined, provider: Term | undefined): void => {
    const [key, decl] = [token && tokenOf(token), provider && symbolOf(direct(provider))];
    if (key && decl) injector.register(key, decl);
  };
  if (vocabularyOf(file).includes('provide')) {
    for (const decl of file.decls.filter(({ kind }) => kind === DeclKind.Shape)) {
      const object = code.term(file, 0).declared(decl);
      const token = propertyOf(object, 'provide');
      if (token) for (const key of ['useClass', 'useExisting', 'useFactory']) register(token, propertyOf(object, key));
    }
  }
  if (!code.imports(/^inversify/)) return;
  for (const { receiver, args } of code.callsNamed(['to'], [file])) {
    if (receiver?.isCall && /^(?:re)?bind$/.test(receiver.name!)) register(receiver.args[0], args[0]);
  }
}

function injectInto(code: Code, injector: Injector, consumer: Decl): void {
  const ask = (wanted: ReturnType<typeof typeWanted>, marks: Annotation[], line: number): void => {
    const written = marks.find(({ name }) => INJECT.test(name))?.term.args[0];
    const type = wanted.type ?? (written && classOf(direct(written).value));
    injector.inject({ ...wanted, type, consumer, token: written && tokenOf(written), line });
  };
  for (const constructor of constructorsOf(consumer)) {
    for (const parameter of constructor.parameters) {
      const marks = parameterAnnotations(code, constructor, parameter.name);
      if (parameter.decl) marks.push(...annotationsOf(code, parameter.decl));
      ask(typeWanted(parameter), marks, parameter.decl?.line ?? constructor.line);
    }
  }
  for (const field of membersOf(consumer)) {
    const marks = field.kind === DeclKind.Variable ? annotationsOf(code, field) : [];
    if (field.binding && marks.some(({ name }) => INJECT.test(name))) ask(typeWanted(field.binding), marks, field.line);
  }
}

/** Angular's `inject(Store)`, in a class or in a function such as a guard. */
function injectCalls(code: Code, file: LinkedFile, injector: Injector): void {
  for (const call of file.specifiers().includes('@angular/core') ? code.callsNamed(['inject'], [file]) : []) {
    const [token] = call.args;
    const around: Decl[] = [];
    for (let decl = call.ref?.within; decl; decl = decl.parent) if (decl.label) around.push(decl);
    const consumer = around.find(({ kind }) => kind === DeclKind.Type) ?? around.at(-1);
    if (!token || !consumer || call.callee.op === Op.Member) continue;
    injector.inject({ consumer, type: classOf(token.value), token: tokenOf(token), line: call.ref!.line });
  }
}

function readFile(code: Code, file: LinkedFile, injector: Injector): void {
  const isOfContainer = ({ term }: Annotation): boolean =>
    CONTAINERS.test(term.callee.externalPath?.replace(/\.\w+$/, '') ?? '');
  const types = file.specifiers().some((one) => CONTAINERS.test(one)) ? classesOf([file]) : [];
  registerProviders(code, file, injector);
  for (const type of types.filter((one) => annotationsOf(code, one).some(isOfContainer))) {
    injector.offer(type);
    injectInto(code, injector, type);
  }
  injectCalls(code, file, injector);
}

export const typeScriptInjection: Framework = {
  name: 'NestJS, Angular and Inversify injection',
  family: 'TypeScript',
  isUsed: (code) => code.imports(CONTAINERS),
  read(workspace) {
    const { code } = workspace;
    const binding = code.imports(/^inversify/) ? code.filesCalling(['to']) : [];
    const files = new Set([...code.filesImporting(CONTAINERS), ...code.filesMentioning('provide'), ...binding]);
    addInjections(workspace, [...files], (file, injector) => readFile(code, file, injector));
  },
};
