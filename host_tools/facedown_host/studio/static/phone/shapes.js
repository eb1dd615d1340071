// What the studio sends a phone. studio/phone/shapes.py says what each field means.

/**
 * @typedef {[label: string, face: string, note: string, isPrivate: boolean]} Card
 * @typedef {{label: string, count: string}} Pile
 * @typedef {{letter: string, name: string, role: string, chips: string, cards: Card[],
 *   won: string[]}} Side
 * @typedef {[against: string, mine: string, theirs: string, note: string]} Prospect
 * @typedef {{id: string, label: string, short: string, group: string,
 *   prospects: Prospect[]}} Option
 * @typedef {{id: string, kind: "buttons" | "amount" | "hand", question: string, hint: string,
 *   options: Option[], isLarge: boolean}} Decision
 * @typedef {{played: Card | null, paid: string, reason: string, sums: string, before: string,
 *   after: string}} Outcome
 * @typedef {{number: number, caption: string, outcomes: Outcome[], cards: Card[]}} Result
 * @typedef {{number: number, dealt: string, held: string[][], played: string[][],
 *   paid: string[]}} Round
 * @typedef {{piles: Pile[], cards: Card[], facts: string[], story: string[]}} Table
 * @typedef {{id: string, title: string, rules: string[][], tables: string[][], caption: string,
 *   turn: string, mood: string, note: string, unit: string, sides: Side[], table: Table,
 *   decision: Decision | null, locked: string, results: Result[], rounds: Round[],
 *   ending: string[]}} Play
 * @typedef {{isOpen: boolean, asksName: boolean, wasIn: boolean, hasMet: boolean}} Door
 * @typedef {{title: string, chips: string[], moves: string[], note: string}} Past
 * @typedef {{pseudonym: string, returnCode: string}} Who
 * @typedef {{status: string, details: string[],
 *   asks: "" | "name" | "team" | "neighbour", number: string, offers: [string, string][],
 *   plays: Past[], unit: string}} Lobby
 * @typedef {{words: Record<string, string>, direction: string, paused: boolean, onward: string,
 *   who?: Who, door?: Door, lobby?: Lobby, play?: Play}} Page
 */

export {};
