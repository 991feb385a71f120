import { formatDay } from '../../domain/day.ts';
import { QUANTILE_LEVELS, quantilesAt, withWholeArea, type Forecast } from '../../domain/forecast.ts';
import { WHOLE_AREA, WHOLE_AREA_ID } from '../../domain/place.ts';
import type { Signal } from '../../domain/signal.ts';
import { addSteps, type Step } from '../../domain/step.ts';
import { csvNumber, csvPrefix } from './csv.ts';

const HEADER = 'reference_date,target,horizon,location,target_end_date,output_type,output_type_id,value\n';
const SIGNIFICANT_DIGITS = 8;

/** Folder and file names within a hub. */
export function hubversePath({ model, origin }: Forecast): string[] {
  const team = `epidesk-${model.replaceAll(/\W/g, '_')}`;
  return ['model-output', team, `${formatDay(origin)}-${team}.csv`];
}

/** Named as hubs do, such as "wk inc cases". */
export function hubverseTarget(signal: Signal, step: Step): string {
  return `${step === 'week' ? 'wk' : step} ${signal.kind === 'level' ? 'mean' : 'inc'} ${signal.name}`;
}

/** Places come in the order of `places`. */
export function hubverseCsv(
  ofPlaces: Forecast,
  signal: Signal,
  step: Step,
  places: readonly { id: number; name: string }[],
): string {
  const forecast = withWholeArea(ofPlaces);
  const start = csvPrefix([formatDay(forecast.origin), hubverseTarget(signal, step)]);
  const indexOf = new Map(Array.from(forecast.placeIds, (placeId, index) => [placeId, index]));
  let text = HEADER;
  for (const { id, name } of [...places, { id: WHOLE_AREA_ID, name: WHOLE_AREA }]) {
    const index = indexOf.get(id);
    if (index === undefined) continue;
    const location = csvPrefix([name]);
    for (let horizon = 1; horizon <= forecast.horizons; horizon++) {
      const prefix = `${start}${horizon},${location}${formatDay(addSteps(forecast.origin, step, horizon))},quantile,`;
      quantilesAt(forecast, index, horizon).forEach((value, level) => {
        text += `${prefix}${QUANTILE_LEVELS[level]},${csvNumber(value, SIGNIFICANT_DIGITS)}\n`;
      });
    }
  }
  return text;
}
