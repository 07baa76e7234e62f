/** What a framework module needs to read linked facts. */
export { annotationNamed, annotationsOf, parameterAnnotations } from './annotations.js';
export type { Code } from './code.js';
export { nearest } from './files.js';
export { calledDecl, declsOf, handlerOf, middlewareOf, symbolOf, type Handler, type Middleware } from './functions.js';
export { exportedBy, exportedSymbol, itemsOfVariable } from './modules.js';
export { entriesOf, itemsOf, propertyOf, resultsOf, sourcesOf } from './sources.js';
export { Term } from './term.js';
export { HOLE, isFalse, isTrue, regexOf, stringsOf, textOf, textsOf } from './text.js';
export {
  allMethodsOf,
  baseNames,
  classOf,
  classesOf,
  fieldOf,
  lineOfDescent,
  membersOf,
  methodNamed,
} from './types.js';
export { Trail } from './trail.js';
