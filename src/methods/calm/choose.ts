import type { Day } from '../../domain/day.ts';
import type { HorizonExplanation } from '../../domain/explanation.ts';
import type { StageContext, StageDefinition } from '../forecast/forecaster.ts';
import { sum } from '../numerics/summaries.ts';
import { binFeatures } from '../trees/index.ts';
import { coreColumn } from './core.ts';
import { crossValidator, MOST_BINS } from './folds.ts';
import { distinctColumns } from './redundancy.ts';
import { benjaminiYekutieli, FALSE_DISCOVERY_RATE } from './relevance.ts';
import { MOST_CANDIDATES, SCREEN_PARTS, selectionTasks, type Screened } from './screen.ts';
import { MOST_FEATURES, rankByTrees, selectForward } from './selection.ts';
import type { WindowFeature } from './sources.ts';
import { atRows, tableOfColumns, upTo } from './table.ts';
import { tuneTrees, USUAL_TREES, type Tuned } from './tuning.ts';

export interface Selection {
  day: Day;
  /** The steps before the last, which is the number of features that a forecast uses. */
  funnel: HorizonExplanation['funnel'];
  /** What any bag added to the core features. */
  features: WindowFeature[];
  /** Each bag's features, as indices of `features`. */
  bags: number[][];
  treeSettings: Tuned;
  trials: number[];
}

const BAGS = 2;
const SHORTLIST = 24;
const PATIENCE = 6;
const TRIALS = 12;
/** Candidates were ranked on the rows that test them, so small gains are mostly luck. */
const LEAST_GAIN = 0.03;

function chooseFeatures(context: StageContext): Selection {
  const { random, progress, part = 0 } = context;
  const day = context.view.origin;
  const coreOnly = { day, funnel: [], features: [], bags: [], treeSettings: USUAL_TREES, trials: [] };
  const screened = context.inputs as Screened[];
  const extracted = sum(screened.map(({ features }) => features));
  if (extracted === 0) return coreOnly;
  const { moments, tasks } = selectionTasks(context);
  const task = tasks[part];
  if (!task.usable) return coreOnly;

  const candidates = screened.flatMap((share) => share.candidates);
  const relevant = benjaminiYekutieli(
    candidates.map(({ pValues }) => pValues[part]),
    sum(screened.map(({ tested }) => tested)),
    FALSE_DISCOVERY_RATE,
  );
  const strongest = relevant.slice(0, MOST_CANDIDATES).map((index) => candidates[index]);
  const core = task.core.map((feature) => coreColumn(feature, moments));
  const columns = [...core, ...strongest.map(({ values }) => values!)].map((all) => atRows(all, task.rows));
  const coreIndices = upTo(core.length);
  const distinct = [...coreIndices, ...distinctColumns(columns).filter((index) => index >= core.length)];

  const binned = binFeatures(tableOfColumns(distinct.map((index) => columns[index])), { maxBins: MOST_BINS });
  const rankings = upTo(BAGS).map(() =>
    rankByTrees(binned, task, random)
      .filter((column) => column >= core.length)
      .slice(0, Math.min(SHORTLIST, (MOST_FEATURES - core.length) / BAGS))
      .map((column) => distinct[column]),
  );
  const shortlist = [...new Set([...coreIndices, ...rankings.flat()])];
  const table = shortlist.map((index) => columns[index]);
  const bags = rankings.map((ranking, bag) => {
    progress((bag + 1) / (BAGS + 2));
    return selectForward(crossValidator(table, task, random()), {
      start: coreIndices,
      candidates: ranking.map((index) => shortlist.indexOf(index)),
      settings: USUAL_TREES,
      leastGain: LEAST_GAIN,
      patience: PATIENCE,
    }).slice(core.length);
  });
  const added = [...new Set(bags.flat())];
  const tuned = tuneTrees(crossValidator(table, task, random()), [...coreIndices, ...added], {
    trials: TRIALS,
    leastGain: LEAST_GAIN,
    random,
    progress: (share) => progress((BAGS + 1 + share) / (BAGS + 2)),
  });

  const step = (name: string, count: number) => ({ step: name, features: core.length + count });
  return {
    day,
    funnel: [
      step('Extracted', extracted),
      step('Related to what followed', relevant.length),
      ...(relevant.length > strongest.length ? [step('Most strongly related', strongest.length)] : []),
      step('Not repeating another', distinct.length - core.length),
      step('Ranked highest by trees', shortlist.length - core.length),
    ],
    features: added.map((column) => {
      const { source, index } = strongest[shortlist[column] - core.length];
      return { source, index };
    }),
    bags: bags.map((bag) => bag.map((column) => added.indexOf(column))),
    treeSettings: tuned.settings,
    trials: tuned.trials,
  };
}

/** Filters, ranks, selects and tunes for one of the selection horizons. */
export const choose: StageDefinition<Selection> = {
  title: 'Choosing features and tuning trees',
  cost: 30,
  kept: true,
  needs: ({ origin }) => upTo(SCREEN_PARTS).map((part) => ({ model: 'calm', name: 'screen', origin, part })),
  fit: chooseFeatures,
};
