/** Rails' routes take their prefix and controller from the blocks that they are written in. */
import { folderOf } from '../../base/paths.js';
import { Op } from '../../facts/vocabulary.js';
import {
  isFalse,
  isTrue,
  propertyOf,
  stringsOf,
  textOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import { pathOf, pathsOf, placeOfCall } from '../routes/arguments.js';
import { callsIn } from '../routes/blocks.js';
import { plural, singular } from '../routes/inflection.js';
import { ANY_METHOD, joinPaths } from '../routes/paths.js';
import type { Scope } from '../routes/scope.js';
import { admits, namesOf, optionOf, RailsControllers } from './rails-controllers.js';

export const BLOCK = '&';
const MAX_NESTING = 32;
const ACTIONS = [
  { action: 'index', methods: ['get'], end: '' },
  { action: 'create', methods: ['post'], end: '' },
  { action: 'new', methods: ['get'], end: 'new' },
  { action: 'edit', methods: ['get'], end: 'edit', isMember: true },
  { action: 'show', methods: ['get'], end: '', isMember: true },
  { action: 'update', methods: ['patch', 'put'], end: '', isMember: true },
  { action: 'destroy', methods: ['delete'], end: '', isMember: true },
];

interface Context {
  path: string;
  /** Where the members of shallow resources are: the path without the enclosing resources. */
  shallowPath: string;
  isShallow?: boolean;
  module: string;
  controller?: string;
  action?: string;
  /** The paths of the enclosing resource, by the values of `on:`. */
  resource?: Record<string, string>;
  depth: number;
}

/** `/posts(/:page)` is two paths. */
function withOptionalParts(path: string): string[] {
  const part = /\(([^()]*)\)/;
  let paths = [path.replace('(.:format)', '')];
  for (let round = 0; round < 4; round++)
    paths = paths.flatMap((one) => (part.test(one) ? [one.replace(part, ''), one.replace(part, '$1')] : one));
  return [...new Set(paths)];
}

const textOption = (call: Term, key: string): string | undefined => textOf(optionOf(call, key));

export class Mapper {
  private readonly concerns = new Map<string, Decl | undefined>();
  private readonly controllers: RailsControllers;
  private readonly isApiOnly: boolean;

  constructor(
    private readonly code: Code,
    private readonly scope: Scope,
  ) {
    this.controllers = new RailsControllers(code);
    this.isApiOnly = code
      .filesMentioning('api_only', 'api_only=')
      .some(({ path }) => path.endsWith('config/application.rb'));
  }

  read(body: Decl | LinkedFile | undefined, outer: Context): void {
    if (!body || outer.depth > MAX_NESTING) return;
    for (const call of callsIn(this.code, body)) this.readCall(call, { ...outer, depth: outer.depth + 1 });
  }

  private readCall(call: Term, context: Context): void {
    const block = call.arg(BLOCK)?.decl;
    const name = call.receiver?.op === Op.This ? call.name! : '';
    if (/^(?:get|post|put|patch|delete|options|match|root)$/.test(name)) return this.addRoute(call, context);
    const [first] = namesOf(call);
    switch (name) {
      case 'resources':
      case 'resource':
        return namesOf(call).forEach((resource) => this.addResource(call, resource, context));
      case 'namespace':
        return this.read(block, this.scoped(call, context, first, first));
      case 'scope':
        return this.read(block, this.scoped(call, context, call.args[0]?.op === Op.Pair ? '' : pathOf(call.args[0])));
      case 'with_options':
        return this.read(block, this.scoped(call, context));
      case 'controller':
        return this.read(block, { ...context, controller: first });
      case 'shallow':
        return this.read(block, { ...context, isShallow: true });
      case 'member':
      case 'collection':
      case 'new':
        return this.read(block, { ...context, path: context.resource?.[name] ?? context.path });
      case 'concern':
        return void this.concerns.set(first ?? '', block);
      case 'concerns':
        return namesOf(call).forEach((concern) => this.read(this.concerns.get(concern), context));
      case 'draw':
        return this.read(
          this.code.fileAt(`${folderOf(call.file.path).replace(/(?<=config)\/routes\b.*/, '')}/routes/${first}.rb`),
          context,
        );
      default:
        return this.read(block, context);
    }
  }

  private scoped(call: Term, outer: Context, path = '', module = ''): Context {
    const option = optionOf(call, 'path');
    const own = option ? (option.op === Op.Nothing ? '' : pathOf(option)) : path;
    return {
      ...outer,
      path: `${outer.path}/${own}`,
      shallowPath: `${outer.shallowPath}/${textOption(call, 'shallow_path') ?? own}`,
      isShallow: outer.isShallow || isTrue(optionOf(call, 'shallow')),
      module: `${outer.module}/${textOption(call, 'module') ?? module}`,
      controller: textOption(call, 'controller') ?? outer.controller,
      action: textOption(call, 'action') ?? outer.action,
    };
  }

  private addResource(call: Term, name: string, outer: Context): void {
    const isMany = call.name === 'resources';
    const segment = textOption(call, 'path') ?? name;
    const parameter = textOption(call, 'param') ?? 'id';
    const isShallow = isTrue(optionOf(call, 'shallow')) || (outer.isShallow && !isFalse(optionOf(call, 'shallow')));
    const collection = `${outer.path}/${segment}`;
    const base = isShallow && isMany ? `${outer.shallowPath}/${segment}` : collection;
    const member = isMany ? `${base}/:${parameter}` : collection;
    const context: Context = {
      ...outer,
      path: isMany ? `${base}/:${singular(textOption(call, 'as') ?? name)}_${parameter}` : collection,
      isShallow,
      module: `${outer.module}/${textOption(call, 'module') ?? ''}`,
      controller: textOption(call, 'controller') ?? (isMany ? name : plural(name)),
      resource: { collection, member, new: `${collection}/new` },
    };
    this.read(call.arg(BLOCK)?.decl, context);
    for (const concern of stringsOf(optionOf(call, 'concerns'))) this.read(this.concerns.get(concern), context);
    for (const { action, methods, end, isMember } of ACTIONS) {
      if (
        !admits(call, action) ||
        (action === 'index' && !isMany) ||
        (end && this.isApiOnly && !optionOf(call, 'only'))
      )
        continue;
      const renamed = textOf(propertyOf(optionOf(call, 'path_names'), end)) ?? end;
      this.add(call, methods, `${isMember ? member : collection}/${renamed}`, { ...context, action });
    }
  }

  private addRoute(written: Term, context: Context): void {
    const [first, ...others] = written.args;
    const isRoot = written.name === 'root';
    const isArrow = first?.op === Op.Pair && !isRoot;
    const via = stringsOf(optionOf(written, 'via')).map((verb) => (verb === 'all' ? ANY_METHOD : verb));
    const methods = written.name === 'match' ? (via.length > 0 ? via : [ANY_METHOD]) : [isRoot ? 'get' : written.name!];
    const paths = isRoot
      ? [undefined]
      : [isArrow ? first.pairKey : first, ...others.filter(({ op }) => op === Op.Literal)].filter(Boolean);
    for (const { path, call } of paths.flatMap((one) => pathsOf(written, one))) {
      const to = optionOf(call, 'to') ?? (isArrow ? call.args[0]!.pairValue : isRoot ? call.args[0] : undefined);
      // `get 'photos/search'` is short for `photos#search`.
      const shorthand = !to && !optionOf(call, 'action') && /^\/?([\w/-]+)\/([\w-]+)$/.exec(path)?.slice(1).join('#');
      const target = (textOf(to) ?? (shorthand || (to ? '#' : ''))).replaceAll('-', '_').split('#');
      const controller = target.length > 1 ? target[0] : (textOption(call, 'controller') ?? context.controller);
      const action =
        target.at(-1) || (textOption(call, 'action') ?? context.action ?? path.replace('/', '').replaceAll('-', '_'));
      const base = context.resource?.[textOption(call, 'on') ?? ''] ?? context.path;
      const module = `${context.module}/${textOption(call, 'module') ?? ''}`;
      this.add(call, methods, `${base}/${textOption(call, 'path') ?? path}`, {
        ...context,
        module,
        controller,
        action,
      });
    }
  }

  private add(call: Term, methods: string[], written: string, { module, controller = '', action = '' }: Context): void {
    // Without a controller, a namespace names it.
    const name = joinPaths([controller.startsWith('/') ? '' : module, controller]).slice(1);
    const found = this.controllers.find(action && name, action, call.file);
    for (const path of withOptionalParts(written))
      this.scope.add({ methods, path, ...found, place: placeOfCall(call) });
  }
}
