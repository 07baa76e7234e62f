// TypeScript as a judge: its language service for the occurrences, and `tsc` for the errors.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import ts from 'typescript';

const { resolve } = createRequire(import.meta.url);
/** The native compiler, where it is installed, takes a fraction of the time. */
const TSC = process.env.TSC ? [process.env.TSC] : [process.execPath, resolve('typescript/bin/tsc')];

const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  esModuleInterop: true,
  target: 'esnext',
  module: 'preserve',
  moduleResolution: 'bundler',
  types: ['node'],
  typeRoots: [join(resolve('@types/node/package.json'), '../..')],
};

function isDrawn(node) {
  if (ts.isVariableDeclaration(node)) return node.initializer !== undefined && ts.isFunctionLike(node.initializer);
  if (ts.isMethodDeclaration(node) || ts.isFunctionDeclaration(node)) return node.body !== undefined;
  return ts.isClassDeclaration(node) || ts.isMethodSignature(node);
}

function errorsOf(root, project) {
  const [command, ...args] = [...TSC, '--project', project, '--pretty', 'false'];
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const found = [...(stdout ?? '').matchAll(/^(.+)\((\d+),\d+\): error (TS\d+)/gm)];
  if (status !== 0 && (found.length === 0 || found.some(([, file]) => file.endsWith('.json'))))
    throw error ?? new Error(`tsc failed.\n${stdout}${stderr}`);
  return found.map(([, file, line, message]) => ({ file, line: Number(line), message }));
}

export function typescriptJudge(root) {
  const names = ts.sys.readDirectory(root, ['.ts']);
  const project = `${root}.tsconfig.json`;
  writeFileSync(project, JSON.stringify({ compilerOptions: OPTIONS, files: names }));
  const { options } = ts.convertCompilerOptionsFromJson(OPTIONS, root);
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCurrentDirectory: () => root,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => names,
    getScriptVersion: () => '',
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(readFileSync(file, 'utf8')),
  });
  const placeIn = (source, position) => ({
    file: relative(root, source.fileName).replaceAll(sep, '/'),
    line: source.getLineAndCharacterOfPosition(position).line + 1,
  });

  const symbols = [];
  for (const source of names.map((name) => service.getProgram().getSourceFile(name))) {
    const visit = (node) => {
      if (isDrawn(node) && node.name && ts.isIdentifier(node.name)) {
        const position = node.name.getStart(source);
        symbols.push({ ...placeIn(source, position), name: node.name.text, path: source.fileName, position });
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }

  return {
    symbols,
    isBuilt: () => true,
    occurrences({ path, position }) {
      const program = service.getProgram();
      const find = (keepsAliases) =>
        service.findRenameLocations(path, position, false, false, {
          providePrefixAndSuffixTextForRename: keepsAliases,
        }) ?? [];
      const inCorpus = (found) =>
        found.flatMap(({ fileName, textSpan }) =>
          names.includes(fileName) ? placeIn(program.getSourceFile(fileName), textSpan.start) : [],
        );
      // Past a shorthand property or a re-export, a rename may either go on or keep the old name.
      const found = find(false);
      const sites = inCorpus(found);
      return { sites, required: inCorpus(find(true)), isPinned: sites.length < found.length };
    },
    errors: () => errorsOf(root, project),
    close: () => service.dispose(),
  };
}
