export interface ResponseFilter {
  response_sections?: string[];
  relationTypes?: string[];
  /** What had content and was left out: sections, and categories such as `incoming.uses`. */
  omitted: string[];
}

const isEmpty = (section: unknown): boolean => Object.keys(section ?? {}).length === 0;

/** Keeps the chosen sections, or all of them when there is no choice, and names those that it hid. */
export function keepSections<Sections extends object>(
  sections: Sections,
  chosen: readonly string[] | undefined,
): { kept: Partial<Sections>; omitted: string[] } {
  const entries = Object.entries(sections).filter(([, section]) => section !== undefined);
  const isChosen = (name: string) => chosen?.includes(name) ?? true;
  return {
    kept: Object.fromEntries(entries.filter(([name]) => isChosen(name))) as Partial<Sections>,
    omitted: entries.filter(([name, section]) => !isChosen(name) && !isEmpty(section)).map(([name]) => name),
  };
}
