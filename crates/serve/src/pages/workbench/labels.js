// What a field and its values are called. The labels come from the engine.

import { hasDeadline } from "./deadline.js";

/** @import { KeySchema, Labelled, Occasion } from "../messages.js" */

/**
 * @param {import("./question.js").Question} question
 * @param {string} name a key, which in a table is dotted
 */
export function labelOf(question, name) {
  if (name === "target" && hasDeadline(question)) return "The game must be over within";
  const applies = (/** @type {Occasion} */ when) => {
    if (when === "words") return Boolean(question.value("words") || question.task.isAboutMusic);
    return "game" in when ? when.game === question.game.name : when.command === question.command.name;
  };
  const special = question.schema.specialLabels.find(({ key, when }) => key === name && applies(when));
  const label = special?.label ?? question.keyNamed(name)?.label ?? name;
  const row = name.split(".").slice(1, -1).join(".");
  return row ? `${row}: ${label.toLowerCase()}` : label;
}

/**
 * @param {KeySchema | undefined} key
 * @param {string} value
 */
export const valueLabel = (key, value) => key?.values.find(({ name }) => name === value)?.label ?? value;

/** The entries of a menu: each value, and what it is called. */
export const entries = (/** @type {Labelled[]} */ all) => all.map(({ name, label }) => [name, label]);
