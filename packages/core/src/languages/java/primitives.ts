const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];
const BOXES: Record<string, string> = { Integer: 'int', Character: 'char' };

const unboxed = (type: string): string => BOXES[type] ?? type.toLowerCase();

/** Boxing, unboxing and widening. */
export function converts(from: string, to: string): boolean {
  const source = unboxed(from);
  if (source === 'boolean' || source === 'char') {
    if (source === unboxed(to)) return true;
  }
  const rank = WIDENING.indexOf(source === 'char' ? 'int' : source);
  return rank >= 0 && (source === unboxed(to) || to === 'Number' || WIDENING.indexOf(to) >= rank);
}

export function numberType(text: string, isFloating: boolean): string {
  if (isFloating) return /f$/i.test(text) ? 'float' : 'double';
  return /l$/i.test(text) ? 'long' : 'int';
}
