/**
 * The linked program, for whatever reads it: frameworks, taint, changes, rename and tools. Only this folder and the
 * engine see the linker, so its hits, tables, type environments and operands can change without its readers.
 *
 * Files, declarations, bindings and references are the linker's own objects, and can be compared with `===`. The
 * expression ids that they hold are opened with `Expression.at` or `Code.term`:
 *
 *     const [ref] = [...program.files.get('cart.ts')!.refs()].filter(({ name }) => name === 'add');
 *     program.targetOf(ref)?.node.id; // 'Method:store.ts:Store.add#1'
 *     callOf(ref).receiver?.name;     // 'store'
 */

// The program and its files
export { FILE_SCOPE, NO_NODE, type LinkedFile } from '../link/linked-file.js';
export type { Binding, Decl, Ref } from '../link/rows.js';
export type { Family } from '../link/family.js';
export type { ExtractedFile, Program } from '../link/program.js';
export { linkedFilesOf, LinkedProgram } from './program.js';
export { bindingsOf, hasSyntaxErrors, importsOf, isGlobalName, scopesOf, vocabularyOf } from './modules.js';
export { exportedBy, exportedSymbol, exportsNamed, itemsOfVariable } from './modules.js';
export { isGenerated, isOurModule, moduleImportedBy, namespaceNamed } from './modules.js';

// Symbols
export { nodeOf, qualifiedName } from '../link/nodes.js';
export { decoratorNames, isCalledUnnamed, mayRunImplicitly, reachOf } from '../link/reach.js';
export { writtenName } from '../link/spellings.js';
export { annotatedWith, annotationNamed, annotationsOf, parameterAnnotations, type Annotation } from './annotations.js';
export { holderOf, isDecl, namedBy, packageOf, saysOverride, symbolAround, type Named } from './symbols.js';
export { calledDecl, declsOf, namesakesInNamespace, namesakesInScope, rivalsOf, symbolOf } from './symbols.js';

// References and calls
export { argumentType } from '../link/overloads.js';
export { sourceOf as nodeAround } from '../link/references.js';
export { calleesNamedBy, calleesOfOperator, candidateOn, candidatesOf, rejects, type Candidate } from './calls.js';
export {
  callOf,
  expressionOf,
  isOnSuper,
  receiverOf,
  spelledLike,
  spellingsIn,
  twinOf,
  valuesOf,
} from './references.js';
export { declsMeantBy, isProven, jointFieldsAt, meaningOf, type Meaning } from './references.js';
export { namesStandard, undeclaredPathsOf } from './references.js';

// Types and members
export { descendsFrom, isInterface } from '../link/lineage.js';
export { signaturesDiffer } from '../link/signatures.js';
export { methodsByName } from '../link/structural.js';
export { allMethodsOf, constructorsOf, fieldOf, hasMember, methodNamed } from './members.js';
export { membersByName, membersExpectedOf, membersNamed, membersOf, valueOfMember } from './members.js';
export { ancestorsOf, baseNames, basePaths, basesListedBy, chainOf, hasUnknownBase, lineOfDescent } from './types.js';
export { classesOf, isContract, isTypeLike, likenessIn } from './types.js';

// Values
export { valueOfBinding } from '../link/bindings.js';
export { contextOf as expectedTypeOf } from '../link/context.js';
export { alternatives, Exposure, Kind, UNKNOWN, Via, type Instance, type Value } from '../link/values.js';
export { omissionsOf } from './literals.js';
export { handoffsIn } from './handoffs.js';
export { awaited, declaredTypeOf, defaultTypeOf, elementTypeOf, typeArgumentsOf } from './values.js';
export { classOf, externalPaths, ourTypes } from './values.js';

// Written expressions, and where their values come from and go to
export { productCodeOf, type Code } from './code.js';
export { expressionsOf, type Expression } from './expression.js';
export { ofAllCode, ofOneFile, shared } from './shared.js';
export { entriesOf, functionsCalledBy, itemsOf, propertyOf, resultsOf, sourcesOf } from './sources.js';
export type { Assumption, Term } from './term.js';
export { HOLE, isFalse, isTrue, regexOf, stringsOf, textOf, textsOf } from './text.js';
export { Trail } from './trail.js';
export { isStore, usesIn } from './uses.js';

// Adding to the graph
export { BY_INFERENCE, BY_TYPE, CERTAIN } from '../link/edge-set.js';
export { GraphWriter } from './graph-writer.js';
