import { utils, write } from '@e965/xlsx';
import type { IndexView } from '../../domain/index-view.ts';
import { Refusal } from '../../domain/refusal.ts';
import { FAMILY_TITLES, type IndexSeries } from '../../domain/synthetic-index.ts';
import { indexLocations } from './index-csv.ts';
import { dateCell, tableSheet } from './workbook.ts';

const EXCEL_ROWS = 1_048_576;

const amount = (value: number | null) =>
  value === null ? null : { t: 'n' as const, v: value, z: '#,##0.0' };

function byDaySheet(days: number[], columns: [string, (number | null)[]][]) {
  return tableSheet([
    ['Date', ...columns.map(([header]) => header)],
    ...days.map((day, period) => [dateCell(day), ...columns.map(([, values]) => amount(values[period]))]),
  ]);
}

function aboutSheet({ run, result, headline, spreadFinding }: IndexView, simulated: boolean) {
  const { inputs, filter, smooth, view, origin } = run.settings;
  const notes = [
    ...(simulated ? ['These data are simulated.'] : []),
    ...(run.stale ? ['The data have changed since this index was made.'] : []),
    ...result.notes,
  ];
  const sheet = utils.aoa_to_sheet([
    ['Finding', [headline, spreadFinding].filter(Boolean).join(' ')],
    ['Index', 'The whole area starts at 100, and places share its scale. Higher is worse.'],
    ['Low, high', "How far the index's members disagree. This is not a confidence interval."],
    ['Spread Index', '0 when one place has every case, 100 when all places have equal numbers.'],
    ['Empty cells', 'Unknown, which is not zero.'],
    ['Places compared', result.perHead ? 'Per head' : 'Not per head'],
    ...inputs.map(({ signal, per, higherIsBetter }) => [
      'Signal',
      `${signal}${per ? ` / ${per}` : ''}${higherIsBetter ? ' (higher is better)' : ''}`,
    ]),
    ['Filter', filter],
    ['Span in days', String(smooth)],
    ['View', view],
    ['Data up to', dateCell(origin)],
    ['Seed', String(run.seed)],
    ['EpiDesk version', run.appVersion],
    ...result.failures.map(({ member, reason }) => ['Member left out', `${member}: ${reason}`]),
    ...notes.map((note) => ['Note', note]),
  ]);
  sheet['!cols'] = [{ wch: 18 }, { wch: 120 }];
  return sheet;
}

export function indexWorkbook(
  view: IndexView<IndexSeries>,
  { simulated }: { simulated: boolean },
): Uint8Array {
  const { result, ranking, spread, changeOver } = view;
  const { days } = result;
  const locations = indexLocations(result);
  if (locations.length * days.length >= EXCEL_ROWS) {
    throw new Refusal('The index has more rows than an Excel sheet can hold. Export it as CSV.');
  }
  const sheets = {
    Index: tableSheet([
      ['Place', 'Date', 'Index', 'Low', 'High'],
      ...locations.flatMap(({ name, index, low, high }) =>
        days.map((day, period) => [
          name,
          dateCell(day),
          ...[index, low, high].map((own) => amount(own[period])),
        ]),
      ),
    ]),
    Ranking: tableSheet([
      ['Place', 'Latest', `Change in ${changeOver}`, 'Direction'],
      ...ranking.map(({ name, latest, change, direction }) => [
        name,
        amount(latest),
        amount(change),
        direction,
      ]),
    ]),
    ...(spread && { Spread: byDaySheet(days, [['Spread Index', spread]]) }),
    Contributions: byDaySheet(
      days,
      result.inputs.map(({ name, contribution }) => [name, contribution]),
    ),
    Families: byDaySheet(
      days,
      result.families.map(({ family, index }) => [FAMILY_TITLES[family], index]),
    ),
    About: aboutSheet(view, simulated),
  };
  const workbook = { SheetNames: Object.keys(sheets), Sheets: sheets };
  return write(workbook, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true });
}
