/** The functions that serve an RPC: by their class's supertype, by a registration, or by a decorator. */
import { DeclKind } from '../../facts/vocabulary.js';
import {
  isGenerated,
  allMethodsOf,
  annotationNamed,
  calledDecl,
  classesOf,
  classOf,
  entriesOf,
  lineOfDescent,
  sourcesOf,
  textOf,
  vocabularyOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import { siteOfDecl } from '../contracts/sites.js';
import type { Contract } from '../contracts/table.js';
import { dottedName, supertypesOf } from '../contracts/written-types.js';
import type { Workspace } from '../framework.js';
import { handlerOf } from '../routes/handlers.js';
import { serviceGiven } from './grpc-clients.js';
import { serviceIn, type GrpcNames } from './grpc-names.js';
import { whereOf, type ServiceName, type Services } from './grpc-services.js';

interface Method {
  name: string;
  decl: Decl;
  /** It stands in a list of RPCs, rather than among a class's other methods. */
  isListed?: boolean;
}

interface Server {
  service: ServiceName;
  methods: Method[];
  within?: Decl;
}

/** Where a generated supertype is there, only what it declares can be an RPC. */
function methodsOf(type: Decl, service: string): Method[] {
  const base = lineOfDescent(type).find((one) => isGenerated(one) && one.name.includes(service));
  const declared = base && allMethodsOf(base).map(({ name }) => name);
  return allMethodsOf(type)
    .filter((decl) => !isGenerated(decl) && (declared?.includes(decl.name) ?? true))
    .map((decl) => ({ name: decl.name, decl, isListed: declared !== undefined }));
}

function methodsGiven(server: Term, service: string): Method[] {
  const sources = sourcesOf(server);
  const types = new Set([server, ...sources].flatMap(({ value }) => classOf(value) ?? []));
  const listed = sources.flatMap((source) => (source.decl?.kind === DeclKind.Shape ? entriesOf(source).entries : []));
  return [
    ...[...types].flatMap((type) => methodsOf(type, service)),
    ...listed.flatMap(([name, value]) => {
      const { decl } = handlerOf(value);
      return decl ? { name, decl, isListed: true } : [];
    }),
  ];
}

function bySupertype(code: Code, file: LinkedFile, { base }: GrpcNames): Server[] {
  return (base ? classesOf([file]) : []).flatMap((type) =>
    lineOfDescent(type)
      .flatMap((one) => (isGenerated(one) ? [] : supertypesOf(code.term(one.file, 0), one)))
      .flatMap((term) => {
        const name = serviceIn(dottedName(term), base);
        const own = classOf(term.value);
        if (!name || (own && !isGenerated(own))) return [];
        return { service: { name, where: whereOf(term), term }, methods: methodsOf(type, name) };
      }),
  );
}

const wordsIn = (file: LinkedFile, pattern: RegExp): string[] =>
  vocabularyOf(file).filter((word) => pattern.test(word));

function byRegistration(code: Code, file: LinkedFile, registration: RegExp): Server[] {
  return code.callsNamed(wordsIn(file, registration), [file]).flatMap((call): Server[] => {
    const own = calledDecl(call);
    if (isGenerated(call) || (own && !isGenerated(own))) return [];
    const service = { name: serviceIn(call.name!, registration)!, where: whereOf(call), term: call };
    return [{ service, methods: call.args.flatMap((arg) => methodsGiven(arg, service.name)) }];
  });
}

function byRegistrar(call: Term): Server[] {
  const [given, server] = call.args;
  if (!server || given!.isCall || !/(?:^|\.)[A-Z]\w*(?:\.service)?$/.test(dottedName(given!))) return [];
  return serviceGiven(given).map((service) => ({
    service,
    methods: methodsGiven(server, service.name),
    within: call.ref?.within,
  }));
}

const MARKS = ['GrpcMethod', 'GrpcStreamMethod', 'GrpcStreamCall'];

/** Nest's `@GrpcMethod('Heroes', 'FindOne')`. Without the names, those of the class and the method count. */
function byDecorator(code: Code, { decls }: LinkedFile): Server[] {
  return decls.flatMap((decl) => {
    const term = annotationNamed(code, decl, ...MARKS);
    if (!term || !decl.parent) return [];
    const service = { name: textOf(term.args[0]) ?? decl.parent.name, where: 'grpc', term };
    return { service, methods: [{ name: textOf(term.args[1]) ?? decl.name, decl, isListed: true }] };
  });
}

/** Gives the RPC that each function serves. `files` may hold a server's class. */
export function addGrpcServers(
  { code, contracts }: Workspace,
  names: GrpcNames,
  services: Services,
  files: readonly LinkedFile[],
  mayBeUndefined: boolean,
): Map<Decl, Contract> {
  const served = ({ service: written, methods, within }: Server) => {
    const service = services.find(written);
    if (!service && !(mayBeUndefined && services.isUndefined(written))) return [];
    return methods.flatMap(({ name, decl, isListed }) => {
      const rpc = service
        ? services.rpcOf(service, name)
        : (isListed || names.handler?.test(decl.signature)) && {
            service: written.name,
            method: name,
            isDefined: false,
          };
      return rpc ? { rpc, decl, within } : [];
    });
  };
  const given = (way: string) => [`gRPC servers by ${way}`, services.summary, mayBeUndefined];
  const { registration, registrars = [] } = names;
  const registering = registration
    ? code.filesWhere(`has ${registration}`, (file) => !isGenerated(file) && wordsIn(file, registration).length > 0)
    : [];
  const all = [
    ...code.keepByFile(given('supertype'), files, (file) =>
      isGenerated(file) ? [] : bySupertype(code, file, names).flatMap(served),
    ),
    ...code.keepByFile(given('registration'), registering, (file) =>
      byRegistration(code, file, registration!).flatMap(served),
    ),
    ...code.keepByCalls(given('registrar'), registrars, (call) => byRegistrar(call).flatMap(served)),
    ...code.keepByFile(given('decorator'), code.filesMentioning(...MARKS), (file) =>
      byDecorator(code, file).flatMap(served),
    ),
  ];
  const found = new Map<Decl, Contract>();
  for (const { rpc, decl, within } of all) {
    const contract = services.contractOf(rpc, siteOfDecl(decl));
    contracts.provideBy(contract, decl, { within }, 'gRPC');
    found.set(decl, contract);
  }
  return found;
}
