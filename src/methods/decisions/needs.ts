import { STARTING_CARE, type Care } from '../../domain/decisions.ts';
import { STEP_DAYS, type Step } from '../../domain/step.ts';
import { counted, listed } from '../../domain/words.ts';

/** Up to a whole item, but not for floating-point dust. */
const wholeItems = (amount: number) => Math.max(0, Math.ceil(amount - 1e-9));

/** Beds in use on an average day (Little's law: admissions a day × length of stay), then each supply. */
export function needsOf(cases: number, step: Step, { admittedPercent, stayDays, supplies }: Care): number[] {
  const beds = ((cases * admittedPercent) / 100 / STEP_DAYS[step]) * stayDays;
  return [beds, ...supplies.map(({ perCase }) => cases * perCase)].map(wholeItems);
}

function perCaseWords({ admittedPercent, stayDays, supplies }: Care): string {
  const stay = Number.isInteger(stayDays) ? counted(stayDays, 'day') : `${stayDays} days`;
  const items = supplies.map(({ name, perCase }) => `${name} ${perCase}`);
  const each = items.length > 0 ? ` For each case: ${listed(items, items.length)}.` : '';
  return `${admittedPercent}% of cases are admitted, for ${stay}.${each}`;
}

export function describeCare(care: Care): string {
  const words = perCaseWords(care);
  // The figures for beds stay unchecked whatever is done to the supplies.
  return care.admittedPercent === STARTING_CARE.admittedPercent && care.stayDays === STARTING_CARE.stayDays
    ? `Starting values, to check against your disease and protocol before ordering: ${words}`
    : `Assumed, to check before ordering: ${words}`;
}
