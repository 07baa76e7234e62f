/** Outlines of what carries a repository's own values: collections, and Active Record's models and relations. */

const methods = (names: string, body: string): string =>
  names
    .split(' ')
    .map((name) => `def ${name}(*); ${body}; end`)
    .join('\n');

const ELEMENT = '# @return [T]\ndef __element; end';
const FINDERS =
  'find find_by find_by! first last take create create! build find_or_create_by find_or_create_by! find_or_initialize_by';
const QUERIES = 'all where not or order limit offset joins includes preload select distinct unscoped none';

const ENUMERABLE = `${ELEMENT}
${methods('each each_with_index find_each select filter reject sort_by uniq compact reverse to_a sort take drop', 'yield __element; self')}
${methods('first last find detect min_by max_by pop shift sample fetch []', 'yield __element; __element')}
${methods('map flat_map filter_map collect each_with_object group_by index_by sum count any? all? none?', 'yield __element; __unknown')}`;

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
end
# @generic T
class Relation
${ENUMERABLE.replace(/^def (?:find|first|last|take|select)\(.*\n/gm, '')}
${methods(`${FINDERS} new`, '__element')}
${methods(QUERIES, 'self')}
${methods('__model', '__element.class')}
end
module ActiveRecord
class Base
${methods(FINDERS.replace(/\S+/g, 'self.$&'), 'new')}
${QUERIES.split(' ')
  .map((name) => `# @return [Relation<instance>]\ndef self.${name}(*); end`)
  .join('\n')}
${methods('reload', 'self')}
end
end
`;

export const LIBRARY = { 'ruby/library.rb': SOURCE };
