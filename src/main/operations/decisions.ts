import * as z from 'zod';
import { CAUTIOUS_LEVELS, countsEvents } from '../../domain/decisions.ts';
import { PLACE_LEVELS } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { forecastStep, storedStep, type Signal } from '../../domain/signal.ts';
import { STEP_DAYS, STEPS } from '../../domain/step.ts';
import { saveDecisionSettings } from '../store/decisions.ts';
import { readDecisionSettings } from '../store/read/decisions.ts';
import { id, operation } from './operation.ts';
import { readView } from './views.ts';

const signal = z.string().optional();
const recent = z.boolean().optional();
const between = (least: number, most: number) => {
  const error = `give a number from ${least} to ${most}`;
  return z.number({ error }).min(least, { error }).max(most, { error });
};

const care = z.strictObject({
  admittedPercent: between(0, 100),
  stayDays: between(0, 365),
  supplies: z
    .array(
      z.strictObject({
        name: z.string().trim().min(1, 'give the supply a name').max(80),
        perCase: between(0, 1e6),
      }),
    )
    .max(30),
  cautiousLevel: z.number().refine((level) => CAUTIOUS_LEVELS.some((known) => known === level), {
    error: `choose from ${CAUTIOUS_LEVELS.join(', ')}`,
  }),
});

function requireCounts(chosen: Signal, what: string): void {
  if (countsEvents(chosen)) return;
  throw new Refusal(
    `${what} counts of new events, but ${chosen.name} is a level or a measurement. Choose a signal such as cases.`,
  );
}

export const decisionOperations = {
  'decisions.view': operation({ runId: id }, (input, session) => readView(session, 'decisions.view', input)),

  'decisions.settings': operation({ signal }, (input, session) => {
    const chosen = session.signal(input.signal);
    return { signal: chosen, settings: readDecisionSettings(session.store.database, chosen.name) };
  }),

  /** What is not given stays as it is. A threshold whose value is null is removed. */
  'decisions.set': operation(
    {
      signal,
      threshold: z
        .strictObject({ step: z.enum(STEPS), value: between(0, 1e12).nullable(), rate: z.boolean() })
        .optional(),
      serialInterval: z.strictObject({ mean: between(1.1, 60), deviation: between(0.1, 60) }).optional(),
      care: care.optional(),
    },
    (input, session) => {
      const chosen = session.signal(input.signal);
      const { database } = session.store;
      if (input.threshold?.rate) requireCounts(chosen, 'A rate needs');
      if (input.care) requireCounts(chosen, 'Beds and supplies need');
      if (input.serialInterval) requireCounts(chosen, 'The reproduction number needs');
      const stored = readDecisionSettings(database, chosen.name);
      const thresholds = { ...stored.thresholds };
      if (input.threshold) {
        const { step, value, rate } = input.threshold;
        thresholds[step] = value === null ? undefined : { value, rate };
      }
      saveDecisionSettings(database, chosen.name, {
        thresholds,
        serialInterval: input.serialInterval ?? stored.serialInterval,
        care: input.care ?? stored.care,
      });
      session.changed();
    },
  ),

  'decisions.reproduction': operation({ signal, recent }, (input, session) => {
    const chosen = session.signal(input.signal);
    requireCounts(chosen, 'The reproduction number needs');
    return readView(session, 'decisions.reproduction', { ...input, signal: chosen.name });
  }),

  /** The alerts on one curve: a place's, or with null the whole area's. */
  'decisions.curveAlerts': operation(
    { signal, step: z.enum(STEPS), level: z.enum(PLACE_LEVELS).optional(), placeId: id.nullable() },
    (input, session) =>
      readView(session, 'decisions.curveAlerts', { ...input, signal: session.signal(input.signal).name }),
  ),

  'decisions.alerts': operation(
    { signal, recent, step: z.enum(STEPS).optional(), level: z.enum(PLACE_LEVELS).optional() },
    (input, session) => {
      const chosen = session.signal(input.signal);
      requireCounts(chosen, 'Alerts need');
      const stored = storedStep(chosen);
      // The first weeks of daily reports are too few to make a baseline of weeks.
      const isNew = chosen.lastDay - chosen.firstDay < 5 * STEP_DAYS.week && chosen.cadence === 'day';
      const { step = isNew ? stored : forecastStep(chosen) } = input;
      if (STEP_DAYS[step] < STEP_DAYS[stored]) {
        throw new Refusal(
          `${chosen.name} is reported by ${stored}, so it has no alerts by ${step}. Choose ${stored} or longer.`,
        );
      }
      return readView(session, 'decisions.alerts', { ...input, signal: chosen.name, step });
    },
  ),
};
