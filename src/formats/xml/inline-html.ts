import { decodeHTMLStrict } from 'entities/decode';
import { addTo } from '../../common/records';

const INLINE = 'a|b|code|del|em|font|i|ins|kbd|mark|mention|s|small|span|strike|strong|sub|time|u';
const TAG = new RegExp(
  String.raw`(</?(?:${INLINE}|br|p|sup)(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>)`,
  'i',
);

/** What takes the place of an opening and of a closing tag. */
function replacements(name: string, opening: string, label: string): [string, string] {
  if (name === 'p') return ['', '\n'];
  // Ten cubed must not become 103.
  if (name === 'sup') return [/^\d/.test(label) ? '^' : '', ''];
  const address = name === 'a' && /\shref=["']?((?:https?|mailto):[^\s"'>]*)/i.exec(opening)?.[1];
  const isShown = !address || address.replace(/^mailto:/, '') === label;
  return ['', isShown ? '' : ` (${address})`];
}

/**
 * Outliners such as Workflowy hold a row's text as HTML. Links keep their address. A tag that is
 * never closed, or is no formatting, is somebody's words: "the <b> tag", "R&D <phase 2>".
 */
export function textOfInlineHtml(html: string): string {
  if (!/[<&]/.test(html)) return html;
  // The tags are at the odd places.
  const pieces = html.split(TAG);
  const unclosed = new Map<string, number[]>();
  for (let at = 1; at < pieces.length; at += 2) {
    const tag = pieces[at] ?? '';
    const name = /\w+/.exec(tag)?.[0].toLowerCase() ?? '';
    if (name === 'br') pieces[at] = '\n';
    else if (tag.startsWith('</')) {
      const start = unclosed.get(name)?.pop();
      if (start === undefined) continue;
      const label = pieces[start + 1] || (pieces[start + 3] ?? '');
      [pieces[start], pieces[at]] = replacements(name, pieces[start] ?? '', label);
    } else addTo(unclosed, name, at);
  }
  const text = decodeHTMLStrict(pieces.join(''));
  return /<\/p>$/i.test(html) ? text.trimEnd() : text;
}
