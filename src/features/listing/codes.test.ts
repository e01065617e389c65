import { expect, it } from 'vitest';
import { findCodes, holdsBarcode, holdsName } from './codes';

it.each([
  ['UPC 036000291452', { upc: '036000291452' }],
  ['0 36000 29145 2', { upc: '036000291452' }],
  ['0036000291452', { upc: '036000291452' }],
  ['036000291453', {}],
  ['4 006381 333931', { ean: '4006381333931' }],
  ['4006381333932', {}],
  ['EAN 96385074', { ean: '96385074' }],
  ['bought 96385074', {}],
  ['000000000000', {}],
  ['S/N 036000291452', {}],
  ['amazon.com/dp/B0QM87TEST', { asin: 'B0QM87TEST' }],
  ['P/N: 6ES7-214.1AG.', { mpn: '6ES7-214.1AG' }],
  ['part number unknown', {}],
  ['ebay.com/itm/036000291452', { ebayItemId: '036000291452' }],
])('reads "%s"', (text, codes) => expect(findCodes(text)).toEqual(codes));

it('knows a UPC as an EAN, and not inside a longer number', () => {
  const codes = { upc: '036000291452' };
  expect(holdsBarcode('EAN 0036000291452', codes)).toBe(true);
  expect(holdsBarcode('order 990360002914521', codes)).toBe(false);
  expect(holdsBarcode('UPC 036000291452', {})).toBe(false);
});

it.each([
  ['Quorvex 87-V meter', '87V', true],
  ['quorvex qm87', 'QM-87', true],
  ['Quorvex 187V', '87V', false],
  ['Quorvex 87VX', '87V', false],
  ['Quorvex QM-870', 'QM-87', false],
  ['Härdel pump', 'Hardel', true],
  ['中古のハルデンHD-18です', 'ハルデン', true],
  ['anything', '', false],
  ['anything', '.*', false],
])('in "%s", finds "%s": %s', (text, name, found) => expect(holdsName(text, name)).toBe(found));
