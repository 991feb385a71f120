/** The options of a list in which each name is its own value. */
export const optionsOf = (names: string[]) => names.map((name) => ({ label: name, value: name }));
