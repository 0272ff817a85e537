// What the engine and the stores refuse. Each error is data, and the page puts it into words.

/** An action that did not happen. `rule` is one of game/engine/errors.py, or as stores/open.js lists. */
export class Refusal extends Error {
  /**
   * @param {string} rule
   * @param {unknown} [cause]
   */
  constructor(rule, cause) {
    super(rule);
    this.rule = rule;
    this.cause = cause;
  }
}

/** Settings or a position whose parts do not fit. */
export class Invalid extends Refusal {
  /**
   * @param {"invalid_rules" | "invalid_state"} rule
   * @param {string} field
   */
  constructor(rule, field) {
    super(rule);
    this.field = field;
  }
}
