import { expect, test } from 'vitest';
import { runAtOnce } from '../../common/steps';
import { WorkbookPackage } from '../table/xlsx-package';
import { PATHS } from '../table/xlsx-parts';
import { readSharedTexts } from '../table/xlsx-texts';
import { ZipWriter } from '../zip';
import { SharedTexts } from './shared-texts';

test('each number leads to its text, however many texts waited for the sheets', async () => {
  const zip = new ZipWriter();
  const shared = new SharedTexts();
  zip.startFile('sheet.xml', '<sheet>');
  // The first two have one key.
  const lines = Array.from({ length: 25_000 }, (_, at) => `Line ${at} <&>`);
  const texts = ['b!', 'a¤', 'b!', 'USD', ...lines, 'USD'];
  const numbers = texts.map((text) => shared.numberOf(text));
  zip.write('</sheet>');
  runAtOnce(shared.addTo(zip));

  const parts = new WorkbookPackage(new Uint8Array(await zip.toBlob('').arrayBuffer()));
  const read = await readSharedTexts(parts, PATHS.texts);
  expect(numbers.map((number) => read[number]?.text)).toEqual(texts);
  expect(numbers.at(-1)).toBe(numbers[3]);
});
