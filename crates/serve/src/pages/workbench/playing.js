// Opens a shared table for the rules in the form, or for those that the answer names.

import { byId } from "../dom.js";
import { engine } from "./engine.js";

/** @import { Mistake, Offer } from "../messages.js" */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("which-rules"));

/**
 * Goes to the new table, unless the user thinks better of it or the rules have a mistake.
 * @param {import("./question.js").Question} question
 * @param {Offer[]} offers
 * @returns {Promise<Mistake | undefined>}
 */
export async function openTable(question, offers) {
  const changes = offers.length ? await askWhich(offers) : [];
  if (!changes) return undefined;
  const settings = new Map([
    ...question.settings,
    ...changes.map(({ key, value }) => /** @type {const} */ ([key, value])),
  ]);
  const reply = await engine.send("tables", await question.toForm("simulate", settings));
  if ("mistake" in reply) return reply.mistake;
  const path = `/table/${reply.table}`;
  const wayBack = new URL(`#${new URLSearchParams([["task", "play"], ["games", "50k"], ...settings])}`, location.href);
  localStorage.setItem(`oddsmith-${path}`, reply.token);
  localStorage.setItem(`oddsmith-workbench-${path}`, wayBack.href);
  location.assign(path);
  return undefined;
}

/** The changes to the form's settings that the user chooses, or nothing if they cancel. */
async function askWhich(/** @type {Offer[]} */ offers) {
  const choices = [...offers, { name: "The settings in the form, with no change", fields: [] }];
  byId("rules-to-play").replaceChildren(...choices.map(({ name }, place) => new Option(name, String(place))));
  byId("rules-to-play").value = byId("offers").value;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  return dialog.returnValue === "open" ? choices[Number(byId("rules-to-play").value)].fields : undefined;
}
