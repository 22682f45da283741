// What the engine would accept, although somebody who types it in a form nearly always means something else.

import { hasDeadline, minutesOf } from "./deadline.js";
import { namesIn } from "./deck.js";

/**
 * @param {import("./question.js").Question} question
 * @returns {import("../messages.js").Mistake | undefined}
 */
export function misreading(question) {
  for (const field of ["suits", "ranks"].filter((list) => question.settings.has(list))) {
    const names = namesIn(question, field);
    if (names.length === 1 && /\s/.test(names[0]))
      return { field, text: `put commas between the names, as in ${names[0].split(/\s+/).join(", ")}` };
    const range = names.find((name) => /^\d+\s*(-|–|\.\.|to)\s*\d+$/.test(name));
    if (range)
      return { field, text: `\`${range}\` would be a single name; list each number, with commas between them` };
  }
  if (hasDeadline(question) && !/^\d+(\.\d+)?$/.test(minutesOf(question.value("target"))))
    return { field: "target", text: "give a number of minutes, such as 30" };
  const isShareOfOne = (/** @type {string} */ line) => /^\s*(P|edge|worth)\(.*\)\s*(<=?|~)\s*1\s*$/i.test(line);
  if (question.options.get("target")?.split("\n").some(isShareOfOne))
    return { field: "target", text: "a goal of 1 would mean 100%; write it with its sign, as in 1%" };
  return undefined;
}
