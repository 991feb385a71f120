import { basename } from 'node:path';
import { describeDay } from '../../domain/day.ts';
import type { ImportChanges, ImportChoices } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { counted, listed } from '../../domain/words.ts';
import { SECONDS_PER_DAY, type Grid, type GridFile } from '../../formats/grids/grid.ts';
import { isGridFile, withGridFile } from '../../formats/grids/open.ts';
import { gridFileOfTable } from '../../formats/grids/points.ts';
import { usualGap } from '../../formats/grids/times.ts';
import { isRainName, quantityOf, type Quantity } from '../../formats/grids/units.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { describeTable, headerKey, type Table } from '../../formats/tables/table.ts';
import { PeriodSums } from './grid-periods.ts';
import { fitsGrid, sampledLayers, samplingOf, type Sampling } from './grid-sampling.ts';
import { spansOf } from './grid-spans.ts';
import { notice, planWith, type Context, type ImportPlan, type PlanInput } from './plan.ts';
import { tableOf } from './tables.ts';
import { refuseTooMany, signalChanges, zonesOf, type Zone } from './zonal.ts';

interface Source {
  name: string;
  open<Result>(use: (file: GridFile) => Promise<Result>): Promise<Result>;
}

interface Reading {
  quantity: Quantity;
  sums: PeriodSums;
  layers: number;
  notices: Set<string>;
}

/** The main estimate of IMERG 6, of IMERG 7 and TRMM, of CHIRPS and of ERA5, among their files' other variables. */
const RAIN_VARIABLES = ['precipitationCal', 'precipitation', 'precip', 'tp'];
const USUAL_UNITS = ['mm', 'mm/day', 'mm/hr', 'm', 'K', '°C'];
/** With less of a place's area known than this, the user is told. */
const MOSTLY_KNOWN = 0.9;

function chooseVariable(fileName: string, file: GridFile, chosen: string | undefined): string {
  const known = (chosen === undefined ? RAIN_VARIABLES : [chosen]).find((name) => file.has(name));
  if (known) return known;
  const variables = file.variables();
  if (variables.length === 0)
    throw new Refusal(
      `${fileName} has no values by latitude and longitude. Download it as a latitude-longitude grid.`,
    );
  const candidates =
    chosen === undefined
      ? [variables, variables.filter(isRainName)]
      : [variables.filter((name) => headerKey(name) === headerKey(chosen))];
  const only = candidates.find((names) => names.length === 1);
  if (only) return only[0];
  throw new Unsettled({
    step: 'columns',
    message: `${fileName} has ${chosen === undefined ? '' : `no "${chosen}", but `}${listed(variables, 20)}. Choose the variable to import.`,
    option: '--variable NAME',
    answers: variables.slice(0, 12).map((variable) => ({ label: variable, choices: { variable } })),
  });
}

function settleQuantity(fileName: string, grid: Grid, { unit = grid.unit, name }: ImportChoices): Quantity {
  const isRain =
    isRainName(name ?? '') || /^(precipitation(cal)?|precip|rain|rainfall|tp)$/i.test(grid.variable);
  const quantity = quantityOf(isRain ? 'rain' : grid.variable, unit);
  if (quantity.isAmount || (!isRain && (unit !== '' || !/^(value|t2m|temp)/i.test(grid.variable))))
    return quantity;
  throw new Unsettled({
    step: 'columns',
    message: `${fileName}: ${unit ? `"${unit}" is not a unit of rain` : `the unit of "${grid.variable}" is not stated`}. Say what it is.`,
    option: `--unit ${USUAL_UNITS.join('|')}`,
    answers: USUAL_UNITS.slice(0, isRain ? 4 : undefined).map((unit) => ({ label: unit, choices: { unit } })),
  });
}

async function readGrids(
  sources: Source[],
  zones: Zone[],
  choices: ImportChoices,
  progress: Progress,
): Promise<Reading> {
  const gridOf = async (name: string, file: GridFile) =>
    file.grid(chooseVariable(name, file, choices.variable));
  const samplings: Sampling[] = [];
  const sums = new PeriodSums();
  const notices = new Set<string>();
  let [layers, first, sharedGap]: [number, Quantity?, number?] = [0];

  /** The seconds from one layer to the next. A file of one or two layers does not show it, but all the files do. */
  async function gapOf(grid: Grid): Promise<number> {
    const { cadence, unit = grid.unit } = choices;
    if (grid.stamps.every(({ end }) => end !== undefined)) return NaN;
    if (cadence && cadence !== 'day' && cadence !== 'irregular') return STEP_DAYS[cadence] * SECONDS_PER_DAY;
    if (grid.stamps.length > 2) return usualGap([grid], unit);
    if (sharedGap === undefined) {
      const grids: Pick<Grid, 'stamps' | 'isDatedByDay'>[] = [];
      for (const { name, open } of sources) {
        const { stamps, isDatedByDay } = await open((file) => gridOf(name, file));
        grids.push({ stamps, isDatedByDay });
      }
      sharedGap = usualGap(grids, unit);
    }
    return sharedGap;
  }

  for (const [index, { name, open }] of sources.entries()) {
    await open(async (file) => {
      const grid = await gridOf(name, file);
      if (grid.stamps.length === 0)
        throw new Refusal(`${name} has no values. Download it again, or leave it out.`);
      const quantity = settleQuantity(name, grid, choices);
      first ??= quantity;
      if (quantity.name !== first.name || quantity.unit !== first.unit)
        throw new Refusal(
          `${name} holds ${quantity.name}, but ${sources[0].name} holds ${first.name}. Import them one after the other.`,
        );
      let sampling = samplings.find((known) => fitsGrid(known, grid));
      if (!sampling) samplings.push((sampling = samplingOf(name, grid, zones)));
      const { spans, per, accumulated } = await spansOf(grid, sampling, quantity, await gapOf(grid));
      const others = index === 0 ? file.variables().filter((variable) => variable !== grid.variable) : [];
      if (index === 0)
        notices.add(
          `Read "${grid.variable}" in ${(choices.unit ?? grid.unit) || 'no unit'}.${others.length > 0 ? ` Not read: ${listed(others)}.` : ''}`,
        );
      if (accumulated)
        notices.add(
          'The rain accumulates through the day, so a day takes the total at the midnight that ends it.',
        );
      for await (const [layer, values] of sampledLayers(grid, sampling, quantity)) {
        if (spans[layer]) sums.add(name, spans[layer], values, sampling, quantity.isAmount ? per : 'mean');
        progress((index + (layer + 1) / spans.length) / sources.length);
      }
      layers += spans.length;
      refuseTooMany(name, zones.length, sums.complete.length);
    });
  }
  return { quantity: first!, sums, layers, notices };
}

