/** The members that Django makes of a model's fields, on that model and on those that it points at. */
import { Op, Space, x, type DeclDraft, type Expr } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { signatureOfRelation } from './django-names.js';
import { djangoPath, modelNamed, querySetOf, userModel } from './django.js';
import { dottedParts, KEYWORD_FIELDS, lastName, optionOf, stringContent, type Walk } from './walk.js';

const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = Space.Value | KEYWORD_FIELDS;

/** It has the methods of the model's own manager. */
const relatedManagerOf = ({ b }: Walk, model: Expr): Expr =>
  x.intersection([b.member(model, 'objects'), querySetOf(model)]);

function targetOf(w: Walk, model: DeclDraft, call: SyntaxNode, value: Expr): Expr {
  const written = optionOf(call, 'to') ?? call.field('arguments')?.firstChild;
  const label = stringContent(written);
  if (label) return label.text === 'self' ? x.declared(model) : modelNamed(w, label);
  if (lastName(written) === 'AUTH_USER_MODEL') return userModel(w, call.line);
  const args = value?.op === Op.Call ? (value.b as Expr[]) : [];
  const named = args.find((arg) => arg?.op === Op.Named && arg.a === 'to');
  return named ? (named.b as Expr) : args[0];
}

function relate(w: Walk, model: DeclDraft, field: DeclDraft, call: SyntaxNode, value: Expr): void {
  const { b } = w;
  const kind = lastName(call);
  const target = b.reopen(field, () => targetOf(w, model, call, value));
  if (!target) return;
  const isMany = kind.endsWith('ManyToManyField');
  field.binding!.type ??= isMany ? relatedManagerOf(w, target) : target;
  if (!isMany) b.bind(`${field.name}_id`, { spaces: FIELD, decl: field, value: x.unknown() });

  const lower = model.name.toLowerCase();
  const [written, queried] = ['related_name', 'related_query_name'].map(
    (key) => stringContent(optionOf(call, key))?.text,
  );
  field.signature = signatureOfRelation(field.name, kind, written);
  if (written && !/^\w+$/.test(written)) return;
  const isOne = kind.endsWith('OneToOneField');
  const type = isOne ? x.declared(model) : relatedManagerOf(w, x.declared(model));
  b.extend(target, call, () => {
    b.bind(written ?? (isOne ? lower : `${lower}_set`), { spaces: Space.Value, decl: field, type });
    b.bind(queried ?? written ?? lower, { spaces: KEYWORD_FIELDS, decl: field, type });
  });
}

/** Call it for a variable of a class body, with the `call` that it holds and that call's `value`. */
export function modelField(w: Walk, field: DeclDraft, call: SyntaxNode, value: Expr): void {
  const { b } = w;
  const [model, binding, kind] = [w.frame.decl!, field.binding!, lastName(call)];
  if (!w.usesDjango) return;
  if (/Manager$|^(?:as_manager|from_queryset)$/.test(kind)) {
    // `QuerySet.as_manager()` and `Manager.from_queryset(QuerySet)()` have that query set's methods.
    const callee = value?.a as Expr;
    const made = kind === 'as_manager' ? x.instanceOf(callee?.a as Expr) : value;
    const adopted = callee?.op === Op.Call ? [(callee.b as Expr[])[0], (callee.a as Expr)?.a as Expr] : [];
    const parts = kind === 'from_queryset' ? adopted : [x.typeOf(made)];
    if (/Model|User/.test(model.signature) || field.name === 'objects')
      binding.type = x.intersection([...parts, querySetOf(x.typeOf(b.this()))]);
    return;
  }
  const isRelation = RELATION.test(kind);
  if (!isRelation && !djangoPath(w, dottedParts(call.firstChild)).includes('models.')) return;
  binding.spaces |= KEYWORD_FIELDS;
  if (isRelation) relate(w, model, field, call, value);
  if (optionOf(call, 'choices'))
    b.bind(`get_${field.name}_display`, { spaces: Space.Value, decl: field, value: x.unknown() });
}

/** The outline that stands behind a base class from Django, if there is one. */
export function outlineOfBase(w: Walk, base: SyntaxNode): Expr {
  const path = djangoPath(w, dottedParts(base));
  return /models\..*(?:QuerySet|Manager)$/.test(path) ? x.builtin('_Query') : undefined;
}
