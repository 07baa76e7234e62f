/** Decorators, annotations and attributes. */
import { Op } from '../facts/vocabulary.js';
import type { Decl } from '../link/rows.js';
import type { Code } from './code.js';
import type { Term } from './term.js';

export interface Annotation {
  /** The name that its package gives it, whatever it was imported as, and without C#'s `Attribute`. */
  name: string;
  /** A call, or in Python perhaps a bare name. */
  term: Term;
}

function annotation(term: Term): Annotation {
  const exported = /\w+$/.exec((term.isCall ? term.callee : term).externalPath ?? '')?.[0];
  return { name: (exported ?? term.name ?? '').replace(/(?<=.)Attribute$/, ''), term };
}

const written = (code: Code, decl: Decl): Term[] => decl.decorators.map((id) => code.term(decl.file, id));

/** In the order of the source, over all parts of a partial class. */
export const annotationsOf = (code: Code, decl: Decl): Annotation[] =>
  decl.whole.flatMap((part) => written(code, part).flatMap((term) => (term.op === Op.Named ? [] : annotation(term))));

export const annotationNamed = (code: Code, decl: Decl, ...names: string[]): Term | undefined =>
  annotationsOf(code, decl).find(({ name }) => names.includes(name))?.term;

export const parameterAnnotations = (code: Code, decl: Decl, parameter: string): Annotation[] =>
  written(code, decl).flatMap((term) =>
    term.op === Op.Named && term.name === parameter ? annotation(term.inner) : [],
  );

/** Each declaration of the product's code that has one of these. */
export const annotatedWith = (code: Code, ...names: string[]): (Annotation & { decl: Decl })[] =>
  code
    .filesMentioning(...names)
    .flatMap(({ decls }) => decls)
    .flatMap((decl) =>
      annotationsOf(code, decl).flatMap((mark) => (names.includes(mark.name) ? { ...mark, decl } : [])),
    );
