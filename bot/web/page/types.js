/**
 * The shapes that the server sends (see ../wire.py) and that the modules share.
 *
 * @typedef {string | null} Card A code such as "TS", or null for a card not yet seen.
 * @typedef {Record<string, Card[]>} Piles Each from the bottom up. The names are "1" to "7",
 *   "s" (the stock), "w" (the waste) and "f0" to "f7" (the foundations).
 *
 * @typedef {object} Step Which cards a move carries where.
 * @property {string} move Its code.
 * @property {string} from
 * @property {string} to
 * @property {number} count
 * @property {Card} [shows] Once played: the card drawn, or the one left on top of `from`.
 *
 * @typedef {{label: string, detail: string, start: object}} Choice
 * @typedef {{headline: string, lines: string[], next: Choice[]}} Ending
 * @typedef {{player: string, player_id: string, language: string, palette: string[]}} Profile
 *
 * @typedef {object} Position
 * @property {string} id
 * @property {number} version
 * @property {Record<string, {number: number, version: number}>} receipts By sender.
 * @property {string} status
 * @property {boolean} puzzle
 * @property {boolean} ranked
 * @property {boolean} timed Whether seconds decide its place.
 * @property {boolean} rated
 * @property {boolean} brought_back Whether it came back in place of another rated puzzle.
 * @property {boolean} assisted
 * @property {boolean} restart_is_help
 * @property {boolean} kings_only
 * @property {string} title
 * @property {string[]} figures
 * @property {string} rule
 * @property {string} note
 * @property {number | null} seconds_left
 * @property {Card[][]} columns
 * @property {Card[]} stock
 * @property {Card[]} waste
 * @property {Card[]} foundations The top card of each.
 * @property {Record<string, number>} sequences How many cards can be lifted from each pile.
 * @property {Step[]} steps The legal moves.
 * @property {string[]} known_slips
 * @property {string[]} actions What is allowed now.
 * @property {string[]} tools What this kind of game ever allows.
 * @property {Step[]} last_turn
 * @property {string} last_words
 * @property {{move: string, text: string, named: Named[]} | null} slip
 * @property {{move: string | null, text: string}} [hint]
 * @property {Ending} [ending]
 *
 * @typedef {Profile & Position} Snapshot
 *
 * @typedef {{pile: string, index: number}} Named A card that a text speaks of.
 * @typedef {Pick<Position, "columns" | "stock" | "waste" | "foundations">} Cards
 *
 * @typedef {object} Line
 * @property {string} title
 * @property {string} text What the dead end shows.
 * @property {Step[]} steps The slip, and every move after it.
 * @property {Named[]} stuck
 * @property {string} earlier_key Asks for the slip before this one.
 *
 * @typedef {Cards & Line} ShownSlip Its cards lie as they did before the slip.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Spot A card where the player saw it; or just a pile, if `index` is -1.
 * @property {string} pile "f" stands for all the foundations.
 * @property {number} index
 * @property {Card} card
 */
export {};
