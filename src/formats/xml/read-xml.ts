import { FileError, type PlanFile } from '../plan-file';
import { parseXml } from './parse-xml';
import { FreeMindReader } from './read-freemind';
import { OpmlReader } from './read-opml';

type OutlineReader = OpmlReader | FreeMindReader;

function readerFor(rootElement: string): OutlineReader {
  if (rootElement === 'opml') return new OpmlReader();
  if (rootElement === 'map') return new FreeMindReader();
  throw new FileError(
    `The file is not a plan: it is XML or HTML that starts with <${rootElement.slice(0, 40)}>, and neither OPML nor a FreeMind map.`,
  );
}

export async function readXml(xml: string, fileTitle: string): Promise<PlanFile> {
  let reader: OutlineReader | undefined;
  await parseXml(xml, {
    open(name, getAttributes) {
      reader ??= readerFor(name);
      reader.open(name, getAttributes);
    },
    close: (name) => reader?.close(name),
    text: (text) => reader?.text(text),
  });
  if (!reader) throw new FileError('The file is empty: its XML holds no outline.');
  const definesEntities = xml.slice(0, 10_000).includes('<!ENTITY');
  const warning = 'The file defines XML entities of its own. They were left as text.';
  return reader.finish(fileTitle, definesEntities ? [warning] : []);
}
