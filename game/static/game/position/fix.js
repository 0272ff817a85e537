// Fix the board: corrects a game on this phone or a shared table, through its store.
// A correction belongs to its game. It never changes the counts and readings that the phone remembers.

import { shieldAll } from "../../quiz/double-taps.js";
import { html, part, update } from "../../quiz/elements.js";
import { recall, remember } from "../../quiz/storage.js";
import { placedSeats } from "../engine/positions.js";
import { SEATS } from "../engine/rules.js";
import { GOAL, HOME } from "../engine/state.js";
import { COUNTS, READINGS } from "../settle/link.js";
import { countedSizes } from "../setup/counts.js";
import { form, input, problem, sent, setField } from "../setup/fields.js";
import { addressHere, openStore, pageOf, Refusal } from "../stores/open.js";
import { namesOf, refusalText } from "../table/telling.js";
import { say, words } from "../wording.js";
import { differences, firstPlayingFrom, hasFinished, layoutOf, onTop, same } from "./correction.js";
import { Editor } from "./editor.js";
import { ask } from "./question.js";

/**
 * @typedef {import("../stores/open.js").Store} Store
 * @typedef {import("./correction.js").Layout} Layout
 */

const notice = part("#refusal");
const fields = /** @type {HTMLFieldSetElement} */ (part("#entries"));

class FixPage {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.table = store.table; // as the form shows it
    this.draftKey = `referee.fix.${store.address.token ?? store.address.game}`;
    this.isSaving = false;
    const names = namesOf(store.table.players);
    const players = store.table.players.map(({ seat, colour }) => ({ seat, colour, name: names[seat] }));
    this.editor = new Editor(players, store.table.rules, () => this.afterChange());
    for (const { seat } of players) {
      const box = html("input", { type: "checkbox", name: "leaves", value: seat });
      part("#leaving").append(html("label", { class: "tick" }, box, html("span", { id: `leaves-${seat}` })));
    }

