import type { Decl } from '../../link/model.js';
import { HOLE, type Handler, type Middleware } from '../kit/index.js';
import { joinPaths, patternOf } from './paths.js';
import type { Place, RouteSpec } from './table.js';

export interface Server {
  name: string;
  /** Whether `/users/` and `/users` are two routes to it. */
  keepsSlash?: boolean;
}

export interface Endpoint {
  methods: readonly string[];
  path?: string;
  handler: Handler | Decl | undefined;
  /** Its own, which runs after that of the scope. */
  middleware?: readonly Middleware[];
  place: Place;
}

interface Use {
  middleware: Middleware;
  /** The pattern below which it applies. */
  below: string;
}

/** An unknown start of a path is a deployment's base path, which is most often empty. */
const UNKNOWN_BASE = /^(?:\/\{\?\})+(?=\/|$)/;

const isBelow = (pattern: string, base: string): boolean =>
  base === '/' || `${pattern}/`.startsWith(`${base.replace(/\/\{\*\}$/, '')}/`);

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
  use(middleware: readonly Middleware[], path?: string): this {
    const below = path === undefined ? '/' : patternOf(this.pathOf(path));
    this.uses.push(...middleware.map((one) => ({ middleware: one, below })));
    return this;
  }

  add({ methods, path: own = '', handler: given, middleware = [], place }: Endpoint): void {
    if (own.includes(HOLE) && joinPaths(own.split(HOLE)) === '/') return;
    const path = this.pathOf(own);
    const pattern = patternOf(path);
    const handler = given && 'wrappers' in given ? given : { decl: given, wrappers: [] };
    const inherited = this.uses.filter(({ below }) => isBelow(pattern, below)).map((use) => use.middleware);
    for (const method of methods) {
      this.emit({
        framework: this.server.name,
        method,
        path,
        isPartial: [...this.prefix, own].some((part) => part.includes(HOLE)),
        handler: handler.decl,
        middleware: [...inherited, ...middleware, ...handler.wrappers],
        place,
      });
    }
  }

  private pathOf(own: string): string {
    const whole = joinPaths([...this.prefix, own], this.server.keepsSlash);
    return whole.replace(UNKNOWN_BASE, '') || '/';
  }
}
