// All that has been typed about one subject: its settings, and the options of each of its tasks. Every change is kept
// in the browser, and can be undone.

/**
 * @typedef {Map<string, string>} Fields values by key, in order
 * @typedef {{ now: string, earlier: string[], later: string[] }} Versions each is the JSON of a document's parts
 */

const MOST_STEPS = 100;
/** Changes to the same field that follow each other within this many milliseconds are one step. */
const ONE_STEP = 1500;

export class Document {
  /** The settings, and the options of each task that has been opened. @type {Map<string, Fields>} */
  parts = new Map();
  /** @type {Versions} */
  #versions;
  #place;
  #lastChange = { what: "", at: 0 };

  constructor(/** @type {string} */ subject) {
    this.#place = `oddsmith-document-${subject}`;
    const ofThisTab = stored(() => sessionStorage, this.#place);
    /** Whether this tab has had it before, so that it is newer than the tab's address. */
    this.isThisTabs = Boolean(ofThisTab);
    this.#versions = ofThisTab ?? stored(() => localStorage, this.#place) ?? { now: "[]", earlier: [], later: [] };
    this.#show();
  }

  get canUndo() {
    return this.#versions.earlier.length > 0;
  }

  get canRedo() {
    return this.#versions.later.length > 0;
  }

  /**
   * Must follow every change to the parts.
   * @param {string} [what] names the user's change. One without a name is the page's own, and is no step to undo
   */
  keep(what) {
    const versions = this.#versions;
    const now = JSON.stringify([...this.parts].map(([name, fields]) => [name, [...fields]]));
    if (what !== undefined && now !== versions.now) {
      const goesOn = what === this.#lastChange.what && performance.now() - this.#lastChange.at < ONE_STEP;
      if (!(what && goesOn) && versions.now !== "[]")
        versions.earlier = [...versions.earlier, versions.now].slice(-MOST_STEPS);
      versions.later = [];
      this.#lastChange = { what, at: performance.now() };
    }
    versions.now = now;
    this.#store();
  }

  undo() {
    this.#move(this.#versions.earlier, this.#versions.later);
  }

  redo() {
    this.#move(this.#versions.later, this.#versions.earlier);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #move(from, to) {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.#versions.now);
    this.#versions.now = next;
    this.#lastChange = { what: "", at: 0 };
    this.#show();
    this.#store();
  }

  #show() {
    /** @type {[string, [string, string][]][]} */
    const parts = JSON.parse(this.#versions.now);
    this.parts = new Map(parts.map(([name, fields]) => [name, new Map(fields)]));
  }

  /** Each tab has a copy of its own, so that two tabs never change each other. A new tab gets the latest of any. */
  #store() {
    this.isThisTabs = true;
    try {
      for (const storage of [sessionStorage, localStorage])
        storage.setItem(this.#place, JSON.stringify(this.#versions));
    } catch {
      // Without storage, the address still brings the document back.
    }
  }
}

/**
 * @param {() => Storage} storage a browser that stores nothing may refuse even to name it
 * @param {string} place
 * @returns {Versions | null}
 */
function stored(storage, place) {
  try {
    return JSON.parse(storage().getItem(place) ?? "null");
  } catch {
    return null;
  }
}
