const typescript = `import { a as b, type C } from './é';
/** A store. */
@sealed export abstract class Store<T extends object> extends Base implements C {
  private items = new Map<string, T>(); // 😀
  async find({ id, ...rest }: Query, /* why */ fallback?: T): Promise<T> {
    for await (const [key, item] of this.all()) if (key === \`id-\${id}\`) return item!;
    return fallback ?? (await b(rest, (x) => x / 2, /a+/g));
  }
}`;

const javascript = `const { join } = require('path');
export default function* List({ items = [] }) {
  // A comment
  label: for (let i = 0; i < 3; i++) yield <Row key={i} {...items[i]}>text &amp; more</Row>;
  return { join, get size() { return items?.length; } };
}`;

const c = `#include <stdio.h>
#define TWICE(x) ((x) * 2)
typedef struct node { struct node *next; int (*visit)(void *); } node_t;
#ifdef DEBUG
static int walk(const node_t *n, ...) { /* all */ for (; n; n = n->next) n->visit((void *)0); return TWICE(1); }
#endif
`;

/** Valid code for each grammar, rich in aliases, comments and fields of hidden rules. */
export const SAMPLES: Record<string, string> = {
  typescript,
  tsx: `${typescript}\n${javascript}`,
  javascript,
  c,
  cpp: `${c}namespace a::b { template <class T> struct Box : Base<T> { ~Box() override; auto get() const -> T& { return *p; } }; }`,
  python: `from . import a as b, c
@cache(size=2)
class Store(Base, metaclass=Meta):
    """A store."""
    async def find(self, *ids: int, key=None, **rest) -> list[str]:
        # A comment
        with open(f"{key!r:>4}") as file:
            return [x.name for x in file if x not in ids]
`,
  go: `package store
import ( "fmt"; x "a/b" )
type Store[T any] struct { x.Base; items map[string]*T \`json:"items"\` }
// Find finds.
func (s *Store[T]) Find(ids ...string) (t *T, err error) {
	for _, id := range ids { switch v := any(id).(type) { case string: go fmt.Println(v) } }
	return nil, nil
}
`,
  rust: `use crate::{a as b, c::*};
/// A store.
#[derive(Debug)]
pub struct Store<'a, T: ?Sized> { items: &'a mut Vec<T> }
impl<T> Find for Store<'_, T> {
    fn find(&self, id: u32) -> Option<T> { match id { 0..=9 => println!("{}", r#"x"#), _ => b::<T>(|x| x.0)? } }
}`,
  java: `package a.b;
import static java.util.List.*;
/** A store. */
@Service public class Store<T> extends Base implements Find<T> {
  Store(int... ids) { super(ids); }
  T find(String id) throws Missing { return all().map(Item::of).filter(x -> x instanceof Key k && k.ok).get(); }
}`,
  ruby: `module Shop
  # A store.
  class Store < Base
    def find(id, key: nil, &block) = items.select { |x| x&.id == "#{id}" }
  end
end
`,
  php: `<?php
namespace Shop; use A\\{B as C};
// A store.
final class Store extends Base { use Finds; function find(?int $id = null): static { return C::of("{$id}")?->first(); } }`,
};
