import { observationsAt, type SignalData } from '../../domain/dataset.ts';
import { describeDay, type Day } from '../../domain/day.ts';
import type { ImportChoices, ImportInspection, ImportQuestion } from '../../domain/ingest.ts';
import {
  CADENCES,
  isMeasurement,
  type Cadence,
  type Observations,
  type Series,
  type Signal,
  type SignalKind,
} from '../../domain/signal.ts';
import { counted } from '../../domain/words.ts';
import {
  CADENCE_NAMES,
  cadenceOfDays,
  cadenceOfSpans,
  datedSeries,
  usualGap,
} from '../../formats/ingest/cadence.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { firstOverlap, overlaid, updateOf } from '../../formats/ingest/revisions.ts';
import { knownReports, LATEST } from '../../methods/series/as-of.ts';
import { repairSeries } from '../../methods/series/repairs.ts';

/** A file's reports, and what they say of time whichever signal is read from them. */
export interface Issue {
  where: string;
  places: Reports[];
  spans: Cadence | undefined;
  cadence: Cadence | undefined;
  usualGap: number;
  dated: 'start' | 'end';
  choices: ImportChoices;
}

type Differences = NonNullable<ImportInspection['differences']>;

const MOST_REVISIONS_LISTED = 200;

export interface SignalUpdate {
  signal: Signal;
  observations: Map<number, Observations>;
  /** How many values the file has, of which some are new and some revised. */
  given: number;
  added: number;
  revised: number;
  revisions: Differences['revisions'];
  /** The last days of the file's first and latest report. */
  firstDay: Day;
  lastDay: Day;
  repairs: string[];
}

export function differencesOf(updates: SignalUpdate[]): Differences {
  const sum = (field: 'given' | 'added' | 'revised') =>
    updates.reduce((total, update) => total + update[field], 0);
  const [added, revised] = [sum('added'), sum('revised')];
  const revisions = updates
    .flatMap((update) => update.revisions)
    .sort((one, other) => Math.abs(other.after - other.before) - Math.abs(one.after - one.before))
    .slice(0, MOST_REVISIONS_LISTED);
  return { added, revised, unchanged: sum('given') - added - revised, revisions };
}

export function issueOf(where: string, places: Reports[], choices: ImportChoices): Issue {
  const days = places.map(({ lastDay }) => lastDay);
  const spans = cadenceOfSpans(places);
  return {
    where,
    places,
    spans,
    cadence: spans ?? cadenceOfDays(days),
    usualGap: usualGap(days),
    dated: choices.dated ?? 'end',
    choices,
  };
}

function cadenceQuestion(message: string, cadences: readonly Cadence[]): ImportQuestion {
  return {
    step: 'columns',
    message,
    option: `--cadence ${cadences.join('|')}`,
    answers: cadences.map((cadence) => ({
      label: `The reports are ${CADENCE_NAMES[cadence]}`,
      choices: { cadence },
    })),
  };
}

function settleCadence(
  issue: Issue,
  kind: SignalKind,
  stored: Signal | undefined,
  held: Map<number, Series>,
): Cadence {
  const { where, places, choices } = issue;
  const stated = issue.spans ?? choices.cadence;
  const own = stated ?? issue.cadence;
  if (!stored) {
    if (own !== undefined || kind !== 'new') return own ?? 'irregular';
    const message = `${where} has one date for each place, which does not show how long a period its counts cover. Say how often reports come.`;
    throw new Unsettled(cadenceQuestion(message, CADENCES.slice(0, -1)));
  }
  if (own === undefined || own === stored.cadence) {
    if (kind === 'new' || stored.cadence === 'month' || stated) return stored.cadence;
  }
  if (kind !== 'new') {
    // Totals and levels hold on their dates, so reports at any intervals can follow one another.
    const days = places.map(({ place, lastDay }) =>
      Int32Array.from(new Set([...(held.get(place.id)?.lastDay ?? []), ...lastDay])).sort(),
    );
    return cadenceOfDays(days) ?? stored.cadence;
  }
  const telling = stated ?? places.some(({ lastDay }) => lastDay.length >= 3);
  const hasGaps = stored.cadence === 'day' && own === 'irregular';
  if (!telling || hasGaps || stored.cadence === 'irregular') return stored.cadence;
  const message = `${where}: these reports are ${CADENCE_NAMES[own!]}, but the project's "${stored.name}" is ${CADENCE_NAMES[stored.cadence]}. Import them under another name${stated ? '' : `, or say that they are ${CADENCE_NAMES[stored.cadence]} with gaps`}.`;
  throw new Unsettled(
    stated
      ? { step: 'columns', message, option: '--column NEW_NAME=HEADER', answers: [] }
      : cadenceQuestion(message, [stored.cadence]),
  );
}

