/** A Blade view's variables, and the views and components that it renders. */
import { DeclKind, Op, Role, Space, x, type Expr, type FactsBuilder } from '../../../facts/index.js';
import { offer, offerMembers, render, takeOffers } from '../../../facts/offers.js';
import type { SyntaxNode } from '../../../syntax/node.js';
import { pascalCase, uncapitalised } from '../../conventions.js';
import { matchAt } from '../../kit/embedding/embedding.js';
import { Entries } from '../../kit/embedding/entries.js';
import { textOf, type CallSite } from '../../kit/embedding/givers.js';
import { readActions } from '../../kit/embedding/stimulus.js';
import { Template } from '../../kit/embedding/template.js';
import type { SourceText } from '../../language.js';
import { topLevel } from '../namespaces.js';
import { viewNamed } from './givers.js';

const UNWRITTEN = { start: 0, end: 0, line: 1, endLine: 1 };
const VARIABLE = /\$(?!this\b)(\w+)/g;
const ACTION = /\swire:(?:click|submit|change|keydown|init|poll)[\w.]*="(\w+)/g;
const COMPONENT = /<(x-|livewire:)([\w.-]+)/y;
/** By the position of the view's name among their arguments. */
const INCLUDES: Record<string, number> = {
  _include: 0,
  _includeIf: 0,
  _extends: 0,
  _component: 0,
  _includeWhen: 1,
  _includeUnless: 1,
};

class BladeView extends Template {
  constructor(
    b: FactsBuilder,
    text: string,
    private readonly context: Expr,
  ) {
    super(b, text);
  }

  /** Gives the variables that the view assigns itself. Each other one that it reads may be a component's property. */
  readCode(root: SyntaxNode): Set<string> {
    const { b, context } = this;
    const uses = Array.from(
      root.text.matchAll(VARIABLE),
      ({ 1: name, index }) => [name!, root.start + index + 1] as const,
    );
    for (const name of new Set(uses.map(([name]) => name)))
      b.declare({
        kind: DeclKind.Variable,
        name: `$${name}`,
        span: UNWRITTEN,
        binding: { spaces: Space.Value, value: b.member(context, name) },
      });
    topLevel(b, root.children);
    const own = new Set(uses.flatMap(([name]) => (b.scope.bindings!.get(`$${name}`)!.length > 1 ? name : [])));
    const isParameter = new Set(b.file.decls.flatMap(({ parameters }) => parameters.map(({ name }) => name.slice(1))));
    const given = uses.filter(([name]) => !own.has(name) && !isParameter.has(name));
    // Only the member speaks for such a token.
    const sigils = new Set(given.map(([, start]) => start - 1));
    b.file.refs = b.file.refs.filter(({ start, role }) => role !== Role.Read || !sigils.has(start));
    for (const [name, start] of given) b.member(context, this.token(start, name));
    for (const action of this.tokens(ACTION, 0, this.text.length))
      b.call(b.member(b.this(), action, Space.Callable), [x.spread(x.unknown())]);
    return own;
  }

  /** The other view sees all that this one does at that place. */
  include(entries: Entries, { ref, name, args }: CallSite, own: ReadonlySet<string>): void {
    const { b } = this;
    const [view, data] = args.slice(INCLUDES[name]);
    if (!textOf(view)) return;
    const topic = viewNamed(textOf(view)!);
    const pairs = data?.op === Op.Collection ? (data.b as Expr[]) : [];
    const given = pairs.flatMap((pair) => (pair?.op === Op.Pair && textOf(pair.a as Expr)) || []);
    if (data) entries.offerEntries(topic, data);
    for (const variable of own)
      if (!given.includes(variable)) offer(b, topic, variable, this.variableAt(variable, ref));
    offerMembers(b, topic, x.except(this.context, [...given, ...own]));
    render(b, topic, ref);
  }

  /** A component is a class, or else only a view. */
  component({ ref, args }: CallSite): void {
    const { b } = this;
    const [, kind, name] = matchAt(COMPONENT, this.text, ref.start) ?? [];
    if (!name || name.startsWith('slot')) return;
    const folders = kind === 'x-' ? ['App', 'View', 'Components'] : ['App', 'Livewire'];
    const type = [...folders, ...name.split('.').map(pascalCase)].reduce<Expr>(
      (outer, segment) => b.member(outer, segment, Space.Type),
      b.import('', ref.line),
    );
    b.new(b.imply(type, ref), [x.spread(x.unknown())]);
    if (kind !== 'x-') return;
    const topic = viewNamed(`components.${name}`);
    for (const arg of args)
      if (arg?.op === Op.Named) offer(b, topic, uncapitalised(pascalCase(arg.a as string)), arg.b as Expr);
    render(b, topic, ref);
  }

  private variableAt(name: string, { start }: CallSite['ref']): Expr {
    const variable = this.b.name(`$${name}`);
    this.b.file.names.at(-1)!.position = start;
    return variable;
  }
}

export function readBlade(b: FactsBuilder, root: SyntaxNode, { path, text }: SourceText): void {
  const context = takeOffers(b, viewNamed(path.replace(/^(?:.*\/)?views\/|\.blade\.php$/g, '')));
  const view = new BladeView(b, text, context);
  const standsIn = ({ start, name }: CallSite['ref']): boolean => name.startsWith('_') && text[start] !== '_';
  b.joinNamespace('');
  readActions(b, text);
  b.block(
    () => {
      const own = view.readCode(root);
      const entries = new Entries(b);
      b.file.refs = b.file.refs.filter((ref) => !standsIn(ref));
      for (const site of entries.sites.filter(({ ref }) => standsIn(ref))) {
        if (site.name === '_x') view.component(site);
        else if (Object.hasOwn(INCLUDES, site.name)) view.include(entries, site, own);
      }
    },
    b.member(context, 'this'),
  );
}