    part("#cancel").setAttribute("href", pageOf(store.address));
    part("#cancel").addEventListener("click", () => this.keepDraft(null));
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name && target.name !== "brush") this.afterChange();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isSaving) this.save();
    });
    store.follow(() => {
      part("#no-signal").hidden = store.hasSignal || !this.isSaving;
      // Entries stay as they are until they are saved. Then what happened meanwhile is put up for checking.
      const isUntouched = !fields.disabled && same(this.entered(), layoutOf(this.table));
      if (isUntouched && store.table.version !== this.table.version) this.startFrom(null);
    });
    this.startFrom(recall(this.draftKey, "sessionStorage"));
    form.hidden = false;
  }

  /**
   * Shows the game's latest position, with the entries of a draft on top.
   * @param {{openedOn: Layout, entered: Layout} | null} draft
   */
  startFrom(draft) {
    this.table = this.store.table;
    const latest = layoutOf(this.table);
    const layout = draft ? onTop(draft.openedOn, draft.entered, latest) : latest;
    for (const seat of SEATS) {
      const onReturn = this.placed().includes(seat) ? GOAL : HOME;
      // The editor has to see the game's own places too, to know where a lap is in doubt.
      this.editor.setPlaces(seat, latest.pawns[seat] ?? [onReturn, onReturn, onReturn]);
      const places = layout.pawns[seat];
      if (places) this.editor.setPlaces(seat, places);
    }
    const leaving = this.table.players
      .filter(({ seat }) => !layout.pawns[seat])
      .map(({ seat }) => String(seat));
    if (leaving.length > 0) part("#leaving").setAttribute("open", "");
    for (const box of part("#leaving").querySelectorAll("input")) box.checked = leaving.includes(box.value);
    this.editor.turn = layout.turn;
    for (const [index, name] of COUNTS.entries()) input(name).value = layout.counts[index];
    for (const name of READINGS) setField(name, [layout.readings[name] ? "on" : "off"]);
    this.afterChange();
    notice.replaceChildren(...(draft ? this.accountOf(draft.openedOn, draft.entered, layout) : []));
  }

  /**
   * What became of a draft's entries.
   * @param {Layout} openedOn
   * @param {Layout} entered
   * @param {Layout} merged
   */
  accountOf(openedOn, entered, merged) {
    const { names } = this.editor;
    const latest = layoutOf(this.table);
    const meanwhile = differences(openedOn, latest, names);
    const overruled = differences(entered, merged, names);
    const lost = [...differences(openedOn, entered, names)].filter(([what]) => overruled.has(what));
    const kept = differences(latest, merged, names);
    if (lost.length === 0 && kept.size === 0) return [];
    return [
      html(
        "p",
        { class: "problem", role: "alert" },
        meanwhile.size > 0 ? words.fixing.stale : words.fixing.unsaved,
      ),
      ...listOf(words.fixing.lost, [...new Map(lost).values()]),
      ...listOf(words.fixing.kept, [...kept.values()]),
      ...listOf(words.fixing.meanwhile, [...meanwhile.values()]),
    ];
  }

  /** The seats that have won their place, also those whose players have left since. */
  placed() {
    return placedSeats(this.table.state);
  }

  /** The seats that finish in this correction. */
  finishing() {
    return SEATS.filter((seat) => {
      const places = this.editor.placesOf(seat);
      return places.length > 0 && hasFinished(places) && !this.placed().includes(seat);
    });
  }

  /** @returns {Layout} */
  entered() {
    const boxes = [...part("#leaving").querySelectorAll("input")];
    const staying = boxes.filter((box) => !box.checked).map((box) => Number(box.value));
    return {
      pawns: SEATS.map((seat) => (staying.includes(seat) ? this.editor.placesOf(seat) : null)),
      turn: this.editor.turn,
      counts: COUNTS.map((name) => input(name).value),
      readings: Object.fromEntries(READINGS.map((name) => [name, sent(name) === "on"])),
    };
  }

  /** Whether more than house rules was changed. Only that ends a move or a duel. */
  changesTheBoard() {
    const openedOn = layoutOf(this.table);
    return !same({ ...this.entered(), readings: openedOn.readings }, openedOn);
  }

  /** Draws the entries and keeps them, for a reload or another language. Null while they cannot be saved. */
  afterChange() {
    for (const box of part("#leaving").querySelectorAll("input")) {
      const seat = Number(box.value);
      // A place that is not saved yet would leave with its player.
      box.disabled = this.finishing().includes(seat);
      if (box.disabled) box.checked = false;
      const sentence = this.placed().includes(seat) ? words.fixing.leaves_with_place : words.fixing.leaves;
      update(part(`#leaves-${seat}`), say(sentence, { who: this.editor.names[seat] }));
    }
    const entered = this.entered();
    const openedOn = layoutOf(this.table);
    this.keepDraft(same(entered, openedOn) ? null : { openedOn, entered });

    const sizes = countedSizes();
    const rules = { ...this.editor.rules, ...sizes, ...entered.readings };
    const leaving = SEATS.filter((seat) => !entered.pawns[seat]);
    const { pawns, problems } = this.editor.show(rules, { leaving, allowsDuel: !this.changesTheBoard() });
    if (SEATS.filter((seat) => pawns[seat] || this.placed().includes(seat)).length < 2) {
      problems.unshift(problem(words.fixing.too_few));
    }
    update(part("#problems"), ...(sizes ? problems : []));
    part("#mid-turn").hidden = !this.table.state.card && !this.table.state.duel;
    return sizes && problems.length === 0 ? { pawns, rules: { ...sizes, ...entered.readings } } : null;
  }

  /** @param {{openedOn: Layout, entered: Layout} | null} draft */
  keepDraft(draft) {
    remember(this.draftKey, draft, "sessionStorage");
  }

  async save() {
    const board = this.afterChange();
    if (!board) {
      refuse(words.fixing.invalid);
      if (!countedSizes()) part(".counts").setAttribute("open", "");
      part("#problems .problem, .counts .problem").scrollIntoView({ block: "center" });
      return;
    }
    const draft = { openedOn: layoutOf(this.table), entered: this.entered() };
    if (same(draft.openedOn, draft.entered)) return this.leave();

    /** @type {import("../stores/open.js").Action} */
    let action = { type: "set_rules", rules: draft.entered.readings };
    if (this.changesTheBoard()) {
      const ranking = await this.askWhoWasFirst();
      if (!ranking) return;
      action = {
        type: "set_board",
        ...board,
        turn: firstPlayingFrom(this.editor.turn, board.pawns),
        ranking,
      };
    }

    this.setSaving(true);
    try {
      await this.store.act(action, { version: this.table.version });
      this.leave();
    } catch (error) {
      this.setSaving(false);
      if (error instanceof Refusal && error.rule === "stale") this.offerOnTop(draft);
      else refuse(refusalText(error));
    }
  }

  /** @param {{openedOn: Layout, entered: Layout}} draft */
  offerOnTop(draft) {
    this.startFrom(draft);
    if (!notice.hasChildNodes()) return this.leave(); // another phone made the same correction
    notice.firstElementChild?.replaceChildren(words.fixing.stale);
    notice.focus();
    shieldAll();
  }

  /** The order of those who finish in this correction. Null if it is not given. */
  async askWhoWasFirst() {
    const unranked = this.finishing();
    const ranking = [];
    while (unranked.length > 1) {
      const names = unranked.map((seat) => this.editor.names[seat]);
      const first = await ask(words.fixing.who_was_first, names);
      if (first === null) return null;
      ranking.push(...unranked.splice(first, 1));
    }
    return [...ranking, ...unranked];
  }

  /** @param {boolean} isSaving */
  setSaving(isSaving) {
    this.isSaving = isSaving;
    fields.disabled = isSaving;
    part("#no-signal").hidden = this.store.hasSignal || !isSaving;
  }

  leave() {
    this.keepDraft(null);
    location.assign(pageOf(this.store.address));
  }
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function listOf(title, lines) {
  if (lines.length === 0) return [];
  const items = lines.map((line) => html("li", {}, line));
  return [html("h2", { class: "eyebrow" }, title), html("ul", { class: "changes" }, ...items)];
}

/** @param {string} reason */
function refuse(reason) {
  notice.replaceChildren(html("p", { class: "problem", role: "alert" }, reason));
  notice.focus();
}

// A page that the back button brings from its cache, or that gets another game's address, begins afresh.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("hashchange", () => location.reload());

openStore(addressHere()).then(
  (store) => new FixPage(store),
  (error) => refuse(refusalText(error)),
);