function overlapQuestion(
  where: string,
  name: string,
  { firstDay, lastDay }: Series,
  index: number,
): ImportQuestion {
  const [one, other] = [index - 1, index].map(
    (at) => `${describeDay(firstDay[at])} to ${describeDay(lastDay[at])}`,
  );
  return {
    step: 'problems',
    message: `${where}: ${name} would have overlapping periods, ${one} and ${other}, and be counted twice. Check the dates, whether they start or end their period, and the week system.`,
    option: '--dated start|end or --weeks iso|mmwr',
    answers: [],
  };
}

/** An earlier issue, imported late, would put old figures in place of newer ones. */
function olderIssueQuestion(where: string, update: SignalUpdate, latest: Day): ImportQuestion {
  return {
    step: 'problems',
    message: `${where} ends on ${describeDay(update.lastDay)}, before the project's latest report on ${describeDay(latest)}, and differs from it in ${counted(update.revised, 'value')} of ${update.signal.name}. An older issue need not be imported. If these are corrections, give the date on which they were issued.`,
    option: '--issued DATE',
    answers: [{ label: 'They are corrections', choices: { issued: latest } }],
  };
}

/** What the file's values at position `number` add to a signal. */
export function updateSignal(
  issue: Issue,
  number: number,
  fresh: Omit<Signal, 'cadence'>,
  stored?: SignalData,
): SignalUpdate {
  const { where, places, dated, choices } = issue;
  const history = new Map(
    Array.from(stored?.placeIds ?? [], (id, index) => [id, observationsAt(stored!, index)]),
  );
  const held = new Map([...history].map(([id, observations]) => [id, knownReports(observations, LATEST)]));
  const { kind } = fresh;
  const cadence = settleCadence(issue, kind, stored?.signal, held);
  const timing = { cadence, kind, spans: issue.spans !== undefined, dated, usualGap: issue.usualGap };
  const reporting = places
    .map((reports) => ({
      place: reports.place,
      series: datedSeries(reports, reports.values[number], timing, held.get(reports.place.id)),
    }))
    .filter(({ series }) => series.value.length > 0);
  const update: SignalUpdate = {
    signal: { ...(stored?.signal ?? fresh), cadence },
    observations: new Map(),
    given: reporting.reduce((count, { series }) => count + series.value.length, 0),
    added: 0,
    revised: 0,
    revisions: [],
    firstDay: reporting.reduce((day, { series }) => Math.min(day, series.lastDay[0]), Infinity),
    lastDay: reporting.reduce((day, { series }) => Math.max(day, series.lastDay.at(-1)!), -Infinity),
    repairs: [],
  };
  let latestRevised = -Infinity;
  for (const { place, series } of reporting) {
    const whole = overlaid(held.get(place.id), series);
    for (const periods of [series, whole]) {
      const overlap = firstOverlap(periods);
      if (overlap >= 0) throw new Unsettled(overlapQuestion(where, place.name, periods, overlap));
    }
    const { observations, revisions } = updateOf(
      series,
      history.get(place.id),
      choices.issued ?? update.lastDay,
    );
    if (observations.value.length === 0) continue;
    update.observations.set(place.id, observations);
    const revised = revisions.length;
    for (const revision of revisions)
      update.revisions.push({ signal: fresh.name, place: place.name, ...revision });
    update.added += observations.value.length - revised;
    update.revised += revised;
    if (revised > 0)
      latestRevised = history
        .get(place.id)!
        .knownDay.reduce((latest, day) => Math.max(latest, day), latestRevised);
    const repairsOf = (reports?: Series) =>
      reports
        ? repairSeries(
            reports,
            kind,
            place.id,
            (_, evident) => evident,
            isMeasurement({ ...fresh, cadence }),
          ).repairs.filter(({ applied }) => applied)
        : [];
    const listedBefore = new Set(repairsOf(held.get(place.id)).map(({ key }) => key));
    for (const { key, day, description } of repairsOf(whole)) {
      if (!listedBefore.has(key))
        update.repairs.push(`${place.name}, ${fresh.name}, ${describeDay(day)}: ${description}`);
    }
  }
  if (choices.issued === undefined && latestRevised > update.lastDay)
    throw new Unsettled(olderIssueQuestion(where, update, latestRevised));
  return update;
}
