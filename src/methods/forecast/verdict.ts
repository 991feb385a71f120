import { BASELINE_MODEL } from '../../domain/forecast.ts';
import type { Scores } from '../../domain/score.ts';
import { counted, formatPercent } from '../../domain/words.ts';
import { flat } from './flat.ts';

/** Scores closer than this share are called about equal. */
const CLOSE = 0.02;
const FEW_ORIGINS = 8;

const titled = ({ title }: { title: string }) => `“${title}”`;

function ranking([best, second]: Scores[]): string {
  const baseline = `the ${titled(flat)} baseline`;
  if (!second) return `Only ${titled(best)} was scored, so there is nothing to compare it with.`;
  const lead = second.wis > 0 ? 1 - best.wis / second.wis : 0;
  if (best.model === BASELINE_MODEL) {
    const margin = lead < CLOSE ? 'about the same as' : `${formatPercent(lead)} lower than`;
    return `No model beat ${baseline}: its error was ${margin} that of the next best, ${titled(second)}.`;
  }
  const winner = `The model ${titled(best)} did best`;
  if (best.relativeWis === null) return `${winner}.`;
  if (1 - best.relativeWis < CLOSE) return `${winner}, but hardly better than ${baseline}.`;
  const tie = lead < CLOSE ? ` The model ${titled(second)} did about as well.` : '';
  return `${winner}: its error was ${formatPercent(1 - best.relativeWis)} lower than that of ${baseline}.${tie}`;
}

function calibration({ title, coverage95 }: Scores): string {
  const held = `The 95% intervals of ${titled({ title })} held ${formatPercent(coverage95)} of what happened`;
  if (coverage95 < 0.895) return `${held}, so they were too narrow: plan for more than they show.`;
  return coverage95 >= 0.995 ? `${held}, so they were on the cautious side.` : `${held}.`;
}

/** `overall` is ordered best first. */
export function verdictOf(overall: Scores[], origins: number): string {
  if (overall.length === 0)
    return 'No forecast could be scored, as none has a known outcome. Choose dates with reports both before and after them.';
  const basis = `This rests on ${counted(overall[0].count, 'forecast')} made on ${counted(origins, 'date')}`;
  const caution = origins < FEW_ORIGINS ? ', too few dates to be sure.' : '.';
  return `${ranking(overall)} ${calibration(overall[0])} ${basis}${caution}`;
}
