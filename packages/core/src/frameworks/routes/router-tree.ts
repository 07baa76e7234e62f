/** Replays the calls on each router, from the applications down through what they mount. */
import { addTo } from '../../base/grouping.js';
import { Op } from '../../facts/vocabulary.js';
import { classOf, textOf, Trail, type Code, type Decl, type Term } from '../../semantic/index.js';
import type { Workspace } from '../framework.js';
import {
  comesFrom,
  isUntyped,
  routerMadeBy,
  routerPassedTo,
  routersOf,
  type Router,
  type RouterKind,
} from './routers.js';
import { Scope, type Server } from './scope.js';
import type { RouteSpec } from './table.js';

export interface Dialect extends RouterKind, Server {
  /** Matches the makers of applications. Another router that nothing mounts may lack a prefix. */
  application: RegExp;
  /** The names that make a value of unknown type count as a router. */
  customaryName?: RegExp;
  /** The options that turn `ignoresCase` round where the code names one. */
  caseOptions?: readonly string[];
  /** Whether a call applies to all of a router's routes, wherever it stands. */
  isHoisted?(call: Term, isOnApplication: boolean): boolean;
  /** Applies the arguments of the call that makes a router. `mount` is the call that mounts it. */
  open?(made: Term, scope: Scope, tree: RouterTree, mount: Term | undefined): Scope;
  /** Mounts the routers that are handed to a server, with what wraps them there. */
  start?(code: Code, scope: Scope, tree: RouterTree): void;
  /** The router that a new one attaches itself to, as `Api(blueprint)` does. */
  hostOf?(made: Term, tree: RouterTree): Term | undefined;
  visit(call: Term, scope: Scope, tree: RouterTree): void;
}

interface Registration {
  call: Term;
  router: Router;
}

/** Routers that mount each other many times over stop here. */
const MAX_VISITS = 200_000;

const startsWith = (list: readonly string[], start: readonly string[]): boolean =>
  start.every((item, at) => list[at] === item);
const nameOf = ({ key }: Router, lineage: readonly string[]): string => [key, ...lineage].join('\n');

/** Where a call runs: at the call that hands its function the router, and so on outwards. Outermost first. */
function positionOf({ call, router }: Registration): number[] {
  const sites = [call];
  for (let around = call.ref?.within; around;) {
    const caller = call.assumption(around);
    if (caller && !caller.isEntered && !sites.some(({ key }) => key === caller.choice.key)) {
      sites.unshift(caller.choice);
      around = caller.choice.ref?.within;
    } else around = around.parent;
  }
  return [Number(sites[0]!.file !== router.source.file), ...sites.map(({ ref }) => ref?.start ?? 0)];
}

