import type { Command } from 'commander';
import { formatDay, type Day } from '../domain/day.ts';
import {
  EXPLAINED_MODEL,
  GROUPING_TITLES,
  type ExplanationView,
  type Grouping,
} from '../domain/explanation-view.ts';
import { nameKey } from '../domain/names.ts';
import { shownPlaceIds, type Place } from '../domain/place.ts';
import { Refusal } from '../domain/refusal.ts';
import { formatNumber, formatPercent, formatSigned, listed } from '../domain/words.ts';
import { withNewForecast } from './new-forecast.ts';
import { parseDay, parseWholeNumber, withForecastOptions, type ForecastOptions } from './options.ts';
import { print, textTable } from './output.ts';
import { withProject } from './workspace.ts';

type Options = ForecastOptions & { asOf?: Day; place?: string; horizon: number; json?: boolean };

const USUAL_HORIZONS = 4;

function placeNamed(places: Place[], text: string): number {
  const shownAs = shownPlaceIds(places);
  const shown = places.filter(({ id }) => shownAs.has(id));
  const named = shown.filter(({ name, aliases, codes }) =>
    [name, ...aliases, ...codes].some((one) => nameKey(one) === nameKey(text)),
  );
  const place = named.length === 1 ? named[0] : named.find(({ name }) => name === text);
  if (place) return shownAs.get(place.id)!;
  const names = (named.length > 0 ? named : shown.filter(({ mergedInto }) => mergedInto === null)).map(
    ({ name }) => name,
  );
  throw new Refusal(`"${text}" does not name one place in use. Choose from ${listed(names, 25)}.`);
}

function explanationText({ unit, place, importance, selection, tuning }: ExplanationView): string {
  const groupings = Object.keys(GROUPING_TITLES) as Grouping[];
  return [
    `${place.finding}\n`,
    textTable({
      headers: ['What moved the forecast', 'Its value was', `Effect (${unit})`],
      rows: [
        ['Recent level', '', formatNumber(place.recentLevel)],
        ...place.drivers.map(({ label, standing, effect }) => [label, standing, formatSigned(effect)]),
        ['Forecast (median)', '', formatNumber(place.median)],
      ],
    }),
    `${importance.finding}\n`,
    ...groupings.map((grouping) =>
      textTable({
        headers: [GROUPING_TITLES[grouping], 'Importance'],
        rows: importance.groups[grouping].map(({ label, share }) => [label, formatPercent(share)]),
      }),
    ),
    `${selection.finding}\n`,
    textTable({
      headers: ['Step', 'Features left'],
      rows: selection.funnel.map(({ step, features }) => [step, formatNumber(features)]),
    }),
    `${tuning.finding}\n`,
    textTable({
      headers: ['Trial', 'Error', 'Best so far'],
      rows: tuning.trials.map(({ error, best }, index) => [index + 1, error, best].map(formatNumber)),
    }),
    textTable({
      headers: ['Setting of the trees', 'Value'],
      rows: Object.entries(tuning.treeSettings).map(([name, value]) => [name, formatNumber(value)]),
    }),
  ].join('\n');
}

function explanationJson(view: ExplanationView): string {
  const selection = { ...view.selection, selectedOn: formatDay(view.selection.selectedOn) };
  return `${JSON.stringify({ ...view, targetDay: formatDay(view.targetDay), selection }, null, 2)}\n`;
}

function explain(project: string, { asOf, place, horizon, json, ...settings }: Options): Promise<void> {
  const { horizons = Math.max(USUAL_HORIZONS, horizon) } = settings;
  if (horizon < 1 || horizon > horizons) throw new Refusal(`Give a --horizon from 1 to ${horizons}.`);
  return withProject(project, async (workspace) => {
    const { places } = (await workspace.call('project.summary', {}))!;
    const placeId = place === undefined ? undefined : placeNamed(places, place);
    const request = { ...settings, horizons, model: EXPLAINED_MODEL, origin: asOf };
    const view = await withNewForecast(workspace, request, (runId) =>
      workspace.call('forecast.explain', { runId, placeId, horizon }),
    );
    print(json ? explanationJson(view) : explanationText(view));
  });
}

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description(
      `forecast with ${EXPLAINED_MODEL}, and say how the model was made and what moved one forecast`,
    )
    .argument('<project>', 'the project file')
    .option('--as-of <date>', 'the last day whose data may be used (default: the latest report)', parseDay)
    .option('--place <name>', 'a name or code (default: the place with the highest forecast)')
    .option('--horizon <number>', 'which step ahead to explain', parseWholeNumber, 1)
    .option('--json', 'print JSON');
  withForecastOptions(command).action(explain);
}
