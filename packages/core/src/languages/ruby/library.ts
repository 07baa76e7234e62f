/** Outlines of what carries a repository's own values: collections, and Active Record's models and relations. */

/** The method that gives what answers for the methods that a value lacks. */
export const FORWARDEE = '__forwardee';
/** The method that gives a record of a model or of a relation. */
export const RECORD = '__record';
export const RELATION = 'ActiveRecord_Relation';

const methods = (names: string, body: string): string =>
  names
    .split(/\s+/)
    .map((name) => `def ${name}(*); ${body}; end`)
    .join('\n');

const ELEMENT = '# @return [T]\ndef __element; end';
const FINDERS = `find find_by find_by! first first! second last last! take take! sole create create! build find_sole_by
  find_or_create_by find_or_create_by! create_or_find_by create_or_find_by! find_or_initialize_by first_or_create
  first_or_create! first_or_initialize find_signed find_signed! find_by_id find_by_name find_by_token_for`;
const QUERIES = `all where not or and order reorder reverse_order limit offset joins left_joins left_outer_joins includes
  preload eager_load references select distinct unscoped unscope none merge group having lock readonly rewhere from
  excluding without missing associated page per`;

const SAME_ELEMENTS = `each each_with_index reverse_each find_each select select! filter find_all reject reject! sort_by sort_by!
  uniq compact reverse to_a sort sort! take drop take_while drop_while shuffle to_set + - | & <<`;
const ENUMERABLE = `${ELEMENT}
${methods(SAME_ELEMENTS, 'yield __element; self')}
${methods('first last find detect min_by max_by min max pop shift sample fetch []', 'yield __element; __element')}
${methods('map flat_map filter_map collect each_with_object index_by to_h sum count any? all? none? one?', 'yield __element; __unknown')}
${methods('group_by', 'yield __element; { __unknown => [__element] }')}
${methods('partition', 'yield __element; [[__element]]')}
${methods('inject reduce', 'yield __unknown, __element; __unknown')}`;

const TEST_CASES = `ActionDispatch::IntegrationTest ActionDispatch::SystemTestCase ActionController::TestCase
  ActionMailer::TestCase ActionView::TestCase ActiveJob::TestCase ViewComponent::TestCase`;

const SOURCE = `
class Object
${methods('tap', 'yield self; self')}
${methods('dup clone freeze presence', 'self')}
${methods('raise fail', 'nil')}
${methods('puts p format require loop to_s inspect nil? present? blank? respond_to? hash', '0')}
end
# @generic T
class Array
${ENUMERABLE}
end
# @generic T
class Hash
${ELEMENT}
${methods('[] fetch delete', '__element')}
${methods('values', '[__element]')}
${methods('each_value', 'yield __element; self')}
${methods('each each_pair', 'yield __unknown, __element; self')}
end
# @generic T
class ${RELATION}
${ENUMERABLE.replace(/^def (?:find|first|last|take|select)\(.*\n/gm, '')}
${methods(`${FINDERS} new ${RECORD}`, '__element')}
${methods(`${QUERIES} reload load`, 'yield __element; self')}
${methods(FORWARDEE, '__element.class')}
end
module ActiveRecord
class Base
${methods(`${FINDERS} ${RECORD}`.replace(/\S+/g, 'self.$&'), 'new')}
${QUERIES.split(/\s+/)
  .map((name) => `# @return [${RELATION}<instance>]\ndef self.${name}(*); end`)
  .join('\n')}
${methods('self.find_each', 'yield new')}
${methods(`reload lock! ${RECORD}`, 'self')}
end
end
module Singleton
${methods('self.instance', 'new')}
end
class ActionView::Base
end
module ActiveSupport
class TestCase
end
end
${TEST_CASES.replace(/\s*(\S+)/g, 'class $1 < ActiveSupport::TestCase\nend\n')}
`;

export const LIBRARY = { 'ruby/library.rb': SOURCE };
