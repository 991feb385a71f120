import { describeDay } from '../../domain/day.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { aside, list, markup, type Markup } from './markup.ts';

const MOST_REPAIRS = 10;

function gapsOf({ places, days, values, signal, step, knownPlaces }: SeriesOverview): string[] {
  const period = knownPlaces.findLastIndex((known) => known > 0);
  if (period < 0) return [];
  const silent = places.filter((_, row) => Number.isNaN(values[row * days.length + period]));
  if (silent.length === 0) return [];
  const names = silent.map(({ name }) => name);
  return [
    `For the ${step} to ${describeDay(days[period])}, the figure for ${signal.name} is unknown in ${counted(names.length, 'place')}: ${listed(names, 15)}.`,
  ];
}

function repairsOf({ repairs, places }: SeriesOverview, applied: boolean, title: string): Markup[] {
  const names = new Map(places.map(({ id, name }) => [id, name]));
  const items = repairs
    .filter((repair) => repair.applied === applied)
    .sort((one, other) => other.day - one.day)
    .map(
      ({ placeId, day, description }) =>
        markup`<bdi>${names.get(placeId) ?? 'Part of a merged place'}</bdi>, ${describeDay(day)}: ${description}`,
    );
  return items.length === 0
    ? []
    : [
        markup`<h3>${title}, latest first</h3>${!applied && aside('These repairs are only suggested. The Data screen switches them on.')}${list(items, MOST_REPAIRS)}`,
      ];
}

export function problemsSection({ overview, refusals }: ReportContent) {
  const parts = [
    ...[...refusals, ...(overview ? gapsOf(overview) : [])].map((text) => markup`<p>${text}</p>`),
    ...(overview ? repairsOf(overview, true, 'Repaired values') : []),
    ...(overview ? repairsOf(overview, false, 'Doubtful values that were used as reported') : []),
  ];
  return parts.length === 0 ? undefined : markup`${parts}`;
}

export function methodsSection({
  project,
  view,
  model,
  reproduction,
  index,
  timeline,
  sections,
}: ReportContent) {
  const paragraph = (title: string, text: string) => markup`<p><strong>${title}.</strong> ${text}</p>`;
  const sources = project.imports
    .toReversed()
    .map(({ fileNames, summary }) => markup`<bdi>${listed(fileNames, 3)}</bdi>: ${summary}`);
  return markup`${
    view &&
    paragraph(
      'Forecast',
      `${model ? `${model.title} (${model.name}): ${model.description}` : `Model ${view.forecast.model}.`} It used data up to ${describeDay(view.forecast.origin)}, with seed ${view.run.seed}.`,
    )
  }${view && view.forecast.notes.length > 0 && list(view.forecast.notes)}
${reproduction && paragraph('Alerts and transmission', 'An alert is a count far above those of the periods just before it (the EARS method). The reproduction number is the average number of cases that one case causes, estimated by Cori’s method.')}
${
  sections.includes('index') &&
  index &&
  paragraph(
    'Index',
    `It is made from ${listed(
      index.result.inputs.map(({ name }) => name),
      10,
    )} by ${formatNumber(index.result.families.reduce((sum, { members }) => sum + members, 0))} members, from data up to ${describeDay(index.run.settings.origin)}. ${index.result.notes.join(' ')}`,
  )
}
${sections.includes('interventions') && timeline && paragraph('Interventions', timeline.method)}
${sources.length > 0 && markup`<h3>Sources, latest first</h3>${list(sources)}`}`;
}
