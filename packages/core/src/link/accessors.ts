/** Properties and accessors, as two languages of one family see each other's. See `Semantics.accessors`. */
import { DeclFlag, DeclKind, Space } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { inheritedMembers } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import { memberHit, Via, type Hit, type Instance, type Member, type Value } from './values.js';

/** A getter and its setter, for a name that is no field or one that `user` cannot reach. */
function methodsAsProperty(type: Instance, name: string, [field]: readonly Member[], user: LinkedFile): Member[] {
  const { accessors } = user.semantics;
  if (field && (field.binding.file.semantics.hasProperties || !isOutOfReach(field, user))) return [];
  const methods = (method: string, count: number): Member[] => {
    if (!user.family.symbolNames.has(method)) return [];
    const found = inheritedMembers(type, method, Space.Callable).filter(
      ({ binding: { decl } }) =>
        isCallable(decl) && decl!.parameters.length === count && !decl!.is(DeclFlag.Static | DeclFlag.Private),
    );
    // An override is an accessor if what it overrides is one.
    return found.some(({ binding }) => !binding.file.semantics.hasProperties) ? found.slice(0, 1) : [];
  };
  for (const getter of accessors!.gettersOf(name)) {
    const found = methods(getter, 0);
    const setter = getter === name ? accessors!.setterOf(name) : getter.replace(/^get/, 'set');
    if (found.length > 0) return [...found, ...methods(setter, 1)];
  }
  return accessors!.hasLoneSetters ? methods(accessors!.setterOf(name), 1) : [];
}

function isOutOfReach({ binding: { decl, file } }: Member, user: LinkedFile): boolean {
  if (decl?.kind !== DeclKind.Variable || decl.is(DeclFlag.Exported)) return false;
  return decl.is(DeclFlag.Private) || file.namespaceOf(FILE_SCOPE) !== user.namespaceOf(FILE_SCOPE);
}

const isProperty = ({ binding: { decl, file } }: Member): boolean =>
  file.semantics.hasProperties === true &&
  decl?.label !== undefined &&
  !decl.is(DeclFlag.Private) &&
  (decl.kind === DeclKind.Variable || decl.is(DeclFlag.Getter));

function asMethod(property: Member, method: string, receiver: Value): Hit {
  return { ...memberHit([property], receiver), via: /^set[^a-z]/.test(method) ? Via.Setter : Via.Getter };
}

function calledFromOutside(type: Instance, name: string, found: readonly Member[], receiver: Value, user: LinkedFile) {
  const renamed = inheritedMembers(type, name, Space.Foreign);
  if (renamed[0] && isProperty(renamed[0])) return asMethod(renamed[0], name, receiver);
  const unrenamed = found.filter(({ binding }) => !binding.decl?.is(DeclFlag.Renamed));
  if (renamed.length > 0) return memberHit([...renamed, ...unrenamed], receiver);
  if (unrenamed.some((member) => !isProperty(member))) return undefined;
  for (const spelling of user.semantics.accessors!.propertiesOf(name)) {
    const property = inheritedMembers(type, spelling, Space.Value).find(isProperty);
    if (property) return asMethod(property, name, receiver);
  }
  return undefined;
}

/** What `name` means on a type of the family's other language, if that is not what was `found` under it. */
export function findAccessor(
  type: Instance,
  name: string,
  spaces: Space,
  found: readonly Member[],
  receiver: Value,
  user: LinkedFile,
): Hit | undefined {
  if (!user.semantics.hasProperties) {
    const isAsked = user.family.hasProperties && spaces & Space.Callable;
    return isAsked ? calledFromOutside(type, name, found, receiver, user) : undefined;
  }
  const methods = spaces & Space.Value ? methodsAsProperty(type, name, found, user) : [];
  return methods.length > 0 ? { ...memberHit(methods, receiver), via: Via.Accessors } : undefined;
}
