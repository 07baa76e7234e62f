import fc from 'fast-check';
import { formatAddress, parseAddress } from './address.js';

test('any subject and options survive a link', () => {
  const text = fc.oneof(fc.string({ minLength: 1, unit: 'grapheme' }), fc.stringMatching(/^[a#%?&+=/: 2F]+$/));
  fc.assert(
    fc.property(text, text, (subject, repo) => {
      const address = { page: 'symbol', subject, options: { repo } };
      expect(parseAddress(new URL(formatAddress(address), 'http://localhost').hash)).toEqual(address);
    }),
    { seed: 1 },
  );
});

test('a link that is empty or was cut short still opens', () => {
  expect(parseAddress('')).toEqual({ page: 'map', subject: '', options: {} });
  expect(parseAddress('#/area/Billing%2').subject).toBe('Billing%2');
});
