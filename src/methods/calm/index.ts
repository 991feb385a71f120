import { counted } from '../../domain/words.ts';
import { dynamicsOf } from '../forecast/dynamics.ts';
import { scaleOf } from '../forecast/errors.ts';
import type { Forecaster, StageContext } from '../forecast/forecaster.ts';
import { quantilesFromChanges } from '../forecast/leads.ts';
import { mean, sum } from '../numerics/summaries.ts';
import { predictTrees } from '../trees/index.ts';
import { choose } from './choose.ts';
import { explain } from './explain.ts';
import { fitLeads, periodsNeeded, type LeadFit } from './fit.ts';
import { leadOf } from './rows.ts';
import { selectionDay, selectionHorizons } from './schedule.ts';
import { screen } from './screen.ts';

function shortageNote(context: StageContext): string {
  const { history, settings } = context;
  const needed = periodsNeeded(leadOf(context, settings.horizons), history.width);
  const found = history.length < needed ? `has ${history.length}` : 'these have too many gaps';
  return (
    `CALM needs ${counted(needed, history.period)} of reports to forecast ` +
    `${counted(settings.horizons, settings.step)} ahead, and ${found}. ` +
    'Forecast less far ahead, or choose the automatic model.'
  );
}

/** The Cholera Artificial Learning Model (Badkundri and others), for any disease. See docs/calm.md. */
export const calm: Forecaster<LeadFit[]> = {
  name: 'calm',
  title: 'CALM',
  description:
    'Searches thousands of features of every signal, here and in neighbouring places, and explains each forecast.',
  cost: 10,
  stages: { screen, choose },

  needs: ({ firstDay, origin, settings }) =>
    selectionHorizons(settings.horizons).map((_, part) => ({
      model: 'calm',
      name: 'choose',
      origin: selectionDay(firstDay, origin),
      part,
    })),

  fit: fitLeads,

  predict(fits, context) {
    if (fits.length === 0) return { quantiles: new Float64Array(), notes: [shortageNote(context)] };
    const dynamics = dynamicsOf(context.history);
    const changes = fits.map(({ members, present }) =>
      members.map((member) => predictTrees(member, present)),
    );
    const quantiles = quantilesFromChanges(
      dynamics,
      fits.map(({ lead }) => lead),
      (moment) =>
        fits.map(({ errors, ahead, carried, trust }, index) => {
          const learnt = mean(changes[index].map((member) => member[moment.place]));
          const expected = sum(carried[moment.place]) + trust * learnt;
          const scale = scaleOf(dynamics, moment, ahead);
          return errors.map((error) => expected + scale * error);
        }),
    );
    const notes = fits.some(({ selection }) => selection.funnel.length === 0)
      ? ['Where the history was too short to test other features, CALM used only recent levels and growth.']
      : [];
    return { quantiles, notes, explanation: explain(dynamics, fits, quantiles) };
  },
};
