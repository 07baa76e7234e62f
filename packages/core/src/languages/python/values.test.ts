import { check } from '../../testing/check-graph.js';

const LIB = `
class Cat:
    def speak(self): ...
class Dog:
    def speak(self): ...
`;
const HEAD = 'import typing as t\nfrom typing import *\nfrom lib import Cat, Dog\n';

/** In each program, `f` calls `speak` on a cat and never on a dog. */
const speaksToCat = (_: string, source: string) =>
  check(
    { 'lib.py': LIB, 'a.py': HEAD + source },
    ['CALLS a.py#f -> lib.py#Cat.speak'],
    ['CALLS a.py#f -> lib.py#Dog.speak'],
  );

test.each([
  ['quoted', 'def f(x: "t.Optional[list[Cat]] | None"): x[0].speak()'],
  ['Union', 'def f(x: Union[None, Cat]): x.speak()'],
  ['Annotated', 'Pet = Annotated[Cat, Dog()]\ndef f(x: Pet): x.speak()'],
  ['type[X]', 'def f(x: type[Cat]): x().speak()'],
  ['Callable', 'def f(x: t.Callable[[Dog], Cat]): x(1).speak()'],
  ['a callback', 'def each(do: Callable[[Cat], Dog]): ...\ndef f(): each(lambda x: x.speak())'],
  ['TypeVar', 'T = TypeVar("T")\ndef make(c: Type[T]) -> T: ...\ndef f(): make(Cat).speak()'],
  ['a bound', 'T = TypeVar("T", bound="Cat")\ndef f(x: T): x.speak()'],
  [
    'Generic',
    `K = TypeVar("K"); V = TypeVar("V")
class Table(Generic[K, V]):
    def get(self, key: K) -> V: ...
class ByDog(Table[Dog, V]): ...
def f(x: ByDog[Cat]): x.get(1).speak()`,
  ],
  ['PEP 695', 'class Box[T]:\n    item: T\ntype Boxes[T] = list[Box[T]]\ndef f(x: Boxes[Cat]): x[0].item.speak()'],
  ['a union alias', 'Pet = Cat | None\ndef f(x: Pet): x.speak()'],
  ['Self', 'class A:\n    def me(self) -> t.Self: ...\nclass B(A, Cat): ...\ndef f(): B().me().speak()'],
  [
    'self: T',
    'T = TypeVar("T")\nclass A:\n    def me(self: T) -> T: ...\nclass B(A, Cat): ...\ndef f(): B().me().speak()',
  ],
  ['cast', 'def f(x: Dog): t.cast("Cat", x).speak()'],
  ['rest parameters', 'def f(*dogs: Dog, **cats: Cat): cats["a"].speak()'],
  [
    'overloads',
    `@overload
def get(key: int) -> Dog: ...
@overload
def get(key: str) -> Cat: ...
def get(key): ...
def f(): get("a").speak()`,
  ],
])('annotations: %s', speaksToCat);

test.each([
  ['a dataclass field', 'class A:\n    pet: Cat = field()\ndef f(a: A): a.pet.speak()'],
  [
    'an attribute set later',
    'class A:\n    pet = None\n    def adopt(self): self.pet = Cat()\ndef f(a: A): a.pet.speak()',
  ],
  ['a property', 'class A:\n    @functools.cached_property\n    def pet(self): return Cat()\ndef f(): A().pet.speak()'],
  [
    'a descriptor',
    'class Slot[T]:\n    def __get__(self, o, c) -> T: ...\nclass A:\n    pet = Slot[Cat]()\ndef f(): A().pet.speak()',
  ],
  [
    'cls()',
    'class A:\n    @classmethod\n    def make(cls): return cls()\nclass B(A, Cat): ...\ndef f(): B.make().speak()',
  ],
  ['a static method', 'class A:\n    @staticmethod\n    def same[T](x: T) -> T: ...\ndef f(): A().same(Cat()).speak()'],
  ['a field named like its value', 'pet = Cat()\nclass A:\n    pet = pet\ndef f(): A.pet.speak()'],
  ['an enum member', 'class Kind(Cat, Enum):\n    TABBY = 1\ndef f(): Kind.TABBY.speak()'],
  ['__call__', 'class A:\n    def __call__(self) -> Cat: ...\ndef f(a: A): a().speak()'],
  ['an operator', 'class A:\n    def __truediv__(self, other) -> Cat: ...\ndef f(a: A): (a / 1).speak()'],
  ['a pydantic model', 'class A(Cat, BaseModel): ...\ndef f(): A.model_validate({}).model_copy().speak()'],
  ['a Django query', 'class Pet(Cat, models.Model): ...\ndef f(): Pet.objects.filter(a=1).first().speak()'],
  ['getattr with a literal', 'def f(x: Cat): getattr(x, "speak")()'],
])('members: %s', speaksToCat);

