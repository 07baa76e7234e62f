/** Structs, classes, unions and enums. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { DeclFlag, DeclKind, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { describe } from './describe.js';
import { expression } from './expressions.js';
import type { CFile } from './file.js';
import { pathExpr, segmentsOf, tokenOf } from './names.js';
import { statements } from './statements.js';
import { declareTemplateParameters, typeExpr } from './types.js';

const LABELS = { struct: 'Struct', class: 'Class', union: 'Union', enum: 'Enum' } as const;

/** Runs `body` inside the class or namespace that the qualifiers of an out-of-line definition name. */
export function inQualifiedScope(
  file: CFile,
  node: SyntaxNode,
  qualifiers: readonly (SyntaxNode | undefined)[],
  body: () => void,
): void {
  const names = qualifiers.flatMap((qualifier) => tokenOf(qualifier)?.text ?? []);
  if (names.length === 0) return body();
  // Nothing in the syntax tells a namespace from a class, but a class rarely has a lower-case class around it.
  const isNamespace = (name: string, at: number): boolean =>
    file.namespaceNames.has(name) || (at < names.length - 1 && /^[a-z]/.test(name) && /^[A-Z]/.test(names.at(-1)!));
  const classAt = names.findIndex((name, at) => !isNamespace(name, at));
  const open = file.b.scope.namespace?.split('.') ?? [];
  const namespaces = (classAt < 0 ? names : names.slice(0, classAt)).filter((name) => !open.includes(name));

  file.inNamespace(namespaces, () => {
    if (classAt < 0) return body();
    const classes = qualifiers.filter(Boolean).slice(classAt);
    const templateCount = classes.filter((qualifier) => qualifier!.type === 'template_type').length;
    file.b.declare({ kind: DeclKind.Extension, span: node, name: names.at(-1) }, (decl) => {
      declareTemplateParameters(file, file.templates.splice(0, templateCount));
      decl.type = file.b.mark(pathExpr(file, classes, Space.Type, Role.Type), Role.Mention);
      body();
    });
  });
}

function declareEnumerators(file: CFile, node: SyntaxNode, owner: DeclDraft): void {
  const { b } = file;
  const isScoped = node.child('class') ?? node.child('struct');
  const type = x.declared(owner);
  for (const enumerator of node.field('body')!.childrenOfType('enumerator')) {
    const name = tokenOf(enumerator.field('name'));
    const binding = { spaces: Space.Value, type };
    const decl = b.declare(
      { ...describe(enumerator), kind: DeclKind.Variable, label: 'Const', name, flags: DeclFlag.Static, binding },
      () => expression(file, enumerator.field('value')),
    );
    if (!isScoped) b.bind(decl.name, { ...binding, decl, scope: owner.outer, flags: file.linkage(true) });
  }
}

/** Declares the type that a specifier defines. `typedef struct { … } Name` gives it `typedefName`. */
export function declareRecord(file: CFile, node: SyntaxNode, typedefName?: SyntaxNode): Expr {
  const { b } = file;
  const written = node.field('name') ?? typedefName;
  const segments = written ? segmentsOf(written) : [];
  const last = segments.at(-1);
  const label = LABELS[node.type.replace('_specifier', '') as keyof typeof LABELS];
  const body = node.field('body');
  // A specialisation is another body for a name that its template already has.
  const binding = last?.type !== 'template_type' && { spaces: Space.Type, flags: file.linkage() };
  const flags = file.isHeader ? DeclFlag.Exported : DeclFlag.None;
  let type: Expr;
  inQualifiedScope(file, node, segments.slice(0, -1), () => {
    b.declare({ ...describe(node, body), kind: DeclKind.Type, label, name: tokenOf(last), flags, binding }, (decl) => {
      type = x.declared(decl);
      declareTemplateParameters(file, file.takeTemplates());
      for (const base of node.child('base_class_clause')?.children ?? []) {
        const supertype = typeExpr(file, base);
        if (supertype) b.inherit(supertype);
      }
      if (label === 'Enum') declareEnumerators(file, node, decl);
      else statements(file, body);
    });
  });
  return type;
}
