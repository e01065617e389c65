// What a forecast leaves out. The pane and the chat both say all of it.
import { counted } from '../../common/text';
import { NO_PRICE_YET } from '../../estimate/unpriced';
import type { NodeId } from '../../tree/node';
import type { Forecast } from './result';

export interface Caveat {
  readonly count: number;
  readonly text: string;
  /** Of the filter that shows its rows. */
  readonly label: string;
  readonly ids: readonly NodeId[];
}

export function caveatsOf(forecast: Forecast): Caveat[] {
  const { leftOut, unpriced, looseRisks, unratedRisks, pastRisks, overruling, unscheduled } =
    forecast;
  const overruledIn = Math.max(1, Math.round(overruling.share * 100));
  const about = (ids: readonly NodeId[], label: string, text: string): Caveat => ({
    count: ids.length,
    text,
    label,
    ids,
  });
  return [
    about(
      leftOut,
      'Not counted',
      `The cost leaves out ${counted(leftOut.length, 'row')} that cannot count yet.`,
    ),
    about(
      unpriced,
      NO_PRICE_YET,
      `The cost leaves out ${counted(unpriced.length, 'row')} with no price yet.`,
    ),
    about(
      overruling.ids,
      'Fixed dates',
      `The finish may be too early. In ${overruledIn}% of runs, ${counted(overruling.ids.length, 'row with a fixed date goes', 'rows with fixed dates go')} ahead before a link or an order allows. Release such dates to see the delay.`,
    ),
    about(
      pastRisks,
      'Risks in finished work',
      `${counted(pastRisks.length, 'risk lies', 'risks lie')} in finished work, yet may still happen here. Clear the Likelihood of one that happened, and set that of one that did not to 0%.`,
    ),
    about(
      unratedRisks,
      'Risks without a likelihood',
      `${counted(unratedRisks.length, 'risk has', 'risks have')} no likelihood yet, and so no part in the forecast.`,
    ),
    about(
      looseRisks,
      'Risks without a link',
      `${counted(looseRisks.length, 'risk takes', 'risks take')} time without holding up any task. Put a risk under the task that it would delay, or link it.`,
    ),
    about(
      unscheduled,
      'Schedule problems',
      `The schedule has a problem in ${counted(unscheduled.length, 'row')}, which the finish shares.`,
    ),
  ].filter(({ count }) => count > 0);
}
