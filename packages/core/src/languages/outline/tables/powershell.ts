import { itself, pathIn, type Outline } from '../table.js';

export const powershell: Outline = {
  name: 'PowerShell',
  extensions: '.ps1 .psm1',
  interpreters: /^pwsh$/,
  grammar: {
    package: 'tree-sitter-powershell',
    file: 'tree-sitter-powershell.wasm',
    license: 'MIT',
    source: 'https://github.com/airbus-cert/tree-sitter-powershell',
  },
  sees: 'imports',
  ignoresCase: true,
  tests: /\.Tests\.ps1$/i,
  declares: {
    function_statement(node) {
      const written = node.child('function_name');
      // `function script:Name`
      const text = written?.text.replace(/^\w+:/, '');
      const name = written && { text: text!, start: written.end - text!.length, end: written.end, line: written.line };
      return { label: 'Function', name, body: node.child('{') };
    },
    class_statement: (node) => ({ label: 'Class', name: node.child('simple_name'), body: node.child('{') }),
    enum_statement: (node) => ({ label: 'Enum', name: node.child('simple_name'), body: node.child('{') }),
    class_method_definition: (node) => ({ label: 'Method', name: node.child('simple_name'), body: node.child('{') }),
  },
  calls: {
    command_name: itself,
    invokation_expression: (node) => ({
      name: node.child('member_name'),
      of: /^[[$](\w+)]?$/.exec(node.firstChild?.text ?? '')?.[1] ?? '',
    }),
  },
  uses: { type_identifier: itself },
  imports: {
    command(node) {
      if (node.firstChild?.text === '.') return pathIn(node.field('command_name'));
      return (
        /^Import-Module$/i.test(node.field('command_name')?.text ?? '') &&
        pathIn(node.field('command_elements')?.children[1])
      );
    },
  },
};
