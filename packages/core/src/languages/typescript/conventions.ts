/** What tools and frameworks make of names: tests and entry points. */
import type { SyntaxNode } from '../../syntax/node.js';
import { dottedName, stringOf } from './syntax.js';

const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|tests?|e2e|cypress)\/|[.-](test|spec|cy)\.[^/]*[jt]sx?$|(^|\/)test\.[cm]?[jt]s$/;
const TEST_CALLEE =
  /^([fx]?it|x?test|specify|Deno\.test)(\.(only|skip|each|for|concurrent|serial|failing|fails|fixme|skipIf|runIf))*$/;
const ROUTE_FILE = /(^|\/)(route|\+server)\.[jt]sx?$/;
const PAGE_FILE = /(^|\/)(app\/(.*\/)?(page|layout)|pages\/.*)\.[jt]sx?$/;
const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;

export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

/** The title of the test that a call declares: `it('…', …)`, `test.each(rows)('…', …)`. */
export function testTitle(callee: SyntaxNode, title: SyntaxNode | undefined): string | undefined {
  if (title?.type !== 'string' && title?.type !== 'template_string') return undefined;
  const name = dottedName(callee.type === 'call_expression' ? callee.field('function') : callee);
  return name && TEST_CALLEE.test(name) ? (stringOf(title) ?? title.text.slice(1, -1)).replace(/\s+/g, ' ') : undefined;
}

/** Whether a runtime calls the top-level function that is exported as `exportedAs`, or is named `name`. */
export function isEntryPoint(path: string, name: string, exportedAs: string | undefined): boolean {
  if (name === 'main' || name === 'bootstrap' || exportedAs === 'handler' || exportedAs === 'activate') return true;
  if (exportedAs === 'load') return /(^|\/)\+(page|layout)[^/]*$/.test(path);
  if (exportedAs === 'default') return PAGE_FILE.test(path);
  return exportedAs !== undefined && HTTP_METHOD.test(exportedAs) && ROUTE_FILE.test(path);
}
