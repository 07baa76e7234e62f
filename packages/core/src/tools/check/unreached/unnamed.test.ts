import { unreachedIn } from './testing/unreached-in.js';

/** In each program, exactly the symbols whose names hold "spare" can be deleted. */
async function expectSparesListed(program) {
  const spares = new Set(
    Object.values(program)
      .join()
      .match(/\w*spare\w*/gi),
  );
  const { symbols } = await unreachedIn(program);
  expect(symbols.map(({ name }) => name).sort()).toEqual([...spares].sort());
}

describe('what is found at run time stays', () => {
  test.each(
    Object.entries({
      'a built name, in each notation': {
        'a.py': `import sys, lib
getattr(lib.one(), f"render_{sys.argv[1]}")()
getattr(lib.one(), "%s_total" % sys.argv[1])()
PREFIX = "cmd_"
print(PREFIX, f"{len(sys.argv)}s")
def render_page(): pass
def tax_total(): pass
def cmd_start(): pass
def spare_subtotals(): pass
`,
        'a.rb':
          'class A\r\n  def run(x, k) = x.send(:"handle_#{k}")\r\n  def handle_big; end\r\n  def spare_one; end\r\nend\r\nA.new.run(b, c)\r\n',
        'a.ts': `class A { pingAll() {} visitLeaf() {} onResize() {} onlySpare() {} }
          new A().pingAll(); wrap()['visit' + kind](); wrap()[\`on\${kind}\`](); export {};`,
        'a.php': "<?php\nfunction cmd_stop() {}\nfunction spare_two() {}\ncall_user_func('cmd_' . $argv[1]);",
        'A.java': `class A { public static void main(String[] a) { Class.forName("p." + a[0] + "Codec"); } }
          class ZipCodec {} class SpareZip {}`,
      },
      'a look-up by any name': {
        'a.py': 'import sys\ndef add_up(): pass\nglobals()[sys.argv[1]]()\n',
        'b.py': '# globals() is not used here\ndef spare_sum(): pass\n',
        'a.rb': `class Shell\n  def run_line(line) = send(line)\nend
          class Admin < Shell\n  def drop_all; end\nend
          Admin.new.run_line(gets); Plain.new.run_line`,
        'c.rb': 'class Desk\n  def open_up; end\n  def lock_up; end\nend\nd = Desk.new\nd.open_up\nd.public_send(gets)',
        'b.rb': 'class Plain\n  def run_line = send(:to_s)\n  def spare_one; end\nend',
        'A.cs': `class App { static void Main() { typeof(Steps).GetMethods(); } }
          class Steps { static void First() {} }  class SpareSteps {}`,
      },
      'a module that is handed on whole': {
        'main.ts': `import * as ops from './ops'; import * as some from './some';
          Object.values(ops).forEach((op) => op()); some.used();
          import * as steps from './steps'; use(steps['on' + kind]);
          import('./later').then(register); use({ ...require('./old') });`,
        'ops.ts': 'export function addUp() {}\nfunction spareSum() {}',
        'some.ts': 'export function used() {}\nexport function spareOne() {}',
        'steps.ts': 'export function onStart() {}',
        'later.ts': 'export function addLater() {}',
        'old.js': 'exports.addOld = function () {};',
        'a.py': 'import inspect, ops\nfor _, op in inspect.getmembers(ops): op()\n',
        'ops.py': 'def add_up(): pass\n',
      },
      'a folder that is loaded': {
        'src/main.ts': `import './util/text';
          use(import.meta.glob('./widgets/*.ts'), await import(\`./locales/\${code}.ts\`));
          for (const file of readdirSync(join(__dirname, 'commands'))) use(require(file));
          log('util');`,
        'src/widgets/clock.ts': 'export function clockWidget() {}',
        'src/locales/en.ts': 'export const englishWords = {};',
        'src/commands/db/reset.ts': 'export function resetAll() {}',
        'src/util/text.ts': 'export function spareTrim() {}',
      },
      'a subtype that is listed': {
        'a.py':
          'class Rule: pass\nclass Short(Rule):\n    most = 3\nclass SpareRule: pass\nprint(Rule.__subclasses__())\n',
      },
      "a library's convention": {
        'post_policy.rb': 'class PostPolicy\n  def publish_now?; end\nend\n',
        'go.mod': 'module app\n',
        'main.go': 'package main\nfunc main() {}\n//export FromC\nfunc FromC() {}\n// Old.\nfunc SpareOne() {}\n',
      },
    }),
  )('%s', (_, program) => expectSparesListed(program));
});

describe('a dependency calls only some methods', () => {
  test.each(
    Object.entries({
      "those of Django's classes, also on a mixin": {
        'a.py': `from django import forms
from django.views.generic import ListView
from lib import Base
class Order(forms.Form):
    def clean_zip_code(self): pass
    def spare_zip_code(self): pass
class Owned:
    def get_queryset(self): pass
    def own_items(self): pass
    def spare_items(self): pass
class Items(Owned, ListView):
    def get(self): return self.own_items()
class Hooks:
    def before_send(self): pass
    def own_hooks(self): pass
class Client(Hooks, Base):
    def get(self): return self.own_hooks()
print(Order(), Items(), Client())
`,
      },
      'the actions that a route may name': {
        Gemfile: "gem 'rails'\n",
        'config/routes.rb': "Rails.application.routes.draw do\n  resources :posts\n  get 'posts/two-factor'\nend\n",
        'app/controllers/posts_controller.rb': `class PostsController < ActionController::Base
          include Abilities
          def index; end
          def two_factor; end
          def spare_page; end
        end`,
        'app/controllers/concerns/abilities.rb':
          'module Abilities\n  extend ActiveSupport::Concern\n  def current_ability; end\nend\n',
      },
      'those that say `override`, where they must': {
        'A.cs': `class App { static void Main() { new Job().Ping(); new Heir().Ping(); } }
          public class Job : Worker { public void Ping() {} protected override void Work() {} public void SpareWork() {} }
          public class Base { public void Ping() {} public void OnSignal() {} }
          public class Heir : Base, IListener { private void SpareHelp() {} }`,
        'a.kt': `import lib.Worker
          class Job : Worker() {
            fun ping() {}
            override fun work() {}
            fun spareRest() {}
          }
          fun main() { Job().ping() }`,
        'src/main.rs': `struct Job; impl Job { fn spare_rest(&self) {} } impl lib::Worker for Job { fn work(&self) {} }
          fn main() { lib::run(Job); }`,
      },
      'the public ones of an object that it is given': {
        'a.ts': `import { use } from 'lib';
          class Given { beforeSend() {} pingAll() {} private spareHelp() {} }
          class Kept { spareSend() {} pingAll() {} }
          const [given, kept] = [new Given(), new Kept()];
          given.pingAll(); kept.pingAll(); use(given); console.log(kept);`,
        'a.py': `import abc, lib
class Given(abc.ABC):
    def before_send(self): pass
    def ping_all(self): pass
given = Given()
given.ping_all()
lib.use(given)
`,
      },
      "the exports that a route's file may have": {
        'app/routes/home.tsx': `export function clientLoader() {}
          export function spareTitle() {}
          export default function HomePage() {}`,
        'app/routes/other.ts': 'export function mountAll() {}',
      },
    }),
  )('%s', (_, program) => expectSparesListed(program));
});
