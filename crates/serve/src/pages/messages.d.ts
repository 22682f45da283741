// Generated from the Rust types of the same names. Do not edit; see .ci/run for the command.

export type Alternative = { choice: Choice, label: string, named: Named | null, isCheating: boolean, };

export type AnswerFile = { name: string, text: string, };

/**
 * These decide what is on the cards, so they are saved and loaded with the settings.
 */
export type CardOptions = { seed: string | null, title: string | null, setCode: string | null, };

export type Chance = { choice: Choice, chance: number, };

/**
 * An action, as a page names it.
 */
export type Choice = { "play": number } | "draw" | "take" | "keep" | "pass" | { "request": number } | { "swap": number } | { "choose": number } | "challenge" | "accept";

export type CommandSchema = { name: string, isForEveryGame: boolean, keysLeftOut: Array<string>, options: Array<KeySchema>, };

/**
 * The pause for jumping in.
 */
export type Countdown = { 
/**
 * Tells one pause from the next.
 */
after: number, seconds: number, };

export type Decision = { ticket: number, prompt: string, options: Array<Alternative>, 
/**
 * Whether the last card may be called with it.
 */
mayCall: boolean, };

/**
 * A setting or an option, with its value.
 */
export type Field = { key: string, value: string, };

/**
 * What the finished games show.
 */
export type Findings = { 
/**
 * A line for each of the latest games.
 */
games: Array<string>, sentences: Array<string>, 
/**
 * The people's pace, as a value for that setting.
 */
secondsPerTurn: string | null, };

export type ForTheHost = { bots: Array<string>, gamesNotDownloaded: number, };

/**
 * A question, as the form holds it.
 */
export type Form = { command: string, game: string, 
/**
 * Settings and options alike, as they were typed.
 */
fields: Array<Field>, 
/**
 * The tables, such as `cards`, that the fields give whole.
 */
tables: Array<string>, 
/**
 * A settings file among the uploads.
 */
config: string | null, 
/**
 * In Base64, by name.
 */
uploads: { [key in string]: string }, 
/**
 * Whether the balls stand for songs, even before there is a list of them.
 */
music: boolean, };

/**
 * All that the form can ask.
 */
export type FormSchema = { specialLabels: Array<SpecialLabel>, statistics: Statistics, uploadMegabytes: number, games: Array<GameSchema>, commands: Array<CommandSchema>, };

export type GameSchema = { name: string, presets: Array<PresetSchema>, 
/**
 * The key that chooses among the presets.
 */
presetKey: KeySchema, keys: Array<KeySchema>, };

/**
 * A page's first message. The token is its own secret, by which it is known again after a reload.
 */
export type Greeting = { token: string, };

export type Hint = { ticket: number, chances: Array<Chance>, 
/**
 * Whether the game is won already, so that they are the chances of not losing.
 */
isForPlaces: boolean, };

export type HostOrder = { "to": "deal" } | { "to": "choose-bot", player: number, bot: string, } | { "to": "allow-hints", on: boolean, } | { "to": "hurry-bots", on: boolean, } | { "to": "send-record" } | { "to": "close" };

/**
 * A setting, a column of a table of settings, or an option.
 */
export type KeySchema = { name: string, label: string, help: string, shape: KeyShape, range: [number, number] | null, choices: Array<string>, 
/**
 * The `choices`, or a flag's two values, each with its label.
 */
values: Array<Labelled>, columns: Array<KeySchema>, group: string | null, default: string | null, };

export type KeyShape = "integer" | "amount" | "flag" | "word" | "text" | "list" | "file" | "table" | "switch" | "lines";

export type Labelled = { name: string, label: string, };

export type Look = { 
/**
 * How it is said.
 */
word: string, symbol: string, 
/**
 * A class of the page's style sheet.
 */
colour: string, };

/**
 * What can be asked about each kind of metric. The first is the usual one.
 */
export type Measures = { count: Array<Labelled>, rate: Array<Labelled>, category: Array<Labelled>, };

export type Message = { "scene": Scene } | { "hint": Hint } | { "refused": string } | { "record": string } | { "gone": string } | { "heartbeat": boolean };

export type MetricKind = "count" | "rate" | "category";

export type MetricSchema = { name: string, label: string, kind: MetricKind, };