function planChanges(
  context: Context,
  zones: Zone[],
  { quantity, sums, layers, notices }: Reading,
): ImportChanges | null {
  const { where, choices, inspection } = context;
  const periods = sums.complete.toSorted((one, other) => one.lastDay - other.lastDay);
  const incomplete = [...sums.open.keys()].sort((one, other) => one - other).map(describeDay);
  if (periods.length === 0) {
    throw new Refusal(
      `${where} has no whole day${incomplete.length > 0 ? `, only part of ${listed(incomplete)}` : ''}. Import all the hours of a day together or, if it holds a whole month, give --cadence month.`,
    );
  }
  const used = periods.reduce((count, period) => count + period.layers, 0);
  const { repeated } = sums;
  inspection.rows = { read: layers, used, repeated, leftOut: layers - used - repeated, rejected: 0 };

  const firstDay = Int32Array.from(periods, (period) => period.firstDay);
  const lastDay = Int32Array.from(periods, (period) => period.lastDay);
  const all = zones.map(({ place }, zone) => {
    const [mean, minimum, maximum, known] = [0, 1, 2, 3].map((statistic) =>
      Float64Array.from(periods, ({ statistics }) => statistics[zone][statistic]),
    );
    const mostKnown = known.reduce((one, other) => Math.max(one, other));
    return { place, firstDay, lastDay, values: [mean, minimum, maximum], mostKnown };
  });
  const reports = all.filter(({ mostKnown }) => mostKnown > 0);
  if (reports.length === 0)
    throw new Refusal(
      `${where} has only missing values over the project's places. Check its area and variable.`,
    );

  const tell = (message: string, items: string[]) =>
    items.length > 0 && notice(context, `${message}: ${listed(items, 10)}.`);
  const namesOf = (some: typeof all) => some.map(({ place }) => place.name);
  for (const message of notices) notice(context, message);
  tell('These days lack some hours, and are left unknown', incomplete);
  tell(
    'The grid has no values for most of these places, which are left unknown',
    namesOf(all.filter(({ mostKnown }) => mostKnown === 0)),
  );
  tell(
    'The grid has values for only part of these places, which stands for the whole',
    namesOf(reports.filter(({ mostKnown }) => mostKnown < MOSTLY_KNOWN)),
  );
  const absent =
    lastDay.at(-1)! -
    firstDay[0] +
    1 -
    lastDay.reduce((days, day, index) => days + day - firstDay[index] + 1, 0);
  if (absent > 0)
    notice(
      context,
      `${counted(absent, 'day')} between the first and the last ${absent === 1 ? 'is' : 'are'} unknown.`,
    );

  const name = headerKey(choices.name ?? '') || quantity.name;
  const kind = quantity.isAmount ? 'new' : 'level';
  const signals = signalChanges(
    context,
    [name, `${name}_min`, `${name}_max`].map((name) => ({ name, unit: quantity.unit, kind })),
    reports,
  );
  return signals.length > 0 ? { places: [], signals } : null;
}

/** Works out what each place's mean, minimum and maximum over a series of grids would add to a project. */
export async function planGrid(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const { files, choices, project } = input;
  const zones = zonesOf(input);
  if (zones.length === 0)
    throw new Refusal(
      'A grid is summed up over the boundaries of places, and the project has none. Import boundaries first.',
    );
  const tables = files.filter((path) => !isGridFile(path));
  if (tables.length > 0 && tables.length < files.length)
    throw new Refusal(
      `${basename(tables[0])} is not NetCDF, HDF5 or GeoTIFF, as the other files are. Leave it out.`,
    );
  const table: Table =
    tables.length > 0
      ? await tableOf(input, progress)
      : {
          columns: [],
          rowNumbers: new Int32Array(),
          overlong: new Set(),
          sheets: [],
          sources: files.map((path) => ({ fileName: basename(path), sheet: null, start: 0, headers: [] })),
        };
  let stages: Parameters<typeof planWith>[3];
  try {
    const points = tables.length > 0 && gridFileOfTable(table, choices);
    const sources: Source[] = points
      ? [{ name: describeTable(table), open: (use) => use(points) }]
      : files.map((path) => ({ name: basename(path), open: (use) => withGridFile(path, use) }));
    const reading = await readGrids(sources, zones, choices, points ? () => {} : progress);
    stages = (context) => planChanges(context, zones, reading);
  } catch (error) {
    stages = () => {
      throw error;
    };
  }
  return planWith(table, choices, project, stages);
}
