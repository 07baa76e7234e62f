export const HTML = '<img src=x onerror="document.title=1">';

/** A few areas, a route, a test, and HTML in a name, a comment and a string. */
export const BOOKSHOP = {
  'billing/invoice.ts': `import { taxOf } from './tax';
/** Sums the prices. ${HTML} */
export function invoiceTotal(prices: number[]) {
  const note = '${HTML}';
  return rounded(taxOf(subtotal(prices)));
}
export function subtotal(prices: number[]) { return rounded(prices.length); }
export function rounded(amount: number) { return amount; }
`,
  'billing/tax.ts': `export function taxOf(amount: number) { return amount * rateOf(); }
export function rateOf() { return 2; }
`,
  'orders/checkout.ts': `import { invoiceTotal } from '../billing/invoice';
export function checkout() {
  reserve();
  confirm();
  return invoiceTotal([1]);
}
export function reserve() { confirm(); }
export function confirm() {}
`,
  'orders/server.ts': `import express from 'express';
import { checkout, reserve } from './checkout';
export function placeOrder() { reserve(); return checkout(); }
express().post('/orders', placeOrder);
`,
  'orders/checkout.test.ts': `import { checkout } from './checkout';
test('${HTML}', () => { checkout(); });
`,
};
