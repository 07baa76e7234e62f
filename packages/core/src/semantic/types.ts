/** Classes, interfaces and what they inherit from. */
import { DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { isInterface, lineageOf, supertypesAt } from '../link/lineage.js';
import type { LinkedFile } from '../link/linked-file.js';
import type { Decl } from '../link/rows.js';
import { likeness } from '../link/signatures.js';
import type { Value } from '../link/values.js';
import { isInTest } from './named-refs.js';

export const classesOf = (files: readonly LinkedFile[]): Decl[] =>
  files.flatMap(({ decls }) =>
    decls.filter((decl) => decl.kind === DeclKind.Type && decl.canonical === decl && !isInTest(decl)),
  );

export const isTypeLike = (decl: Decl): boolean =>
  decl.canonical === decl && (decl.kind === DeclKind.Type || decl.kind === DeclKind.Shape || decl.parts !== undefined);

/** `interface { Commit() error }`, written in the place of a type. */
const isUnnamedInterface = (type: Decl): boolean =>
  type.file.semantics.structuralInterfaces === true &&
  !type.label &&
  type.file.bindingsIn(type.body).some(({ decl }) => decl?.is(DeclFlag.Abstract));

export const isContract = (type: Decl): boolean =>
  isInterface(type) || type.kind === DeclKind.Shape || isUnnamedInterface(type);

/** Nearest first, with those of the standard library's outlines. */
export const ancestorsOf = (type: Decl): Decl[] => lineageOf(type).ancestors.map(({ decl }) => decl);

export const chainOf = (type: Decl): Decl[] => [type, ...ancestorsOf(type)];

/** A class and then its ancestors in the repository. */
export const lineOfDescent = (type: Decl): Decl[] => chainOf(type).filter((decl) => !decl.file.isLibrary);

/** The paths of its supertypes in dependencies, such as `django.db.models.Model`. */
export const basePaths = (type: Decl): string[] => lineageOf(type).externals.map(({ path }) => path);

export const baseNames = (type: Decl): string[] => basePaths(type).map((path) => /\w*$/.exec(path)![0]);

export const hasUnknownBase = (type: Decl): boolean => lineageOf(type).isIncomplete;

/** The supertypes that one part of a type lists, such as the trait of an `impl`. */
export const basesListedBy = (part: Decl): Value[] => part.supertypes.flatMap((expr) => supertypesAt(part, expr));

/** How many parameters `method` of `type` has in common with one of its ancestor `base`. Below 0 they cannot match. */
export const likenessIn = (type: Decl, method: Decl, base: Decl, inherited: Decl): number =>
  likeness(method, inherited, lineageOf(type).ancestors.find(({ decl }) => decl === base)?.env);
