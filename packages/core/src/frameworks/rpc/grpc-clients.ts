/** The calls of an RPC: a method of that name, on a value that is a client of its service. */
import { Op, Role } from '../../facts/vocabulary.js';
import {
  isGenerated,
  calledDecl,
  classOf,
  externalPaths,
  functionsCalledBy,
  isContract,
  Kind,
  textOf,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import { siteOf } from '../contracts/sites.js';
import { declaredTypesOf, dottedName, makersOf } from '../contracts/written-types.js';
import type { Workspace } from '../framework.js';
import { serviceIn, type GrpcNames } from './grpc-names.js';
import { whereOf, type RpcName, type ServiceName, type Services } from './grpc-services.js';

/** What every client has besides its RPCs. */
const PLUMBING = /^(?:with[A-Z]\w*|With[A-Z]\w*|[cC]lose|getChannel|waitForReady|Dispose)$/;
const HOLDER = /client|stub|svc|service/i;

/** The service that is passed as a value, as in `createClient(BikeService)` or `addService(proto.Bikes.service)`. */
export function serviceGiven(term: Term | undefined): ServiceName[] {
  if (!term) return [];
  const name = textOf(term) ?? /(\w+?)(?:\.service)?$/.exec(dottedName(term))?.[1];
  return name ? [{ name, where: whereOf(term), term }] : [];
}

function servicesOf(receiver: Term, { client, clientMakers }: GrpcNames, isTypedByHand: boolean): ServiceName[] {
  const named = (text: string, where: string, term = receiver): ServiceName[] => {
    const name = serviceIn(text, client);
    return name ? [{ name, where, term }] : [];
  };
  const written = (term: Term): ServiceName[] => named(dottedName(term), whereOf(term), term);
  const made = makersOf(receiver).flatMap((call) => {
    const own = calledDecl(call);
    if (own && !isGenerated(own)) return [];
    return clientMakers?.includes(call.name!) ? serviceGiven(call.args[0]) : written(call);
  });
  if (isTypedByHand) return made;
  const type = classOf(receiver.value);
  return [
    ...(type && isGenerated(type) ? named(type.name, `${type.file.path} ${type.file.specifiers()}`) : []),
    ...declaredTypesOf(receiver).flatMap(written),
    ...made,
    ...externalPaths(receiver.value).flatMap((path) => named(path, path)),
  ];
}

/** The RPC that a call asks for. */
export function rpcCalledBy(
  call: Term,
  names: GrpcNames,
  services: Services,
  mayBeUndefined: boolean,
): RpcName | undefined {
  const { receiver, ref, name } = call;
  if (!receiver || receiver.op === Op.Super || !ref || !name || isGenerated(call)) return undefined;
  if (receiver.value.kind === Kind.Module || receiver.value.kind === Kind.Type) return undefined;
  // A wrapper that people wrote is often called a client too. An interface that they wrote may describe a real one.
  const own = functionsCalledBy(call).filter((decl) => !isGenerated(decl));
  if (!own.every(({ parent }) => parent && isContract(parent))) return undefined;
  const candidates = servicesOf(receiver, names, own.length > 0);
  const known = candidates.flatMap((candidate) => services.find(candidate) ?? []);
  if (known.length > 0) return known.map((service) => services.rpcOf(service, name)).find(Boolean);
  if (!mayBeUndefined || PLUMBING.test(name)) return undefined;
  const stranger = candidates.find((one) => services.isUndefined(one) && isClient(one, names));
  return stranger && { service: stranger.name, method: name, isDefined: false };
}

/** `telling` is empty unless services may lack a definition. */
export function addGrpcClients(
  { code, contracts }: Workspace,
  names: GrpcNames,
  services: Services,
  telling: readonly LinkedFile[],
): void {
  const mayBeUndefined = telling.length > 0;
  const given = [services.summary, mayBeUndefined];
  const useOf = (call: Term) => {
    const rpc = rpcCalledBy(call, names, services, mayBeUndefined);
    return rpc ? { rpc, site: siteOf(call.ref!) } : [];
  };
  // With no names to look for: the calls in files that use generated code, and those on anything called a client.
  const callsIn = (file: LinkedFile): Term[] =>
    isGenerated(file)
      ? []
      : [...file.refs()].flatMap((ref) => (ref.role === Role.Call ? code.term(file, ref.call) : []));
  const isOnClient = ({ receiver }: Term): boolean => HOLDER.test(receiver?.name ?? '');
  const others = mayBeUndefined ? code.filesWhere('calls a client', (file) => callsIn(file).some(isOnClient)) : [];
  const uses = [
    ...code.keepByCalls(['gRPC calls', given], services.methods, useOf),
    ...code.keepByFile(['any gRPC call', given], telling, (file) => callsIn(file).flatMap(useOf)),
    ...code.keepByFile(
      ['calls of clients', given],
      others.filter((file) => !telling.includes(file)),
      (file) => callsIn(file).filter(isOnClient).flatMap(useOf),
    ),
  ];
  for (const { rpc, site } of uses) contracts.consume(services.contractOf(rpc, site), site, 'gRPC');
}

/** Without a definition to agree with, a bare name that was never called a client proves nothing. */
const isClient = ({ where }: ServiceName, { clientMakers }: GrpcNames): boolean =>
  !clientMakers || /Client|_(?:pb|connect)\b|\bproto/.test(where);
