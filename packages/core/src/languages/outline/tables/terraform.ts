import type { SyntaxNode } from '../../../syntax/node.js';
import type { Declared, Named, Outline } from '../table.js';

const isTopLevel = (block: SyntaxNode | undefined): boolean => block?.parent?.parent?.type === 'config_file';

/** Its owner is what a reference writes before its name. */
function declaredBy(block: SyntaxNode): Declared | false {
  const kind = block.firstChild?.text;
  const [first, second] = block.childrenOfType('string_lit').map((label) => label.child('template_literal'));
  const body = block.child('block_start');
  if (kind === 'resource') return { label: 'Variable', name: second, of: first?.text, body };
  if (kind === 'data' || kind === 'ephemeral')
    return { label: 'Variable', name: second, of: `${kind}.${first?.text}`, body };
  if (kind === 'module') return { label: 'Module', name: first, of: kind, body };
  return (
    (kind === 'variable' || kind === 'output') && {
      label: 'Variable',
      name: first,
      of: kind === 'output' ? kind : 'var',
      body,
    }
  );
}

function referenceAt(root: SyntaxNode): Named {
  const siblings = root.parent!.children;
  const steps = siblings.slice(siblings.findIndex((node) => node.is(root)) + 1);
  const [first, second] = steps.slice(0, 2).map((step) => (step.type === 'get_attr' ? step.firstChild : undefined));
  const hasType = root.text === 'data' || root.text === 'ephemeral';
  return hasType ? { name: second, of: `${root.text}.${first?.text}` } : { name: first, of: root.text };
}

export const terraform: Outline = {
  name: 'Terraform',
  extensions: '.tf .tofu',
  grammar: {
    package: '@tree-sitter-grammars/tree-sitter-hcl',
    file: 'tree-sitter-terraform.wasm',
    license: 'Apache-2.0',
    source: 'https://github.com/tree-sitter-grammars/tree-sitter-hcl',
  },
  // Its values may be secrets.
  outlinedAs: 'configuration',
  sees: 'folder',
  declares: {
    block: (block) => isTopLevel(block) && declaredBy(block),
    attribute(node) {
      const block = node.parent?.parent;
      return (
        isTopLevel(block) &&
        block!.firstChild?.text === 'locals' && {
          label: 'Const',
          name: node.firstChild,
          of: 'local',
          body: node.child('='),
        }
      );
    },
  },
  uses: { variable_expr: referenceAt },
  imports: {
    attribute(node) {
      const folder = node.firstChild?.text === 'source' && /"(\.\.?\/[^"]*)"/.exec(node.text)?.[1];
      return folder && `${folder}/main.tf`;
    },
  },
};
