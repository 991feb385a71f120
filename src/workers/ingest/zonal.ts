import type { Boundary } from '../../domain/boundary.ts';
import { PREVIEW_ROWS, type ImportChanges } from '../../domain/ingest.ts';
import type { Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Signal } from '../../domain/signal.ts';
import { formatDay } from '../../domain/day.ts';
import { counted } from '../../domain/words.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { describeCounts } from './describe.ts';
import type { Context, PlanInput } from './plan.ts';
import { issueOf, updateSignal } from './signals.ts';
import { liesWithin } from '../../methods/zones/locate.ts';

export interface Zone {
  place: Place;
  boundary: Boundary;
}

const MOST_VALUES = 50e6;

/** The places as they are shown, each with its own boundary and those of its merged parts that lie outside it. */
export function zonesOf({ project: { places }, boundaries }: PlanInput): Zone[] {
  const parts = Map.groupBy(places, ({ mergedInto }) => mergedInto);
  return (parts.get(null) ?? []).flatMap((place) => {
    const own = boundaries.get(place.id) ?? [];
    const merged = (parts.get(place.id) ?? []).flatMap(({ id }) => boundaries.get(id) ?? []);
    const boundary = [...own, ...merged.filter((polygon) => !liesWithin(polygon, own))];
    return boundary.length > 0 ? { place, boundary } : [];
  });
}

export function refuseTooMany(where: string, places: number, periods: number): void {
  if (places * periods <= MOST_VALUES) return;
  throw new Refusal(
    `${where} spans ${counted(periods, 'period')} for ${counted(places, 'place')}, past the limit of ${counted(MOST_VALUES, 'value')}. Check its dates, or import it in parts.`,
  );
}

/** What reports of whole periods, with values for each of `signals`, add to the project. */
export function signalChanges(
  { where, choices, project, inspection }: Context,
  signals: Omit<Signal, 'id' | 'cadence'>[],
  reports: Reports[],
): ImportChanges['signals'] {
  const issue = issueOf(where, reports, { ...choices, cadence: 'day', dated: 'end' });
  let id = Math.max(0, ...project.signals.map(({ signal }) => signal.id));
  const updates = signals.map((fresh, number) => {
    const stored = project.signals.find(({ signal }) => signal.name === fresh.name);
    const { kind, unit } = stored?.signal ?? fresh;
    if (kind !== fresh.kind || unit !== fresh.unit) {
      throw new Refusal(
        `The project's "${fresh.name}" has another unit or kind than ${where}. Import it under another name.`,
      );
    }
    return updateSignal(issue, number, { ...fresh, id: ++id }, stored);
  });
  const [{ signal, firstDay, lastDay }] = updates;
  inspection.period = { cadence: signal.cadence, firstDay, lastDay };
  inspection.preview = {
    headers: ['location', 'date', ...signals.map(({ name }) => name)],
    rows: reports
      .slice(0, PREVIEW_ROWS)
      .map(({ place, lastDay: days, values }) => [
        place.name,
        formatDay(days[0]),
        ...values.map(([value]) => (Number.isNaN(value) ? '' : String(Number(value.toPrecision(6))))),
      ]),
  };
  const news = updates.filter(({ observations }) => observations.size > 0);
  inspection.summary = describeCounts(updates, reports.length);
  return news.map(({ signal, observations }) => ({ signal, observations }));
}
