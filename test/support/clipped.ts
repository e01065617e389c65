import type { Page } from 'playwright-core';

/**
 * The amounts on the page of which a part cannot be seen: under an ellipsis, past the edge of a
 * box that does not scroll that way, wider than one that does, or broken inside a number.
 */
export const clippedAmounts = (page: Page) =>
  page.evaluate(() => {
    const AMOUNT = /(?:(?:CHF|[$€£])\s?)?\d{1,3}(?:,\d{3})+(?:\.\d+)?/g;
    const SLACK = 1;

    function isCut(box: DOMRect, holder: Element) {
      let { left, right, top, bottom } = box;
      for (let at = holder; at; at = at.parentElement) {
        const style = getComputedStyle(at);
        const edge = at.getBoundingClientRect();
        const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';
        const clips = (overflow: string) =>
          overflow === 'hidden' || overflow === 'clip' || /paint|strict/.test(style.contain);
        if (style.clipPath !== 'none') return false;
        if (style.display === 'inline' || style.display === 'contents') continue;
        const isPastSide = left < edge.left - SLACK || right > edge.right + SLACK;
        const isPastEnd = top < edge.top - 3 * SLACK || bottom > edge.bottom + 3 * SLACK;
        // What is wholly out of sight tells nobody a wrong number.
        if (clips(style.overflowY) && top >= edge.bottom) return false;
        if (clips(style.overflowX) && isPastSide) return true;
        if (clips(style.overflowY) && isPastEnd) return true;
        // Only a table may ask for scrolling sideways.
        const isTable = holder.closest('table, [role="treegrid"]');
        if (scrolls(style.overflowX) && isPastSide && !isTable) return true;
        if (scrolls(style.overflowX) && right - left > edge.width) return true;
        if (scrolls(style.overflowX)) ({ left, right } = edge);
        if (scrolls(style.overflowY)) ({ top, bottom } = edge);
        if (at.matches('dialog, [popover]')) break;
      }
      return left < -SLACK || right > innerWidth + SLACK;
    }

    const found = new Set<string>();
    const root = document.querySelector('dialog[open]') ?? document.body;
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode as Text;
      const holder = text.parentElement;
      if (!holder.checkVisibility({ visibilityProperty: true })) continue;
      for (const { 0: amount, index } of text.data.matchAll(AMOUNT)) {
        const range = new Range();
        range.setStart(text, index + amount.search(/\d/));
        range.setEnd(text, index + amount.length);
        const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
        range.setStart(text, index);
        if (lines.size > 1 || isCut(range.getBoundingClientRect(), holder)) {
          const place = holder.closest('[class]')?.getAttribute('class');
          found.add(`${text.data.slice(0, 80)} in ${holder.parentElement.className} > ${place}`);
        }
      }
    }
    for (const input of root.querySelectorAll('input')) {
      const isHidden = input.scrollWidth > input.clientWidth + SLACK;
      if (isHidden && input.value.match(AMOUNT)) found.add(`${input.value} in a box`);
    }
    return [...found];
  });
