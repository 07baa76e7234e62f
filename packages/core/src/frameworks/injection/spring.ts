import { DeclFlag, DeclKind } from '../../facts/vocabulary.js';
import {
  annotationNamed,
  annotationsOf,
  classesOf,
  classOf,
  constructorsOf,
  declaredTypeOf,
  lineOfDescent,
  membersOf,
  parameterAnnotations,
  textOf,
  type Annotation,
  type Binding,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { addInjections, typeWanted, type Injector } from './injector.js';

const STEREOTYPE =
  /^(?:Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|(?:Auto)?Configuration|SpringBootApplication|Named)$/;
const WIRED = ['Autowired', 'Inject', 'Resource'];

/** The stereotype on a class, or on one of the repository's own annotations that it carries. */
function stereotypeOf(code: Code, type: Decl): Term | undefined {
  const isStereotype = ({ name }: Annotation): boolean => STEREOTYPE.test(name);
  return annotationsOf(code, type).find((mark) => {
    const own = classOf(mark.term.callee.value);
    return own ? annotationsOf(code, own).some(isStereotype) : isStereotype(mark);
  })?.term;
}

const nameIn = (mark: Term | undefined): string | undefined => textOf(mark?.arg('value', 0) ?? mark?.arg('name'));

function provide(code: Code, injector: Injector, type: Decl, provider: Decl, mark: Term): void {
  injector.offer(type, provider);
  injector.register(nameIn(mark) ?? provider.name.replace(/^./, (first) => first.toLowerCase()), provider);
  const qualifier = nameIn(annotationNamed(code, provider, 'Qualifier'));
  if (qualifier) injector.register(qualifier, provider);
  if (annotationNamed(code, provider, 'Primary'))
    for (const base of lineOfDescent(type)) injector.register(base, provider);
}

/** The fields that a constructor written by Lombok takes. */
function isLombokParameter(code: Code, type: Decl, field: Decl): boolean {
  if (field.is(DeclFlag.Static)) return false;
  if (annotationNamed(code, type, 'AllArgsConstructor')) return true;
  const isFinal = /\bfinal\b/.test(field.signature) || annotationNamed(code, type, 'FieldDefaults')?.arg('makeFinal');
  const isRequired = Boolean(isFinal || annotationNamed(code, field, 'NonNull')) && field.binding!.value === 0;
  return isRequired && annotationNamed(code, type, 'RequiredArgsConstructor', 'Data') !== undefined;
}

function injectInto(code: Code, injector: Injector, consumer: Decl, isBean: boolean): void {
  const ask = (binding: Binding, marks: Annotation[], line: number): void => {
    const wanted = typeWanted(binding);
    const token = nameIn(marks.find(({ name }) => /^(?:Qualifier|Named|Resource)$/.test(name))?.term);
    injector.inject({ ...wanted, consumer, token, line });
  };
  const constructors = constructorsOf(consumer);
  for (const member of new Set([...constructors, ...membersOf(consumer)])) {
    const isWired = annotationNamed(code, member, ...WIRED, 'Bean') !== undefined;
    if (member.kind === DeclKind.Variable && member.binding) {
      const isInjected = isWired || (isBean && isLombokParameter(code, consumer, member));
      if (isInjected) ask(member.binding, annotationsOf(code, member), member.line);
    } else if (isWired || (isBean && constructors.length === 1 && member === constructors[0])) {
      for (const parameter of member.parameters) {
        const marks = parameterAnnotations(code, member, parameter.name);
        ask(parameter, [...marks, ...annotationsOf(code, parameter.decl ?? member)], member.line);
      }
    }
  }
}

function readFile(code: Code, file: LinkedFile, injector: Injector): void {
  const types = classesOf([file]).map((type) => ({ type, mark: stereotypeOf(code, type) }));
  for (const { type, mark } of types) {
    if (!mark || type.label === 'Interface' || type.label === 'Annotation') continue;
    provide(code, injector, type, type, mark);
    for (const factory of membersOf(type)) {
      const bean = annotationNamed(code, factory, 'Bean');
      const made = bean && classOf(declaredTypeOf(factory));
      if (made) provide(code, injector, made, factory, bean);
    }
  }
  for (const { type, mark } of types) injectInto(code, injector, type, mark !== undefined);
}

export const springInjection: Framework = {
  name: 'Spring injection',
  family: 'jvm',
  isUsed: (code) => code.filesMentioning('springframework').length > 0,
  read: (workspace) =>
    addInjections(workspace, workspace.code.files, (file, injector) => readFile(workspace.code, file, injector)),
};
