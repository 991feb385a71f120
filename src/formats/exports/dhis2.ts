import { describeDay } from '../../domain/day.ts';
import { QUANTILE_LEVELS, quantileTitle, type DataElement } from '../../domain/forecast.ts';
import { WHOLE_AREA_ID } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Step } from '../../domain/step.ts';
import { listed } from '../../domain/words.ts';
import { dhis2Period } from './dhis2-period.ts';
import { forecastLocations, forecastPeriods, jsonText, type ForecastExport } from './forecast-rows.ts';

const PERIOD_RULES: Partial<Record<Step, string>> = {
  week: 'Its weeks end on a Sunday, Saturday, Friday, Tuesday or Wednesday. Forecast as of such a day',
  fortnight:
    'Its fortnights start on the Monday of an odd-numbered week. Forecast as of the Sunday before one, or by week',
  month: 'Its months are calendar months. Forecast as of the last day of a month',
};

const hasUidShape = (id: string) => /^[a-z][a-z\d]{10}$/i.test(id);

/** UIDs are random in both cases; codes such as YE110100001 have their shape, but in capitals alone. */
function idScheme(ids: string[]): 'UID' | 'CODE' {
  return ids.every(hasUidShape) && ids.some((id) => /[a-z]/.test(id)) ? 'UID' : 'CODE';
}

function firstRepeated<Item>(items: Item[]): Item | undefined {
  const seen = new Set<Item>();
  return items.find((item) => seen.has(item) || !seen.add(item));
}

function checkDataElements(elements: DataElement[]): void {
  if (elements.length === 0) {
    throw new Refusal(
      'DHIS2 needs a data element for each quantile that you send, and none is given. Give the id of at least one, such as the median’s (--data-element 0.5=ID). Your DHIS2 administrator has the ids.',
    );
  }
  for (const { level, id } of elements) {
    if (!QUANTILE_LEVELS.includes(level))
      throw new Refusal(`The forecast has no quantile ${level}. Choose from ${QUANTILE_LEVELS.join(', ')}.`);
    if (id === '')
      throw new Refusal(
        `The data element for the ${quantileTitle(level).toLowerCase()} has no id. Give one, or leave that quantile out.`,
      );
  }
  const level = firstRepeated(elements.map(({ level }) => level));
  if (level !== undefined) throw new Refusal(`Quantile ${level} has two data elements. Give it one.`);
  const ids = elements.map(({ id }) => id);
  const id = firstRepeated(ids);
  if (id !== undefined)
    throw new Refusal(
      `${id} is given for two quantiles, so one would overwrite the other in DHIS2. Give each its own data element.`,
    );
}

/** The whole area is left out: DHIS2 would add its value to those of the units below it. */
function organisationUnits(source: ForecastExport) {
  const places = forecastLocations(source).filter(({ id }) => id !== WHOLE_AREA_ID);
  const uncoded = places.filter(({ codes }) => codes.length === 0).map(({ name }) => name);
  if (uncoded.length > 0) {
    throw new Refusal(
      `DHIS2 finds organisation units by id or code, and the project has none for ${listed(uncoded)}. Import counts, populations or boundaries with a column of codes beside the names, and export again; or leave those places out, and forecast again.`,
    );
  }
  const uids = places.map(({ codes }) => codes.find(hasUidShape) ?? '');
  const scheme = idScheme(uids);
  const ids =
    scheme === 'UID'
      ? uids
      : places.map(({ codes }) => codes.find((code) => idScheme([code]) === 'CODE') ?? codes[0]);
  const shared = firstRepeated(ids);
  if (shared !== undefined) {
    const names = places.filter((_, index) => ids[index] === shared).map(({ name }) => name);
    throw new Refusal(
      `${listed(names)} share the code ${shared}. Merge them if they are one place, and forecast again.`,
    );
  }
  return { scheme, units: places.map(({ quantile }, index) => ({ orgUnit: ids[index], quantile })) };
}

export function dhis2DataValueSet(source: ForecastExport, elements: DataElement[]): string {
  const { step } = source.view.observed;
  const periods = forecastPeriods(source.view).map(({ horizon, firstDay, lastDay }) => {
    const period = dhis2Period(firstDay, step);
    if (period) return { horizon, period };
    throw new Refusal(
      `DHIS2 has no period from ${describeDay(firstDay)} to ${describeDay(lastDay)}. ${PERIOD_RULES[step]}, and export again.`,
    );
  });
  const { scheme, units } = organisationUnits(source);
  checkDataElements(elements);
  const dataValues = units.flatMap(({ orgUnit, quantile }) =>
    periods.flatMap(({ horizon, period }) =>
      elements.map(({ level, id }) => ({
        dataElement: id,
        period,
        orgUnit,
        value: String(quantile(horizon, level)),
      })),
    ),
  );
  return jsonText({
    dataElementIdScheme: idScheme(elements.map(({ id }) => id)),
    orgUnitIdScheme: scheme,
    dataValues,
  });
}
