/** What a framework module needs to read linked facts. */
export { annotationNamed, annotationsOf, parameterAnnotations } from './annotations.js';
export type { Code } from './code.js';
export { calledDecl, declsOf, handlerOf, middlewareOf, symbolOf, type Handler, type Middleware } from './functions.js';
export { entriesOf, itemsOf, propertyOf, sourcesOf } from './sources.js';
export { Term } from './term.js';
export { HOLE, stringsOf, textOf, textsOf } from './text.js';
export { baseNames, classOf, classesOf, fieldOf, lineOfDescent, membersOf, methodNamed } from './types.js';
