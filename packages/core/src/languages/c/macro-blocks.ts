/** `MACRO(arguments) { … }`: a test, another function that a macro declares, or in a function a loop. */
import { oneLine, signatureOf, docAbove } from '../../facts/text.js';
import { DeclFlag, DeclKind, Role, ScopeKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { expression } from './expressions.js';
import type { CFile } from './file.js';
import { statement } from './statements.js';

const HEAD = /^(\w+)\s*\(((?:"(?:\\.|[^"\\])*"|[^"()])*)\)[\s;]*$/;
const TEST = /(^|_)(TEST|SCENARIO|Test)(_|$)/;
/** The body is a method of a class that derives from the first argument. */
const FIXTURE_FIRST = /^(TEST_[FP]|TYPED_TEST(_P)?|TEST_CASE_(METHOD|FIXTURE))$/;

function declareBody(file: CFile, head: SyntaxNode, body: SyntaxNode, macro: string, list: string): void {
  const { b } = file;
  const args = (list.match(/"(?:\\.|[^"\\])*"|[^,\s][^,]*/g) ?? []).map((argument) => argument.trim());
  const title = args.find((argument) => argument.startsWith('"'))?.slice(1, -1);
  const [fixture, ...rest] = FIXTURE_FIRST.test(macro) ? args : [undefined, ...args];
  const isTest = TEST.test(macro);
  const words = oneLine(title ?? rest.slice(0, 2).join('.'));
  const span = { start: head.start, line: head.line, end: body.end, endLine: body.endLine };
  const declare = (): unknown =>
    b.declare(
      {
        kind: DeclKind.Function,
        label: 'Function',
        name: isTest ? words : `${macro}(${oneLine(args.join(', '))})`,
        span,
        flags: isTest ? DeclFlag.Test : DeclFlag.None,
        binding: false,
        signature: signatureOf(head, head.field('body') ?? head.child(';')),
        doc: docAbove(head),
      },
      () => statement(file, body),
    );
  if (!fixture) return void declare();
  const start = head.start + head.text.indexOf(fixture, macro.length);
  const name: Token = { text: fixture, start, end: start + fixture.length, line: head.line };
  b.declare({ kind: DeclKind.Extension, span, name: fixture }, (decl) => {
    decl.type = b.name(name, Space.Type, Role.Mention);
    declare();
  });
}

/** Gives how many of the two nodes it took: the grammar sees one definition, or a call and then a block. */
export function declareMacroBlock(file: CFile, node: SyntaxNode, next: SyntaxNode | undefined): number {
  const isDefinition = node.type === 'function_definition';
  const isSplit = !isDefinition && next?.type === 'compound_statement' && file.b.scope.kind === ScopeKind.Module;
  const body = isDefinition ? node.field('body') : isSplit ? next : undefined;
  if (!body || file.b.scope.kind === ScopeKind.Type) return 0;
  const text = node.text.slice(0, body.start - node.start);
  const head = HEAD.exec(text);
  if (file.isInBody && (head || !node.field('type'))) {
    expression(file, file.parseStatements(text, node.start, node.line));
    statement(file, body);
  } else if (head && /^[A-Z]/.test(head[1]!)) declareBody(file, node, body, head[1]!, head[2]!);
  else return 0;
  return isDefinition ? 1 : 2;
}
