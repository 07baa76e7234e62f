/** Routes that only an OpenAPI document declares, as where the server's interface is generated from it. */
import { DeclKind } from '../../facts/vocabulary.js';
import { isGenerated, type Code, type Decl } from '../../semantic/index.js';
import type { RepositoryReader } from '../framework.js';
import { ANY_METHOD, joinPaths, patternOf } from '../routes/paths.js';
import { Scope } from '../routes/scope.js';
import { openApiDocuments, type Operation } from './openapi-outline.js';

const SERVER = { name: 'OpenAPI' };
/** What a generator's interfaces, and the parameters of their methods, are called. */
const IMPLEMENTS =
  /(?:\bimplements\b|\bextends\b|:).*(?:Api|ApiDelegate|ApiService|Resource|ControllerBase|ApiController)\b/;
const TAKES_REQUEST = /\bhttp\.ResponseWriter\b|\b(?:echo|gin)\.Context\b|\bfiber\.Ctx\b|\wRequestObject\b/;

/** A client's function has the operation's name too, so the name alone proves nothing. */
function handlerOf(id: string, codes: Iterable<Code>): Decl | undefined {
  const [, module = '', name = ''] = /^(?:(.*)\.)?(.*)$/s.exec(id)!;
  const pascal = name.replace(/(?:^|[^a-z\d]+)(.?)/gi, (_, first: string) => first.toUpperCase());
  const names = [name, pascal, pascal.replace(/^./, (first) => first.toLowerCase())];
  const isInModule = ({ file }: Decl): boolean =>
    module !== '' && `.${file.path.replace(/(?:\/__init__)?\.\w+$/, '').replaceAll('/', '.')}`.endsWith(`.${module}`);
  const isServer = (decl: Decl): boolean =>
    decl.parent?.label !== 'Interface' &&
    (isInModule(decl) || IMPLEMENTS.test(decl.parent?.signature ?? '') || TAKES_REQUEST.test(decl.signature));
  const found = [...codes].flatMap((code) =>
    code.keepByFile(['handler of', id], code.filesDeclaring(names), (file) =>
      (isGenerated(file) ? [] : file.decls).filter(
        (decl) => decl.kind === DeclKind.Function && names.includes(decl.name) && isServer(decl),
      ),
    ),
  );
  return found.length === 1 ? found[0] : undefined;
}

export const openApi: RepositoryReader = {
  name: SERVER.name,
  readAll({ codeOf, routes, documents }) {
    const all = documents.of(openApiDocuments);
    if (all.length === 0) return;
    const scope = new Scope(SERVER, (spec) => routes.add(spec));
    for (const { path, outline, file } of all) {
      const served = new Set(routes.all.map((route) => `${route.method} ${patternOf(route.path).toLowerCase()}`));
      const isServed = (operation: Operation): boolean =>
        [outline.base, ''].some((base) => {
          const pattern = patternOf(joinPaths([base, operation.path])).toLowerCase();
          return served.has(`${operation.method.toUpperCase()} ${pattern}`) || served.has(`${ANY_METHOD} ${pattern}`);
        });
      const missing = outline.operations.filter((operation) => !isServed(operation));
      // Where the code has most of them, the document describes the code, and the rest of it may be out of date.
      const isDescription = missing.length * 2 < outline.operations.length;
      for (const { method, path: own, line, id } of missing) {
        const handler = id ? handlerOf(id, codeOf.values()) : undefined;
        if (handler || !isDescription)
          scope
            .nested(outline.base)
            .add({ methods: [method], path: own, handler, place: { file: { path, node: file() }, line } });
      }
    }
  },
};
