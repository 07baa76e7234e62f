import { check, graphOf } from '../../testing/check-graph.js';

const ANIMALS = 'struct Cat { Cat(int age = 0) {} void speak() const {} }; struct Dog { void speak() const {} };\n';

test.each([
  ['a constructor call', 'void f(int age) { Cat pet(age); pet.speak(); }'],
  ['auto', 'Cat &get(); void f() { auto &pet = get(); pet.speak(); }'],
  ['make_unique', 'void f() { auto pet = std::make_unique<Cat>(1); std::move(pet)->speak(); }'],
  ['a weak pointer', 'void f(std::weak_ptr<Cat> weak) { if (auto pet = weak.lock()) (*pet).speak(); }'],
  ['range-for', 'void f(const std::vector<std::shared_ptr<Cat>> &all) { for (auto &pet : all) pet->speak(); }'],
  ['structured bindings', 'void f(std::map<Dog, Cat> all) { for (auto &[dog, pet] : all) pet.speak(); }'],
  ['an iterator', 'using namespace std; void f(map<int, Cat *> all) { all.find(1)->second->speak(); }'],
  ['an array of vectors', 'void f() { std::vector<Cat *> all[4]; all[0][1]->speak(); }'],
  ['a cast', 'void f(Dog *dog) { reinterpret_cast<Cat *>(dog)->speak(); }'],
  [
    'a class template',
    'template <class T> struct Box { T get(); }; using Basket = Box<Cat>; void f(Basket b) { b.get().speak(); }',
  ],
  ['a function template', 'template <typename T> T *as(void *); void f(Dog *dog) { as<Cat>(dog)->speak(); }'],
  [
    'a generic lambda',
    'void f(std::list<Cat> l) { std::for_each(l.begin(), l.end(), [](auto &pet) { pet.speak(); }); }',
  ],
  ['a capture', 'void f(Dog pet) { [pet = Cat(1)] { pet.speak(); }; }'],
  ['std::function', 'void f(std::function<Cat(Dog)> make) { make({}).speak(); }'],
  ['an operator', 'struct Ref { Cat *operator->(); }; void f(Ref ref) { ref->speak(); }'],
  [
    'a pointer to a class with operators',
    'struct Tom : Cat { Dog operator[](int); }; void f(Tom *all) { all[0].speak(); }',
  ],
  ['an overload', 'Cat pick(int); Dog pick(const std::string &); void f() { pick(1).speak(); }'],
])('a receiver is typed through %s', (_, code) =>
  check({ 'a.cc': ANIMALS + code }, ['CALLS a.cc#f -> a.cc#Cat.speak'], ['CALLS a.cc#f -> a.cc#Dog.speak']),
);

test('names are found through namespaces, aliases and using', () =>
  check(
    {
      'a.h': 'namespace a::b { void one(); void two(); inline namespace v1 { void three(); } }',
      'a.cc': '#include "a.h"\nnamespace a { namespace { void own() {} } }\nnamespace a::b { void one() { own(); } }',
      'b.cc': `#include "a.h"\nnamespace n = a::b; using a::b::one; void two() {}
        void f() { one(); n::two(); n::three(); a::own(); } namespace a::b { void g() { ::two(); } }`,
    },
    [
      'CALLS a.cc#one -> a.cc#own',
      'CALLS b.cc#f -> a.cc#one',
      'CALLS b.cc#f -> a.h#two',
      'CALLS b.cc#f -> a.h#three',
      'CALLS b.cc#g -> b.cc#two',
    ],
    ['CALLS b.cc#f -> a.cc#own', 'CALLS b.cc#f -> b.cc#two', 'CALLS b.cc#g -> a.h#two'],
  ));

test('a namespace may be opened by a macro', () =>
  check(
    {
      'lib.h':
        '#define LIB_BEGIN namespace lib { inline namespace v1 {\n#define LIB_END }}\nLIB_BEGIN\ntemplate <class T> void g() {}\nLIB_END\n',
      'a.cc': '#include "lib.h"\nvoid f() { lib::g<int>(); }',
    },
    ['CALLS a.cc#f -> lib.h#g'],
  ));

test('members are defined out of line, with defaults and `virtual` in the header', () =>
  check(
    {
      'a.h': `namespace app { struct Base { Base(int); virtual void run() = 0; void name(); };
        class APP_EXPORT Job : public Base { Job(); void run() override; void name(); void log(int level = 1) LOCKS(mu_);
          struct State; State *state_ GUARDED_BY(mu_); }; }`,
      'a.cc': `#include "a.h"\nstruct app::Job::State { void step() {} };
        void app::Base::name() {} void app::Job::name() {} void app::Job::log(int level) {}
        app::Job::Job() : Base(1), state_(nullptr) {}
        void app::Job::run() { log(); state_->step(); Base::name(); }`,
    },
    [
      'CALLS a.cc#Job.Job -> a.h#Base',
      'ACCESSES a.cc#Job.Job -> a.h#Job.state_',
      'CALLS a.cc#Job.run -> a.cc#Job.log',
      'CALLS a.cc#Job.run -> a.cc#State.step',
      'CALLS a.cc#Job.run -> a.cc#Base.name',
      'METHOD_OVERRIDES a.cc#Job.run -> a.h#Base.run',
    ],
    ['Method a.h#Job.run', 'CALLS a.cc#Job.run -> a.cc#Job.name', 'METHOD_OVERRIDES a.cc#Job.name -> a.cc#Base.name'],
  ));

test('arguments choose an overload', async () => {
  const { nodes, edges } = await graphOf({
    'a.cc': 'struct A {}; void put(A a) {} void put(int n) {} void put(int n, int m) {} void f(A *a) { put(*a); }',
  });
  expect(edges.filter(({ type }) => type === 'CALLS').map(({ to }) => nodes[to].signature)).toEqual(['void put(A a)']);
});

test('GoogleTest and Catch cases are tests', async () => {
  const program = {
    'a.cc': `void g() {} class Fixture { void open() {} };
      TEST(Suite, Plain) { g(); }
      TEST_F(Fixture, Opens) { ASSERT_TRUE(open()); }
      TEST_CASE("adds (two) numbers", "[math]") { SECTION("small") { g(); } }`,
  };
  await check(program, [
    'CALLS a.cc#Suite.Plain -> a.cc#g',
    'CALLS a.cc#Fixture.Opens -> a.cc#Fixture.open',
    'CALLS a.cc#adds (two) numbers -> a.cc#g',
  ]);
  const tests = (await graphOf(program)).nodes.filter(({ isTest }) => isTest);
  expect(tests.map(({ name }) => name)).toEqual(['Suite.Plain', 'Opens', 'adds (two) numbers']);
});
