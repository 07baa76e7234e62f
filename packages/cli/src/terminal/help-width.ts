/**
 * Takes the place of yargs' `string-width` in the bundle. That one builds Unicode tables as it loads, for longer than
 * Node takes to start, and yargs measures only our help text, which is ASCII.
 */
export default (text: string): number => text.length;
