/** The variables that views give to their templates. */
import { Op, x, type DeclDraft, type Expr } from '../../../facts/index.js';
import { offer, render } from '../../../facts/offers.js';
import { Entries } from '../../kit/embedding/entries.js';
import {
  argumentsOf,
  bindingsNamedBy,
  inside,
  keywordOf,
  lastNameOf,
  textOf,
  textsIn,
} from '../../kit/embedding/givers.js';
import { TEMPLATE_NAME, templateNamed } from './topics.js';

const RENDERING = /^(?!assert).*(?:render|templ|tmpl)/i;
const OWN_KEYWORDS = /^(?:request|template_name|template|name|status|status_code|content_type|using|headers)$/;

const isContext = (arg: Expr): boolean =>
  (arg?.op === Op.Collection && arg.a === 'dict') || /^(?:context|ctx)$/.test(lastNameOf(arg));

export class Contexts extends Entries {
  /** `render(request, 'a.html', {…})`, `render_template('a.html', a=…)` and the project's own wrappers of them. */
  offerAtCalls(): void {
    for (const { ref, name, receiver, args } of this.sites) {
      const isLoaded = name === 'render' && /^(?:get|select)_template$/.test(lastNameOf(receiver));
      const loader = bindingsNamedBy(receiver)?.find(({ value }) => lastNameOf(value) === 'get_template')?.value;
      const naming = isLoaded ? argumentsOf(receiver) : name === 'render' && loader ? argumentsOf(loader) : args;
      const at = naming.findIndex((arg) => templatesIn(arg).length > 0);
      if (at < 0 || !(RENDERING.test(name) || (isContext(args[at + 1]) && !name.startsWith('assert')))) continue;
      for (const topic of templatesIn(naming[at])) {
        for (const arg of naming === args ? args.slice(at + 1) : args) {
          this.offerArgument(topic, arg);
          for (const passed of this.passedFor(arg, ref.within)) this.offerEntries(topic, passed);
        }
        inside(this.b, ref.within, () => render(this.b, topic, ref));
      }
    }
  }

  /** Django's generic views name their template and their model in attributes. */
  offerFromClass(view: DeclDraft, application: string): void {
    const { b } = this;
    const member = (name: string) => view.body?.bindings?.get(name)?.[0];
    const attribute = (name: string): Expr => undescribed(member(name)?.value);
    const kind = view.supertypes.map((base) => GENERIC_VIEW.exec(lastNameOf(base))?.[1]).find(Boolean);
    const model = attribute('model');
    const modelName = lastNameOf(model).toLowerCase();
    const implied = kind && modelName ? [templateNamed(`${application}/${modelName}_${SUFFIXES[kind]}.html`)] : [];
    const topics = member('template_name') ? templatesIn(attribute('template_name')) : implied;
    const self = x.instanceOf(x.declared(view));
    const queried = member('get_queryset') ? b.call(b.member(self, 'get_queryset')) : attribute('queryset');
    const one = model ? x.instanceOf(model) : x.step(queried, 'element');
    const [suffix, value] = kind === 'List' ? ['_list', x.collection('list', [one])] : ['', one];
    const name = textOf(attribute('context_object_name')) ?? (modelName && modelName + suffix);
    for (const topic of topics) {
      offer(b, topic, 'view', self);
      for (const variable of kind ? [`object${suffix}`, name] : []) if (variable) offer(b, topic, variable, value);
      if (kind === 'List') offer(b, topic, 'page_obj', value);
      if (attribute('form_class')) offer(b, topic, 'form', x.instanceOf(attribute('form_class')));
      const extra = [attribute('extra_context') ?? [], member('get_context_data')?.decl?.results ?? []].flat();
      for (const context of extra) this.offerEntries(topic, context);
      b.reopen(view, () => render(b, topic, member('template_name')?.decl?.span ?? view.span));
    }
  }

  /** What this file's calls pass for a context that is a parameter of the function `wrapper`. */
  private passedFor(context: Expr, wrapper: DeclDraft | undefined): Expr[] {
    const parameter = isContext(context) ? bindingsNamedBy(context)?.[0] : undefined;
    const at = parameter && wrapper && !wrapper.parent ? wrapper.parameters.indexOf(parameter) : -1;
    const calls = at < 0 ? [] : this.sites.filter(({ name, receiver }) => !receiver && name === wrapper!.name);
    return calls.map(
      ({ args }) => keywordOf(args, parameter!.name) ?? (args[at]?.op === Op.Named ? undefined : args[at]),
    );
  }

  private offerArgument(topic: string, arg: Expr): void {
    const keyword = arg?.op === Op.Named ? (arg.a as string) : '';
    if (/^(?:context|extra_context)$/.test(keyword)) this.offerEntries(topic, arg!.b as Expr);
    else if (!OWN_KEYWORDS.test(keyword) && arg?.op !== Op.Literal && lastNameOf(arg) !== 'request')
      this.offerEntries(topic, arg);
  }
}

const GENERIC_VIEW = /(List|Detail|Create|Update|Delete)View$/;
const SUFFIXES: Record<string, string> = {
  List: 'list',
  Detail: 'detail',
  Create: 'form',
  Update: 'form',
  Delete: 'confirm_delete',
};

/** A field that a call fills is read as a descriptor. */
const undescribed = (value: Expr): Expr => (value?.op === Op.Step ? (value.a as Expr) : value);

/** The topics of the templates that an argument may name. */
export function templatesIn(value: Expr): string[] {
  if (value?.op === Op.Named) return OWN_KEYWORDS.test(value.a as string) ? templatesIn(value.b as Expr) : [];
  return textsIn(value).flatMap((text) => (TEMPLATE_NAME.test(text) ? templateNamed(text) : []));
}
