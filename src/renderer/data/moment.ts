const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** An ISO 8601 moment, on the user's clock. */
export function describeMoment(moment: string): string {
  return moments.format(new Date(moment));
}
