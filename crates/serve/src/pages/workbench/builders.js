// Options that have a syntax of their own, built from menus and number boxes. Each can be typed instead.

import { h, redraw } from "../dom.js";
import { bindingOf, button, control, idOf, menu, text } from "./controls.js";
import { hasDeadline, minutesOf, targetOf } from "./deadline.js";
import { namesIn } from "./deck.js";
import { entries, labelOf } from "./labels.js";
import { plainNumber } from "./numbers.js";
import { CONDITIONS, STATISTIC, STATISTICS, TARGETS } from "./statistics.js";
import { singleChange, splitAtKey } from "./variants.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("../messages.js").KeySchema} Key
 *
 * @typedef {object} Part makes the controls of one item. Each shows a part of the item, which is named by its place.
 * @property {(place: number, label: string) => HTMLElement} number
 * @property {(place: number, label: string, choices: string[][]) => HTMLElement} menu
 * @property {(place: number) => import("./controls.js").Binding} binding
 *
 * @typedef {object} Syntax how the items of one option are read, written and shown
 * @property {string} between what stands between two items
 * @property {string} add what the button that adds an item says
 * @property {(question: Question, item: string) => string[] | undefined} read gives nothing if the item is beyond the builder
 * @property {(question: Question, parts: string[]) => string} write
 * @property {(question: Question) => string} example a new item
 * @property {(question: Question, parts: string[], part: Part) => import("../dom.js").Child[]} draw
 */

/** The settings that can be varied, each with its label. */
function variables(/** @type {Question} */ question) {
  const cells = [...question.resolved.keys()].filter((name) => name.includes(".") && !name.startsWith("strategy."));
  const own = question.keys
    .filter((key) => key.name === "preset" || question.game.keys.includes(key))
    .map(({ name }) => name);
  const isSimple = (/** @type {string} */ name) =>
    ["integer", "amount", "word", "flag"].includes(question.keyNamed(name)?.shape ?? "");
  return [...own, ...cells].filter(isSimple).map((name) => [name, labelOf(question, name)]);
}

/** Those settings, and every power that a rank could be given. */
function changeables(/** @type {Question} */ question) {
  const columns = question.keyNamed("cards")?.columns.filter(({ shape }) => ["integer", "flag"].includes(shape)) ?? [];
  const powers = namesIn(question, "ranks").flatMap((rank) => columns.map(({ name }) => `cards.${rank}.${name}`));
  const lacking = powers.filter((name) => !question.resolved.has(name));
  return [...variables(question), ...lacking.map((name) => [name, labelOf(question, name)])];
}

/** The values of a setting that has only a few. */
function choicesOf(/** @type {Key | undefined} */ key) {
  return key?.shape === "flag" || key?.shape === "word" ? key.values : undefined;
}

/**
 * What to try for a setting that has just been chosen: all its values, or some around the one that it has.
 * @param {Question} question
 * @param {string} name
 */
function rangeFor(question, name) {
  const key = question.keyNamed(name);
  const now = parseFloat(question.value(name)) || 0;
  const unit = question.value(name).endsWith("%") ? "%" : "";
  const [least, most] = key?.range ?? [0, unit ? 100 : Infinity];
  const from = Math.max(least, Math.floor(now / 2));
  const to = Math.min(most, Math.ceil(1.5 * now) + 1);
  return `${name}=${
    choicesOf(key)
      ?.map((value) => value.name)
      .join(",") ?? `${from}${unit}..${to}${unit}`
  }`;
}

/** `KEY=FROM..TO:STEP`, or `KEY=A,B` for a setting with a few values. @type {Syntax} */
const RANGES = {
  between: "\n",
  add: "Add a setting",
  example: (question) =>
    rangeFor(
      question,
      variables(question)
        .map(([name]) => name)
        .find(
          (name) => name !== "preset" && !`${question.value("vary")}${question.value("for-all")}`.includes(`${name}=`),
        ) ?? "players",
    ),
  read(question, item) {
    const { key: name = "", value: values = "" } = splitAtKey(question, item) ?? {};
    if (choicesOf(question.keyNamed(name))) return [name, values];
    const range = /^([^:,]*?)\.\.([^:,]*)(?::([^:,]*))?$/.exec(values);
    return range && question.keyNamed(name) ? [name, range[1], range[2], range[3] ?? ""] : undefined;
  },
  write: (_, [name, from, to, step]) =>
    to === undefined ? `${name}=${from}` : `${name}=${from}..${to}${step ? `:${step}` : ""}`,
  draw(question, [name, values], part) {
    const setting = menu(
      { ...part.binding(0), set: (other) => part.binding(-1).set(rangeFor(question, other)) },
      variables(question),
    ).element;
    const ticked = values.split(",").filter(Boolean);
    const tick = (/** @type {import("../messages.js").Labelled} */ { name: choice, label }) => {
      const onchange = () =>
        part
          .binding(1)
          .set((ticked.includes(choice) ? ticked.filter((other) => other !== choice) : [...ticked, choice]).join(","));
      return h(
        "label",
        {},
        h("input", { id: `${setting.id}-${choice}`, type: "checkbox", checked: ticked.includes(choice), onchange }),
        label,
      );
    };
    setting.ariaLabel = "Setting";
    const range = () => [
      "from",
      part.number(1, "From"),
      "to",
      part.number(2, "To"),
      "in steps of",
      Object.assign(part.number(3, "Step"), {
        placeholder: question.keyNamed(name)?.shape === "amount" ? "auto" : "1",
      }),
    ];
    return [setting, ...(choicesOf(question.keyNamed(name))?.map(tick) ?? range())];
  },
};

