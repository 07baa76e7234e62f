/** Whether a dependency may call a method through a class or interface of its own. */
import { splitWords, type Snapshot } from '@gitnexus/snapshot';
import { memoized } from '../../../base/memoized.js';
import { DeclFlag } from '../../../facts/vocabulary.js';
import {
  ancestorsOf,
  basePaths,
  decoratorNames,
  hasUnknownBase,
  holderOf,
  qualifiedName,
  saysOverride,
  type Decl,
} from '../../../semantic/index.js';
import type { Program } from './program.js';

/** Stands for a base that could not be followed. */
const UNKNOWN_BASE = '?';

/** No type of another package can declare it. */
export function isSealed(method: Decl): boolean {
  const { privatePrefix, exportsByCase } = method.file.language.conventions;
  if (method.is(DeclFlag.Private) || /^private\b/.test(method.signature)) return true;
  return exportsByCase
    ? !/^\p{Lu}/u.test(method.name)
    : privatePrefix !== undefined && method.name.startsWith(privatePrefix);
}

function foreignBasesOf(type: Decl): string[] {
  const outlined = ancestorsOf(type).filter(({ file, name }) => file.isLibrary && name !== file.semantics.rootType);
  return [...basePaths(type), ...outlined.map(qualifiedName), ...(hasUnknownBase(type) ? [UNKNOWN_BASE] : [])];
}

const routePaths = memoized((snapshot: Snapshot): string[] =>
  snapshot.nodesWithLabel('Route').map((route) => snapshot.node(route).name.replaceAll('-', '_')),
);

/** A route that names its action leaves an edge or a match. These take it from the path. */
function mayBeRouted(snapshot: Snapshot, name: string): boolean {
  const paths = routePaths(snapshot);
  return paths.length === 0 || paths.some((path) => path.includes(name) || /[:{]action\b/.test(path));
}

/** A mixin's hooks bear its name, as `pagy_get_vars` does. */
function mayBeHookOf(mixin: string, name: string): boolean {
  const words = splitWords(name);
  return words.length === 1 || splitWords(mixin).some((word) => words.includes(word));
}

/** A method that must say `override`, or stand in its trait's block, and does not. */
function cannotOverride(method: Decl, base: string): boolean {
  const { markedOverrides, implementsInBlocks } = method.file.language.conventions;
  return implementsInBlocks
    ? method.parent?.supertypes.length === 0
    : markedOverrides?.test(base) === true && !saysOverride(method);
}

function isCalledOn(snapshot: Snapshot, type: Decl, method: Decl): boolean | undefined {
  const { knownBases = [] } = type.file.language.conventions;
  const entryOf = (path: string) => knownBases.find(({ base }) => base.test(path));
  const bases = foreignBasesOf(type);
  const marks = [`class ${type.name}`, ...decoratorNames(type).map((name) => `@${name}`)];
  const known = [...bases, ...marks].flatMap((path) => entryOf(path) ?? []);
  const isPublic = method.is(DeclFlag.Exported) || /\bpublic\b/.test(method.signature);
  const isCalled = known.some(
    ({ calls, callsPublic }) =>
      calls.test(method.name) ||
      (isPublic && (callsPublic === 'if-routed' ? mayBeRouted(snapshot, method.name) : callsPublic)),
  );
  if (isCalled) return true;
  if (isSealed(method)) return false;
  const owner = holderOf(method)!;
  // An inherited method can implement an heir's interface without saying so.
  const isOwn = (base: string): boolean => foreignBasesOf(owner).includes(base);
  const unknown = bases.filter((base) => !entryOf(base) && !(isOwn(base) && cannotOverride(method, base)));
  const areMixins = known.some(({ takesMixins }) => takesMixins);
  if (unknown.some((base) => !areMixins || mayBeHookOf(base, method.name))) return true;
  return known.some(({ isIncidental }) => !isIncidental) ? false : undefined;
}

/**
 * The bases of its type's heirs count too, since a mixin has none of its own. Nothing where no base calls it, but its
 * object may be meant for a dependency in some other way.
 */
export function isCalledByBases({ snapshot, heirs }: Program, method: Decl): boolean | undefined {
  const owner = holderOf(method);
  if (!owner) return undefined;
  const verdicts = [owner, ...(heirs.get(owner) ?? [])].map((type) => isCalledOn(snapshot, type, method));
  return verdicts.includes(true) || (verdicts.includes(false) ? false : undefined);
}
