// The game: the players, the piles, what just happened, the choice at hand and the hand.

import { byId, h, redraw } from "../dom.js";
import { named, paint } from "./cards.js";
import { order } from "./connection.js";
import { readyButton, standing } from "./lobby.js";

/**
 * @typedef {import("../messages.js").Scene} Scene
 * @typedef {import("../messages.js").SeenGame} Game
 * @typedef {import("../messages.js").Choice} Choice
 */

const MOST_BACKS = 8;
/** Whether the reader has pressed the button that calls their last card, for the move that they make next. */
let isCalling = false;
const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count}\u00a0${noun}${count === 1 ? "" : "s"}`;
const isSame = (/** @type {Choice} */ one, /** @type {Choice} */ other) =>
  JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {import("../messages.js").Hint | undefined} hint
 */
export function drawFelt(scene, game, hint) {
  const { decision, hand, result } = game;
  const chances = hint && hint.ticket === decision?.ticket ? hint.chances : [];
  const isLegal = (/** @type {Choice} */ choice) =>
    decision?.options.some((option) => isSame(option.choice, choice)) ?? false;
  const chance = (/** @type {Choice} */ choice) => {
    const found = chances.find((each) => isSame(each.choice, choice));
    return found && h("span", { className: "chance" }, `${Math.round(found.chance * 100)}%`);
  };
  /** A hint rates one of several identical cards, for them all. */
  const chanceOfCard = (/** @type {import("../messages.js").SeenCard} */ { rank, suit }) =>
    hand
      ?.filter((twin) => twin.rank === rank && twin.suit?.word === suit?.word)
      .map((twin) => chance({ play: twin.id }))
      .find(Boolean);
  const hadFocus = document.activeElement === document.body || document.activeElement?.closest("#hand, #options");
  const choose = (/** @type {Choice} */ choice) => () =>
    order({ do: "move", ticket: decision?.ticket ?? 0, choice, calls: isCalling });
  if (!decision?.mayCall) isCalling = false;

  redraw(
    byId("players"),
    [scene.chairs, game.names, game.you, game.scores, game.held, game.turn, game.isReversed, game.turnsToMiss],
    () => players(scene, game),
  );
  const fromPack = /** @type {const} */ (["draw", "take"]).find(isLegal);
  drawMiddle(game, fromPack ? choose(fromPack) : null);
  redraw(byId("latest"), game.log, () => game.log.slice(-3).map((line) => h("li", {}, line)));
  byId("prompt").className = decision ? "yours" : "";
  redraw(byId("prompt"), [decision?.prompt, result, game.turn, game.you, game.names, game.isOut], () => prompt(game));
  redraw(byId("countdown"), game.pause, () => [game.pause && countdown(game.pause.seconds)]);
  byId("hint-caption").hidden = !chances.length;
  byId("hint-goal").textContent = hint?.isForPlaces ? "not losing" : "winning";
  redraw(byId("options"), [decision, chances, scene.allowsHints, result, scene.chairs, scene.you], () => {
    const others = decision?.options.filter(({ choice }) => typeof choice === "string" || !("play" in choice)) ?? [];
    const buttons = others.map(({ choice, label, named: what }, place) =>
      h(
        "button",
        { id: `option-${place}`, className: what ? "naming" : "main", onclick: choose(choice) },
        ...(what ? named(what) : [label]),
        chance(choice),
      ),
    );
    const canHint = scene.allowsHints && !game.pause && (decision?.options.length ?? 0) > 1;
    return [
      ...buttons,
      decision?.mayCall && callButton(),
      canHint && h("button", { id: "hint", onclick: () => order({ do: "hint" }) }, "Hint"),
      ...comingBack(scene, game),
    ];
  });
  byId("hand").style.setProperty("--cards", String(hand?.length ?? 0));
  redraw(byId("hand"), [hand, decision, chances], () =>
    (hand ?? []).map((card) => {
      const choice = { play: card.id };
      const properties = {
        id: `card-${card.id}`,
        className: isLegal(choice) ? "legal" : "",
        ariaDisabled: String(!isLegal(choice)),
        onclick: choose(choice),
      };
      const isCheating = decision?.options.some((option) => option.isCheating && isSame(option.choice, choice));
      const mark = isCheating ? h("span", { className: "cheat" }, "cheat") : null;
      return paint(h("button", properties, chanceOfCard(card), mark), card);
    }),
  );
  if (hadFocus && !choosable().includes(/** @type {HTMLElement} */ (document.activeElement)))
    choosable()[0]?.focus({ preventScroll: true });
}

function callButton() {
  const element = h("button", { id: "call", ariaPressed: String(isCalling) }, "Call last card");
  element.onclick = () => {
    isCalling = !isCalling;
    element.ariaPressed = String(isCalling);
  };
  return element;
}

/** What the arrow keys move between. */
export function choosable() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#hand .legal"), ...byId("options").children]);
}

/**
 * In the order of play, ending with the reader.
 * @param {Scene} scene
 * @param {Game} game
 */
function players({ chairs }, game) {
  const { names, you, scores } = game;
  const step = game.isReversed ? chairs.length - 1 : 1;
  return chairs.map((_, nth) => {
    const player = ((you ?? chairs.length - 1) + (nth + 1) * step) % chairs.length;
    const [chair, held] = [chairs[player], game.held[player]];
    const backs = Array.from({ length: Math.min(held, MOST_BACKS) }, () => h("i", { className: "back" }));
    const presence = chair.name !== names[player] ? "left" : chair.person && standing(chair, false);
    const facts = [
      game.isOut[player] ? (game.playsOn ? "finished" : "out") : counted(held, "card"),
      game.turnsToMiss[player] > 0 && `misses ${counted(game.turnsToMiss[player], "turn")}`,
      scores && counted(scores[player], "point"),
      presence,
    ];
    return h(
      "li",
      { className: "player", ariaCurrent: String(player === game.turn) },
      h("b", { dir: "auto" }, player === you ? "You" : names[player]),
      h("div", { className: "fan" }, ...backs),
      h("small", {}, ...facts.map((fact) => fact && h("span", {}, fact))),
    );
  });
}

/**
 * @param {Game} game
 * @param {(() => void) | null} draw
 */
function drawMiddle({ top, pack, penalty, request }, draw) {
  Object.assign(byId("pack"), { disabled: !draw, onclick: draw }).classList.toggle("empty", !pack);
  byId("left").textContent = `${pack} left`;
  redraw(byId("top"), top, () => [paint(h("div", { role: "img" }), top)]);
  redraw(byId("badges"), [penalty, request], () => [
    penalty > 0 && h("p", { className: "badge penalty" }, "Penalty", h("b", {}, `+${penalty}`)),
    request && h("p", { className: "badge" }, "Requested", h("b", {}, ...named(request))),
  ]);
}

function prompt(/** @type {Game} */ { decision, result, turn, you, names, isOut, playsOn }) {
  if (result)
    return [
      h("strong", {}, result.headline),
      result.reason && h("span", { id: "reason" }, result.reason),
      h("span", { id: "comparison" }, result.comparison),
    ];
  if (decision) return [decision.prompt];
  if (you !== null && isOut[you])
    return [playsOn ? "You have finished. The others play on" : "You held too many cards, and were knocked out"];
  if (turn === null) return ["Anyone who holds the same card may jump in"];
  return turn === you ? ["A bot is playing for you"] : [h("bdi", {}, names[turn]), "’s turn"];
}

/** A badge that counts the seconds down to 1. */
function countdown(/** @type {number} */ seconds) {
  const figure = h("b", {}, String(seconds));
  for (let gone = 1; gone < seconds; gone++)
    setTimeout(() => (figure.textContent = String(seconds - gone)), gone * 1000);
  return h("p", { className: "badge", role: "timer" }, "Seconds to jump in:", figure);
}

/**
 * The way into the next game, or back into this one.
 * @param {Scene} scene
 * @param {Game} game
 */
function comingBack({ chairs, you }, { result }) {
  const person = you === null ? null : chairs[you].person;
  if (person?.isReplaced)
    return [
      h("button", { id: "return", className: "main", onclick: () => order({ do: "return" }) }, "Take my seat back"),
    ];
  return [person && result && readyButton("again", person, result.matchGoesOn ? "Next game" : "Play again")];
}
