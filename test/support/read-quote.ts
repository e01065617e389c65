import { acceptProposal } from '../../src/app/review/accept';
import { formatTotal } from '../../src/estimate/total';
import { formatValue } from '../../src/fields/values';
import { previewProposal } from '../../src/merge/preview';
import { itemOf } from '../scenarios/quotes';
import { acceptFindings, lastRun, useApp } from './app';

export const BLANK = 'Item,Quantity,Cost\nDoors,6,\nPanels,20,\nPaint,,\nSurvey,,£0';

/**
 * Gives a way to read a quote into a plan. Lines are parted by " / ", and cells by " | ". An item
 * is for the row of its name, if any, and its `says` joins the model's reply as it is.
 */
export function useQuotes() {
  const { standIn, openApp } = useApp();
  return async (text, items, plan = BLANK, tax = '', says = {}) => {
    const { app } = await openApp('openai');
    await window.treebeard.open(new File([plan], 'plan.csv'));
    if (tax) await window.treebeard.say(tax);
    standIn.respond((request) => ({
      json: {
        items: Object.entries(items).map(([name, { says, ...parts }]) => ({
          ...itemOf(request, name, { row: plan.includes(name) ? name : '', ...parts }),
          ...says,
        })),
        ...says,
      },
    }));
    const pasted = text.replaceAll(' / ', '\n').replaceAll(' | ', '\t');
    await window.treebeard.say(`read_quote:${pasted}`);
    const { proposal, detail, gaps } = lastRun(app).report;
    const project = app.project.value;
    return {
      gaps,
      suggestions: proposal.suggestions,
      check: detail,
      prices: proposal.suggestions.map(({ fields }) => formatValue(Object.values(fields).at(-1))),
      doubts: proposal.suggestions.map(({ doubt = '', fieldDoubts }) =>
        [doubt, ...Object.values(fieldDoubts)].join(' ').trim(),
      ),
      preview: (ticks = {}) => previewProposal(project.tree, proposal, { ticks }),
      async accept(choices?) {
        await (choices ? acceptProposal(app, proposal, choices) : acceptFindings(app));
        return formatTotal(project.totalOf(project.tree.rootId));
      },
    };
  };
}
