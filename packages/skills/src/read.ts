import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

export interface Skill {
  name: string;
  /** By path inside the skill's folder, with `/`. There is always a `SKILL.md`. */
  files: Record<string, Uint8Array>;
}

const MAX_TEXT_BYTES = 2 ** 20;
const NOT_SKILLS = /^(README|INDEX|CHANGELOG|LICENSE)\.md$/i;

export function readMarkdown(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_TEXT_BYTES) throw new Error(`${file} is not a file of at most 1 MB.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new Error(`${file} cannot be read as UTF-8 text.`, { cause });
  }
}

/** A skill's instructions, without the front matter. */
export const skillBody = (file: string): string =>
  readMarkdown(file)
    .replace(/^---\n(?:.*\n)*?---(?:\n|$)/, '')
    .trim();

function filesIn(folder: string): Skill['files'] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name))]));
}

/** The skills in a folder, each either `name.md` or `name/SKILL.md` with its subfolders. Of both, the folder counts. */
export function readSkills(folder: string): Skill[] {
  const isSkillFolder = (name: string) => existsSync(join(folder, name, 'SKILL.md'));
  return readdirSync(folder)
    .sort()
    .flatMap((entry): Skill[] => {
      if (isSkillFolder(entry)) return [{ name: entry, files: filesIn(join(folder, entry)) }];
      const name = /^(.+)\.md$/i.exec(entry)?.[1];
      if (!name || NOT_SKILLS.test(entry) || isSkillFolder(name)) return [];
      return [{ name, files: { 'SKILL.md': readFileSync(join(folder, entry)) } }];
    });
}

/** Writes each skill as `target/name/`, and gives the names. A skill that is already there is left as it is. */
export function copySkills(skills: Skill[], target: string): string[] {
  const absent = skills.filter(({ name }) => !existsSync(join(target, name)));
  for (const { name, files } of absent) {
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(target, name, path)), { recursive: true });
      writeFileSync(join(target, name, path), bytes);
    }
  }
  return absent.map(({ name }) => name);
}
