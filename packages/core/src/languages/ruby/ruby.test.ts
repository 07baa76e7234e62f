import { check } from '../../testing/check-graph.js';

const PETS = { 'pets.rb': 'class Cat\n def feed; end\n def friend = Dog.new\nend\nclass Dog\n def feed; end\nend\n' };
const program = (code) => ({ ...PETS, 'use.rb': `${code}\n` });

test.each([
  ['an inferred result', 'def run\n Cat.new.friend.feed\nend'],
  [
    'an attribute',
    'class Home\n attr_reader :pet\n def initialize\n @pet = Dog.new\n end\nend\ndef run = Home.new.pet.feed',
  ],
  ['memoisation', 'class Home\n def pet\n @pet ||= Dog.new\n end\nend\ndef run = Home.new.pet&.feed'],
  ['a block', 'def run\n [Cat.new].each { |cat| cat.friend.feed }\nend'],
  ['a symbol as a block', 'def run\n [Dog.new].each(&:feed)\nend'],
  ['yield', 'def walk\n yield Dog.new\nend\ndef run\n walk do |pet|\n pet.feed\n end\nend'],
  ['YARD', '# @param pets [Array<Dog>]\ndef run(pets)\n pets.first.feed\nend'],
  ['is_a?', 'def run(pet)\n return unless pet.is_a?(Dog)\n pet.feed\nend'],
  ['a class method', 'class Pup < Dog\n class << self\n def adopt = new\n end\nend\ndef run = Pup.adopt.feed'],
  ['a nested constant', 'module Zoo\nend\nclass Zoo::Pen\n PET = Dog.new\nend\ndef run = Zoo::Pen::PET.feed'],
  ['a nested class', 'module Zoo\n class Pen\n def pet = Dog.new\n end\nend\ndef run = Zoo::Pen.new.pet.feed'],
  ['send', 'def run = Dog.new.send(:feed)'],
  [
    'an association',
    'class Owner < ActiveRecord::Base\n has_many :dogs\nend\ndef run = Owner.where(id: 1).first.dogs.first.feed',
  ],
])('a receiver is typed through %s', (_, code) =>
  check(program(code), ['CALLS use.rb#run -> pets.rb#Dog.feed'], ['CALLS use.rb#run -> pets.rb#Cat.feed']),
);

test('a class method and an instance method of one name are told apart', () =>
  check(
    program('class Job\n def self.call = new.call\nend\nclass Mail < Job\n def call; end\nend\ndef run = Mail.call'),
    ['CALLS use.rb#run -> use.rb#Job.call'],
    ['CALLS use.rb#run -> use.rb#Mail.call'],
  ));

test('a reopened class is one class, and super finds the parent', () =>
  check(
    program('class Dog\n def bark = feed\nend\nclass Pup < Dog\n before_save :bark\n def feed\n super\n end\nend'),
    [
      'CALLS use.rb#Dog.bark -> pets.rb#Dog.feed',
      'CALLS use.rb#Pup.feed -> pets.rb#Dog.feed',
      'USES use.rb#Pup -> use.rb#Dog.bark',
    ],
  ));

test('a call on an untyped parameter stays unresolved', () =>
  check(
    program('def run(pet) = pet.feed'),
    ['UNRESOLVED use.rb#run -> feed'],
    ['CALLS use.rb#run -> pets.rb#Dog.feed'],
  ));

test('a scope is found on a relation of its model', () =>
  check(
    program(
      'class Post < ActiveRecord::Base\n scope :recent, -> { order(:at) }\nend\ndef run = Post.where(id: 1).recent',
    ),
    ['CALLS use.rb#run -> use.rb#Post.recent'],
  ));
