import { BASELINE_MODEL } from '../../domain/forecast.ts';
import type { Comparison, Scores } from '../../domain/score.ts';
import { counted, formatNumber, formatPercent } from '../../domain/words.ts';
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

type Evidence = Pick<Comparison, 'overall' | 'originCount' | 'block' | 'margins'>;

const gap = (ratio: number) => `${formatPercent(Math.abs(1 - ratio))} ${ratio > 1 ? 'higher' : 'lower'}`;

/** How sure it is that one model's error differs from another's; nothing where the origins are too few to tell. */
function sureness({ margins, originCount }: Evidence, one?: Scores, other?: Scores): string[] {
  const margin = margins.find(({ model, against }) => model === one?.model && against === other?.model);
  if (!margin || !one || !other || originCount < FEW_ORIGINS) return [];
  const { low, high } = margin;
  const reading = high < 1 || low > 1 ? 'is unlikely to be chance' : 'could be chance';
  return [
    `The gap between ${titled(one)} and ${titled(other)} ${reading} (95% interval: error ${gap(low)} to ${gap(high)}).`,
  ];
}

function basis({ overall, originCount, block }: Evidence): string {
  const few = originCount < FEW_ORIGINS || (overall.length > 1 && originCount < 2 * block);
  return `This rests on ${counted(overall[0].count, 'forecast')} made on ${counted(originCount, 'date')}${few ? ', too few dates to be sure' : ''}.`;
}

const baselineIn = ({ overall }: Evidence) => overall.find(({ model }) => model === BASELINE_MODEL);

/** `absent` is a model that forecast no place even on the last date, with its reasons. */
export function verdictOf(evidence: Evidence, absent?: { title: string; notes: string[] }): string {
  const [best, second] = evidence.overall;
  if (!best && absent)
    return [
      `Nothing could be scored, as ${titled(absent)} made no forecast. Compare without it.`,
      ...absent.notes,
    ].join(' ');
  if (!best)
    return 'No forecast could be scored, as none has a known outcome. Choose dates with reports both before and after them.';
  const baseline = baselineIn(evidence);
  return [
    ranking(evidence.overall),
    ...sureness(evidence, best === baseline ? second : best, baseline),
    ...(second === baseline ? [] : sureness(evidence, best, second)),
    calibration(best),
    basis(evidence),
  ].join(' ');
}

/** How one model's issued forecasts did against the baseline. */
export function recordVerdict(model: string, signal: string, evidence: Evidence): string {
  const scores = evidence.overall.find((one) => one.model === model)!;
  const { relativeWis, mae } = scores;
  const missed = `The forecasts issued with ${titled(scores)} missed by ${formatNumber(mae)} ${signal} a place on average`;
  return [
    relativeWis === null || model === BASELINE_MODEL
      ? `${missed}.`
      : `${missed}, and their error was ${gap(relativeWis)} than that of the ${titled(flat)} baseline.`,
    ...sureness(evidence, scores, baselineIn(evidence)),
    calibration(scores),
    basis(evidence),
  ].join(' ');
}
