import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Source } from '../../evidence/source';
import defer * as safe from './safe-html';
import './prose.css';

const NO_SOURCES: readonly Source[] = [];

interface ProseProps {
  text: string;
  /** The only addresses that become links. */
  sources?: readonly Source[];
}

export function Prose({ text, sources = NO_SOURCES }: ProseProps): VNode {
  const html = useMemo(() => safe.proseHtml(text, sources), [text, sources]);
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
