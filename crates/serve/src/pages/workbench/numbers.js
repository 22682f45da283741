// Numbers as people type them.

/**
 * A number as the engine reads it. Anything doubtful is passed on as it is, to be refused with a reason.
 * @param {string} name the setting
 * @param {string} text
 */
export function plainNumber(name, text) {
  const clock = /^(\d+):([0-5]\d)$/.exec(text.trim());
  if (clock && name.startsWith("seconds-")) return String(60 * Number(clock[1]) + Number(clock[2]));
  return /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?%?$/.test(text.trim()) ? text.replaceAll(",", "") : text;
}
