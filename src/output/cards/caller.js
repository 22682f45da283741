// Calls a game of bingo, and checks claims. A ball is its place in the pool, from 0.

/**
 * @typedef {object} Game
 * @property {string[]} labels what is printed on each ball
 * @property {boolean} hasWords
 * @property {string} letters those that head the columns, if any
 * @property {number} columns
 * @property {number} blank what stands for a cell without a ball
 * @property {string[]} blanks what each cell shows if it has no ball
 * @property {number} precalled
 * @property {Prize[]} prizes
 * @property {number[][]} orders the prepared draws
 *
 * @typedef {{ title: string, needed: number, groups: number[][] }} Prize won when so many groups of cells are covered
 * @typedef {[name: string, player: string, balls: number[]]} Card
 * @typedef {{ source: string, order: number[], called: number }} Progress the first so many of the order are called
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {[Game, Card[]]} */
const [game, cards] = JSON.parse(byId("data").textContent);
const STORAGE_KEY = `oddsmith-caller-${byId("data").dataset.checksum}`;
const balls = [...game.labels.keys()];

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className, dir: "auto" });
}

/**
 * A uniformly random whole number below `bound`.
 * @param {number} bound
 * @returns {number}
 */
function below(bound) {
  const [bits] = crypto.getRandomValues(new Uint32Array(1));
  return bits < 2 ** 32 - (2 ** 32 % bound) ? bits % bound : below(bound);
}

/**
 * A fair order is fixed at the start, so that an undo cannot be used to draw again.
 * @param {string} source
 * @returns {Progress}
 */
function newGame(source) {
  if (source === "hand") return { source, order: [], called: 0 };
  const left = [...balls];
  const order = source === "fair" ? balls.map(() => left.splice(below(left.length), 1)[0]) : game.orders[Number(source)];
  return { source, order, called: game.precalled };
}

let progress = newGame(game.orders.length ? "0" : "fair");
/** @type {Card | undefined} */
let shownCard;

const isByHand = () => progress.source === "hand";
const calledBalls = () => progress.order.slice(0, progress.called);
const hasBegun = () => progress.called > (isByHand() ? 0 : game.precalled);
const roundOf = (/** @type {number} */ nth) => Math.max(0, nth - game.precalled);
const letterOf = (/** @type {number} */ ball) => game.letters[Math.floor((ball * game.letters.length) / balls.length)];
const announced = (/** @type {number} */ ball) => (game.letters && !game.hasWords ? `${letterOf(ball)} ` : "") + game.labels[ball];
const plain = (/** @type {string} */ text) => text.normalize().toLowerCase().replace(/[–—]/g, "-").replace(/\s/g, "");

/** Changes the game, and keeps it for a reload. */
function update(/** @type {Partial<Progress>} */ change) {
  progress = { ...progress, ...change };
  show();
  localStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
}

function show() {
  const called = calledBalls();
  const [latest, ...before] = [...called].reverse();
  const round = roundOf(called.length);
  const isShown = latest !== undefined && (round > 0 || isByHand());
  const beforehand = game.precalled ? `${called.length} of ${game.precalled} called beforehand` : "Eyes down";
  byId("round").textContent = round ? `Round ${round} of ${roundOf(balls.length)}` : beforehand;
  byId("call").textContent = isShown ? announced(latest) : "Ready";
  byId("call").className = isShown && game.labels[latest].length > 40 ? "long" : "";
  byId("last").replaceChildren(...before.slice(0, isShown ? 5 : 0).map((ball) => element("li", announced(ball))));
  byId("source").value = progress.source;
  byId("next").hidden = isByHand();
  byId("next").disabled = called.length === balls.length;
  byId("entry").hidden = !isByHand();
  byId("undo").disabled = !hasBegun();
  byId("chosen").hidden = isByHand() || progress.source === "fair";
  byId("notice").textContent = "";
  const isCalled = new Set(called);
  board.forEach((button, ball) => {
    button.setAttribute("aria-pressed", String(isCalled.has(ball)));
    button.classList.toggle("latest", isShown && ball === latest);
    button.toggleAttribute("disabled", !isByHand() || isCalled.has(ball));
  });
  if (shownCard) showCard(shownCard, called);
}

