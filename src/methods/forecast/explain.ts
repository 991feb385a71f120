import { describeDay, type Day } from '../../domain/day.ts';
import type { HorizonExplanation, PlaceExplanation } from '../../domain/explanation.ts';
import {
  EXPLAINED_MODEL,
  type Driver,
  type ExplanationView,
  type Share,
} from '../../domain/explanation-view.ts';
import { MEDIAN_INDEX, quantilesAt } from '../../domain/forecast.ts';
import { showsWholeNumbers } from '../../domain/forecast-table.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { ForecastView } from '../../domain/views.ts';
import { compareNames, counted, formatNumber, formatPercent, formatSigned } from '../../domain/words.ts';
import { sum } from '../numerics/summaries.ts';

type Feature = HorizonExplanation['features'][number];

const MOST_DRIVERS = 8;
const AREAS = { own: 'The place itself', neighbours: 'Neighbouring places' };

const byShare = (one: Share, other: Share) => other.share - one.share;

function sharesBy(features: Feature[], labelOf: (feature: Feature) => string): Share[] {
  return Array.from(Map.groupBy(features, labelOf), ([label, group]) => ({
    label,
    share: sum(group.map(({ importance }) => importance)),
  })).sort(byShare);
}

function importanceOf({ features }: HorizonExplanation): ExplanationView['importance'] {
  const groups = {
    signal: sharesBy(features, ({ signal }) => signal),
    window: sharesBy(features, ({ window }) => window),
    area: sharesBy(features, ({ area }) => AREAS[area]),
    feature: features.map(({ words, importance }) => ({ label: words, share: importance })).sort(byShare),
  };
  const [signal] = groups.signal;
  if (!signal?.share)
    return { finding: 'No feature improved on the recent level, so the model uses none.', groups };
  const [window] = groups.window;
  const nextDoor = groups.area.find(({ label }) => label === AREAS.neighbours)?.share;
  const finding = [
    `Over all places, the model learnt most from ${signal.label} (${formatPercent(signal.share)}), and from windows of ${window.label} (${formatPercent(window.share)}).`,
    nextDoor
      ? `Neighbouring places gave ${formatPercent(nextDoor)}.`
      : 'It uses nothing from neighbouring places.',
  ].join(' ');
  groups.window.sort((one, other) => compareNames(one.label, other.label));
  return { finding, groups };
}

function selectionOf({ funnel }: HorizonExplanation, selectedOn: Day): ExplanationView['selection'] {
  const [all, kept] = [funnel[0].features, funnel.at(-1)!.features];
  const finding =
    all === kept
      ? `The model uses ${counted(kept, 'feature')}, and tested no others.`
      : `Of ${counted(all, 'candidate feature')}, the model kept ${formatNumber(kept)}, chosen with the data known on ${describeDay(selectedOn)}.`;
  return { finding, selectedOn, funnel };
}

function tuningOf({ trials: errors, treeSettings }: HorizonExplanation): ExplanationView['tuning'] {
  const trials = errors.map((error, index) => ({ error, best: Math.min(...errors.slice(0, index + 1)) }));
  if (trials.length === 0) return { finding: 'The trees’ settings were not tuned.', trials, treeSettings };
  const { best } = trials.at(-1)!;
  const outcome =
    best < 0.995 * errors[0]
      ? `Trial ${errors.indexOf(best) + 1} did best, with ${formatPercent(1 - best / errors[0])} less error than the first.`
      : 'None did clearly better than the first.';
  return {
    finding: `The trees’ settings were tuned in ${counted(errors.length, 'trial')}. ${outcome}`,
    trials,
    treeSettings,
  };
}

/** `rank` is the share of past values that were lower. Ties count as not lower, so a low rank may be a common value. */
function standingOf(rank: number | null): string {
  if (rank === null) return 'not known';
  if (rank >= 0.9) return 'unusually high';
  if (rank >= 0.65) return 'higher than usual';
  if (rank > 0.35) return 'about usual';
  return rank > 0.1 ? 'on the low side' : 'among the lowest seen';
}

function driversOf(features: Feature[], { effects, ranks, usualChange }: PlaceExplanation): Driver[] {
  const all = features
    .map(({ words, name }, index) => ({
      label: words,
      name,
      standing: standingOf(ranks[index]),
      effect: effects[index],
    }))
    .filter(({ effect }) => effect !== 0)
    .sort((one, other) => Math.abs(other.effect) - Math.abs(one.effect));
  const rest = all.slice(MOST_DRIVERS);
  const summed = (label: string, effect: number) => ({ label, name: null, standing: '', effect });
  return [
    ...all.slice(0, MOST_DRIVERS),
    ...(rest.length > 0
      ? [summed(counted(rest.length, 'other feature'), sum(rest.map(({ effect }) => effect)))]
      : []),
    summed('Usual change at this horizon', usualChange),
  ];
}

/** The strongest push one way, if there is one. */
function describePush(drivers: Driver[], direction: 'up' | 'down'): string[] {
  const driver = drivers.find(({ name, effect }) => name !== null && effect > 0 === (direction === 'up'));
  if (!driver) return [];
  return [
    `“${driver.label}” was ${driver.standing}, which pushed it ${direction} by ${formatNumber(Math.abs(driver.effect))}.`,
  ];
}

/** Without a place, it explains the one with the highest forecast. */
export function explainForecast(
  { forecast, observed, targetDays }: ForecastView,
  { placeId, horizon }: { placeId?: number; horizon: number },
): ExplanationView {
  const { explanation, placeIds } = forecast;
  if (!explanation)
    throw new Refusal(
      `This forecast has no explanation. Forecast with the model ${EXPLAINED_MODEL} to get one.`,
    );
  const model = explanation.horizons.at(horizon - 1);
  if (!model)
    throw new Refusal(
      `This forecast has ${counted(explanation.horizons.length, 'horizon')}. Choose one of them, or forecast further ahead.`,
    );
  const medianOf = (place: PlaceExplanation) =>
    quantilesAt(forecast, placeIds.indexOf(place.placeId), horizon)[MEDIAN_INDEX];
  const place =
    placeId === undefined
      ? model.places.toSorted((one, other) => medianOf(other) - medianOf(one)).at(0)
      : model.places.find((candidate) => candidate.placeId === placeId);
  if (!place)
    throw new Refusal('That place was not forecast, so there is nothing to explain. Choose another.');

  const { signal, step, places } = observed;
  const { name } = places.find(({ id }) => id === place.placeId)!;
  const { recentLevel } = place;
  const unit = signal.unit || signal.name;
  const targetDay = targetDays[horizon - 1];
  const median = medianOf(place);
  const drivers = driversOf(model.features, place);
  const amount = (value: number) => formatNumber(showsWholeNumbers(observed) ? Math.round(value) : value);
  const when = `${step === 'day' ? '' : `the ${step} to `}${describeDay(targetDay)}`;
  const pushes = [describePush(drivers, 'up'), describePush(drivers, 'down')];
  const finding = [
    `For ${when}, the forecast of ${signal.name} in ${name} is ${amount(median)}, against a recent level of ${amount(recentLevel)}.`,
    ...(median < recentLevel ? pushes.reverse() : pushes).flat(),
    `The usual change at this horizon accounts for ${formatSigned(place.usualChange)}.`,
  ].join(' ');
  return {
    horizon,
    targetDay,
    unit,
    place: { id: place.placeId, name, finding, recentLevel, drivers, median },
    importance: importanceOf(model),
    selection: selectionOf(model, explanation.selectedOn),
    tuning: tuningOf(model),
  };
}
