/** Preprocessor lines can stand in the middle of any declaration, where the grammar fails on them. */

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|warning|error|line)\b/;

const blank = (line: string): string => ' '.repeat(line.length);

/** Whether the lines are whole statements or members, which another branch can simply follow. */
function isSelfContained(lines: readonly string[]): boolean {
  const code = lines
    .map((line) => line.replace(/\/\/.*/, ''))
    .join('')
    .trim();
  return (code === '' || /^(?!=>|[{.])[^]*[;}]$/.test(code)) && code.split('{').length === code.split('}').length;
}

/** Blanks every directive. The later branches of an `#if` stay where they can be read after its first. */
export function withoutDirectives(text: string): string {
  if (!text.includes('#')) return text;
  const lines = text.split('\n');
  const open: { start: number; firstEnd?: number }[] = [];
  lines.forEach((line, at) => {
    const word = DIRECTIVE.exec(line)?.[1];
    if (!word) return;
    lines[at] = blank(line);
    if (word === 'if') open.push({ start: at });
    else if ((word === 'else' || word === 'elif') && open.length > 0) open.at(-1)!.firstEnd ??= at;
    const { start, firstEnd } = (word === 'endif' && open.pop()) || {};
    if (firstEnd === undefined || isSelfContained(lines.slice(start, firstEnd))) return;
    for (let later = firstEnd; later < at; later++) lines[later] = blank(lines[later]!);
  });
  return lines.join('\n');
}
