/** English number, for the names that Rails and Laravel derive from a resource's. It knows the regular forms. */

export function singular(word: string): string {
  if (/(?:ss|us|series|news)$/.test(word)) return word;
  if (word.endsWith('people')) return word.replace(/people$/, 'person');
  if (/[^aeiou]ies$/.test(word) && !/(?:mov|cook)ies$/.test(word)) return word.replace(/ies$/, 'y');
  return word.replace(/(?<=ss|sh|ch|x|status|alias)es$|s$/, '');
}

export function plural(word: string): string {
  if (word.endsWith('person')) return word.replace(/person$/, 'people');
  if (/(?:ss|us|sh|ch|x)$/.test(word)) return `${word}es`;
  return word.endsWith('s') ? word : `${word.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}
