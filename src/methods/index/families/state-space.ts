import { Refusal } from '../../../domain/refusal.ts';
import { covarianceOf, dot, symmetricEigen } from '../../numerics/linear-algebra.ts';
import { clamp } from '../../numerics/summaries.ts';
import type { Member, Panel, Transformation } from '../member.ts';
import { FIRST_VARIANCE, kalmanFilter, kalmanSmoother, type StateModel } from './kalman.ts';

const FEWEST_PERIODS = 5;
const MOST_ITERATIONS = 200;
/** EM stops when the log-likelihood gains less than this for each value of the panel. */
const TOLERANCE = 1e-6;
/** On smoothed signals the likelihood is highest when one signal has no noise and the rest are ignored. */
const LEAST_NOISE = 0.05;
const LEAST_SHOCK = 1e-6;
/** The whole period's share in a time-varying model's moments. It holds the sign through quiet spells. */
const ANCHOR = 0.5;

interface Form {
  randomWalk: boolean;
  equalNoise: boolean;
}

/** Expected products for one period: all that the M step needs. */
interface Moments {
  /** x(t)², x(t−1)² and x(t) x(t−1), over the transitions. */
  after: number;
  before: number;
  lagged: number;
  /** x², signal × x and signal², over the periods. */
  state: number;
  cross: number[];
  squares: number[];
}

interface Fitted {
  model: StateModel;
  moments: Moments;
}

/** The M step, in place. */
function maximise(model: StateModel, moments: Moments, form: Form): void {
  const { after, before, lagged, state, cross, squares } = moments;
  const persistence = form.randomWalk ? 1 : clamp(lagged / before, -1, 1);
  model.persistence = persistence;
  model.shock = Math.max(LEAST_SHOCK, after - 2 * persistence * lagged + persistence * persistence * before);
  let total = 0;
  for (let signal = 0; signal < cross.length; signal++) {
    model.loadings[signal] = cross[signal] / state;
    const unexplained = squares[signal] - model.loadings[signal] * cross[signal];
    model.noise[signal] = Math.max(LEAST_NOISE, unexplained);
    total += unexplained;
  }
  if (form.equalNoise) model.noise.fill(Math.max(LEAST_NOISE, total / cross.length));
}

/** EM, from the first principal component. */
function estimate(panel: Panel, form: Form): Fitted {
  const periods = panel[0].length;
  if (periods < FEWEST_PERIODS)
    throw new Refusal(`A state-space model needs at least ${FEWEST_PERIODS} periods.`);
  const { values, vectors } = symmetricEigen(covarianceOf(panel));
  if (!(values[0] > 1e-12)) throw new Refusal('A state-space model needs a signal that changes.');
  const squares = panel.map((signal) => dot(signal, signal) / periods);
  const loadings = vectors[0].map((weight) => weight * Math.sqrt(values[0]));
  const noise = loadings.map((loading, signal) => Math.max(LEAST_NOISE, squares[signal] - loading ** 2));
  const model = { persistence: 0.5, shock: 0.75, loadings, noise };

  let previous = -Infinity;
  for (let iteration = 1; ; iteration++) {
    const { means, variances, lagged, logLikelihood } = kalmanSmoother(model, panel);
    let total = dot(means, means);
    for (let period = 0; period < periods; period++) total += variances[period];
    const transitionsWithout = (period: number) =>
      (total - means[period] ** 2 - variances[period]) / (periods - 1);
    const moments = {
      after: transitionsWithout(0),
      before: transitionsWithout(periods - 1),
      lagged: lagged / (periods - 1),
      state: total / periods,
      cross: panel.map((signal) => dot(signal, means) / periods),
      squares,
    };
    maximise(model, moments, form);
    const converged = Math.abs(logLikelihood - previous) < TOLERANCE * periods * panel.length;
    if (converged || iteration === MOST_ITERATIONS) return { model, moments };
    previous = logLikelihood;
  }
}

/** Online EM: each period is filtered, then joins moments that fade with `halfLife` and give the next one's model. */
function filterAdapting(fitted: Fitted, panel: Panel, form: Form, halfLife: number): Float64Array {
  const whole = fitted.moments;
  const model = structuredClone(fitted.model);
  const moments = structuredClone(whole);
  const { loadings, noise } = model;
  const size = dot(loadings, loadings);
  const rate = 1 - 0.5 ** (1 / halfLife);
  const fade = (old: number, anchor: number, latest: number) =>
    old + rate * (ANCHOR * anchor + (1 - ANCHOR) * latest - old);

  const states = new Float64Array(panel[0].length);
  let mean = 0;
  let variance = 0;
  for (let period = 0; period < states.length; period++) {
    const predicted = model.persistence * mean;
    const spread = period === 0 ? FIRST_VARIANCE : model.persistence ** 2 * variance + model.shock;
    let precision = 1 / spread;
    let evidence = predicted / spread;
    for (let signal = 0; signal < panel.length; signal++) {
      const weight = loadings[signal] / noise[signal];
      precision += weight * loadings[signal];
      evidence += weight * panel[signal][period];
    }
    const state = evidence / precision;
    const square = state * state + 1 / precision;
    if (period > 0) {
      // One step of the smoother gives the period before.
      const gain = (model.persistence * variance) / spread;
      const earlier = mean + gain * (state - predicted);
      const earlierSquare = earlier * earlier + variance + gain * gain * (1 / precision - spread);
      moments.after = fade(moments.after, whole.after, square);
      moments.before = fade(moments.before, whole.before, earlierSquare);
      moments.lagged = fade(moments.lagged, whole.lagged, state * earlier + gain / precision);
    }
    moments.state = fade(moments.state, whole.state, square);
    for (let signal = 0; signal < panel.length; signal++) {
      const value = panel[signal][period];
      moments.cross[signal] = fade(moments.cross[signal], whole.cross[signal], value * state);
      moments.squares[signal] = fade(moments.squares[signal], whole.squares[signal], value * value);
    }
    maximise(model, moments, form);
    // Loadings may turn but not grow, or they would absorb the rise that the state is to show.
    const rescale = Math.sqrt(size / dot(loadings, loadings));
    for (let signal = 0; signal < panel.length; signal++) loadings[signal] *= rescale;
    states[period] = mean = state;
    variance = 1 / precision;
  }
  return states;
}

function stateSpace(form: Form, halfLife?: number): Member<Fitted> {
  // Changes return to their mean, which a random walk does not.
  const transformations: Transformation[] = form.randomWalk
    ? ['levels', 'logs']
    : ['levels', 'logs', 'differences', 'growth'];
  return {
    name: [
      halfLife ? `Time-varying state space, half-life ${halfLife} periods` : 'State space',
      form.randomWalk ? 'random walk' : 'autoregressive',
      ...(form.equalNoise ? ['equal noise'] : []),
    ].join(', '),
    family: 'stateSpace',
    transformations,
    fit: (panel) => estimate(panel, form),
    latent: (fitted, panel) =>
      halfLife ? filterAdapting(fitted, panel, form, halfLife) : kalmanFilter(fitted.model, panel).means,
  };
}

export const STATE_SPACE: Member[] = [
  stateSpace({ randomWalk: false, equalNoise: false }),
  stateSpace({ randomWalk: false, equalNoise: true }),
  stateSpace({ randomWalk: true, equalNoise: false }),
  stateSpace({ randomWalk: false, equalNoise: false }, 28),
  stateSpace({ randomWalk: true, equalNoise: true }, 56),
];
