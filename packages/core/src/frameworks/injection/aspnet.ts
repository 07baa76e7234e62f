import { DeclKind } from '../../facts/vocabulary.js';
import {
  annotationNamed,
  baseNames,
  classesOf,
  classOf,
  constructorsOf,
  lineOfDescent,
  membersOf,
  parameterAnnotations,
  sourcesOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { addInjections, typeWanted, type Injector } from './injector.js';

const REGISTRATIONS = [
  ...['Scoped', 'Transient', 'Singleton'].flatMap((life) => [`Add${life}`, `TryAdd${life}`, `AddKeyed${life}`]),
  'AddHostedService',
  'AddHttpClient',
  'AddDbContext',
];
/** The framework builds their subclasses from the container. */
const ACTIVATED = /^(?:Controller(?:Base)?|PageModel|Hub|ViewComponent|BackgroundService)$/;

/** The service and its implementation, from type arguments, `typeof` arguments or a factory's result. */
function registeredBy(call: Term): Decl[] {
  const given = call.args.flatMap((arg) => (arg.decl ? arg.decl.results.map((result) => arg.at(result)) : arg));
  const made = given.map((term) => term.typeArgs[0] ?? term).flatMap((term) => [term, ...sourcesOf(term)]);
  return [...call.typeArgs, ...made].flatMap(({ value }) => classOf(value) ?? []);
}

function readFile(code: Code, file: LinkedFile, injector: Injector): void {
  for (const call of code.callsNamed(REGISTRATIONS, [file])) {
    const [service, ...others] = registeredBy(call);
    if (!service) continue;
    const provider = others.find((type) => type !== service && lineOfDescent(type).includes(service)) ?? service;
    injector.register(service, provider);
  }
  const types = classesOf([file]);
  for (const type of types)
    if (type.label !== 'Interface' && !/\babstract\b/.test(type.signature)) injector.offer(type);

  for (const consumer of types) {
    // Libraries register handlers by scanning, so a class that takes a registered service is a consumer too.
    const isTentative = !baseNames(consumer).some((name) => ACTIVATED.test(name));
    for (const constructor of constructorsOf(consumer))
      for (const wanted of constructor.parameters.map(typeWanted))
        injector.inject({ ...wanted, consumer, isTentative, line: constructor.line });
    for (const member of membersOf(consumer)) {
      const wired =
        member.kind === DeclKind.Function && member.label !== 'Property'
          ? member.parameters.filter(({ name }) =>
              parameterAnnotations(code, member, name).some((mark) => /^From(?:Keyed)?Services$/.test(mark.name)),
            )
          : annotationNamed(code, member, 'Inject') && member.binding && [member.binding];
      for (const binding of wired ?? []) injector.inject({ ...typeWanted(binding), consumer, line: member.line });
    }
  }
}

export const aspNetInjection: Framework = {
  name: 'ASP.NET injection',
  family: 'C#',
  isUsed: (code) => code.filesMentioning(...REGISTRATIONS, 'ControllerBase', 'Controller').length > 0,
  read: (workspace) =>
    addInjections(workspace, workspace.code.files, (file, injector) => readFile(workspace.code, file, injector)),
};
