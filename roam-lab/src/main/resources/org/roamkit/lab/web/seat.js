// Who sits at this browser. Several people may share one, each with a token and unsent trials of their own.
import { insist } from "./common.js";
import { Outbox } from "./outbox.js";

const STUDY = `roam${location.pathname}`;
const UNKNOWN_TOKEN = 401;
const CONFLICT = 409;

const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Some settings of a browser make any use of its storage an error. */
export function hasStorage() {
  try {
    localStorage.setItem(`${STUDY}test`, "x".repeat(1000));
    localStorage.removeItem(`${STUDY}test`);
    return true;
  } catch {
    return false;
  }
}

const orNone = (session) => session.catch((error) => (error.status === UNKNOWN_TOKEN ? null : Promise.reject(error)));

export class Seat {
  #prefix;

  /** The set is empty unless the link names one. */
  constructor(subject, set) {
    this.subject = subject;
    this.set = set;
    this.#prefix = `${STUDY}${encodeURIComponent(subject)}/${encodeURIComponent(set)}/`;
    this.token = localStorage.getItem(`${this.#prefix}token`);
    this.outbox = new Outbox(this.#prefix, this.token);
  }

  /** A made-up id for someone whose link has none. */
  static newId() {
    return `p-${randomHex(4)}`;
  }

  /** Everyone who has agreed to this study in this browser. */
  static all() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(STUDY) && key.endsWith("/token"))
      .map((key) => new Seat(...key.slice(STUDY.length).split("/").map(decodeURIComponent)));
  }

  /** The token is kept before it is sent, so that a lost reply cannot lock anyone out. */
  takeToken(token = randomHex(16)) {
    localStorage.setItem(`${this.#prefix}token`, token);
    this.token = token;
    this.outbox = new Outbox(this.#prefix, token);
  }

  /** Takes the token of the experimenter's link, unless that link was withdrawn. */
  async accept(token) {
    if (await orNone(insist("GET", "session", token))) this.takeToken(token);
  }

  /** Sends what is waiting, then asks where the session stands. */
  async catchUp() {
    try {
      await this.outbox.flush();
    } catch (error) {
      if (error.status !== CONFLICT) throw error;
      // The server lacks earlier trials, as when it was restored from a backup, so the session goes on from there.
      this.outbox.discard();
    }
    return insist("GET", "session", this.token);
  }

  /** Likewise, but null if the session was deleted, has moved to another browser, or never began. */
  standing() {
    return orNone(this.catchUp());
  }

  /** Only the newest tab runs the task: it claims the seat, and the browser tells the others. */
  claim(onLost) {
    const key = `${this.#prefix}tab`;
    const tab = randomHex(8);
    localStorage.setItem(key, tab);
    addEventListener("storage", (event) => event.key === key && localStorage.getItem(key) !== tab && onLost());
  }
}