test.each([
  ['with', 'class A:\n    def __enter__(self) -> Cat: ...\ndef f():\n    with A() as x: x.speak()'],
  [
    'async with',
    '@asynccontextmanager\nasync def open() -> AsyncIterator[Cat]: yield\nasync def f():\n    async with open() as x: x.speak()',
  ],
  ['a generator', 'def cats(): yield Cat()\ndef f():\n    for x in cats(): x.speak()'],
  ['async for', 'async def cats(): yield Cat()\nasync def f():\n    async for x in cats(): x.speak()'],
  ['items and enumerate', 'def f(d: dict[Dog, Cat]):\n    for i, (k, v) in enumerate(d.items()): v.speak()'],
  ['a comprehension', 'def f(x: list[list[Cat]]): [x.speak() for x in x for x in x]'],
  ['a sort key', 'def f(x: list[Cat]): sorted(x, key=lambda c: c.speak())'],
  ['unpacking', 'def f(p: tuple[Dog, Cat]):\n    a, b = p\n    b.speak()'],
  ['a named tuple', 'class P(NamedTuple):\n    a: Dog\n    b: Cat\ndef f(p: P):\n    a, b = p\n    b.speak()'],
  ['a starred argument', 'def f(x: Cat): print(*x.speak())'],
  ['a walrus', 'def f(d: dict[str, Cat]):\n    if x := d.get("a"): x.speak()'],
  ['a written type', 'def f(x: list[Cat]):\n    x = []\n    x[0].speak()'],
  ['a written type over an external value', 'import json\ndef f():\n    x: Cat\n    x = json.load()\n    x.speak()'],
  ['a narrower value', 'def f():\n    x: Cat | Dog = Cat()\n    x.speak()'],
  [
    'a narrowed callee',
    'class A:\n    __call__ = Dog.speak\ndef f(x: A | Callable[[], Cat]):\n    if not isinstance(x, A): x().speak()',
  ],
  ['reassignment', 'def f():\n    x = Dog()\n    x = Cat()\n    x.speak()'],
  ['a loop', 'def f(cats: list[Cat]):\n    last = None\n    for x in cats:\n        last.speak()\n        last = x'],
  ['except', 'def f():\n    try: pass\n    except (Cat, OSError) as e: e.speak()'],
  ['global', 'pet = None\ndef g():\n    global pet\n    pet = Cat()\ndef f(): pet.speak()'],
  ['nonlocal', 'def f():\n    x = None\n    def g():\n        nonlocal x\n        x = Cat()\n    x.speak()'],
  ['isinstance', 'def f(x: Cat | Dog):\n    if isinstance(x, Dog): return\n    x.speak()'],
  ['isinstance in an operand', 'def f(x): return isinstance(x.pet, Cat) and x.pet.speak()'],
  ['either of two tests', 'def f(x: Cat | Dog | int):\n    if isinstance(x, Cat) or isinstance(x, int): x.speak()'],
  ['a replaced alternative', 'def f(x: Cat | Dog):\n    if isinstance(x, Dog): x = Cat()\n    x.speak()'],
  ['assignment on every way', 'def f(c):\n    x = Dog()\n    if c: x = Cat()\n    else: x = None\n    x.speak()'],
  [
    'a way that keeps the value',
    'def f(c):\n    x = Cat()\n    if c: x = None\n    elif c.d:\n        if c.e: x = 1\n    else: x = 2\n    x.speak()',
  ],
  ['a default', 'def f(d: dict[str, int]): d.get("a", Cat()).speak()'],
  ['copied entries', 'def f(d: dict[Dog, Cat]): dict({**d}.items())[0].speak()'],
  ['min', 'def f(a: Cat, b: list[Cat]): min(a, min(b, key=len)).speak(); max(b, key=lambda c: c.speak())'],
  ['a TypedDict', 'class D(TypedDict):\n    a: Dog\n    b: Cat\ndef f(d: D): d["b"].speak()'],
  ['a fresh attribute', 'class A:\n    pet: Cat | Dog\ndef f(a: A):\n    a.pet = Cat()\n    a.pet.speak()'],
  ['a sent value', 'def f() -> Generator[Dog, Cat, None]:\n    x = yield Dog()\n    x.speak()'],
  [
    'a class that only acts as an iterator',
    'class A:\n    def __next__(self) -> Cat: ...\ndef f(a: A): next(a).speak()',
  ],
  [
    'a class that only acts as an iterable',
    'class A:\n    def __iter__(self): yield Cat()\ndef f(a: A): list(a)[0].speak()',
  ],
  ['TypeGuard', 'def is_cat(x) -> TypeGuard[Cat]: ...\ndef f(x):\n    assert is_cat(x)\n    x.speak()'],
  ['match', 'def f(x: Cat | Dog):\n    match x:\n        case Cat(): x.speak()'],
  ['a captured field', 'class A:\n    pet: Cat\ndef f(x):\n    match x:\n        case [A(pet=p)]: p.speak()'],
])('flow: %s', speaksToCat);

