// Beside the game: the seats, the invitation and what the host can do.

import { byId, h, redraw } from "../dom.js";
import { order } from "./connection.js";

/**
 * @typedef {import("../messages.js").Scene} Scene
 * @typedef {import("../messages.js").SeenChair} Chair
 */

const asHost = (/** @type {import("../messages.js").HostOrder} */ given) => order({ do: "host", ...given });

/**
 * What there is to know about who is in a chair.
 * @param {Chair} chair
 * @param {boolean} isBetweenGames
 */
export function standing({ person, bot }, isBetweenGames) {
  if (!person) return isBetweenGames ? "a bot plays if nobody sits here" : bot;
  if (person.isReplaced) return "a bot plays";
  if (!person.isPresent) return "away";
  if (!isBetweenGames) return "";
  // The host need not be ready in order to deal.
  return person.isReady ? "✓ ready" : person.isHost ? "" : "not ready";
}

/**
 * @param {string} id
 * @param {import("../messages.js").SeenPerson} person
 * @param {string} label
 */
export function readyButton(id, { isReady }, label) {
  return h(
    "button",
    { id, className: isReady ? "" : "main", onclick: () => order({ do: "ready", on: !isReady }) },
    isReady ? "✓ Ready, and waiting" : label,
  );
}

function whatToWaitFor(/** @type {Scene} */ { chairs, you, host, game, hasFreeSeat }) {
  if (game?.result) return "The next game begins when everyone is ready.";
  if (!game && !hasFreeSeat) return "Every seat is taken, so the game begins when everyone is ready.";
  if (!game)
    return `${host ? "Deal when your guests are" : "The host deals when everyone is"} ready. Bots take the seats that are still free.`;
  if (you !== null) return "";
  const isSomeoneAway = chairs.some(({ person }) => person && !person.isPresent);
  return `You are watching. ${isSomeoneAway ? "If you were playing, you can take your seat back now. A new player" : "You"} can take a free seat after this game.`;
}

export function drawLobby(/** @type {Scene} */ scene) {
  const { chairs, you, host, game, link } = scene;
  const isBetweenGames = !game || game.result !== null;
  const own = you === null ? null : chairs[you].person;
  redraw(byId("chairs"), [chairs, you, isBetweenGames, !host], () =>
    chairs.map((_, player) => seat(scene, player, isBetweenGames)),
  );
  byId("sit").hidden = you !== null || !(scene.hasFreeSeat || chairs.some(({ person }) => person && !person.isPresent));
  const isSeatKept = !isBetweenGames || game?.result?.matchGoesOn;
  redraw(byId("yours"), [own, isBetweenGames, isSeatKept, !host], () => [
    own && !own.isReplaced && isBetweenGames && readyButton("ready", own, "I’m ready"),
    host &&
      isBetweenGames &&
      h("button", { id: "deal", className: own ? "main" : "", onclick: () => asHost({ to: "deal" }) }, "Deal"),
    own &&
      !own.isReplaced &&
      h(
        "button",
        { id: "leave", onclick: () => order({ do: "leave" }) },
        isSeatKept ? "Let a bot play for me" : "Stand up",
      ),
  ]);
  byId("waiting").textContent = whatToWaitFor(scene);
  const hostIs = host
    ? "You are the host."
    : scene.hostName
      ? `${scene.hostName} is the host.`
      : "The host has no seat.";
  for (const line of document.querySelectorAll(".host-is")) line.textContent = hostIs;

  byId("link").value = link;
  byId("local").hidden = !host || !/^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);
  byId("log-panel").hidden = !game;
  redraw(byId("log"), game?.log, () => (game?.log ?? []).map((line) => h("li", {}, line)));
  byId("hosting").hidden = !host;
  if (host) redraw(byId("host"), [scene.allowsHints, scene.hurriesBots, scene.games, host], () => hosting(scene));
}

/**
 * @param {Scene} scene
 * @param {number} player
 * @param {boolean} isBetweenGames
 */
function seat({ chairs, you, host }, player, isBetweenGames) {
  const chair = chairs[player];
  const isOfABot = !chair.person || chair.person.isReplaced;
  const facts = [chair.person?.isHost && "host", standing(chair, isBetweenGames), chair.wins ? `won ${chair.wins}` : ""]
    .filter(Boolean)
    .join(" · ");
  const bots = host?.bots.map((bot) => new Option(bot)) ?? [];
  const menu = h(
    "select",
    { id: `bot-${player}`, ariaLabel: `The bot of seat ${player + 1}`, value: chair.bot },
    ...bots,
  );
  menu.onchange = () => asHost({ to: "choose-bot", player, bot: menu.value });
  return h(
    "li",
    { className: "row" },
    h(
      "span",
      { className: "who" },
      h("bdi", {}, chair.person || !isBetweenGames ? chair.name : "Free seat"),
      player === you && " (you)",
      h("small", {}, facts),
    ),
    host && isOfABot && isBetweenGames && menu,
    (host || (you !== null && !chair.person?.isPresent)) &&
      !isOfABot &&
      player !== you &&
      h("button", { id: `replace-${player}`, onclick: () => order({ do: "hand-to-bot", player }) }, "Give to a bot"),
  );
}

function hosting(/** @type {Scene} */ { allowsHints, hurriesBots, games, host }) {
  const unsaved = host?.gamesNotDownloaded ?? 0;
  const warning = unsaved
    ? ` The record of ${unsaved === 1 ? "one game" : `${unsaved} games`} has not been downloaded, and will be lost.`
    : "";
  const tick = (
    /** @type {"allow-hints" | "hurry-bots"} */ id,
    /** @type {boolean} */ checked,
    /** @type {string} */ label,
  ) =>
    h(
      "label",
      { className: "row" },
      h("input", { id, type: "checkbox", checked, onchange: () => asHost({ to: id, on: !checked }) }),
      label,
    );
  return [
    tick("allow-hints", allowsHints, "Allow hints"),
    tick("hurry-bots", hurriesBots, "Bots play without a pause"),
    h(
      "div",
      { className: "row" },
      h("button", { id: "record", disabled: !games, onclick: () => asHost({ to: "send-record" }) }, "↓ games.csv"),
      h(
        "button",
        { id: "close", onclick: () => confirm(`Close this table for everyone?${warning}`) && asHost({ to: "close" }) },
        "Close the table",
      ),
    ),
  ];
}
