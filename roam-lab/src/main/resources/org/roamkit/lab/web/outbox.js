import { insist } from "./common.js";

const MOST_AT_ONCE = 100;

/**
 * One participant's trials on their way to the server. Each stays in the browser's storage, under a key of its own,
 * until the server says that it is on disk.
 */
export class Outbox {
  #prefix;
  #token;
  #onRefusal;
  #underWay = 0;
  #sending = null;

  constructor(prefix, token, onRefusal = () => {}) {
    this.#prefix = `${prefix}trial/`;
    this.#token = token;
    this.#onRefusal = onRefusal;
  }

  /** Keeps a response whose trial is still running, so that closing the page now would not lose it. */
  hold(report) {
    this.#underWay = report.number;
    localStorage.setItem(this.#prefix + report.number, JSON.stringify(report));
  }

  send(report) {
    this.hold(report);
    this.#underWay = 0;
    this.flush().catch(this.#onRefusal);
  }

  /** Resolves once the server has every finished trial. */
  async flush() {
    while (this.#waiting().length > 0) {
      this.#sending ??= this.#sendSome().finally(() => (this.#sending = null));
      await this.#sending;
    }
  }

  discard() {
    this.#waiting().forEach((number) => localStorage.removeItem(this.#prefix + number));
  }

  async #sendSome() {
    const numbers = this.#waiting().slice(0, MOST_AT_ONCE);
    const trials = numbers.map((number) => JSON.parse(localStorage.getItem(this.#prefix + number))).filter(Boolean);
    const { answered } = await insist("POST", "trials", this.#token, { trials });
    numbers.filter((number) => number <= answered).forEach((number) => localStorage.removeItem(this.#prefix + number));
  }

  #waiting() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => Number(key.slice(this.#prefix.length)))
      .filter((number) => number !== this.#underWay)
      .sort((one, other) => one - other);
  }
}
