import type { NodeIndex } from '@gitnexus/snapshot';
import { CERTAIN, NO_NODE, nodeOf, type Decl, type GraphWriter, type LinkedFile } from '../../semantic/index.js';
import type { Middleware } from './handlers.js';
import { ANY_METHOD } from './paths.js';

/** Where a route is registered. A `Ref` is one. */
export interface Place {
  file: Pick<LinkedFile, 'path' | 'node'>;
  line: number;
  within?: Decl;
}

export interface RouteSpec {
  framework: string;
  /** An HTTP method, or `ANY_METHOD`. */
  method: string;
  /** Whole, with every prefix. */
  path: string;
  /** A part of the path is only known at run time, or the place where its router is mounted was not found. */
  isPartial?: boolean;
  ignoresCase?: boolean;
  /** The function, lambda or class that answers. Absent where it is a dependency's, or was not found. */
  handler: Decl | undefined;
  /** In the order in which they run. */
  middleware: readonly Middleware[];
  place: Place;
  /** What the registration names only in text, as `'orders#show'` does. */
  named?: readonly Decl[];
}

export interface Route extends RouteSpec {
  node: NodeIndex;
}

export const placeOf = (decl: Decl): Place => ({ file: decl.file, line: decl.line });

export const textOfPlace = ({ file, line }: Place): string => `${file.path}:${line}`;

/** The routes found so far. Their nodes' `properties` are open to later frameworks. */
export class RouteTable {
  readonly all: Route[] = [];
  private readonly nodes = new Map<string, NodeIndex>();
  private readonly places = new Set<string>();

  constructor(private readonly graph: GraphWriter) {}

  /** Whether a route is registered on that line. */
  hasAt(place: Place): boolean {
    return this.places.has(textOfPlace(place));
  }

  /** A router that is mounted under either a setting or a default is shown under the default. */
  addAll(specs: readonly RouteSpec[]): void {
    const whole = new Set(specs.flatMap(({ isPartial, place }) => (isPartial ? [] : textOfPlace(place))));
    for (const spec of specs) if (!spec.isPartial || !whole.has(textOfPlace(spec.place))) this.add(spec);
  }

  add(spec: RouteSpec): void {
    const { graph } = this;
    const { path, handler, place, framework } = spec;
    const method = spec.method.toUpperCase();
    const title = method === ANY_METHOD ? path : `${method} ${path}`;
    const symbol = handler ? graph.handlerNode(handler, title, place.within) : place.file.node;
    const { filePath, id } = graph.node(symbol);
    // Two services of one repository may both answer `GET /health`. Within one file it is the same route.
    const key = `${title}\n${filePath}`;
    let node = this.nodes.get(key);
    if (node === undefined) {
      const isHere = filePath === place.file.path;
      const line = isHere ? place.line : handler!.line;
      node = graph.addNode({
        id: `Route:${title}`,
        label: 'Route',
        name: path,
        filePath,
        startLine: line,
        endLine: line,
        properties: {
          method,
          framework,
          handlerSymbolId: handler ? id : '',
          middleware: spec.middleware.map(({ name }) => name),
          registeredAt: textOfPlace(place),
          ...(spec.isPartial && { partialPath: true }),
          ...(spec.ignoresCase && { ignoresCase: true }),
        },
      });
      this.nodes.set(key, node);
      this.places.add(textOfPlace(place));
      this.all.push({ ...spec, method, node });
      this.wrap(node, spec.middleware);
    }
    if (!spec.isPartial) delete graph.node(node).properties!.partialPath;
    if (handler) graph.edges.add('HANDLES_ROUTE', symbol, node, CERTAIN, framework);
    for (const decl of spec.named ?? [])
      graph.edges.add('USES', place.file.node, nodeOf(decl), CERTAIN, 'name', place.line);
  }

  private wrap(route: NodeIndex, middleware: readonly Middleware[]): void {
    const symbols = middleware.map(({ decl }) => (decl ? nodeOf(decl) : NO_NODE));
    symbols.forEach((symbol, at) => {
      if (symbol !== NO_NODE && symbols.indexOf(symbol) === at) this.graph.addStep('WRAPS', symbol, route, at + 1);
    });
  }
}
