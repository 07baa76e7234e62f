import { setOptions } from '../navigation.js';

/** Narrows a page's list, through the option `filter`. */
export const Filter = ({ noun, value }: { noun: string; value: string }) => (
  <input
    class="field"
    type="search"
    aria-label={`Filter ${noun}`}
    placeholder={`Filter ${noun}`}
    defaultValue={value}
    onInput={({ currentTarget }) => setOptions({ filter: currentTarget.value })}
  />
);
