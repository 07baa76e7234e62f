// CodeGraph's answers, through its documented commands. They are kept, since they take minutes and never change.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../scripts/run.mjs';
import { cache } from '../corpus.mjs';
import { codegraph } from '../speed/contenders.mjs';
import { checkOut, cloneInto } from './history.mjs';

/** The files whose source the answer shows, in its order, then those that it lists as not shown. */
function filesOf(text) {
  const [shown, listed = ''] = text.split(/^\*\*Not shown above.*$/m);
  const sections = shown.split(/^(?=\*\*`[^`]+`\*\*)/m).slice(1);
  return {
    shown: sections.map((content) => ({ filePath: content.split('`')[1], content })),
    listed: [...listed.matchAll(/^- ([^:\n]+):/gm)].map(([, filePath]) => ({ filePath })),
  };
}

export function peerAnswers(origin, questions, scratch) {
  const { name, launch, commands } = codegraph();
  const kept = join(cache, '.retrieval', name.replaceAll(' ', '-'));
  mkdirSync(kept, { recursive: true });
  const place = { cwd: cloneInto(scratch, origin), home: mkdtempSync(join(scratch, 'home-')) };
  const call = (words) => {
    const { command, args, cwd, env } = launch(words, place);
    // The speed benchmark picks other tools. Here it runs with its default, which is `explore`.
    const settings = { CODEGRAPH_MCP_TOOLS: undefined, NODE_COMPILE_CACHE: join(place.home, 'compiled') };
    return run(command, args, { cwd, env: { ...env, ...settings } });
  };

  let isIndexed = false;
  const answers = questions.map(({ hash, parent, subject }) => {
    const file = join(kept, `${hash}.txt`);
    if (!existsSync(file)) {
      checkOut(place.cwd, parent);
      call(isIndexed ? commands.update : commands.index);
      isIndexed = true;
      writeFileSync(file, call(['explore', '--', subject]));
    }
    const text = readFileSync(file, 'utf8');
    return { ...filesOf(text), bytes: Buffer.byteLength(text) };
  });
  return { [`${name} explore`]: answers };
}