export type Mistake = { 
/**
 * The field that it should stand beside.
 */
field: string | null, text: string, };

/**
 * What a request names.
 */
export type Named = { "suit": Look } | { "rank": string };

/**
 * The replies to a question that is asked: any number of the first kind, and then the answer or a `Refusal`.
 */
export type News = { "progress": Progress } | { "answer": ShownAnswer };

export type Occasion = { "game": string } | { "command": string } | "words";

/**
 * Settings that an answer names, which the user may make the form's own.
 */
export type Offer = { name: string, fields: Array<Field>, };

/**
 * The workbench's reply when it has opened a table.
 */
export type OpenTable = { table: string, 
/**
 * The host's.
 */
token: string, };

/**
 * Players count from 0, and keep their numbers from game to game.
 */
export type Order = { "do": "sit", name: string, } | { "do": "ready", on: boolean, } | { "do": "leave" } | { "do": "return" } | { "do": "hand-to-bot", player: number, } | { "do": "move", ticket: number, choice: Choice, 
/**
 * Whether the player calls their last card with it.
 */
calls: boolean, } | { "do": "hint" } | { "do": "host" } & HostOrder;

export type Outcome = { headline: string, reason: string | null, comparison: string, matchGoesOn: boolean, };

export type PresetSchema = { name: string, about: string | null, };

export type Progress = { played: number, 
/**
 * 0 unless it is known.
 */
expected: number, warnings: Array<string>, };

export type Refusal = { mistake: Mistake, };

/**
 * What the fields come to, once the preset is counted in.
 */
export type Resolved = { 
/**
 * Every setting, by its dotted key.
 */
values: Record<string, string | number | boolean | string[]>, metrics: Array<MetricSchema>, run: CardOptions, options: Array<Field>, };

export type Scene = { link: string, title: string | null, rules: { title: string, lines: string[] }[], you: number | null, hasFreeSeat: boolean, 
/**
 * If the host has a seat.
 */
hostName: string | null, 
/**
 * If the reader is the host.
 */
host: ForTheHost | null, allowsHints: boolean, hurriesBots: boolean, 
/**
 * How many are over.
 */
games: number, chairs: Array<SeenChair>, game: SeenGame | null, playtest: Findings, };

export type SeenCard = { id: number, rank: string, suit: Look | null, powers: string, isAction: boolean, };

export type SeenChair = { name: string, bot: string, person: SeenPerson | null, wins: number, };

export type SeenGame = { 
/**
 * Of those who were dealt in, whoever has their chairs now.
 */
names: Array<string>, 
/**
 * Which of them the reader is.
 */
you: number | null, 
/**
 * In a match.
 */
scores: Array<number> | null, hand: Array<SeenCard> | null, top: SeenCard, 
/**
 * How many cards each player has.
 */
held: Array<number>, 
/**
 * Whether each player is out of the game, for holding too many cards or none.
 */
isOut: Array<boolean>, 
/**
 * Whether players leave by finishing, and not by being knocked out.
 */
playsOn: boolean, turnsToMiss: Array<number>, pack: number, penalty: number, request: Named | null, turn: number | null, pause: Countdown | null, isReversed: boolean, log: Array<string>, 
/**
 * If it is the reader's.
 */
decision: Decision | null, result: Outcome | null, };

export type SeenPerson = { isReady: boolean, isReplaced: boolean, isPresent: boolean, isHost: boolean, 
/**
 * Whether another browser has taken the seat over since the last deal.
 */
hasMoved: boolean, 
/**
 * Whether the seat was taken over from the reader, who may take it back.
 */
wasYours: boolean, };

export type ShownAnswer = { 
/**
 * As the command line saves them. Any page to show is last.
 */
files: Array<AnswerFile>, 
/**
 * The report among the files, in the form's words.
 */
report: string | null, sentences: Array<string>, repeat: string | null, warnings: Array<string>, offers: Array<Offer>, 
/**
 * If the answer is cards.
 */
setCode: string | null, };

/**
 * A label that takes the place of a key's own in some questions.
 */
export type SpecialLabel = { key: string, label: string, when: Occasion, };

export type Statistics = { measures: Measures, 
/**
 * How a chance or a condition compares a metric with a number.
 */
comparisons: Array<Labelled>, 
/**
 * How a target compares a statistic with its goal.
 */
goals: Array<Labelled>, };
