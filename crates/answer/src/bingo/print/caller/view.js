// Draws the call, the board and a checked card.

import { isInPlay, judge } from "./claims.js";
import { announced, balls, byId, cards, checksum, game, letterOf } from "./game.js";
import { alphabetically } from "./lookup.js";
import { calledBalls, hasBegun, isByHand, isPrepared, roundOf } from "./progress.js";

/** @typedef {import("./progress.js").Progress} Progress */

const SIGNS = { won: "✓", disputed: "⚠", incomplete: "✗" };
/** A call with more characters is set in smaller type. */
const LONG_CALL = 40;

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className, dir: "auto" });
}

/** The button of each ball. A song's button has a tooltip, since a long label is cut short. */
export const board = game.labels.map((label) => {
  const button = element("button", "");
  button.append(element("span", label));
  if (game.hasWords) button.title = label;
  return button;
});

/** Puts the balls on the board, with words in alphabetical order, and shows the page in place of the note about scripts. */
export function layOut() {
  const hasLetterRows = game.letters !== "" && !game.hasWords && balls.length <= 100;
  const listed = game.hasWords ? [...balls].sort((a, b) => alphabetically(game.labels[a], game.labels[b])) : balls;
  for (const ball of listed) {
    if (hasLetterRows && letterOf(ball) !== letterOf(ball - 1)) byId("board").append(element("b", letterOf(ball)));
    byId("board").append(board[ball]);
    if (game.hasWords) byId("labels").append(new Option(game.labels[ball]));
  }
  document.body.className = game.hasWords ? "words" : hasLetterRows ? "letters" : "";
  document.body.style.setProperty("--columns", String(game.columns));
  document.body.style.setProperty("--rows", String(game.blanks.length / game.columns));
  document.body.style.setProperty("--per-letter", String(balls.length / 5 + 1));
  byId("no-script").remove();
  byId("caller").hidden = false;
}

/** @param {Progress} progress */
export function showGame(progress) {
  const called = calledBalls(progress);
  const [latest, ...before] = [...called].reverse();
  const round = roundOf(progress, called.length);
  const byHand = isByHand(progress);
  const isShown = latest !== undefined && (round > 0 || byHand);
  const beforehand = progress.precalled ? `${called.length} of ${progress.precalled} called beforehand` : "Eyes down";
  byId("round").textContent = round ? `Round ${round} of ${roundOf(progress, balls.length)}` : beforehand;
  byId("call").textContent = isShown ? announced(latest) : "Ready";
  byId("call").className = !isShown ? "ready" : game.labels[latest].length > LONG_CALL ? "long" : "";
  byId("last").replaceChildren(...before.slice(0, isShown ? 5 : 0).map((ball) => element("li", announced(ball))));
  byId("replaced").hidden = byId("replaced").disabled = progress.source !== "replaced";
  byId("source").value = progress.source;
  byId("next").hidden = byHand;
  byId("next").disabled = byHand || called.length === balls.length;
  byId("entry").hidden = !byHand;
  byId("undo").disabled = !hasBegun(progress);
  byId("chosen").hidden = !isPrepared(progress);
  byId("remade").hidden = progress.checksum === checksum;
  const isCalled = new Set(called);
  board.forEach((button, ball) => {
    button.setAttribute("aria-pressed", String(isCalled.has(ball)));
    button.classList.toggle("latest", isShown && ball === latest);
    button.toggleAttribute("disabled", !byHand || isCalled.has(ball));
  });
}

/**
 * Shows a card with its marks and verdicts, or says that no card has the name that was typed.
 * @param {{ typed: string, card?: import("./game.js").Card }} claim
 * @param {Progress} progress
 */
export function showClaim({ typed, card }, progress) {
  if (!card) {
    byId("verdict").replaceChildren(
      element("li", `There is no card “${typed}”. They run from ${cards[0][0]} to ${cards[cards.length - 1][0]}.`),
    );
    byId("card").replaceChildren();
    return;
  }
  const [name, player, cells] = card;
  const verdicts = judge(card, progress);
  const heading = name === player ? `Card ${name}` : `Card ${name}, player ${player}`;
  byId("verdict").replaceChildren(
    isInPlay(card)
      ? element("li", heading)
      : element("li", `${heading}. Only the first ${game.cardsInPlay} cards were to be handed out.`, "disputed"),
    ...verdicts.map(({ outcome, text }) => element("li", `${SIGNS[outcome]} ${text}`, outcome)),
  );
  const called = calledBalls(progress);
  const shownCell = (/** @type {number} */ ball, /** @type {number} */ cell) => {
    if (ball === game.blank) return element("p", game.blanks[cell], game.blanks[cell] ? "blank free" : "blank");
    const outcomes = verdicts.filter((verdict) => verdict.cells.includes(cell)).map(({ outcome }) => outcome);
    const mark = outcomes.includes("won") ? "winning" : outcomes.length > 0 ? "complete" : "marked";
    return element("p", game.labels[ball], called.includes(ball) ? mark : "");
  };
  byId("card").replaceChildren(...cells.map(shownCell));
}
