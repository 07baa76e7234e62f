/** A tRPC client writes a procedure's path as members: `trpc.boards.archive.useMutation()`. */
import { grouped } from '../../base/grouping.js';
import { nearestTo } from '../../base/paths.js';
import { Op } from '../../facts/vocabulary.js';
import { externalPaths, sourcesOf, type Ref, type Term } from '../../semantic/index.js';
import { siteOf } from '../contracts/sites.js';
import type { Contract } from '../contracts/table.js';
import type { Workspace } from '../framework.js';

/** What makes a client, a caller on the server, or a handle on the client's cache. */
const MAKERS =
  /^(?:createTRPC\w+|create(?:ServerSide|Hydration)Helpers|createCaller(?:Factory)?|use(?:Utils|TRPC|TRPCClient))$/;
const MAX_STEPS = 16;

function isClient(term: Term, steps = 0): boolean {
  if (externalPaths(term.value).some((path) => /^@trpc\/(?!server)/.test(path))) return true;
  if (steps > MAX_STEPS) return false;
  return sourcesOf(term).some((source) => {
    if (source.isCall) return MAKERS.test(source.name ?? '') || isClient(source.callee, steps + 1);
    return source.op === Op.Member && isClient(source.object, steps + 1);
  });
}

/** What stands before the path, which may go through variables that hold a part of it. */
function rootsBefore(term: Term, path: readonly string[]): Term[] {
  if (path.length === 0) return [term];
  const members = term.op === Op.Member ? [term] : sourcesOf(term).filter(({ op }) => op === Op.Member);
  return members.flatMap(({ name, object }) => (name === path.at(-1) ? rootsBefore(object, path.slice(0, -1)) : []));
}

/** `ctx.trpc` and `utils.client` are clients, but `trpc.admin` is a router, whose procedures have longer paths. */
const isWholeClient = (root: Term): boolean =>
  isClient(root) &&
  sourcesOf(root).every(
    ({ op, name, object }) => op !== Op.Member || /^(?:client|trpc)$/.test(name!) || !isClient(object),
  );

export function addTrpcClients({ code, contracts }: Workspace, procedures: readonly Contract[]): void {
  const byLastName = grouped(procedures, ({ name }) => name.replace(/.*\./, ''));
  const callAt = (ref: Ref) => {
    const term = code.term(ref.file, ref.expr);
    const namesakes = term.op === Op.Member ? byLastName.get(ref.name)! : [];
    const meant = namesakes.filter(({ name }) => rootsBefore(term, name.split('.')).some(isWholeClient));
    const procedure = nearestTo(ref.file.path, meant, ({ scope }) => scope!);
    return procedure ? { key: procedure.key, scope: procedure.scope, site: siteOf(ref) } : [];
  };
  const namesakesOf = (name: string): string => `${byLastName.get(name)!.map(({ key, scope }) => [key, scope])}`;
  const calls = code.keepByRefs('tRPC calls', byLastName.keys(), (refs) => refs.flatMap(callAt), namesakesOf);
  for (const { key, scope, site } of calls) contracts.consume(contracts.find('tool', key, scope)!, site, 'tRPC');
}