/**
 * @param {Card} card
 * @param {number[]} called
 */
function showCard([name, player, cells], called) {
  const nths = cells.map((ball) => (ball === game.blank ? 0 : called.indexOf(ball) + 1 || Infinity));
  const coveredAt = (/** @type {number[]} */ group) => Math.max(...group.map((cell) => nths[cell]));
  const winning = new Set();
  const verdicts = game.prizes.map(({ title, needed, groups }) => {
    const covered = groups.filter((group) => coveredAt(group) < Infinity).sort((a, b) => coveredAt(a) - coveredAt(b));
    if (covered.length < needed) return element("li", `✗ ${title}: not yet`, "no");
    covered.slice(0, needed).flat().forEach((cell) => winning.add(cell));
    return element("li", `✓ ${title}: complete since round ${roundOf(coveredAt(covered[needed - 1]))}`, "yes");
  });
  byId("verdict").replaceChildren(element("li", name === player ? `Card ${name}` : `Card ${name}, player ${player}`), ...verdicts);
  const mark = (/** @type {number} */ cell) => (winning.has(cell) ? "winning" : nths[cell] < Infinity ? "marked" : "");
  byId("card").replaceChildren(
    ...cells.map((ball, cell) => (ball === game.blank ? element("p", game.blanks[cell], "blank") : element("p", game.labels[ball], mark(cell)))),
  );
}

function callByHand(/** @type {number} */ ball) {
  update({ order: [...calledBalls(), ball], called: progress.called + 1 });
}

function restart(/** @type {string} */ source) {
  if (hasBegun() && !confirm("End this game, and start a new one?")) return show();
  update(newGame(source));
}

const board = balls.map((ball) => {
  const button = element("button", game.labels[ball]);
  button.onclick = () => callByHand(ball);
  return button;
});
const hasLetterRows = game.letters !== "" && !game.hasWords && balls.length <= 100;
byId("board").append(
  ...board.flatMap((button, ball) => (hasLetterRows && letterOf(ball) !== letterOf(ball - 1) ? [element("b", letterOf(ball)), button] : [button])),
);
byId("labels").append(...(game.hasWords ? game.labels.map((label) => new Option(label)) : []));
document.body.className = game.hasWords ? "words" : hasLetterRows ? "letters" : "";
document.body.style.setProperty("--columns", String(game.columns));
document.body.style.setProperty("--per-letter", String(balls.length / 5 + 1));

byId("next").onclick = () => update({ called: progress.called + 1 });
byId("undo").onclick = () => update({ called: progress.called - 1 });
byId("source").onchange = () => restart(byId("source").value);
byId("restart").onclick = () => {
  const following = Number(progress.source) + 1;
  restart(hasBegun() && following < game.orders.length ? String(following) : progress.source);
};
byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const typed = byId("drawn").value;
  const ball = balls.find((each) => [game.labels[each], announced(each)].map(plain).includes(plain(typed)));
  if (ball === undefined || calledBalls().includes(ball)) {
    byId("notice").textContent = `“${typed}” ${ball === undefined ? "is not on the board" : "has been called already"}.`;
    return;
  }
  byId("drawn").value = "";
  callByHand(ball);
};
byId("check").onsubmit = (event) => {
  event.preventDefault();
  const typed = byId("number").value.trim();
  const bare = (/** @type {string} */ name) => plain(name).replace(/^(no\.?|#)?0*(?=\d)/, "");
  shownCard = cards.find(([name]) => name === typed) ?? cards.find(([name]) => bare(name) === bare(typed));
  byId("card").replaceChildren();
  byId("verdict").replaceChildren(element("li", `There is no card “${typed}”. They run from ${cards[0][0]} to ${cards[cards.length - 1][0]}.`));
  show();
};
// A presenter's remote sends the arrow or the page keys.
document.onkeydown = ({ key, target, repeat }) => {
  if (repeat || target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
  if (["ArrowRight", "PageDown"].includes(key) && !isByHand()) byId("next").click();
  if (["ArrowLeft", "PageUp"].includes(key)) byId("undo").click();
};

/** Takes up the game that is kept, which a second window may have moved on. */
function restore() {
  show();
  progress = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") ?? progress;
  show();
}
window.onstorage = restore;
restore();
