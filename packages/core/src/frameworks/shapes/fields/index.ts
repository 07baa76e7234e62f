import { Op, Role } from '../../../facts/vocabulary.js';
import { capitalised } from '../../../languages/conventions.js';
import { classOf, lineOfDescent, shared, type Binding, type Decl, type Term } from '../../../semantic/index.js';
import type { Field, FieldReader, Fields } from './field.js';
import { propertyNamed } from './objects.js';

export const fieldsOf = shared(
  (code, type: Decl, read: FieldReader | undefined): Fields => read?.(code, type) ?? { fields: [], isOpen: true },
);

/** Whether the field has a default, or code other than its own setter assigns it. A decoder calls only the setter. */
const isFilled = shared((code, field: Binding): boolean => {
  const setter = `set${capitalised(field.name)}`;
  const isOfOwner = (term: Term): boolean => classOf(term.value) === field.file.scopeDecl(field.scope)?.canonical;
  const isAssigned = code.refsNamed([field.name]).some(({ role, within, file, expr }) => {
    const isDecoding =
      within?.name === setter ||
      (within?.label === 'Constructor' && within.parameters.some(({ name }) => name === field.name));
    return role === Role.Write && !isDecoding && code.term(file, expr).bindings.includes(field);
  });
  const initial = code.term(field.file, field.value);
  const hasDefault = field.value !== 0 && initial.op !== Op.Nothing && initial.op !== Op.Parameter;
  return hasDefault || isAssigned || code.callsNamed([setter]).some(({ receiver }) => receiver && isOfOwner(receiver));
});

/** The key behind `user.Name` or `user.getName()`, where `user` is decoded from JSON. */
export function keyOfMember(
  { code, object, name }: Term,
  read: FieldReader,
): (Field & { key: string; isFilled: boolean }) | undefined {
  const names = [name, propertyNamed(name!)];
  const type = classOf(object.value);
  const fields = type ? lineOfDescent(type).flatMap((one) => fieldsOf(code, one, read).fields) : [];
  const field = fields.find(
    (field): field is Field & { key: string } => names.includes(field.binding.name) && field.key !== undefined,
  );
  return field && { ...field, isFilled: isFilled(code, field.binding) };
}
