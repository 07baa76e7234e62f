// Splits a command line into simple commands. It runs nothing, and makes the best of a line that is cut off.

/** Stands in a word for what only the shell would know: a variable, or a command's output. */
export const UNKNOWN = '\uFFFD';

export interface SimpleCommand {
  words: string[];
  /** It reads another command's output, or text given on the command line. */
  isFed: boolean;
  /** The files after `<`. */
  reads: string[];
  /** The files after `>` and `>>`. */
  writes: string[];
}

/** A nested list runs in a subshell, so a `cd` in it ends with it. */
export type Script = (SimpleCommand | Script)[];

const MAX_DEPTH = 16;
const REDIRECT = /(?:\d*|&)(<<<|<<-?|>>|>[&|]?|<[&>]?)/y;
const VARIABLE = /\$(?:\{[^}]{0,200}\}|[A-Za-z_]\w*|[\d@*?#!])/y;
const WORD_END = /[\s;&|()<>]/;

class Splitter {
  private at = 0;
  private heredocs: string[] = [];

  constructor(private readonly text: string) {}

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private until(end: string): string {
    const found = this.text.indexOf(end, this.at);
    const skipped = this.text.slice(this.at, found < 0 ? undefined : found);
    this.at += skipped.length + end.length;
    return skipped;
  }

  private skipHeredocs(): void {
    for (const delimiter of this.heredocs.splice(0))
      while (this.at < this.text.length && this.until('\n').trim() !== delimiter);
  }

  private expansion(script: Script, depth: number): string | undefined {
    if (this.match(/\$\(/y)) script.push(this.script(depth + 1));
    else if (this.match(/`/y)) script.push(new Splitter(this.until('`')).script(depth + 1));
    else if (!this.match(VARIABLE)) return undefined;
    return UNKNOWN;
  }

  private word(script: Script, depth: number): string {
    let word = '';
    let isQuoted = false;
    while (this.at < this.text.length) {
      const char = this.text.charAt(this.at);
      if (!isQuoted && WORD_END.test(char)) break;
      if (this.match(/\\\r?\n/y)) continue;
      // A backslash before a letter stays: it is a Windows path, or a regex escape that was meant to arrive.
      const escaped = this.match(isQuoted ? /\\(["\\$`])/y : /\\([^\w.])/y);
      if (escaped) word += escaped[1];
      else if (this.match(/"/y)) isQuoted = !isQuoted;
      else if (!isQuoted && this.match(/\$?'/y)) word += this.until("'");
      else word += this.expansion(script, depth) ?? this.text.charAt(this.at++);
    }
    return word;
  }

  private redirect(operator: string, command: SimpleCommand, script: Script, depth: number): void {
    this.match(/[ \t]*/y);
    const target = this.word(script, depth);
    if (operator.startsWith('<<')) command.isFed = true;
    if (operator === '<<' || operator === '<<-') this.heredocs.push(target);
    else if (operator === '<') command.reads.push(target);
    else if (/^>[>|]?$/.test(operator)) command.writes.push(target);
  }

  script(depth: number): Script {
    if (depth > MAX_DEPTH) throw new Error(`the command is nested more than ${MAX_DEPTH} deep`);
    const script: Script = [];
    let command: SimpleCommand = { words: [], isFed: false, reads: [], writes: [] };
    const finish = (isFed: boolean) => {
      if (command.words.length + command.writes.length > 0) script.push(command);
      command = { words: [], isFed, reads: [], writes: [] };
    };
    while (this.at < this.text.length) {
      if (this.match(/[^\S\n]+|\\\r?\n|#.*/y)) continue;
      if (this.match(/\)/y)) {
        if (depth > 0) break;
        finish(false);
      } else if (this.match(/[<>]\(/y)) {
        script.push(this.script(depth + 1));
        command.isFed = true;
      } else if (this.match(/\(/y)) script.push(this.script(depth + 1));
      else if (this.match(/\n/y)) {
        // A pipeline may go on in the next line.
        if (command.words.length > 0) finish(false);
        this.skipHeredocs();
      } else {
        const operator = this.match(REDIRECT)?.[1];
        if (operator) this.redirect(operator, command, script, depth);
        else if (this.match(/&&?|\|\||;/y)) finish(false);
        else if (this.match(/\|&?/y)) finish(true);
        else command.words.push(this.word(script, depth));
      }
    }
    finish(false);
    return script;
  }
}

export const splitScript = (text: string): Script => new Splitter(text).script(0);
