// Who sits at this browser. Several people may share one, each with a token and unsent trials of their own.
import { Outbox } from "./outbox.js";

const STUDY = `roam${location.pathname}`;
const UNNAMED = `${STUDY}unnamed`;

const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Seat {
  #prefix;

  /** The set is empty unless the link names one. */
  constructor(subject, set) {
    this.subject = subject;
    this.set = set;
    this.#prefix = `${STUDY}${encodeURIComponent(subject)}/${encodeURIComponent(set)}/`;
  }

  /** A made-up id for someone whose link has none. */
  static newId() {
    return `p-${randomHex(4)}`;
  }

  /** The made-up id of the last person who began here and has not finished. */
  static unfinishedId() {
    return localStorage.getItem(UNNAMED);
  }

  /** Sends what the others who sat here left behind when their connection failed. */
  sendOthersTrials() {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(STUDY) && key.endsWith("/token") && key !== `${this.#prefix}token`) {
        // A refusal means that they were deleted or went on elsewhere, and is no concern of this participant's.
        new Outbox(key.slice(0, -"token".length), localStorage.getItem(key)).flush().catch(() => {});
      }
    }
  }

  get token() {
    return localStorage.getItem(`${this.#prefix}token`);
  }

  set token(token) {
    localStorage.setItem(`${this.#prefix}token`, token);
  }

  /** Begins afresh. The token is kept before it is sent, so that a lost reply cannot lock anyone out. */
  takeNewToken(isUnnamed) {
    this.outbox().discard();
    this.token = randomHex(16);
    if (isUnnamed) localStorage.setItem(UNNAMED, this.subject);
  }

  outbox(onRefusal) {
    return new Outbox(this.#prefix, this.token, onRefusal);
  }

  /** Only the newest tab runs the task: it claims the seat, and the browser tells the others. */
  claim(onLost) {
    const key = `${this.#prefix}tab`;
    const tab = randomHex(8);
    localStorage.setItem(key, tab);
    addEventListener("storage", (event) => event.key === key && localStorage.getItem(key) !== tab && onLost());
  }

  finish() {
    if (Seat.unfinishedId() === this.subject) localStorage.removeItem(UNNAMED);
  }
}
