import { insist } from "./common.js";

const MOST_AT_ONCE = 100;

/**
 * One participant's trials on their way to the server. Each stays in the browser's storage, under a key of its own,
 * until the server says that it is on disk.
 */
export class Outbox {
  #prefix;
  #token;
  #unsent;
  #underWay = 0;
  #sending = null;

  constructor(prefix, token) {
    this.#prefix = `${prefix}trial/`;
    this.#token = token;
    const kept = Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix));
    this.#unsent = new Map(kept.map(([, json]) => JSON.parse(json)).map((report) => [report.number, report]));
  }

  get isEmpty() {
    return this.#unsent.size === 0;
  }

  /** Keeps a response whose trial is still running, so that closing the page now would not lose it. */
  hold(report) {
    this.#underWay = report.number;
    this.#unsent.set(report.number, report);
    try {
      localStorage.setItem(this.#prefix + report.number, JSON.stringify(report));
    } catch {
      // The storage has filled up. The trial is still sent from memory, and closing the page before that draws a warning.
    }
  }

  send(report) {
    this.hold(report);
    this.#underWay = 0;
    return this.flush();
  }

  /** Resolves once the server has every finished trial. */
  async flush() {
    while (this.#waiting().length > 0) {
      this.#sending ??= this.#sendSome().finally(() => (this.#sending = null));
      await this.#sending;
    }
  }

  discard(upTo = Infinity) {
    for (const { number } of this.#waiting().filter((report) => report.number <= upTo)) {
      this.#unsent.delete(number);
      localStorage.removeItem(this.#prefix + number);
    }
  }

  async #sendSome() {
    const { answered } = await insist("POST", "trials", this.#token, { trials: this.#waiting().slice(0, MOST_AT_ONCE) });
    this.discard(answered);
  }

  #waiting() {
    return [...this.#unsent.values()].filter(({ number }) => number !== this.#underWay).sort((one, other) => one.number - other.number);
  }
}