test('a test calls its fixtures, and receives their values', () =>
  check(
    {
      'lib.py': LIB,
      'conftest.py': `${HEAD}@pytest.fixture\ndef pet(): yield Cat()\n@pytest.fixture\ndef dog(): return Dog()`,
      'tests/conftest.py': '@pytest.fixture\ndef pet(pet): return pet',
      'tests/test_a.py': '@pytest.mark.parametrize("dog", [1])\ndef test_a(pet, dog): pet.speak(); dog.speak()',
    },
    [
      'CALLS tests/test_a.py#test_a -> tests/conftest.py#pet',
      'CALLS tests/conftest.py#pet -> conftest.py#pet',
      'CALLS tests/test_a.py#test_a -> lib.py#Cat.speak',
    ],
    ['CALLS tests/test_a.py#test_a -> conftest.py#dog', 'CALLS tests/test_a.py#test_a -> lib.py#Dog.speak'],
  ));

test('a call through a table depends on its entries, and calls none for sure', () =>
  check(
    { 'a.py': 'def a(): ...\ndef b(): ...\ndef c(): ...\nALL = {1: a, 2: b, 3: c}\ndef f(key): ALL[key]()' },
    ['USES a.py#f -> a.py#b'],
    ['CALLS a.py#f -> a.py#b'],
  ));

test('a decorator is called, and a method is not in scope in its siblings', () =>
  check(
    {
      'a.py': `def traced(f): return f
def helper(): ...
class A:
    def helper(self): ...
    @traced
    def run(self): helper()`,
    },
    ['CALLS a.py#A.run -> a.py#traced', 'CALLS a.py#A.run -> a.py#helper'],
    ['CALLS a.py#A.run -> a.py#A.helper'],
  ));

test('an instance attribute is a property of its class', () =>
  check({ 'a.py': 'class A:\n    def __init__(self): self.n = 0\n    def bump(self): self.n += 1' }, [
    'Property a.py#A.n',
    'ACCESSES a.py#A.bump -> a.py#A.n',
  ]));
