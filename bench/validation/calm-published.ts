// The paper's own protocol. It reads reports from after each origin and does not purge its folds, so it lives here only.
import type { Dataset } from '../../src/domain/dataset.ts';
import { dayOf, type Day } from '../../src/domain/day.ts';
import { DEFAULT_SEED } from '../../src/domain/forecast.ts';
import { readProject } from '../../src/main/store/read/connection.ts';
import { readDataset } from '../../src/main/store/read/dataset.ts';
import { crossValidator, MOST_BINS, type Task } from '../../src/methods/calm/folds.ts';
import { distinctColumns } from '../../src/methods/calm/redundancy.ts';
import {
  benjaminiYekutieli,
  FALSE_DISCOVERY_RATE,
  relevanceTester,
} from '../../src/methods/calm/relevance.ts';
import { rankByTrees, selectForward } from '../../src/methods/calm/selection.ts';
import {
  featureColumns,
  sourcesOf,
  windowReader,
  type WindowFeature,
} from '../../src/methods/calm/sources.ts';
import { tableOfColumns, upTo } from '../../src/methods/calm/table.ts';
import { tuneTrees, USUAL_TREES } from '../../src/methods/calm/tuning.ts';
import { FEATURE_NAMES } from '../../src/methods/features/index.ts';
import { historyOf } from '../../src/methods/forecast/history.ts';
import { seededRandom } from '../../src/methods/numerics/random.ts';
import { mean } from '../../src/methods/numerics/summaries.ts';
import { viewAsOf } from '../../src/methods/series/as-of.ts';
import { binFeatures, fitTrees, predictTrees } from '../../src/methods/trees/index.ts';
import { AUTHORS_RMSE, fullYemenProject, twoDecimals } from './calm.ts';
import { printTable, type Validation } from './section.ts';
import { HOLD_OUT_END, HOLD_OUT_START, HORIZONS, SETTINGS, targetsOf } from './yemen.ts';

const TRAINING_START = dayOf(2017, 7, 1);
const LAST_REPORT = dayOf(2018, 2, 18);
const FOLD_EDGES = [
  dayOf(2017, 8, 16),
  dayOf(2017, 8, 31),
  dayOf(2017, 9, 15),
  dayOf(2017, 9, 30),
  dayOf(2017, 10, 15),
  HOLD_OUT_START,
];
const SHORTLIST = 150;
const TRIALS = 30;

interface Row {
  place: number;
  day: Day;
  /** Cases per 10,000, by horizon. */
  targets: number[];
}

function prepare(dataset: Dataset) {
  const view = viewAsOf(dataset, LAST_REPORT, { repairs: false });
  const data = { view, settings: SETTINGS, history: historyOf(view, SETTINGS) };
  const rowsBetween = (first: Day, last: Day): Row[] =>
    upTo(last - first + 1)
      .flatMap((offset) =>
        targetsOf(dataset, first + offset).map(({ placeId, cases, toRate }) => ({
          place: data.history.places.findIndex(({ series }) => series.placeId === placeId),
          day: first + offset,
          targets: Array.from(cases, (count) => count * toRate),
        })),
      )
      .sort((one, other) => one.place - other.place);
  const columnsOf = (source: WindowFeature['source'], rows: Row[], wanted: number[]) => {
    const windowAt = windowReader(data, source);
    return featureColumns(
      rows.map(({ place, day }) => windowAt(place, day)),
      wanted,
    );
  };
  return {
    sources: sourcesOf(data),
    training: rowsBetween(TRAINING_START, HOLD_OUT_START - 1),
    holdOut: rowsBetween(HOLD_OUT_START, HOLD_OUT_END),
    columnsOf,
  };
}

function taskOf(rows: Row[], horizon: number): Task {
  const between = (start: Day, end: Day) =>
    upTo(rows.length).filter((row) => rows[row].day >= start && rows[row].day < end);
  return {
    target: rows.map(({ targets }) => targets[horizon]),
    weights: rows.map(() => 1),
    folds: FOLD_EDGES.slice(1).map((end, fold) => ({
      training: between(TRAINING_START, FOLD_EDGES[fold]),
      test: between(FOLD_EDGES[fold], end),
    })),
  };
}

/** It has no target: with levels as targets, the errors move by several units from one selection to another. */
export function validatePublishedProtocol(validation: Validation): boolean {
  const dataset = readProject(fullYemenProject(validation), (database) => readDataset(database));
  const { sources, training, holdOut, columnsOf } = prepare(dataset);
  const tasks = HORIZONS.map((_, horizon) => taskOf(training, horizon));
  const test = relevanceTester(tasks.map(({ target }) => target));
  const tested = sources.flatMap((source) =>
    columnsOf(source, training, upTo(FEATURE_NAMES.length)).flatMap((values, index) => {
      const pValues = test(values);
      return pValues ? [{ source, index, values, pValues }] : [];
    }),
  );

  const results = tasks.map((task, horizon) => {
    const random = seededRandom(DEFAULT_SEED, horizon);
    const pValues = tested.map((feature) => feature.pValues[horizon]);
    const relevant = benjaminiYekutieli(pValues, tested.length, FALSE_DISCOVERY_RATE).map((at) => tested[at]);
    const distinct = distinctColumns(relevant.map(({ values }) => values)).map((at) => relevant[at]);
    const binned = binFeatures(tableOfColumns(distinct.map(({ values }) => values)), { maxBins: MOST_BINS });
    const ranked = rankByTrees(binned, task, random)
      .slice(0, SHORTLIST)
      .map((at) => distinct[at]);
    const validator = crossValidator(
      ranked.map(({ values }) => values),
      task,
      random(),
    );
    const search = { start: [0], candidates: upTo(ranked.length).slice(1), patience: SHORTLIST };
    const columns = selectForward(validator, { ...search, settings: USUAL_TREES, leastGain: 0 });
    const { settings } = tuneTrees(validator, columns, { trials: TRIALS, leastGain: 0, random });
    const trees = fitTrees(validator.binned, task.target, settings, { columns, random });

    const scored = holdOut.filter(({ targets }) => Number.isFinite(targets[horizon]));
    const unused = new Float32Array(scored.length);
    const table = ranked.map(({ source, index }, column) =>
      columns.includes(column) ? columnsOf(source, scored, [index])[0] : unused,
    );
    const squares = predictTrees(trees, tableOfColumns(table)).map(
      (predicted, row) => (predicted - scored[row].targets[horizon]) ** 2,
    );
    const funnel = [sources.length * FEATURE_NAMES.length, relevant.length, distinct.length, columns.length];
    return { error: Math.sqrt(mean(squares)), funnel };
  });

  printTable(
    'The published CALM protocol, which sees the future: hold-out RMSE per 10,000',
    ['', ...HORIZONS],
    [
      ['RMSE, EpiDesk', ...twoDecimals(results.map(({ error }) => error))],
      ['RMSE, the authors', ...twoDecimals(AUTHORS_RMSE)],
      ...['Features extracted', 'Relevant', 'Not correlated', 'Chosen'].map((label, step) => [
        label,
        ...results.map(({ funnel }) => String(funnel[step])),
      ]),
    ],
  );
  return true;
}
