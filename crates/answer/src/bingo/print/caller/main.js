// Calls a game of bingo and checks claims: holds the game, and says what each control does to it.

import { listenToRemote, onEntry, onPress } from "./controls.js";
import { byId, game } from "./game.js";
import { ballsNamed, cardNamed } from "./lookup.js";
import { FIRST_SOURCE, calledBalls, followingSource, hasBegun, isPrepared, newGame, resumed } from "./progress.js";
import { save, savedGame } from "./storage.js";
import { board, layOut, showClaim, showGame } from "./view.js";

/** When a typed text fits several balls, at most this many of them are named. */
const MAX_NAMED = 3;

let progress = resumed(savedGame() ?? newGame(FIRST_SOURCE));
let isSaved = true;
/** @type {Parameters<typeof showClaim>[0] | undefined} */
let claim;

function show() {
  showGame(progress);
  byId("unsaved").hidden = isSaved;
  byId("claim").hidden = !claim;
  if (claim) showClaim(claim, progress);
}

function tell(/** @type {string} */ notice) {
  byId("notice").textContent = notice;
}

/** Changes the game, and saves it. */
function update(/** @type {Partial<import("./progress.js").Progress>} */ change) {
  progress = { ...progress, ...change };
  isSaved = save(progress);
  tell("");
  show();
}

function callByHand(/** @type {number} */ ball) {
  update({ order: [...calledBalls(progress), ball], called: progress.called + 1 });
}

function callTyped(/** @type {string} */ typed) {
  const found = ballsNamed(typed);
  if (found.length === 0) return tell(`“${typed}” is not on the board.`);
  if (found.every((ball) => calledBalls(progress).includes(ball))) return tell(`“${typed}” has been called already.`);
  if (found.length === 1) return callByHand(found[0]);
  const named = found
    .slice(0, MAX_NAMED)
    .map((ball) => `“${game.labels[ball]}”`)
    .join(", ");
  const others = found.length > MAX_NAMED ? ` and ${found.length - MAX_NAMED} more` : "";
  tell(`“${typed}” could be ${named}${others}. Type more of it, or tap it on the board.`);
}

function closeClaim() {
  claim = undefined;
  show();
}

function restart(/** @type {string} */ source, notice = "") {
  if (hasBegun(progress) && !confirm(`End this game, and start a new one? ${notice}`.trim())) return show();
  claim = undefined;
  update(newGame(source));
  tell(notice);
}

onPress(byId("next"), () => update({ called: progress.called + 1 }));
onPress(byId("undo"), () => update({ called: progress.called - 1 }));
onPress(byId("close"), closeClaim);
onPress(byId("restart"), () => {
  const source = followingSource(progress);
  restart(
    source,
    isPrepared(progress) && source === "fair" ? "No prepared draw is left, so the new game is a fair draw." : "",
  );
});
board.forEach((button, ball) => onPress(button, () => callByHand(ball)));
onEntry(byId("drawn"), callTyped);
onEntry(byId("number"), (typed) => {
  claim = { typed, card: cardNamed(typed) };
  show();
  byId("claim").scrollIntoView({ block: "nearest" });
});
byId("source").onchange = () => {
  // While the list has the focus, a remote that sends the up and down arrows would choose another draw.
  byId("source").blur();
  restart(byId("source").value);
};
listenToRemote();
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeClaim());

// A second window has moved the game on.
window.addEventListener("storage", () => {
  progress = resumed(savedGame() ?? progress);
  show();
});
window.addEventListener("beforeunload", (event) => !isSaved && hasBegun(progress) && event.preventDefault());

layOut();
// Saving at once shows before the first call whether the browser allows it.
update({});