/** Most calls of `get` read a map, and tracing their receivers would cost more than all the rest. */
function isLookUp({ name, args, allArgs, receiver }: Term): boolean {
  if (name !== 'get' && name !== 'set' && name !== 'delete') return false;
  const [key] = args;
  if (key?.op === Op.Literal) return !/^(?:[/*{]|$)/.test(textOf(key) ?? '');
  return allArgs.length < 2 && !receiver!.isCall;
}

function mayRegister(call: Term, { origin }: Dialect): boolean {
  const { receiver } = call;
  if (!receiver) return false;
  // In Go, a function may ask for a router by an interface of its own.
  const isOpen =
    isUntyped(receiver) ||
    (call.file.semantics.structuralInterfaces === true && classOf(receiver.value)?.label === 'Interface');
  return comesFrom(receiver, origin) || (isOpen && !isLookUp(call));
}

/** The word may be anyone's, so it counts only in a file that also makes a router. */
const namesCaseOption = (code: Code, { caseOptions = [], maker }: Dialect): boolean =>
  code.keepByFile(`makes ${maker}`, code.filesMentioning(...caseOptions), (file) =>
    code.callsOf(maker, [file]).map(({ id }) => id),
  ).length > 0;

const compare = (a: number[], b: number[]): number => a.map((one, at) => one - (b[at] ?? 0)).find(Boolean) ?? 0;

export class RouterTree {
  private readonly registrations = new Map<string, Registration[]>();
  private readonly guests = new Map<string, Router[]>();
  /** The routers that are part of another. */
  private readonly covered = new Set<string>();
  private readonly open = new Set<string>();
  private visits = 0;

  constructor(
    private readonly code: Code,
    private readonly dialect: Dialect,
    calls: readonly Term[],
  ) {
    const found = calls.flatMap((call) => this.registrationsOf(call));
    const rank = (one: Registration): number[] => [
      dialect.isHoisted?.(one.call, this.isApplication(one.router)) ? 0 : 1,
      ...positionOf(one),
    ];
    const ranked = found.map((one) => ({ one, rank: rank(one) })).sort((a, b) => compare(a.rank, b.rank));
    for (const { one } of ranked) addTo(this.registrations, one.router.key, one);
  }

  /** The routes of what is handed to a server, and of every router that is no part of another. */
  read(): { started: RouteSpec[]; roots: { isLoose: boolean; specs: RouteSpec[] }[] } {
    const all = [...this.registrations.values()].flat().map(({ router }) => router);
    const distinct = new Map(all.map((router) => [nameOf(router, router.lineage), router]));
    for (const guest of [...distinct.values()].filter(({ kind }) => kind === 'made')) {
      for (const host of this.routersIn(this.dialect.hostOf?.(guest.source, this))) {
        addTo(this.guests, host.key, guest);
        distinct.set(nameOf(host, host.lineage), host);
      }
    }
    const started: RouteSpec[] = [];
    this.dialect.start?.(this.code, new Scope(this.dialect, (spec) => started.push(spec)), this);
    const found = new Map<string, { isLoose: boolean; specs: RouteSpec[] }>();
    const roots = [...distinct].filter(([, router]) => this.mayBeRoot(router));
    for (const [name, router] of roots.sort(([, a], [, b]) => +this.isApplication(b) - +this.isApplication(a))) {
      if (this.covered.has(name)) continue;
      const specs: RouteSpec[] = [];
      const isPartial = !this.isApplication(router);
      const scope = new Scope(this.dialect, (spec) => specs.push({ ...spec, isPartial: isPartial || spec.isPartial }));
      this.walk(router, scope, undefined, true);
      found.set(name, { isLoose: router.kind === 'loose', specs });
    }
    return { started, roots: [...found].flatMap(([name, root]) => (this.covered.has(name) ? [] : root)) };
  }

  /** The routers with registrations that a value may be. */
  routersIn(term: Term | undefined, trail = new Trail()): Router[] {
    return routersOf(term, this.dialect, trail)
      .flatMap((router) =>
        router.kind === 'derived'
          ? trail.follow(router.source, () => this.routersIn(router.source.receiver, trail))
          : router,
      )
      .filter(({ key, kind }) => kind === 'made' || this.registrations.has(key));
  }

  /** Gives false if the value is no router. */
  mount(term: Term | undefined, scope: Scope, by?: Term): boolean {
    const routers = this.routersIn(term);
    for (const router of routers) this.walk(router, scope.nested(), by);
    return routers.length > 0;
  }

  /** Replays what is registered on the result of one of the `derivers`. */
  derive(call: Term, scope: Scope): void {
    this.walk(routerMadeBy(call, 'derived'), scope);
  }

  /** Replays what a callback registers on its first parameter. */
  callBack(callback: Decl | undefined, context: Term, scope: Scope): void {
    const router = callback && routerPassedTo(callback, context);
    if (router) this.walk(router, scope);
  }

  /** The calls of these methods on the router that `call` makes. */
  callsOn(call: Term, methods: readonly string[]): Term[] {
    return (this.registrations.get(call.key) ?? [])
      .map((one) => one.call)
      .filter(({ name }) => methods.includes(name!));
  }

  /** The call of `deriver` that a router comes from. */
  derivedBy(router: Term | undefined, deriver: string): Term | undefined {
    return routersOf(router, this.dialect).find(({ kind, source }) => kind === 'derived' && source.name === deriver)
      ?.source;
  }

  private registrationsOf(call: Term): Registration[] {
    return routersOf(call.receiver, this.dialect).map((router) => ({ call: call.under(router.source), router }));
  }

  private isApplication({ kind, source }: Router): boolean {
    return comesFrom(kind === 'made' ? source.callee : source, this.dialect.application);
  }

  private mayBeRoot({ kind, source }: Router): boolean {
    if (kind !== 'loose') return kind === 'made';
    return isUntyped(source) ? Boolean(this.dialect.customaryName?.test(source.name ?? '')) : true;
  }

  private walk(router: Router, outer: Scope, mount?: Term, isRoot = false): void {
    const { lineage, source, kind } = router;
    const name = nameOf(router, lineage);
    if (this.open.has(name)) return;
    for (let length = lineage.length - Number(isRoot); length >= 0; length--) {
      this.covered.add(nameOf(router, lineage.slice(0, length)));
    }
    this.open.add(name);
    const scope = (kind === 'made' && this.dialect.open?.(source, outer, this, mount)) || outer;
    for (const { call, router: target } of this.registrations.get(router.key) ?? []) {
      const isMine = startsWith(lineage, target.lineage) || (kind === 'derived' && startsWith(target.lineage, lineage));
      if (isMine && ++this.visits <= MAX_VISITS) this.dialect.visit(call.alsoUnder(source), scope, this);
    }
    for (const guest of this.guests.get(router.key) ?? []) this.walk(guest, scope.nested());
    this.open.delete(name);
  }
}

/** A dialect's functions are work as in `Code.keep`. Gives all the routes that it found. */
export function addRouters({ code, routes }: Workspace, plain: Dialect): RouteSpec[] {
  const ignoresCase = plain.caseOptions && namesCaseOption(code, plain) ? !plain.ignoresCase : plain.ignoresCase;
  const dialect = { ...plain, ignoresCase };
  const calls = code.callsWhere(`routers of ${dialect.origin}`, dialect.methods, (call) => mayRegister(call, dialect));
  const given = ['routes', dialect.name, ignoresCase, calls];
  const { started, roots } = code.keep(given, () => new RouterTree(code, dialect, calls).read());
  for (const spec of started) routes.add(spec);
  // A value of unknown type may be the router of a framework that came earlier.
  routes.addAll(roots.flatMap(({ isLoose, specs }) => specs.filter(({ place }) => !isLoose || !routes.hasAt(place))));
  return [...started, ...roots.flatMap(({ specs }) => specs)];
}
