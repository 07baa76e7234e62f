/**
 * Turns a Vue or Svelte file into a script with the same offsets. Script blocks stay, each expression of the template
 * becomes a statement where it stands, a component's tag becomes its bare name, and the rest becomes spaces.
 */

const OPENING = /<!--|<([A-Za-z][\w.:-]*)|\{/g;
const ATTRIBUTE = /\s*(?:([^\s"'<>/={}]+)(\s*=\s*)?|\/(?!>))/y;
const SVELTE_BLOCK = /^\s*(?:[#:@](?:else\s+if|if|each|await|key|html|render|attach)\b|\.\.\.)?/;

class Script {
  private readonly units: string[];

  constructor(readonly text: string) {
    this.units = text.replace(/[^\r\n]/g, ' ').split('');
  }

  keep(from: number, to: number): void {
    for (let at = from; at < to; at++) this.units[at] = this.text[at]!;
  }

  put(at: number, text: string): void {
    for (const unit of text.split('')) {
      if (this.units[at] === ' ') this.units[at] = unit;
      at++;
    }
  }

  /** Needs the unit on each side. An object is only an expression inside brackets. */
  expression(from: number, to: number): void {
    const code = this.text.slice(from, to).trimStart();
    if (code === '') return;
    const brackets = /^(\{|\.\.\.)/.test(code) && this.units[from - 2] === ' ';
    this.keep(from, to);
    this.put(brackets ? from - 2 : from - 1, brackets ? ';[' : ';');
    this.put(to, brackets ? ']' : ';');
  }

  toString(): string {
    return this.units.join('');
  }
}

function find(text: string, needle: string, from: number): number {
  const at = text.indexOf(needle, from);
  return at < 0 ? text.length : at;
}

/** The offset of the brace that closes the one at `open`. */
function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    const unit = text[at]!;
    if (unit === '{') depth++;
    else if (unit === '}' && --depth === 0) return at;
    else if (unit === '"' || unit === "'") {
      const close = find(text, unit, at + 1);
      if (!text.slice(at, close).includes('\n')) at = close;
    }
  }
  return text.length;
}

/** Keeps the expression of a Svelte `{…}`, and gives the offset after it. */
function svelteBraces(script: Script, open: number): number {
  const close = closingBrace(script.text, open);
  const content = script.text.slice(open + 1, close);
  const prefix = SVELTE_BLOCK.exec(content)![0];
  const suffix = /each|await/.test(prefix) ? content.search(/\s(as|then|catch)\b/) : -1;
  if (!/^\s*[#:@/]/.test(content.slice(prefix.length)))
    script.expression(open + 1 + prefix.length, suffix < 0 ? close : open + 1 + suffix);
  return close + 1;
}

function vueDirective(script: Script, name: string, from: number, to: number): void {
  if (!/^([@:]|v-(?!slot))/.test(name)) return;
  const loop = name === 'v-for' ? /^.*?\s(in|of)\s/s.exec(script.text.slice(from, to)) : undefined;
  script.expression(from + (loop?.[0].length ?? 0), to);
}

/** Reads a tag's attributes, and gives the offset after them. */
function attributes(script: Script, at: number, isSvelte: boolean): number {
  const { text } = script;
  for (;;) {
    while (/\s/.test(text[at] ?? '')) at++;
    if (isSvelte && text[at] === '{') {
      at = svelteBraces(script, at);
      continue;
    }
    ATTRIBUTE.lastIndex = at;
    const match = ATTRIBUTE.exec(text);
    if (!match) return at;
    at = ATTRIBUTE.lastIndex;
    const quote = text[at];
    if (!match[2] || (quote !== '"' && quote !== "'")) continue;
    const from = ++at;
    while (at < text.length && text[at] !== quote)
      at = isSvelte && text[at] === '{' ? svelteBraces(script, at) : at + 1;
    if (!isSvelte) vueDirective(script, match[1]!, from, at);
    at++;
  }
}

export function scriptOfMarkup(text: string, isSvelte: boolean): string {
  const script = new Script(text);
  // Outside Vue's template, a tag opens a block in some other language.
  const [first, last] = isSvelte ? [0, Infinity] : [text.search(/<template[\s>]/), text.lastIndexOf('</template')];
  for (let at = 0; ;) {
    OPENING.lastIndex = at;
    const match = OPENING.exec(text);
    if (!match) return script.toString();
    const { 0: opening, 1: tag, index } = match;
    at = index + opening.length;
    if (opening === '<!--') at = find(text, '-->', at);
    else if (tag === undefined) at = isSvelte ? svelteBraces(script, index) : mustache(script, index);
    else if (tag === 'script' || tag === 'style' || index < first || index > last) {
      const start = attributes(script, at, false);
      at = text[start] === '/' ? start : find(text, `</${tag}`, start);
      if (tag === 'script' && !/\btype=["'][^"']*json/.test(text.slice(index, start))) {
        script.put(index, ';');
        script.keep(start + 1, at);
        script.put(at, ';');
      }
    } else {
      if (/^[A-Z]/.test(tag) || (!isSvelte && /^[a-z\d]+(-[a-z\d]+)+$/.test(tag)))
        script.put(index, `;${tag.replaceAll('-', '_')};`);
      at = attributes(script, at, isSvelte);
    }
  }
}

function mustache(script: Script, open: number): number {
  if (script.text[open + 1] !== '{') return open + 1;
  const close = find(script.text, '}}', open);
  script.expression(open + 2, close);
  return close + 2;
}