/** A variant that changes one setting: `KEY=VALUE`. @type {Syntax} */
const CHANGES = {
  between: "\n",
  add: "Add a change",
  example: (question) => `players=${(parseInt(question.value("players")) || 1) + 1}`,
  read(question, item) {
    const change = singleChange(question, item);
    return change && [change.key, change.value];
  },
  write: (_, [name, value]) => `${name}=${value}`,
  draw(question, [name], part) {
    const differing = (/** @type {string} */ other) =>
      choicesOf(question.keyNamed(other))?.find((choice) => choice.name !== (question.value(other) || "false"))?.name ??
      (question.value(other) || "1");
    const setting = menu(
      { ...part.binding(0), set: (other) => part.binding(-1).set(`${other}=${differing(other)}`) },
      changeables(question),
    ).element;
    const choices = choicesOf(question.keyNamed(name));
    setting.ariaLabel = "Setting";
    return [setting, "becomes", choices ? part.menu(1, "New value", entries(choices)) : part.number(1, "New value")];
  },
};

/** @type {Record<string, Syntax>} */
export const SYNTAX = {
  vary: RANGES,
  "for-all": RANGES,
  variant: CHANGES,
  target: TARGETS,
  show: STATISTICS,
  maximise: STATISTIC,
  minimise: STATISTIC,
  where: CONDITIONS,
};

/**
 * @param {Question} question
 * @param {Key} key
 * @returns {import("./controls.js").Control}
 */
export function builder(question, key) {
  const [syntax, element] = [SYNTAX[key.name], h("div", { className: "builder" })];
  const typed =
    key.shape === "lines" ? control(key, bindingOf(question, key.name)) : text(bindingOf(question, key.name));
  let isTyping = false;
  /** The value that `items` and `rows` stand for. */
  let shown = "";
  /** @type {string[]} */
  let items = [];
  /** The parts of each item. What is typed in a box is kept here, since it cannot always be read back from the item. @type {(string[] | undefined)[]} */
  let rows = [];
  let readings = 0;

  const setItems = (/** @type {string[]} */ all) => question.set(key.name, all.join(syntax.between));

  /**
   * @param {string[]} parts
   * @param {number} nth
   */
  function row(parts, nth) {
    const written = () => items.toSpliced(nth, 1, syntax.write(question, parts));
    /** @type {Part["binding"]} The place −1 stands for the whole item. */
    const binding = (place) => ({
      id: idOf(key.name) + (nth || place ? `-${nth}-${place}` : ""),
      get: () => parts[place],
      set(value) {
        if (place >= 0) parts[place] = value;
        setItems(place < 0 ? items.toSpliced(nth, 1, value) : written());
      },
    });
    /** @type {Part} */
    const part = {
      binding,
      menu: (place, ariaLabel, choices) => Object.assign(menu(binding(place), choices).element, { ariaLabel }),
      number(place, ariaLabel) {
        const set = (/** @type {string} */ value) => {
          parts[place] = plainNumber(parts[0], value.trim());
          items = written();
          shown = items.join(syntax.between);
          setItems(items);
        };
        return Object.assign(text({ ...binding(place), set }).element, {
          ariaLabel,
          className: "number",
          pattern: String.raw`\s*\S*\s*`,
        });
      },
    };
    const remove = Object.assign(
      button("×", () => setItems(items.toSpliced(nth, 1))),
      { ariaLabel: "Remove", className: "remove" },
    );
    return h("div", { className: "row item" }, ...syntax.draw(question, parts, part), remove);
  }

  function read(/** @type {string} */ value) {
    shown = value;
    items = value
      .split(syntax.between || "\n")
      .map((item) => item.trim())
      .filter(Boolean);
    rows = items.map((item) => syntax.read(question, item));
    readings++;
  }

  function refresh() {
    const value = question.value(key.name);
    if (value !== shown) read(value);
    const canBuild = rows.every(Boolean);
    // Once the user types, the box stays, even when the text becomes simple enough for the menus.
    isTyping ||= !canBuild;
    typed.refresh();
    redraw(element, isTyping ? [canBuild] : [readings, question.metrics, variables(question)], () => {
      const toggle = button(
        isTyping ? "Use menus" : "Type it instead",
        () => ((isTyping = !isTyping), refresh()),
        `${idOf(key.name)}-typing`,
      );
      toggle.className = "link";
      if (isTyping) return [typed.element, canBuild && toggle];
      const add =
        (syntax.between || !rows.length) &&
        button(
          syntax.add,
          () => setItems([...items, syntax.example(question)]),
          idOf(key.name) + (rows.length ? "-add" : ""),
        );
      return [...rows.map((parts, nth) => parts && row(parts, nth)), h("div", { className: "row" }, add, toggle)];
    });
  }

  return { element, refresh };
}

/**
 * A box for the minutes, or the usual builder for a target that is no deadline.
 * @param {Question} question
 * @param {Key} key
 * @returns {import("./controls.js").Control}
 */
export function deadline(question, key) {
  const minutes = text({
    id: idOf(key.name),
    get: () => minutesOf(question.value(key.name)),
    set: (typed) => question.set(key.name, targetOf(plainNumber("minutes", typed.trim()))),
  });
  minutes.element.className = "number";
  const [simple, general] = [h("div", { className: "row" }, minutes.element, "minutes"), builder(question, key)];
  const element = h("div");
  const refresh = () => {
    const shown = hasDeadline(question) ? simple : general.element;
    if (element.firstChild !== shown) element.replaceChildren(shown);
    (shown === simple ? minutes : general).refresh();
  };
  return { element, refresh };
}
