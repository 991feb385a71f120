/** A request that cannot be met. Its message names the cause and the way out, and is shown to the user as it is. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** The user stopped a job. */
export class Cancelled extends Error {
  override name = 'Cancelled';

  constructor() {
    super('Cancelled. Nothing was changed.');
  }
}
