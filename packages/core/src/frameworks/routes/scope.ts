import { HOLE, type Decl } from '../../semantic/index.js';
import type { Handler, Middleware } from './handlers.js';
import { covers, isUnknownPath, joinPaths, patternOf } from './paths.js';
import type { Place, RouteSpec } from './table.js';

export interface Server {
  name: string;
  /** Whether `/users/` and `/users` are two routes to it. */
  keepsSlash?: boolean;
  /** Whether `/Users` reaches `/users`. */
  ignoresCase?: boolean;
}

export interface Endpoint {
  methods: readonly string[];
  path?: string;
  handler: Handler | Decl | undefined;
  /** Its own, which runs after that of the scope. */
  middleware?: readonly Middleware[];
  place: Place;
  named?: RouteSpec['named'];
}

interface Use {
  middleware: Middleware;
  /** The paths that it applies to. Absent for all. */
  pattern: string | undefined;
}

/** An unknown start of a path is a deployment's base path, which is most often empty. */
const UNKNOWN_BASE = /^(?:\/\{\?\})+(?=\/|$)/;

/** A place in a tree of routers: the prefix so far, and the middleware that is in force. */
export class Scope {
  constructor(
    private readonly server: Server,
    private readonly emit: (route: RouteSpec) => void,
    private readonly prefix: readonly string[] = [],
    private readonly uses: Use[] = [],
  ) {}

  /** A scope inside this one. What either uses from now on does not reach the other. */
  nested(prefix = '', middleware: readonly Middleware[] = []): Scope {
    return new Scope(this.server, this.emit, [...this.prefix, prefix], [...this.uses]).use(middleware);
  }

  /** Adds middleware for the routes that come later, or only for those of them below `path`. */
  use(middleware: readonly Middleware[], path?: string, { isExact = false } = {}): this {
    const pattern = path ? this.pathOf(isExact || path.endsWith('*') ? path : `${path}/*`) : undefined;
    this.uses.push(...middleware.map((one) => ({ middleware: one, pattern })));
    return this;
  }

  add({ methods, path: own = '', handler: given, middleware = [], place, named }: Endpoint): void {
    if (isUnknownPath(own)) return;
    const path = this.pathOf(own);
    const handler = given && 'wrappers' in given ? given : { decl: given, wrappers: [] };
    const inherited = this.uses.filter(({ pattern }) => !pattern || covers(pattern, path)).map((use) => use.middleware);
    const ordered = [...inherited, ...middleware].sort((a, b) => (a.phase ?? 0) - (b.phase ?? 0));
    for (const method of methods) {
      this.emit({
        framework: this.server.name,
        ignoresCase: this.server.ignoresCase,
        method,
        path,
        isPartial: [...this.prefix, own].some((part) => part.includes(HOLE)),
        handler: handler.decl,
        middleware: [...ordered, ...handler.wrappers],
        place,
        named,
      });
    }
  }

  private pathOf(own: string): string {
    const whole = joinPaths([...this.prefix, own], this.server.keepsSlash);
    const rest = whole.replace(UNKNOWN_BASE, '') || '/';
    // Parameters alone would match every URL.
    return /^(?:\/\{(?:param|\*)\})+$/.test(patternOf(rest)) && own.includes(HOLE) ? whole : rest;
  }
}
