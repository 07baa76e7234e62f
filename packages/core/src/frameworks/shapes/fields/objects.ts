/** Classes as Jackson, System.Text.Json and `JSON.stringify` write them. */
import { DeclFlag, DeclKind } from '../../../facts/vocabulary.js';
import {
  ancestorsOf,
  annotationNamed,
  baseNames,
  basePaths,
  hasUnknownBase,
  lineOfDescent,
  methodNamed,
  parameterAnnotations,
  textOf,
  type Annotation,
  type Binding,
  type Code,
  type Decl,
} from '../../../semantic/index.js';
import { conventionNamed, decapitalised } from '../naming.js';
import { allMembers, isData, type Field, type FieldReader } from './field.js';

const WITHOUT_KEYS = /^(?:Serializable|Cloneable|Comparable|Object|Record|I[A-Z]\w*)$/;
const CUSTOM = ['JsonSerialize', 'JsonConverter'];
const OPEN_ENDED = ['JsonAnyGetter', 'JsonValue', 'JsonExtensionData', 'JsonTypeInfo', 'JsonDerivedType'];

function isOpenClass(code: Code, type: Decl, members: readonly Decl[]): boolean {
  return (
    type.label === 'Interface' ||
    hasUnknownBase(type) ||
    ancestorsOf(type).some((decl) => decl.file.isLibrary && !WITHOUT_KEYS.test(decl.name)) ||
    !baseNames(type).every((base) => WITHOUT_KEYS.test(base)) ||
    annotationNamed(code, type, ...CUSTOM) !== undefined ||
    [...lineOfDescent(type), ...members].some((decl) => annotationNamed(code, decl, ...OPEN_ENDED)) ||
    // A value of it may be of a subtype, with keys of its own.
    code.descendantsOf(type).length > 0
  );
}

const NAMING = ['JsonProperty', 'JsonPropertyName', 'JsonGetter', 'SerializedName', 'SerialName'];

/** `onParameter` are the annotations of the constructor's parameter that declares it. */
function annotatedName(code: Code, decl: Decl, onParameter: Annotation[] = []): string | undefined {
  const named = annotationNamed(code, decl, ...NAMING) ?? onParameter.find(({ name }) => NAMING.includes(name))?.term;
  return textOf(named?.arg('value', 0) ?? named?.arg('PropertyName'));
}

function positionalAnnotations(code: Code, { file, name, parent: record }: Decl): Annotation[] {
  const constructors = file.decls.filter(({ parent, label }) => parent === record && label === 'Constructor');
  return record ? [record, ...constructors].flatMap((one) => parameterAnnotations(code, one, name)) : [];
}

/** `getName()` and `isActive()` are the properties `name` and `active`. */
export const propertyNamed = (member: string): string => {
  const [, name] = /^(?:get|is)([A-Z].*)/.exec(member) ?? [];
  return name ? name.replace(/^[A-Z]+/, (head) => head.toLowerCase()) : member;
};

function isJvmProperty(code: Code, { name, decl }: Binding): boolean {
  // Lombok's accessors are further names of their field.
  if (decl?.name !== name) return false;
  if (decl.kind !== DeclKind.Function || decl.is(DeclFlag.Getter)) return decl.kind !== DeclKind.Type;
  return decl.parameters.length === 0 && (propertyNamed(name) !== name || annotatedName(code, decl) !== undefined);
}

export const jvmFields: FieldReader = (code, type) => {
  const members = allMembers(type).filter((binding) => isJvmProperty(code, binding));
  const decls = members.map(({ decl }) => decl!);
  const naming = lineOfDescent(type)
    .map((one) => annotationNamed(code, one, 'JsonNaming'))
    .find(Boolean);
  const convention = conventionNamed(naming?.arg('value', 0)?.name ?? '');
  const fields = members.flatMap((binding): Field[] => {
    const property = propertyNamed(binding.name);
    // An annotation on a field speaks for its getter, and the other way round.
    const parts = decls.filter(({ name }) => propertyNamed(name) === property);
    const has = (...names: string[]): boolean => parts.some((decl) => annotationNamed(code, decl, ...names));
    if (has('JsonIgnore')) return [];
    if (has('JsonUnwrapped')) return [{ binding, key: undefined }];
    const annotated = parts.map((decl) => annotatedName(code, decl)).find(Boolean);
    // The field `isOpen` is written as `open` or as `isOpen`, depending on its type and language.
    const names = binding.decl!.kind === DeclKind.Function ? [property] : [...new Set([binding.name, property])];
    const keys = annotated ? [annotated] : names.map((name) => convention?.(name) ?? name);
    return keys.map((key) => ({ binding, key, isOpaque: has(...CUSTOM) }));
  });
  return { fields, isOpen: isOpenClass(code, type, decls), mayBeRecased: !convention };
};

export const cSharpFields: FieldReader = (code, type) => {
  const members = allMembers(type).filter((binding) => isData(binding) && binding.decl && /^[A-Z]/.test(binding.name));
  const fields = members.flatMap((binding): Field | [] => {
    const decl = binding.decl!;
    if (annotationNamed(code, decl, 'JsonIgnore')?.allArgs.length === 0) return [];
    const isOpaque = annotationNamed(code, decl, ...CUSTOM) !== undefined;
    const key = annotatedName(code, decl, positionalAnnotations(code, decl));
    return { binding, key: key ?? decapitalised(binding.name), isOpaque };
  });
  const decls = members.map(({ decl }) => decl!);
  return { fields, isOpen: isOpenClass(code, type, decls), mayBeRecased: true };
};

export const typeScriptFields: FieldReader = (code, type) => {
  const hasIndex = lineOfDescent(type).some((one) =>
    one.file.bindingsIn(one.body).some(({ name }) => name === '__index'),
  );
  const isRenamed = allMembers(type).some(({ decl }) => decl && annotationNamed(code, decl, 'Expose', 'Transform'));
  const fields = allMembers(type)
    .filter(isData)
    .map((binding) => ({ binding, key: binding.name }));
  const hasUnreadBase =
    basePaths(type).length > 0 ||
    hasUnknownBase(type) ||
    ancestorsOf(type).some(({ file, name }) => file.isLibrary && name !== 'Object');
  return {
    fields,
    isOpen: hasUnreadBase || hasIndex || isRenamed || fields.length === 0 || methodNamed(type, 'toJSON') !== undefined,
  };
};
