/** Finds export and attribute macros by where they stand. The grammar would take each for a type or a name. */
import type { Range, RawToken } from './tokens.js';

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

const QUALIFIERS = words(
  'static extern inline const volatile constexpr consteval constinit virtual explicit friend mutable register typedef ' +
    'typename struct class union enum thread_local restrict _Noreturn _Thread_local _Atomic',
);
const PRIMITIVES = words('void char short int long float double signed unsigned bool auto');
const STATEMENTS = words(
  'return else do case goto new delete throw using namespace operator co_return co_await co_yield if while for switch ' +
    'sizeof template public private protected default and or not',
);
const AFTER_PARAMETERS = words('const noexcept override final');
const STARTS_DECLARATION = words('class namespace template typedef using public private protected extern static');

const MACRO_NAME = /^(_*[A-Z][A-Z\d_]+|__[a-z]\w*)$/;
const ANNOTATION_WORD =
  /API|EXPORT|CALL|DECL|INLINE|EXTERN|ATTR|UNUSED|DEPRECATED|NORETURN|NODISCARD|PACKED|GUARDED_BY|CONSTEXPR|^__/;
/** The grammar knows these. */
const BUILT_IN = /^__(attribute|declspec|asm|typeof|extension|int\d+|try|except|finally)/;

const isWord = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);
const isMacroName = (text: string): boolean => MACRO_NAME.test(text) && !BUILT_IN.test(text);
const isPlainName = (text: string): boolean =>
  isWord(text) && !STATEMENTS.has(text) && !QUALIFIERS.has(text) && !PRIMITIVES.has(text);

/** No declaration's head is longer, and it keeps the search linear. */
const MAX_HEAD_TOKENS = 120;

class Annotations {
  readonly found: Range[] = [];
  /** For each parenthesis, the position of its partner. */
  private readonly partners = new Map<number, number>();

  constructor(private readonly tokens: readonly RawToken[]) {
    const open: number[] = [];
    tokens.forEach(({ text }, at) => {
      if (text === '(') open.push(at);
      else if (text === ')' && open.length > 0) this.partners.set(at, open.at(-1)!).set(open.pop()!, at);
    });
    tokens.forEach(({ text }, at) => {
      if (text === 'class' || text === 'struct' || text === 'union') this.inClassHead(at + 1);
      else if (text === ')') this.afterParameters(at);
      if (this.startsStatement(at)) this.inDeclarationHead(at);
    });
  }

  private text(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  private startsStatement(at: number): boolean {
    const before = this.text(at - 1);
    if (before === ':') return /^(public|private|protected)$/.test(this.text(at - 2));
    return before === ';' || before === '}' || before === '{' || before === '' || before === '"C"';
  }

  /** The position after a word and its arguments, if it has any. */
  private after(at: number): number {
    return (this.text(at + 1) === '(' ? (this.partners.get(at + 1) ?? at) : at) + 1;
  }

  private hide(from: number, to = this.after(from)): void {
    this.found.push([this.tokens[from]!.start, this.tokens[to - 1]!.end]);
  }

  /** `class EXPORT Name : …` */
  private inClassHead(start: number): void {
    let name = start;
    while (isMacroName(this.text(name)) && isPlainName(this.text(this.after(name))) && this.text(name + 1) !== 'final')
      name = this.after(name);
    if (name > start && /^([{:]|final)$/.test(this.text(name + 1))) this.hide(start, name);
  }

  /** `void wait() const REQUIRES(lock);` */
  private afterParameters(close: number): void {
    let end = close + 1;
    const macros: number[] = [];
    for (; AFTER_PARAMETERS.has(this.text(end)) || isMacroName(this.text(end)); end = this.after(end)) {
      if (!AFTER_PARAMETERS.has(this.text(end))) macros.push(end);
      if (end > close + MAX_HEAD_TOKENS) return;
    }
    if (macros.length === 0 || !/^([;{=:]|->)$/.test(this.text(end))) return;
    const callee = (this.partners.get(close) ?? 0) - 1;
    if (isPlainName(this.text(callee)) && !isMacroName(this.text(callee))) for (const macro of macros) this.hide(macro);
  }

  /** The position after `a::b<c>::d`. */
  private afterName(start: number): number {
    let at = start + 1;
    for (let depth = 0; at < start + MAX_HEAD_TOKENS; at++) {
      const text = this.text(at);
      if (text === '<') depth++;
      else if (depth > 0 && text === '>') depth--;
      else if (depth === 0 && text === '::') at += this.text(at + 1) === '~' ? 2 : 1;
      else if (depth === 0 || text === ';' || text === '{') break;
    }
    return at;
  }

  /** `EXPORT Status WINAPI open(`: a declaration has one type and one name, so any further macro is an annotation. */
  private inDeclarationHead(start: number): void {
    if (this.text(start) === 'template') start = this.afterName(start);
    const next = this.text(this.after(start));
    if (
      isMacroName(this.text(start)) &&
      this.text(start + 1) !== '(' &&
      (next === '' || STARTS_DECLARATION.has(next))
    ) {
      this.hide(start++);
      return this.inDeclarationHead(start);
    }

    const names: number[] = [];
    let hasPrimitive = false;
    let at = start;
    while (at < start + MAX_HEAD_TOKENS) {
      const text = this.text(at);
      if (PRIMITIVES.has(text)) hasPrimitive = true;
      else if (isPlainName(text)) {
        const isWrapper = isMacroName(text) && this.text(at + 1) === '(' && isWord(this.text(this.after(at)));
        if (isWrapper && ANNOTATION_WORD.test(text) && this.text(this.after(at) + 1) !== '(') this.hide(at);
        else if (isWrapper) return;
        else names.push(at);
        at = isWrapper ? this.after(at) : this.afterName(at);
        continue;
      } else if (!QUALIFIERS.has(text) && text !== '*' && text !== '&') break;
      at++;
    }
    // These end a head before its name.
    const isUnnamed =
      /^(operator|~)$/.test(this.text(at)) ||
      (this.text(at) === '(' && this.text(at + 1) === '*' && this.text(this.after(at - 1)) === '(');
    if (!isUnnamed && !/^[(;=,[]$/.test(this.text(at))) return;
    const surplus = names.length + Number(hasPrimitive) - (isUnnamed ? 1 : 2);
    if (surplus <= 0) return;

    const likelihood = (name: number): number => Number(ANNOTATION_WORD.test(this.text(name)));
    const macros = names.filter((name) => isMacroName(this.text(name)) && this.afterName(name) === name + 1);
    for (const macro of macros.sort((a, b) => likelihood(b) - likelihood(a)).slice(0, surplus))
      this.hide(macro, macro === names.at(-1) && !isUnnamed ? this.after(macro) : macro + 1);
  }
}

export const findAnnotations = (code: readonly RawToken[]): Range[] => new Annotations(code).found;
