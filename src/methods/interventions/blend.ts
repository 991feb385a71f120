import { crossEntropy, sigmoid } from '../numerics/logistic.ts';
import { mean, sum } from '../numerics/summaries.ts';
import { spreadOf } from '../classify/comparison.ts';
import { predictJoined } from './joined.ts';
import { marksOf, type Division, type News, type Panel } from './panel.ts';
import { logitOf } from './pooled.ts';
import { articlesRead } from './reading.ts';

const TRUSTS = [0.25, 0.5, 0.75, 1];
/** One part in so many of the training cells with news is held out to judge the text. */
const PARTS = 4;
/** A gain counts only if it exceeds this many standard errors. */
const MARGIN = 2;
/** With fewer held-out cells, as one country has, not even telling text could pass that test. It gets this trust untested. */
const FEWEST_JUDGED = 12;
const UNTESTED_TRUST = 0.75;

const blended = (plain: Float64Array, read: Float64Array, trust: number) =>
  plain.map((probability, label) => (1 - trust) * logitOf(probability) + trust * logitOf(read[label]));

/** Holds out the last training weeks with news or, in a random split, cells of all weeks. */
function innerDivision(panel: Panel, { train, hindsight }: Division, withNews: number[]): Division {
  const weekOf = (cell: number) => cell % panel.weeks.length;
  const first = Int32Array.from(withNews, weekOf).sort()[Math.floor(withNews.length * (1 - 1 / PARTS))];
  const held = new Set(withNews.filter((cell, at) => (hindsight ? at % PARTS === 0 : weekOf(cell) >= first)));
  return {
    train: train.filter((cell) => (hindsight ? !held.has(cell) : weekOf(cell) < first)),
    test: [...held],
    hindsight,
  };
}

/** From 0 to 1: the text's share of the log odds that most lowers the cross-entropy of held-out training cells. */
function trustInText(whole: Panel, news: News, division: Division, lead: 0 | 1): number {
  const hasNews = (cell: number) => articlesRead(whole, news, cell, lead).length > 0;
  const inner = innerDivision(whole, division, division.train.filter(hasNews));
  if (!inner.train.some(hasNews)) return 0;
  if (inner.test.length < FEWEST_JUDGED) return UNTESTED_TRUST;
  // Records outside the training part are hidden even as history.
  const panel = { ...whole, tracked: new Uint8Array(whole.tracked.length) };
  for (const cell of division.train) panel.tracked[cell] = 1;
  const [plain, read] = [undefined, news].map((source) => predictJoined(panel, source, inner, lead));
  const lossesAt = (trust: number) =>
    inner.test.map((cell, row) =>
      sum(
        blended(plain[row], read[row], trust).map((logit, label) =>
          crossEntropy(logit, marksOf(panel, cell)[label]),
        ),
      ),
    );
  const without = lossesAt(0);
  let best = { trust: 0, gain: 0 };
  for (const trust of TRUSTS) {
    const gains = lossesAt(trust).map((loss, row) => without[row] - loss);
    const gain = mean(gains);
    if (gain > Math.max(best.gain, (MARGIN * spreadOf(gains)) / Math.sqrt(gains.length)))
      best = { trust, gain };
  }
  return best.trust;
}

/** The default: the model with no text, moved towards the one with text as far as that has earned, where there is news. */
export function predictBlended(
  panel: Panel,
  news: News | undefined,
  division: Division,
  lead: 0 | 1 = 0,
): Float64Array[] {
  const plain = predictJoined(panel, undefined, division, lead);
  const trust = news ? trustInText(panel, news, division, lead) : 0;
  if (!news || trust === 0) return plain;
  return predictJoined(panel, news, division, lead).map((read, row) =>
    articlesRead(panel, news, division.test[row], lead).length > 0
      ? blended(plain[row], read, trust).map(sigmoid)
      : plain[row],
  );
}
