/** The items that pass the first test that any passes. Each test is also given `context`. */
export function bestOf<Item, Context = void>(
  items: readonly Item[],
  tests: readonly ((item: Item, context: Context) => boolean)[],
  context: Context,
): Item[] {
  for (const test of tests) {
    const passed = items.filter((item) => test(item, context));
    if (passed.length > 0) return passed;
  }
  return [];
}
