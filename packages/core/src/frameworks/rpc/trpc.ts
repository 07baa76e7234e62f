import { DeclKind } from '../../facts/vocabulary.js';
import { entriesOf, propertyOf, sourcesOf, type Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { handlerOf } from '../routes/handlers.js';
import { descriptionOf } from '../tools/mcp.js';
import { addTools, type ToolSpec } from '../tools/tool-table.js';
import { addTrpcClients } from './trpc-clients.js';

const KINDS = new Set(['query', 'mutation', 'subscription']);
const ROUTERS = ['router', 'createRouter', 'createTRPCRouter', 'mergeRouters'];
const MAX_NESTING = 12;

function describedIn(procedure: Term): string | undefined {
  let step: Term | undefined = procedure;
  while (step && step.name !== 'meta') step = step.receiver;
  const [meta] = step?.args ?? [];
  const holders = [meta, propertyOf(meta, 'openapi')];
  return descriptionOf(holders.flatMap((one) => propertyOf(one, 'description') ?? propertyOf(one, 'summary') ?? [])[0]);
}

/** A router that is read by itself, and is part of another at `path`. */
interface Mount {
  path: readonly string[];
  router: string;
}

/** `nested` collects the routers that are found inside this one. */
function partsOf(value: Term, path: readonly string[], nested: string[], depth: number): (ToolSpec | Mount)[] {
  if (depth > MAX_NESTING) return [];
  return sourcesOf(value, { intoCallers: false }).flatMap((source): ToolSpec | Mount | (ToolSpec | Mount)[] => {
    const { name = '', args, decl, ref } = source;
    const inside = (part: Term, key?: string) => partsOf(part, key ? [...path, key] : path, nested, depth + 1);
    if (decl?.kind === DeclKind.Shape) {
      const spread = source.spreads.flatMap((other) => inside(other));
      return [...spread, ...entriesOf(source).entries.flatMap(([key, entry]) => inside(entry, key))];
    }
    if (!source.isCall || !ref) return [];
    if (KINDS.has(name) && path.length > 0)
      return {
        name: path.join('.'),
        kind: name,
        description: describedIn(source),
        handler: handlerOf(args.at(-1)).decl,
        place: ref,
      };
    if (!/routers?$/i.test(name)) return [];
    if (depth > 0) nested.push(source.key);
    if (depth > 0 && ROUTERS.includes(name) && !source.assumed && !source.file.isTest)
      return { path, router: source.key };
    return args.flatMap((arg) => inside(arg));
  });
}

export const trpc: Framework = {
  name: 'tRPC',
  family: 'TypeScript',
  isUsed: (code) => code.imports(/^@trpc\/server/),
  read(workspace) {
    const { code } = workspace;
    const found = code.keepByCalls('tRPC routers', ROUTERS, (call) => {
      const nested: string[] = [];
      return { key: call.key, parts: partsOf(call, [], nested, 0), nested };
    });
    const routers = new Map(found.map(({ key, parts }) => [key, parts]));
    const proceduresOf = (router: string, path: readonly string[], around: readonly string[]): ToolSpec[] =>
      (around.includes(router) ? [] : (routers.get(router) ?? [])).flatMap((part) =>
        'router' in part
          ? proceduresOf(part.router, [...path, ...part.path], [...around, router])
          : { ...part, name: [...path, part.name].join('.') },
      );
    const nested = new Set(found.flatMap(({ nested }) => nested));
    const outermost = found.flatMap(({ key }) => (nested.has(key) ? [] : proceduresOf(key, [], [])));
    addTrpcClients(workspace, addTools(workspace, outermost));
  },
};
