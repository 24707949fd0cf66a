const WHISPER = /^(\/w(?:hisper)?\s+)(.*)$/is;

/** The ways to finish the name in a whisper that is being typed. */
export function completeWhisper(text: string, names: readonly string[]): { name: string; text: string }[] {
  const [, command, begun] = WHISPER.exec(text) ?? [];
  if (command === undefined) return [];
  return [...new Set(names)]
    .filter((name) => name.toLowerCase().startsWith(begun.toLowerCase()))
    .map((name) => ({ name, text: `${command}${name} ` }));
}
